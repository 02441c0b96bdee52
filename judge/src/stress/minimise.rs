//! Shrinks a failing file, keeping its verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use mazesmith_generator::internal::{Batches, Space, Tested, shrink_in_batches};

use super::batches::with_threads;
use super::failure::Shrunk;
use crate::problem::Problem;
use crate::problem::observation::Observation;
use crate::problem::tester::{Asking, Tester};
use crate::problem::verdict::Ruling;
use crate::run::{Limits, Program};
use crate::work::fingerprint;
use crate::work::interrupt::{self, unless_stopped};

/// The least time that a run gets when it is only one of many experiments.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// How much shrinking may cost.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Until(Instant),
    /// That time, or that number of runs, whichever ends first.
    Both(Instant, usize),
}

/// The limits for experiments on a program that ended by itself in that run. One experiment on
/// which it hangs should not use up the time for all.
pub(super) fn patience(program: &Program, ruling: &Ruling) -> Limits {
    let time = LEAST_PATIENCE.max(5 * ruling.run.cpu).min(program.limits.time);
    Limits { time, ..program.limits }
}

/// The smallest failure with the same verdict that is found. Ctrl-C ends it with the best so far.
pub(crate) fn minimise<P: Problem>(
    problem: &P,
    program: &Program,
    asking: Asking,
    first: Observation<P::Map>,
    budget: Budget,
    mut record: impl FnMut(Observation<P::Map>),
) -> Result<(Observation<P::Map>, Shrunk)> {
    let (mut shrinker, verdict) = (Shrinker::new(problem, program, asking), first.ruling.verdict);
    if matches!(budget, Budget::Until(_)) {
        shrinker.tester.limits = patience(program, &first.ruling);
    }
    shrinker.descend(first, budget, &|ruling| ruling.verdict == verdict, &mut record)
}

/// Shrinks in one go or in several, and runs no file twice that has been cleared.
pub(super) struct Shrinker<'a, P: Problem> {
    problem: &'a P,
    program: &'a Program,
    pub(super) tester: Tester<'a, P>,
    /// How many runs it takes to clear a file.
    pub(super) tries: usize,
    cleared: HashSet<u64>,
}

impl<'a, P: Problem> Shrinker<'a, P> {
    pub(super) fn new(problem: &'a P, program: &'a Program, asking: Asking) -> Self {
        let mut tester = Tester::new(problem, program);
        tester.asking = asking;
        Shrinker { problem, program, tester, tries: 1, cleared: HashSet::new() }
    }

    /// The smallest file found whose run `fails`. Files are tested on all cores, and count in their
    /// order up to the first that fails. `record` sees the last run on each that counts.
    pub(super) fn descend(
        &mut self,
        mut best: Observation<P::Map>,
        budget: Budget,
        fails: &(dyn Fn(&Ruling) -> bool + Sync),
        record: &mut dyn FnMut(Observation<P::Map>),
    ) -> Result<(Observation<P::Map>, Shrunk)> {
        let (end, mut runs_left) = match budget {
            Budget::Until(end) => (end, usize::MAX),
            Budget::Both(end, most) => (end, most),
        };
        let is_late = || interrupt::requested() || Instant::now() > end;
        let Shrinker { problem, program, tries, .. } = *self;
        let Tester { limits, asking, .. } = self.tester;
        let another = || {
            let mut tester = Tester::new(problem, program);
            (tester.limits, tester.asking) = (limits, asking);
            tester
        };
        let work =
            |tester: &mut Tester<'a, P>, maps: Vec<P::Map>, is_unwanted: &dyn Fn() -> bool| {
                unless_stopped(test(tester, maps, tries, fails, &|| is_late() || is_unwanted()))
            };
        let is_decisive = |result: &Result<Option<Option<Observation<P::Map>>>>| match result {
            Ok(Some(seen)) => seen.as_ref().is_some_and(|seen| fails(&seen.ruling)),
            _ => true,
        };
        let (space, mut ending) = (problem.space(), Ok(Shrunk::Fully));
        let batches = Batches { width: rayon::current_num_threads(), has_clock: true };
        with_threads(another, work, is_decisive, |batch| {
            // The shrinker returns the least of the files that failed, so that one is all there is to keep.
            shrink_in_batches(&space, best.maps.clone(), batches, &mut |files| {
                let prints = files.iter().map(|maps| fingerprint(&maps[..])).enumerate();
                let new: Vec<_> = prints.filter(|it| !self.cleared.contains(&it.1)).collect();
                let allowed = new.iter().take(if is_late() { 0 } else { runs_left });
                let results =
                    batch(&mut self.tester, allowed.map(|it| files[it.0].clone()).collect());
                runs_left -= results.len();
                let is_whole = results.len() == new.len();
                for (result, (place, print)) in results.into_iter().zip(new) {
                    match result {
                        Ok(Some(Some(seen))) if fails(&seen.ruling) => {
                            if space.size(&seen.maps) < space.size(&best.maps) {
                                best = seen.clone();
                            }
                            record(seen);
                            return Tested::Fails(place);
                        }
                        Ok(Some(seen)) => {
                            self.cleared.insert(print);
                            seen.into_iter().for_each(&mut *record);
                        }
                        stopped => {
                            ending = stopped.map(|_| Shrunk::CutShort);
                            return Tested::Stop;
                        }
                    }
                }
                if is_whole && !is_late() {
                    return Tested::Cleared;
                }
                ending = Ok(Shrunk::CutShort);
                Tested::Stop
            })
        });
        Ok((best, ending?))
    }
}

/// The run on that file, repeated up to so many times until it `fails`.
fn test<P: Problem>(
    tester: &mut Tester<P>,
    maps: Vec<P::Map>,
    tries: usize,
    fails: &dyn Fn(&Ruling) -> bool,
    stop: &dyn Fn() -> bool,
) -> Result<Option<Observation<P::Map>>> {
    let Some(mut seen) = tester.observe(maps, stop)? else { return Ok(None) };
    for _ in 1..tries {
        if !fails(&seen.ruling) && !seen.ruling.is_cut_off() {
            seen.ruling = tester.rerun(&seen, stop)?;
        }
    }
    // A failure that has an expected output is not given up for one that has none.
    let is_asked = matches!(tester.asking, Asking::Within(_));
    Ok(Some(seen).filter(|seen| seen.expected.is_some() || !is_asked))
}

/// Some valid files that each have as few maps as may be, and tiny ones.
pub(super) fn tiny_files<P: Problem>(problem: &P) -> impl Iterator<Item = Vec<P::Map>> {
    let space = problem.space();
    (0..16).filter_map(move |number| {
        let mut maps = space.tiny_file(number)?;
        let length = (1..=maps.len()).find(|&length| space.is_file(&maps[..length]))?;
        maps.truncate(length);
        Some(maps)
    })
}
