//! What the command knows of a format.

use std::path::Path;

use anyhow::{Context, Result};

use super::compatibility::Compatibility;
use super::contents::Contents;
use super::materials::{Materials, Packaged};
use super::solutions::Toolchains;
use crate::files::is_archive;
use crate::files::store::Entry;
use crate::grade::assessment::Assessment;
use crate::run::Limits;

/// A layout of test data.
#[derive(Debug)]
pub struct Format {
    /// Its name on the command line.
    pub name: &'static str,
    /// Who takes it.
    pub description: &'static str,
    /// Whether a package holds solutions, filed under their verdicts.
    pub files_solutions: bool,
    /// Whether the judge runs a solution on the samples too.
    pub judges_samples: bool,
    /// Whether a test may have that name, which is made of letters, digits, `-` and `_`.
    pub takes_name: fn(&str) -> bool,
    /// Whether importers take the problem's id from the result's name.
    pub(super) names_problem: bool,
    /// Whether the importer would trip over the manifest.
    pub(super) hides_manifest: bool,
    /// How the judge builds and runs the package's solutions, if that is known.
    pub(super) toolchains: Option<Toolchains>,
    pub(super) check: Check,
    pub(super) lay_out: LayOut,
}

/// Notes what will be missing. An error means that the judge would judge wrongly.
type Check = fn(&Materials, Limits, &mut Compatibility) -> Result<()>;
/// Makes the files, and may add warnings.
type LayOut = fn(&Contents, &mut Vec<String>) -> Result<Vec<Entry>>;

impl Format {
    pub(super) const fn new(
        name: &'static str,
        description: &'static str,
        check: Check,
        lay_out: LayOut,
    ) -> Format {
        let (files_solutions, names_problem, hides_manifest) = (false, false, false);
        Format {
            name,
            description,
            files_solutions,
            judges_samples: true,
            takes_name: |_| true,
            names_problem,
            hides_manifest,
            toolchains: None,
            check,
            lay_out,
        }
    }

    /// Reads the problem's materials, and refuses if this format's judge would judge it wrongly.
    pub fn fit(&self, problem: &impl Packaged, limits: Limits) -> Result<Compatibility> {
        let materials = problem.materials(&Assessment::default())?;
        let mut fit = Compatibility::default();
        (self.check)(&materials, limits, &mut fit)
            .with_context(|| format!("--format {} cannot carry this problem", self.name))?;
        Ok(fit)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::FORMATS;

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
