//! Says how good anyone's test data is.

pub(crate) mod inputs;
pub(crate) mod review;

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
pub use review::Complaints;

use crate::assessment::{Assessment, Depth};
use crate::program::Program;
use crate::submission::judge_on;
use crate::test_file::TestFile;
use crate::{Judge, Progress};

/// The judgement on some test data.
pub struct Grade {
    /// The files that could be read, with the right answers.
    pub files: Vec<TestFile>,
    /// One for every input file.
    pub complaints: Vec<Complaints>,
    /// How strong the readable files are.
    pub assessment: Assessment,
}

/// Grades those files, and the inputs in and below those folders. `-` is standard input.
pub fn grade<J: Judge>(
    problem: &J,
    paths: &[PathBuf],
    against: &[Program],
    progress: &dyn Progress,
) -> Result<Grade> {
    let inputs = inputs::inputs(paths)?;
    progress.stage("reading files", Some(inputs.len() as u64));
    let reviews = inputs.par_iter().map_init(
        || problem.referee(),
        |referee, path| {
            review::review(problem, &mut **referee, path).inspect(|_| progress.advance(1))
        },
    );
    let (files, complaints): (Vec<_>, Vec<_>) =
        reviews.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let files = files.into_iter().flatten().collect_vec();

    let mut rows = problem.mistakes(&files, Depth::Whole, progress)?;
    for program in against {
        rows.push(judge_on(problem, program, &files, progress)?.row());
    }
    let assessment = Assessment::new(rows, &problem.coverage(&files, progress)?);
    Ok(Grade { files, complaints, assessment })
}
