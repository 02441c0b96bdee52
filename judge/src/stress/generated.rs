//! The generated part of a stress test: which of the schedule's files are tested.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;

use super::case_numbering::CaseNumbering;
use super::distinct::Tested;
use super::file_outcome::{FileOutcome, Unanswered};
use super::schedule::{Blank, FIRST_EXTREME, Pick, Schedule};
use super::time_shares::TimeShares;
use crate::problem::Problem;
use crate::problem::referee::{Stop, TooSlow};
use crate::problem::scope::{Extent, Scope};
use crate::problem::tester::Tester;
use crate::work::fingerprint;
use crate::work::interrupt::Interrupted;

/// A run that is bounded by time goes on to the extremes after this long, wherever it is.
const SLOW_START: Duration = Duration::from_secs(3);
/// The part of its time that a run leaves to the sanitizers, if there is work for them: where no
/// program answers, and where one is slow.
const SANITIZERS_SHARE: [f64; 2] = [0.6, 0.25];
/// A referee that has had this long for a file when time is up has left that file uncompared.
const LONG_WAIT: Duration = Duration::from_millis(500);

pub(super) struct Generated<'a, P: Problem> {
    problem: &'a P,
    scope: &'a Scope,
    pub(super) schedule: Schedule<'a, P>,
    numbering: CaseNumbering,
    time_shares: TimeShares,
    tested: &'a Tested,
    unanswered: Unanswered,
    /// Whether files without an expected output will also be run under the sanitizers.
    saves_time: bool,
    started: Instant,
}

impl<'a, P: Problem> Generated<'a, P> {
    pub(super) fn new(
        problem: &'a P,
        scope: &'a Scope,
        tested: &'a Tested,
        unanswered: Unanswered,
        saves_time: bool,
    ) -> Result<Self> {
        let (schedule, numbering, started) =
            (Schedule::new(problem, scope)?, CaseNumbering::default(), Instant::now());
        Ok(Generated {
            problem,
            scope,
            schedule,
            numbering,
            time_shares: TimeShares::default(),
            tested,
            unanswered,
            saves_time,
            started,
        })
    }

    /// Whether the file with that number may still be part of the run.
    pub(super) fn has(&self, number: u64) -> bool {
        match self.scope.extent {
            Extent::Count(count) => self.numbering.maps() < count,
            Extent::Time(_) => !self.is_time_up(number),
            Extent::Files(files, _) => number < files && !self.is_time_up(number),
        }
    }

    /// The first file is tested however late it is.
    fn is_time_up(&self, number: u64) -> bool {
        let Some(time) = self.scope.extent.time().filter(|_| number > 0) else { return false };
        let has_answers = self.problem.answerer().is_some();
        let is_shared = self.saves_time && (!has_answers || self.schedule.timeout.has_lagged());
        let share = if is_shared { SANITIZERS_SHARE[usize::from(has_answers)] } else { 0.0 };
        self.started.elapsed() >= time.mul_f64(1.0 - share)
    }

    /// Draws a file, and tests it if it is this run's to test. When time is up the referee is
    /// stopped, but not the program, which might be on its way to a time limit.
    pub(super) fn step(
        &self,
        tester: &mut Tester<P>,
        number: u64,
        stop: Stop,
    ) -> Result<FileOutcome<P::Map>> {
        let is_rationed = self.scope.shard.owns(number) && self.schedule.timeout.is_far_behind();
        let time = self.scope.extent.time().filter(|_| is_rationed);
        let pick = match (self.unanswered, time) {
            (Unanswered::Sanitize, _) if self.problem.answerer().is_some() => Pick::Large(number),
            (Unanswered::Sanitize, _) if number.is_multiple_of(4) => Pick::Large(number / 4),
            (Unanswered::Skip, Some(_)) => Pick::Small,
            (Unanswered::Run, Some(time)) => self.time_shares.pick(self.started.elapsed(), time),
            _ => Pick::Scheduled,
        };
        let begun = Instant::now();
        let step = self.test(tester, number, pick, stop);
        self.time_shares.book(pick, begun.elapsed());
        step
    }

    fn test(
        &self,
        tester: &mut Tester<P>,
        number: u64,
        pick: Pick,
        stop: Stop,
    ) -> Result<FileOutcome<P::Map>> {
        let (timeout, is_extreme) =
            (&self.schedule.timeout, self.schedule.is_extreme(number, pick));
        let stop_or_time = &|| stop() || self.is_time_up(number);
        let is_cut = |error: &anyhow::Error| error.is::<Interrupted>() && !stop();
        let is_late = matches!(self.scope.extent, Extent::Time(_))
            && pick == Pick::Scheduled
            && (1..FIRST_EXTREME).contains(&number)
            && self.started.elapsed() > SLOW_START;
        if self.is_time_up(number) {
            return Ok(FileOutcome::untested(Vec::new()));
        }
        let maps = match self.draw(tester, number, pick, stop_or_time) {
            Ok(Ok(maps)) => maps,
            Ok(Err(Blank::Unmet(rule))) => {
                return Ok(FileOutcome { unmet: Some(rule), ..FileOutcome::untested(Vec::new()) });
            }
            Ok(Err(Blank::TooSlow)) => {
                // With no end in time, a run of which no file can be vetted must give up.
                let unmet = self.scope.extent.count().map(|_| TooSlow.to_string());
                return Ok(FileOutcome { unmet, ..FileOutcome::unrun(Vec::new()) });
            }
            Err(error) if is_cut(&error) => Vec::new(),
            Err(error) => return Err(error),
        };
        let mut untested = FileOutcome::untested(maps.iter().map(fingerprint).collect());
        untested.is_of_another_shard = !self.scope.shard.owns(number);
        if maps.is_empty() || untested.is_of_another_shard || is_late {
            return Ok(untested);
        }
        untested.covered.extreme_files = is_extreme.into();
        if self.tested.has(&untested.prints, true) {
            return Ok(untested);
        }
        let (input, asked) = (self.problem.notation().write(&maps), Instant::now());
        let is_asked = self.unanswered != Unanswered::Sanitize && self.problem.answerer().is_some();
        let answer = is_asked.then(|| timeout.answer(tester, &maps, &input, stop_or_time));
        let expected = match answer.unwrap_or(Ok(None)) {
            Err(error)
                if is_cut(&error) && asked.elapsed() > LONG_WAIT && timeout.is_new(&maps) =>
            {
                None
            }
            Err(error) if is_cut(&error) => return Ok(FileOutcome::untested(Vec::new())),
            answer => answer?,
        };
        if expected.is_none() && self.tested.has(&untested.prints, false) {
            return Ok(untested);
        }
        let lessons = (self.schedule.corpus.as_ref().zip(expected.as_ref()))
            .map_or(Vec::new(), |(corpus, expected)| corpus.lessons(self.problem, &maps, expected));
        let mut step = FileOutcome::tested(
            self.problem,
            tester,
            maps,
            input,
            expected,
            self.unanswered,
            stop,
        )?;
        step.covered.extreme_files = is_extreme.into();
        Ok(FileOutcome { lessons, ..step })
    }

    /// The schedule's file, cut to what is left of the run's count.
    fn draw(
        &self,
        tester: &mut Tester<P>,
        number: u64,
        pick: Pick,
        stop: Stop,
    ) -> Result<Result<Vec<P::Map>, Blank>> {
        let mut file = self.schedule.file(number, pick, tester, stop)?;
        if let Extent::Count(count) = self.scope.extent {
            let prints = file.iter().flatten().map(fingerprint).collect_vec();
            let kept = self.numbering.enter(number, &prints, count, stop)?;
            if let Ok(maps) = &mut file
                && kept < maps.len()
                && (kept == 0 || self.problem.notation().is_file(&maps[..kept]))
            {
                maps.truncate(kept);
            }
        }
        Ok(file)
    }
}
