//! What the trusted solution says of single maps.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_solver::DescribedMap;

use super::Described;
use crate::problem::compare::{last_number, parts, stock_word, words};
use crate::problem::referee::{Referee, allowance, unless_slow};
use crate::problem::trusted::Role;
use crate::problem::{Problem, file_budget};
use crate::work::{fingerprint, interrupt};

/// After the solution has been too slow this often, it gets no more maps of that cost.
const SLOW_TRIES: usize = 3;

/// The gist of the output for one map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Answer {
    /// The last number.
    pub(super) number: Option<i128>,
    /// How large it is: with a grid the last number, and otherwise the greatest magnitude of any.
    pub(super) peak: Option<i128>,
    /// Without a grid, how many words it has.
    pub(super) length: usize,
    /// Without a number, the last word, if it reads like `NO` or `trapped`.
    pub(super) word: Option<String>,
    /// Stands for all of it but a case's number, unless other outputs are right too.
    whole: u64,
}

impl Answer {
    fn of(problem: &Described, output: &[u8]) -> Answer {
        let number = last_number(output);
        let plain = words(output).filter(|word| !word.ends_with(b":")).collect_vec();
        let has_grid = !problem.model().grids.is_empty();
        let magnitude =
            |word: &&[u8]| str::from_utf8(word).ok()?.parse::<i128>().ok()?.checked_abs();
        Answer {
            number,
            peak: if has_grid {
                number
            } else {
                plain.iter().filter_map(magnitude).max().or(number)
            },
            length: if has_grid { 0 } else { plain.len() },
            word: stock_word(output).filter(|word| number.is_none() && word.len() > 1),
            whole: if problem.has(Role::Checker) { 0 } else { fingerprint(&plain) },
        }
    }

    /// Each map's part of a file's output, if all parts have as many lines.
    pub(super) fn split(problem: &Described, maps: usize, output: &[u8]) -> Option<Vec<Answer>> {
        Some(parts(maps, output)?.iter().map(|part| Answer::of(problem, part)).collect())
    }
}

/// Asks for answers, from any number of threads, and remembers what is too much for the solution.
pub(super) struct Asker<'a> {
    problem: &'a Described,
    /// By the binary logarithm of a cost: how often the solution was too slow for it.
    slow: [AtomicUsize; 64],
}

impl<'a> Asker<'a> {
    pub(super) fn new(problem: &'a Described) -> Self {
        Asker { problem, slow: std::array::from_fn(|_| AtomicUsize::new(0)) }
    }

    /// A referee for one thread.
    pub(super) fn referee(&self) -> Box<dyn Referee<DescribedMap> + 'a> {
        let mut referee = self.problem.referee();
        referee.hurry(Some(2 * allowance(self.problem.limits())));
        referee
    }

    /// The map's answer, unless the map is invalid or the solution too slow for it.
    pub(super) fn one(
        &self,
        referee: &mut dyn Referee<DescribedMap>,
        map: &DescribedMap,
    ) -> Result<Option<Answer>> {
        let rank = self.problem.cost(map).ilog2() as usize;
        if self.slow[..=rank].iter().map(|count| count.load(Ordering::Relaxed)).sum::<usize>()
            >= SLOW_TRIES
        {
            return Ok(None);
        }
        let Some(file) = file_budget::complete(self.problem, vec![map.clone()]) else {
            return Ok(None);
        };
        let mut ask = || -> Result<_> {
            if !referee.objections(&file, &interrupt::requested)?.is_empty() {
                return Ok(None);
            }
            let output =
                referee.answer(&self.problem.notation().write(&file), &interrupt::requested)?;
            Ok(Some(Answer::of(self.problem, &output)))
        };
        let answer = unless_slow(ask())?;
        self.slow[rank].fetch_add(usize::from(answer.is_none()), Ordering::Relaxed);
        Ok(answer.flatten())
    }

    /// The same for each of some small maps, with few runs where a file holds several.
    pub(super) fn many(
        &self,
        referee: &mut dyn Referee<DescribedMap>,
        maps: &[DescribedMap],
    ) -> Result<Vec<Option<Answer>>> {
        let (notation, mut answers) = (self.problem.notation(), Vec::new());
        for file in file_budget::split(self.problem, maps.iter().cloned()) {
            if file.len() > 1 && !referee.may_object() && notation.is_file(&file) {
                let output =
                    unless_slow(referee.answer(&notation.write(&file), &interrupt::requested))?;
                if let Some(parts) =
                    output.and_then(|output| Answer::split(self.problem, file.len(), &output))
                {
                    answers.extend(parts.into_iter().map(Some));
                    continue;
                }
            }
            for map in &file {
                answers.push(self.one(referee, map)?);
            }
        }
        Ok(answers)
    }

    /// That many runs, or fewer for a solution whose every start is slow. Effort is counted in
    /// runs, and never in seconds, so that a seed repeats.
    pub(super) fn effort(&self, runs: usize) -> usize {
        let key = self.problem.setup().and_then(|setup| Role::Solution.key(setup));
        let name = key.map(|key| key.value.to_lowercase()).unwrap_or_default();
        let share = if name.ends_with(".java") {
            10
        } else if name.ends_with(".py") {
            4
        } else {
            1
        };
        runs.div_ceil(share)
    }
}
