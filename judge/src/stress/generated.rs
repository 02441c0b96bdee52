//! The generated part of a stress test: which of the schedule's files are tested.

use std::time::{Duration, Instant};

use anyhow::Result;
use mazesmith_solver::internal::Notation;

use super::ledger::Ledger;
use super::schedule::{Blank, FIRST_EXTREME, Schedule};
use super::step::Step;
use crate::Judge;
use crate::referee::{Stop, TooSlow};
use crate::scope::{Extent, Scope};
use crate::tester::Tester;

/// A run that is bounded by time goes on to the extremes after this long, wherever it is.
const SLOW_START: Duration = Duration::from_secs(3);

pub(super) struct Generated<'a, J: Judge> {
    problem: &'a J,
    scope: &'a Scope,
    pub(super) schedule: Schedule<'a, J>,
    ledger: Ledger,
    started: Instant,
}

impl<'a, J: Judge> Generated<'a, J> {
    pub(super) fn new(problem: &'a J, scope: &'a Scope) -> Result<Self> {
        let (schedule, ledger) = (Schedule::new(problem, scope)?, Ledger::default());
        Ok(Generated { problem, scope, schedule, ledger, started: Instant::now() })
    }

    /// Whether the file with that number may still be part of the run.
    pub(super) fn has(&self, number: u64) -> bool {
        match self.scope.extent {
            Extent::Count(count) => self.ledger.maps() < count,
            Extent::Time(time) => number == 0 || self.started.elapsed() < time,
        }
    }

    /// Draws a file, and tests it if it is this run's to test.
    pub(super) fn step(
        &self,
        tester: &mut Tester<J>,
        number: u64,
        stop: Stop,
    ) -> Result<Step<J::Map>> {
        let is_late = matches!(self.scope.extent, Extent::Time(_))
            && (1..FIRST_EXTREME).contains(&number)
            && self.started.elapsed() > SLOW_START;
        let maps = match self.draw(tester, number, stop)? {
            Ok(maps) if !maps.is_empty() && self.scope.shard.owns(number) && !is_late => maps,
            Ok(maps) => return Ok(Step::untested(Ok(maps.len() as u64))),
            Err(Blank::Unmet(rule)) => return Ok(Step::untested(Err(rule))),
            Err(Blank::TooSlow) => return Ok(Step::unanswered(Err(TooSlow.to_string()))),
        };
        let (drawn, input) = (Ok(maps.len() as u64), self.problem.notation().write(&maps));
        let answer = self
            .schedule
            .ask(&mut *tester.referee, &maps, |referee| referee.answer(&input, stop))?;
        let Some(expected) = answer else { return Ok(Step::unanswered(drawn)) };
        let lessons = (self.schedule.corpus.as_ref())
            .map_or(Vec::new(), |corpus| corpus.lessons(self.problem, &maps, &expected));
        let mut step = Step::tested(self.problem, tester, maps, [input, expected], stop)?;
        step.covered.extreme_files = self.schedule.is_extreme(number).into();
        Ok(Step { drawn, lessons, ..step })
    }

    /// The schedule's file, cut to what is left of the run's count.
    fn draw(
        &self,
        tester: &mut Tester<J>,
        number: u64,
        stop: Stop,
    ) -> Result<Result<Vec<J::Map>, Blank>> {
        let mut file = self.schedule.file(number, &mut *tester.referee, stop)?;
        if let Extent::Count(count) = self.scope.extent {
            let before = self.ledger.enter(number, file.as_ref().map_or(0, Vec::len), stop)?;
            let left = usize::try_from(count.saturating_sub(before)).unwrap_or(usize::MAX);
            if left == 0 {
                return Ok(Ok(Vec::new()));
            }
            if let Ok(maps) = &mut file
                && maps.get(..left).is_some_and(|first| self.problem.notation().is_file(first))
            {
                maps.truncate(left);
            }
        }
        Ok(file)
    }
}
