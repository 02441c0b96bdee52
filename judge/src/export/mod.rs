//! Lays a suite out as a judge's importer expects it.

mod dmoj;
mod fit;
mod foresight;
mod hydro;
mod icpc;
mod icpc_2025;
mod luogu;
mod materials;
mod oj;
mod overlay;
mod package;
mod plain;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
pub use fit::Fit;
pub use materials::{Judging, Materials, Solution, SourceFile, Statement};
pub use overlay::Locate;
use serde::Serialize;

use crate::program::Limits;
use crate::store::{Bundle, Entry, Manifest, is_archive};
use crate::suite::Suite;
use crate::test_file::TestFile;

/// The memory limit of an export, unless the setter gives one.
pub const DEFAULT_MEMORY: u64 = 256 << 20;

/// A layout of test data.
#[derive(Debug)]
pub struct Format {
    /// Its name on the command line.
    pub name: &'static str,
    /// Who takes it.
    pub description: &'static str,
    lay_out: LayOut,
    fit: fit::Check,
    /// Whether importers take the problem's id from the result's name.
    names_problem: bool,
    /// Whether the importer would trip over the manifest.
    hides_manifest: bool,
}

type LayOut = fn(&Export) -> Result<Vec<Entry>>;

impl Format {
    const fn new(name: &'static str, description: &'static str, lay_out: LayOut) -> Format {
        Format {
            name,
            description,
            lay_out,
            fit: |_, _| Ok(Fit::default()),
            names_problem: false,
            hides_manifest: false,
        }
    }

    /// Why importers will refuse a result at that path for its name, if they will.
    pub fn objection_to(&self, out: &Path) -> Option<String> {
        let out = std::path::absolute(out).ok().filter(|_| self.names_problem)?;
        let name = out.file_name()?;
        let id = if is_archive(&out) { out.file_stem()? } else { name };
        let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let rule = "an ICPC package's name has only lower-case letters and digits";
        (!id.as_encoded_bytes().iter().all(is_plain))
            .then(|| format!("rename {} before you hand it in: {rule}", name.display()))
    }
}

/// Every format, the default first.
pub static FORMATS: [Format; 7] = [
    Format::new("plain", "01.in, 01.ans, ...: Polygon, and any other use", plain::lay_out),
    Format {
        names_problem: true,
        ..Format::new("icpc", "a legacy ICPC package: Kattis and DOMjudge", icpc::lay_out)
    },
    Format {
        names_problem: true,
        ..Format::new("icpc-2025", "a 2025-09 ICPC package: BAPCtools", icpc_2025::lay_out)
    },
    Format::new("dmoj", "DMOJ", dmoj::lay_out),
    Format::new("oj", "online-judge-tools", oj::lay_out),
    Format { fit: hydro::fit, ..Format::new("hydro", "Hydro", hydro::lay_out) },
    Format { hides_manifest: true, ..Format::new("luogu", "Luogu", luogu::lay_out) },
];

impl TestFile {
    /// Its input and its answers, at `stem` with those extensions.
    fn entries(&self, stem: &str, answer_extension: &str) -> [Entry; 2] {
        [
            Entry::new(format!("{stem}.in"), &self.purpose, self.input.clone()),
            Entry::new(format!("{stem}.{answer_extension}"), "the answers", self.answer.clone()),
        ]
    }
}

/// All that a format may need.
struct Export<'a> {
    seed: u64,
    limits: Limits,
    tests: &'a [TestFile],
    materials: &'a Materials,
    solutions: Vec<Solution>,
}

impl Export<'_> {
    /// The score of test number `index`, so that all add up to 100.
    fn points(&self, index: usize) -> usize {
        let count = self.tests.len();
        100 / count + usize::from(count - index <= 100 % count)
    }

    /// The time limit in milliseconds.
    fn milliseconds(&self) -> u64 {
        self.limits.time.max(Duration::from_millis(1)).as_millis() as u64
    }

    /// The memory limit in MiB.
    fn mebibytes(&self) -> u64 {
        self.limits.memory.div_ceil(1 << 20)
    }
}

fn yaml(path: &str, value: &serde_json::Value) -> Result<Entry> {
    Ok(Entry::new(path, "the importer's settings", serde_saphyr::to_string(value)?))
}

/// What only a suite's manifest has.
#[derive(Serialize)]
struct SuiteFields<'a> {
    format: &'a str,
    maps: usize,
}

/// The files of a suite for the problem of that name, in that format.
pub fn export(
    problem: &str,
    materials: &Materials,
    suite: &Suite,
    format: &Format,
    limits: Limits,
) -> Result<Bundle> {
    let solutions = package::solutions(materials, suite)?;
    let export = Export { seed: suite.seed, limits, tests: &suite.files, materials, solutions };
    let fields =
        SuiteFields { format: format.name, maps: suite.files.iter().map(|file| file.maps).sum() };
    Ok(Bundle {
        entries: (format.lay_out)(&export)?,
        manifest: Manifest::new("suite", problem, suite.seed, &fields),
        hides_manifest: format.hides_manifest,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_icpc_package_minds_its_name() {
        let minds = |name, out: &str| {
            let format = FORMATS.iter().find(|format| format.name == name).unwrap();
            format.objection_to(Path::new(out)).is_some()
        };
        assert!(minds("icpc", "My_data") && minds("icpc-2025", "my-data.zip"));
        assert!(!minds("icpc", "maze.ZIP"));
        assert!(!minds("icpc", "My contest/maze2.zip") && !minds("plain", "My_data"));
    }
}
