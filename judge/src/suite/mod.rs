//! Builds test data that wrong solutions do not pass.
//!
//! The problem chooses maps, which are laid out in files here, tried on the setter's solutions,
//! checked, and assessed. Every choice follows from the seed alone.

mod accepted;
mod breakers;
pub(crate) mod cover;
mod layout;

pub use accepted::Rejected;
use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use crate::assessment::{Assessment, Depth};
use crate::program::Program;
use crate::submission::{Submission, judge_on};
use crate::test_file::TestFile;
use crate::{Judge, Progress, input, interrupt};

/// The most files in a suite, unless the setter asks for another number.
pub const MOST_FILES: usize = 60;

/// What a suite is built from.
pub struct Recipe<'a> {
    /// The seed.
    pub seed: u64,
    /// The most files to keep, if there is a limit.
    pub files: Option<usize>,
    /// The setter's wrong solutions.
    pub against: &'a [Program],
    /// The setter's right ones.
    pub accepted: &'a [Program],
    /// Whether every fault runs on every file.
    pub whole_matrix: bool,
}

/// A part of the data that scores as a whole. Its files name it in [`TestFile::subtask`].
#[derive(Clone, Debug)]
pub struct Subtask {
    /// What a solution gets for passing all of its files.
    pub points: u32,
    /// What it adds to the problem's rules, as the setter wrote it.
    pub rules: Vec<String>,
}

/// Finished test data.
pub struct Suite {
    /// The seed that it came from.
    pub seed: u64,
    /// The files, named `01`, `02`, …. If there are subtasks, each file belongs to one, each
    /// subtask has a file, and the files are in the order of their subtasks.
    pub files: Vec<TestFile>,
    /// The subtasks, if there are any.
    pub subtasks: Vec<Subtask>,
    /// The setter's samples, which score nothing and are not among the files. If there are any,
    /// a package has them in place of the problem's own.
    pub samples: Vec<TestFile>,
    /// How strong they are.
    pub assessment: Assessment,
    /// The setter's wrong solutions on these files.
    pub against: Vec<Submission>,
    /// The setter's right solutions on these files.
    pub accepted: Vec<Submission>,
}

/// Builds a suite. If a solution that should be right fails it, the error is [`Rejected`].
pub fn build<J: Judge>(problem: &J, recipe: &Recipe, progress: &dyn Progress) -> Result<Suite> {
    let (mut files, against) = choose(problem, recipe, progress)?;
    for (number, file) in (1..).zip(&mut files) {
        file.name = format!("{number:02}");
    }
    progress.stage("checking answers", Some(files.len() as u64));
    files.par_iter().with_max_len(1).try_for_each_init(
        || problem.referee(),
        |referee, file| {
            interrupt::check()?;
            input::certify(problem, &mut **referee, &file.input.read()?, &file.answer.read()?)
                .inspect(|()| progress.advance(1))
        },
    )?;

    let accept = |program| accepted::accept(problem, program, &files, progress);
    let accepted = recipe.accepted.iter().map(accept).try_collect()?;
    let depth = if recipe.whole_matrix { Depth::Whole } else { Depth::Kills };
    let mut rows = problem.mistakes(&files, depth, progress)?;
    rows.extend(against.iter().map(Submission::row));
    let assessment = Assessment::new(rows, &problem.coverage(&files, progress)?);
    let (subtasks, samples) = (Vec::new(), Vec::new());
    Ok(Suite { seed: recipe.seed, files, subtasks, samples, assessment, against, accepted })
}

/// The files, and how the setter's wrong solutions fare on them.
fn choose<J: Judge>(
    problem: &J,
    recipe: &Recipe,
    progress: &dyn Progress,
) -> Result<(Vec<TestFile>, Vec<Submission>)> {
    progress.stage("generating candidates", None);
    let candidates = problem.candidates(recipe.seed, progress)?;
    let lay_out =
        |first: &[_]| layout::lay_out(problem, &*candidates, first, recipe.seed, progress);
    let mut files = lay_out(&[])?;

    let judge_all = |files: &[_]| -> Result<Vec<_>> {
        recipe.against.iter().map(|program| judge_on(problem, program, files, progress)).collect()
    };
    let mut against = judge_all(&files)?;
    // With few files to keep, even a solution that the suite breaks needs maps of its own.
    let is_tight = recipe.files.is_some_and(|most| most < files.len() + against.len());
    let mut extra = Vec::new();
    for (program, result) in recipe.against.iter().zip(&against) {
        let failing = result.failures().next().map(|(file, _)| &files[file]);
        if failing.is_none() || is_tight {
            extra.extend(breakers::breaker(problem, program, failing, recipe.seed, progress)?);
        }
    }
    if !extra.is_empty() {
        if is_tight {
            let maps: Vec<_> =
                extra.iter().map(|file| file.read(problem.notation())).try_collect()?;
            files = lay_out(&maps.into_iter().flatten().unique().collect_vec())?;
        }
        files.extend(extra);
        against = judge_all(&files)?;
    }
    let most = recipe.files.unwrap_or(MOST_FILES);
    if files.len() > most {
        files = cover::strongest(problem, files, most, &against, progress)?;
        against = judge_all(&files)?;
    }
    Ok((files, against))
}
