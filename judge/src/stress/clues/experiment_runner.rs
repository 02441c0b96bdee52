//! Runs experiments on a program, against the clock.

use std::time::Instant;

use anyhow::Result;
use mazesmith_generator::internal::Space;

use super::diagnosis::Diagnose;
use super::run_log::{Origin, RunLog};
use crate::problem::file_budget;
use crate::problem::observation::Observation;
use crate::problem::tester::Tester;
use crate::problem::verdict::Verdict;
use crate::work::{fingerprint, interrupt};

/// A program under study. Past the deadline, a run is the error `Interrupted`.
pub(crate) struct ExperimentRunner<'a, P: Diagnose> {
    pub(crate) problem: &'a P,
    pub(crate) tester: Tester<'a, P>,
    pub(crate) notes: RunLog<'a, P>,
    pub(crate) deadline: Instant,
    /// The most that a map may cost. It falls when the referee is too slow for one.
    pub(crate) ceiling: u64,
    /// Whether the failure lies in the answers. Otherwise a run that ends well has passed.
    pub(crate) needs_answers: bool,
}

impl<P: Diagnose> ExperimentRunner<'_, P> {
    /// Runs the program on those maps and takes note, unless no valid file can be made of them,
    /// or the run shows nothing for want of an expected output.
    pub(crate) fn observe(
        &mut self,
        maps: Vec<P::Map>,
        origin: Origin,
    ) -> Result<Option<Observation<P::Map>>> {
        let deadline = self.deadline;
        let is_late = || interrupt::requested() || Instant::now() > deadline;
        if is_late() {
            return Err(interrupt::Interrupted.into());
        }
        let is_file = |maps: &Vec<_>| self.problem.space().is_file(maps);
        let Some(maps) = file_budget::complete(self.problem, maps).filter(is_file) else {
            return Ok(None);
        };
        let cost = maps.iter().map(|map| self.problem.cost(map)).max().unwrap_or(0);
        if cost > self.ceiling {
            return Ok(None);
        }
        let seen = self.tester.observe(maps, &is_late)?;
        if self.needs_answers && seen.as_ref().is_some_and(Observation::is_open) {
            self.ceiling = cost - cost.div_ceil(4);
            return Ok(None);
        }
        seen.iter().for_each(|seen| self.notes.record(seen, origin));
        Ok(seen)
    }

    /// Whether the program fails on that map in a file of its own, if that can be told.
    pub(super) fn fails(&mut self, map: &P::Map, origin: Origin) -> Result<Option<bool>> {
        if self.notes.passed_alone.contains(&fingerprint(map)) {
            return Ok(Some(false));
        }
        let seen = self.observe(vec![map.clone()], origin)?;
        Ok(seen.map(|seen| seen.ruling.verdict != Verdict::Accepted))
    }
}
