//! The solutions that must pass a suite.

use anyhow::Result;

use crate::program::Program;
use crate::submission::{Submission, judge_on};
use crate::test_file::TestFile;
use crate::{Judge, Progress};

/// A solution that should be right fails the suite.
#[derive(Debug, thiserror::Error)]
#[error("{name} should be accepted, but gets the verdict {verdict} on file {file} ({purpose})")]
pub struct Rejected {
    /// What reports call the solution.
    pub name: String,
    verdict: &'static str,
    file: String,
    purpose: String,
    /// The input of that file.
    pub input: String,
}

/// Runs a program that must pass every file.
pub(super) fn accept<J: Judge>(
    problem: &J,
    program: &Program,
    files: &[TestFile],
    progress: &dyn Progress,
) -> Result<Submission> {
    let submission = judge_on(problem, program, files, progress)?;
    let Some((file, verdict)) = submission.failures().next() else { return Ok(submission) };
    let TestFile { name: file, purpose, input, .. } = files[file].clone();
    let input = String::from_utf8_lossy(&input.read()?).into_owned();
    Err(Rejected { name: program.name.clone(), verdict: verdict.name(), file, purpose, input }
        .into())
}
