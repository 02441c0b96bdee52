//! Says how good anyone's test data is.

pub mod assessment;
pub mod breakage;
pub(crate) mod inputs;
mod review;
pub mod solutions;
pub mod submission;

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
pub use review::Complaints;

use crate::grade::assessment::{Assess, Assessment, Depth};
use crate::grade::solutions::Solutions;
use crate::grade::submission::{Runs, Submission};
use crate::problem::test_file::TestFile;
use crate::problem::trusted::checker;
use crate::run::Program;
use crate::work::Progress;

/// The judgement on some test data.
pub struct Grade {
    /// The files that could be answered, with the right answers.
    pub files: Vec<TestFile>,
    /// One for every input file.
    pub complaints: Vec<Complaints>,
    /// How strong those files are.
    pub assessment: Assessment,
    /// The setter's wrong solutions on them.
    pub against: Vec<Submission>,
    /// The setter's right solutions on them.
    pub accepted: Vec<Submission>,
    /// What else the setter should know.
    pub notes: Vec<String>,
}

/// Grades those files, and the inputs in and below those folders. `-` is standard input.
pub fn grade<P: Assess>(
    problem: &P,
    paths: &[PathBuf],
    solutions: &Solutions,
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
    let mut reviews = reviews.collect::<Result<Vec<_>>>()?;
    reviews.sort_by(|(_, one), (_, other)| alphanumeric_sort::compare_str(&one.name, &other.name));
    let valid = reviews.iter().filter(|(_, complaints)| !complaints.breaks_rules);
    let valid = valid.filter_map(|(file, _)| file.clone()).collect_vec();
    let (files, complaints): (Vec<_>, Vec<_>) = reviews.into_iter().unzip();
    let files = files.into_iter().flatten().collect_vec();

    let notes = checker::examine(problem, &valid, progress)?.notes;
    let judge = |program: &Program| -> Result<Submission> {
        let mut runs = Runs::default();
        runs.judge(problem, program, &valid, progress)?;
        Ok(runs.submission(program, &files))
    };
    let against: Vec<_> = solutions.wrong.iter().map(judge).try_collect()?;
    let accepted: Vec<_> = solutions.accepted.iter().map(judge).try_collect()?;
    for (file, _) in accepted.iter().filter_map(|solution| solution.failures().next()) {
        problem.referee().confirm(&files[file].input.read()?, &files[file].answer.read()?)?;
    }
    let mut rows = problem.mistakes(&files, Depth::Whole, progress)?;
    rows.extend(against.iter().map(Submission::row));
    let coverage = problem.coverage(&files, progress)?;
    let assessment = Assessment { rows, coverage, subtask_survivors: Vec::new() };
    Ok(Grade { files, complaints, assessment, against, accepted, notes })
}
