//! Lays a suite out as a judge's importer expects it.

mod dmoj;
mod hydro;
mod icpc;
mod icpc_2025;
mod luogu;
mod oj;
mod package;
mod plain;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
pub use package::Materials;
pub(crate) use package::Mutation;
use serde_json::json;

use crate::program::Limits;
use crate::store::{Bundle, Entry, Manifest, is_archive};
use crate::suite::Suite;
use crate::{Judge, case};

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
    /// Whether importers take the problem's id from the result's name.
    names_problem: bool,
    /// Whether the importer would trip over the manifest.
    hides_manifest: bool,
}

type LayOut = fn(&Export) -> Result<Vec<Entry>>;

impl Format {
    const fn new(name: &'static str, description: &'static str, lay_out: LayOut) -> Format {
        Format { name, description, lay_out, names_problem: false, hides_manifest: false }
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
    Format::new("hydro", "Hydro", hydro::lay_out),
    Format { hides_manifest: true, ..Format::new("luogu", "Luogu", luogu::lay_out) },
];

/// One file of a suite, as text.
struct Test {
    name: String,
    purpose: String,
    input: String,
    answer: String,
}

impl Test {
    /// Its input and its answers, at `stem` with those extensions.
    fn entries(&self, stem: &str, answer_extension: &str) -> [Entry; 2] {
        [
            Entry::new(format!("{stem}.in"), &self.purpose, self.input.clone()),
            Entry::new(format!("{stem}.{answer_extension}"), "the answers", self.answer.clone()),
        ]
    }
}

/// All that a format may need, with the problem's type left behind.
struct Export {
    title: &'static str,
    seed: u64,
    limits: Limits,
    tests: Vec<Test>,
    sample: Test,
    materials: &'static Materials,
    solutions: Vec<package::Solution>,
}

impl Export {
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

/// The files of the suite in that format.
pub fn export<P: Judge>(
    problem: P,
    suite: &Suite<P>,
    format: &Format,
    limits: Limits,
) -> Result<Bundle> {
    let test = |name: &str, purpose: &str, cases: &[_]| Test {
        name: name.to_owned(),
        purpose: purpose.to_owned(),
        input: case::input::<P>(cases),
        answer: case::output(cases),
    };
    let materials = problem.materials();
    let sample: Vec<_> =
        materials.sample.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
    let export = Export {
        title: problem.spec().title,
        seed: suite.seed,
        limits,
        tests: suite
            .files
            .iter()
            .map(|file| test(&file.name, &file.purpose, &file.cases))
            .collect(),
        sample: test("1", "the statement's sample", &case::solved(&sample)),
        materials,
        solutions: package::solutions(materials, suite)?,
    };
    let maps: usize = suite.files.iter().map(|file| file.cases.len()).sum();
    let details = json!({ "format": format.name, "maps": maps });
    Ok(Bundle {
        entries: (format.lay_out)(&export)?,
        manifest: Manifest::new("suite", problem.name(), suite.seed, details),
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
