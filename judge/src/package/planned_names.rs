//! The names of a suite's files, as far as they can be known before it is built.

use anyhow::Result;

use super::contents::Contents;
use super::format::Format;
use super::materials::Packaged;
use crate::grade::assessment::Assessment;
use crate::problem::test_file::TestFile;
use crate::run::Limits;
use crate::suite::Suite;

/// How many files a suite has comes out only at the end, but it is seldom fewer than these.
const LIKELY_FILES: usize = 15;

impl Format {
    /// The paths that a suite of at most that many files is going to have in this format.
    pub fn foreseen_paths(
        &self,
        problem: &impl Packaged,
        limits: Limits,
        most_files: Option<usize>,
    ) -> Result<Vec<String>> {
        let blank = |number: usize| {
            Ok(TestFile { name: format!("{number:02}"), ..TestFile::new("", 1, b"\n", b"\n")? })
        };
        let count = most_files.map_or(LIKELY_FILES, |most| most.min(LIKELY_FILES));
        let suite = Suite {
            seed: 0,
            files: (1..=count).map(blank).collect::<Result<_>>()?,
            subtasks: Vec::new(),
            samples: Vec::new(),
            assessment: Assessment::default(),
            against: Vec::new(),
            accepted: Vec::new(),
            trusted: None,
            limits,
            suggested_limit: None,
            notes: Vec::new(),
            search: Default::default(),
            changes: None,
        };
        let materials = problem.materials(&suite.assessment)?;
        let solutions = materials.solutions.clone();
        let contents = Contents { suite: &suite, limits, materials: &materials, solutions };
        // A format may object to blank files, which is no objection to the real ones.
        let bundle = self.bundle(problem.name(), &contents, "", &mut Vec::new());
        Ok(bundle.map(|bundle| bundle.paths()).unwrap_or_default())
    }
}
