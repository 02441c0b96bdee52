//! What a format cannot carry of a problem, which is said before the work is done.

use anyhow::Result;

use super::{Format, Materials};
use crate::Judge;
use crate::assessment::Assessment;
use crate::program::Limits;

/// A format's own check. An error means that the judge would judge wrongly.
pub(super) type Check = fn(&Materials, Limits) -> Result<Fit>;

/// How well a problem fits a format.
#[derive(Debug, Default)]
pub struct Fit {
    /// What will be missing, or is left for the setter to do.
    pub warnings: Vec<String>,
    /// The most files that the judge takes at these limits, over all subtasks together.
    pub most_files: Option<usize>,
}

impl Fit {
    /// The most files to keep, if the setter asks for that many.
    pub fn files(&self, asked: Option<usize>) -> Option<usize> {
        asked.into_iter().chain(self.most_files).min()
    }
}

impl Format {
    /// Reads the problem's materials, and refuses if this format's judge would judge it wrongly.
    pub fn fit(&self, problem: &impl Judge, limits: Limits) -> Result<Fit> {
        (self.fit)(&problem.materials(&Assessment::new(Vec::new(), &[]))?, limits)
    }
}
