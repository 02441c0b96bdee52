//! A solution that fails what it must pass.

use std::fmt;
use std::time::Duration;

use crate::grade::submission::Submission;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;

/// A solution that should be right fails the suite, or a wrong one a subtask that it must pass.
#[derive(Debug)]
pub struct Rejected {
    /// How the solution fares on `files`.
    pub solution: Submission,
    /// The suite's files, or its samples.
    pub files: Vec<TestFile>,
    /// The place of the file that it must not fail.
    pub file: usize,
    /// The subtask that lists it, counted from 0, unless it must pass everything.
    pub subtask: Option<usize>,
    /// The time limit that it ran under.
    pub time_limit: Duration,
    /// Whether it is the problem's own, and is over limits that no other is known to keep.
    pub is_own: bool,
}

impl Rejected {
    /// Fails if the solution fails any file that `counts`, for that subtask if one is given.
    pub(super) fn check(
        solution: &Submission,
        time_limit: Duration,
        files: &[TestFile],
        subtask: Option<usize>,
        counts: impl Fn(&TestFile) -> bool,
    ) -> anyhow::Result<()> {
        let mut failed = solution.failures().map(|(file, _)| file);
        let Some(file) = failed.find(|&file| counts(&files[file])) else {
            return Ok(());
        };
        let (solution, files) = (solution.clone(), files.to_vec());
        Err(Rejected { solution, files, file, subtask, time_limit, is_own: false }.into())
    }

    pub(super) fn of_own(
        solution: Submission,
        time_limit: Duration,
        files: &[TestFile],
        file: usize,
    ) -> Rejected {
        Rejected { solution, files: files.to_vec(), file, subtask: None, time_limit, is_own: true }
    }

    pub(super) fn is_slow(&self) -> bool {
        self.solution.verdicts[self.file] == Some(Verdict::TimeLimit)
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TestFile { name, purpose, .. } = &self.files[self.file];
        let verdict = self.solution.verdicts[self.file].map_or("", |verdict| verdict.name());
        let duty = match self.subtask {
            Some(subtask) => format!("pass subtask {}", subtask + 1),
            None if self.is_own => "keep the limits".to_owned(),
            None => "be accepted".to_owned(),
        };
        let solution = &self.solution.name;
        write!(
            f,
            "{solution} should {duty}, but gets the verdict {verdict} on file {name} ({purpose})"
        )
    }
}

impl std::error::Error for Rejected {}
