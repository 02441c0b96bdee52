//! Lays a setter's description over a problem's own materials.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use mazesmith_solver::Description;
use mazesmith_solver::internal::described::{DescriptionParts, Written};

use super::{Materials, Statement};

/// Finds the file that a key of a description names.
pub type Locate<'a> = &'a dyn Fn(&Written<String>) -> Result<PathBuf>;

impl Materials {
    /// These materials with all that the description says of a package: its title, author, licence
    /// and statement, its way of judging, its added rules and its subtasks. A built-in problem
    /// calls this at the end of `Judge::materials` if a file or `--where` has tightened it, with
    /// the description that has all of those rules.
    pub fn overlaid(mut self, description: &Description, locate: Locate) -> Result<Materials> {
        let settings = description.settings();
        let text = |key: &Option<Written<String>>| key.as_ref().map(|key| key.value.clone());
        self.title = text(&settings.title).unwrap_or(self.title);
        (self.author, self.license) = (text(&settings.author), text(&settings.license));
        self.origin = None;
        if let Some(key) = &settings.statement {
            let path = locate(key)?;
            let bytes =
                std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            self.statement = match path.extension().and_then(|extension| extension.to_str()) {
                Some("md") => Statement::Markdown(String::from_utf8(bytes)?),
                Some("tex") => Statement::Tex(String::from_utf8(bytes)?),
                Some("pdf") => Statement::Pdf(bytes.into()),
                _ => bail!("a statement's name ends in .md, .tex or .pdf: {}", path.display()),
            };
        }
        self.subtask_validators = vec![self.validator.clone(); settings.subtasks.len()];
        Ok(self)
    }
}
