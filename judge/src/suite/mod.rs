//! Builds test data that wrong solutions do not pass.
//!
//! It makes a pool of candidate maps, picks those that catch each known mistake and show each kind
//! of behaviour, and lays them out in files. Every choice follows from the seed alone.

mod cover;
mod layout;
mod pool;
mod sources;
mod witness;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_solver::internal::MapInside;
use rayon::prelude::*;
pub(crate) use sources::judge_on;
pub use sources::{Rejected, Submission};

use crate::assess::{self, Assessment};
use crate::case::TestFile;
use crate::program::Program;
use crate::{Judge, Progress, interrupt};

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

/// Finished test data.
pub struct Suite<P: Judge> {
    /// The seed that it came from.
    pub seed: u64,
    /// The files, named `01`, `02`, ….
    pub files: Vec<TestFile<P>>,
    /// How strong they are.
    pub assessment: Assessment,
    /// The setter's wrong solutions on these files.
    pub against: Vec<Submission>,
    /// The setter's right solutions on these files.
    pub accepted: Vec<Submission>,
}

/// Builds a suite. If a solution that should be right fails it, the error is [`Rejected`].
pub fn build<P: Judge>(problem: P, recipe: &Recipe, progress: &dyn Progress) -> Result<Suite<P>> {
    progress.stage("generating candidates", None);
    let pool = pool::Pool::new(problem, recipe.seed);
    let witnesses = witness::find(problem, &pool, progress);
    let lay_out = |first: &[_]| layout::lay_out(problem, &pool, &witnesses, first, recipe.seed);
    let mut files = lay_out(&[]);
    interrupt::check()?;

    let judge_all = |files: &[_]| -> Result<Vec<_>> {
        recipe.against.iter().map(|program| judge_on(program, files, progress)).collect()
    };
    let mut against = judge_all(&files)?;
    let limit = recipe.files.filter(|&most| most < files.len() + against.len());
    // With few files to keep, even a solution that the suite breaks needs maps of its own.
    let extra = sources::breakers(problem, recipe, &files, &against, limit.is_some(), progress)?;
    if !extra.is_empty() {
        if limit.is_some() {
            files =
                lay_out(&extra.iter().flat_map(|file| file.cases.clone()).unique().collect_vec());
        }
        files.extend(extra);
        against = judge_all(&files)?;
    }
    if let Some(most) = limit {
        files = cover::strongest(problem, files, most, &against, progress)?;
        against = judge_all(&files)?;
    }
    for (number, file) in (1..).zip(&mut files) {
        file.name = format!("{number:02}");
    }

    let cases = files.iter().flat_map(|file| &file.cases).unique();
    let cases = cases.sorted_by_key(|case| std::cmp::Reverse(case.map.state_bound())).collect_vec();
    progress.stage("checking answers with the reference", Some(cases.len() as u64));
    cases.into_iter().par_bridge().try_for_each(|case| {
        interrupt::check()?;
        case.verify().inspect(|()| progress.advance(1))
    })?;

    let accepted = recipe
        .accepted
        .iter()
        .map(|program| sources::accept(program, &files, progress))
        .try_collect()?;
    let mut assessment = assess::assess(problem, &files, recipe.whole_matrix, progress)?;
    assessment.rows.extend(against.iter().map(Submission::row));
    Ok(Suite { seed: recipe.seed, files, assessment, against, accepted })
}
