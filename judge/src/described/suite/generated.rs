//! Chooses among the files of the user's generators.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_generator::internal::Seeded;
use mazesmith_solver::DescribedMap;
use rayon::prelude::*;

use crate::described::Described;
use crate::problem::referee::{Referee, allowance, unless_slow};
use crate::problem::{Problem, generators};
use crate::work::{Progress, fingerprint, interrupt};

/// Together they get one file in so many, and each at least one.
const SHARE: usize = 5;
/// So many of a generator's files are tried for each that is taken.
const TRIED: usize = 3;

/// One of their files, and why it is in a suite.
pub(super) type Generated = (String, Vec<DescribedMap>);

/// A file that has been tried, and is printed again if it is taken.
struct Tried {
    seed: u64,
    length: usize,
    answer: u64,
}

/// Their share of a suite of that many files: of each the longest, with unlike answers first.
pub(super) fn choose(
    problem: &Described,
    seed: u64,
    files: usize,
    progress: &dyn Progress,
) -> Result<Vec<Generated>> {
    let keys = &problem.setup.settings().generators;
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let (each, first) = ((files / SHARE / keys.len()).max(1), Seeded::derive(seed, "generators"));
    progress.stage("running the generators", Some((keys.len() * each * TRIED) as u64));
    let referee = || {
        let mut referee = problem.referee();
        referee.hurry(Some(allowance(problem.limits())));
        referee
    };
    let mut chosen = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let print = |referee: &mut Box<dyn Referee<_> + '_>, seed| -> Result<Option<_>> {
            let stop = &interrupt::requested;
            let cases = unless_slow(generators::file(problem, &mut **referee, index, seed, stop))?;
            let Some(cases) = cases.filter(|cases| !cases.is_empty()) else { return Ok(None) };
            let input = problem.notation().write(&cases);
            let answer = unless_slow(referee.answer(&input, stop))?;
            let tried = |answer| Tried { seed, length: input.len(), answer: fingerprint(&answer) };
            Ok(answer.map(|answer| (tried(answer), cases)))
        };
        let tried = (0..(each * TRIED) as u64).into_par_iter().map_init(referee, |referee, run| {
            progress.advance(1);
            Ok(print(referee, generators::seed(first, run))?.map(|(tried, _)| tried))
        });
        let tried: Vec<Result<_>> = tried.collect();
        let mut tried: Vec<_> = tried.into_iter().flatten_ok().try_collect()?;
        tried.sort_by_key(|file| Reverse(file.length));
        let best = tried.iter().unique_by(|file| file.answer).chain(&tried).map(|file| file.seed);
        let referee = &mut referee();
        for seed in best.unique().take(each) {
            let words = [&key.program.value].into_iter().chain(&key.arguments).join(" ");
            let file = print(referee, seed)?;
            chosen.extend(file.map(|(_, cases)| (format!("printed by `{words} {seed}`"), cases)));
        }
    }
    Ok(chosen.into_iter().unique_by(|(_, cases)| fingerprint(cases)).collect())
}
