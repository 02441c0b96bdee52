//! From the first failing file to all that a report says of it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::clues::{Diagnose, Diagnosis, Evidence};
use super::explanation::Explainer;
use super::failure::{Failure, Found, Shrunk};
use super::minimise::{Budget, Shrinker, minimise, patience};
use super::{file_io, overrun};
use crate::problem::input;
use crate::problem::observation::Observation;
use crate::problem::referee::Referee;
use crate::problem::tester::{Asking, Tester};
use crate::problem::verdict::{Ruling, Verdict};
use crate::run::{Limits, Program, Run};
use crate::stress::clues::{ExperimentRunner, Origin, RunLog};
use crate::work::Progress;
use crate::work::interrupt::{self, unless_interrupted, unless_stopped};

/// How many more times a failing file is run, to see that the program fails alike; and how many,
/// once it is known that it need not.
const REPEATS: usize = 4;
const FLAKY_REPEATS: usize = 40;
/// How many runs clear a file, for a program that fails only now and then.
const FLAKY_TRIES: usize = 5;
/// Diagnosis gets what shrinking has left of its time, half as much again, and at least this.
const LEAST_DIAGNOSIS: Duration = Duration::from_secs(2);
/// A slow referee gets this long for an edit, beyond a few times what the first failure took it.
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
/// The same for one that is not known to be slow. A slow one gets this long for the smallest
/// failure, if it could not answer the first.
const LAST_TRY: Duration = Duration::from_secs(1);
/// A longer time than this would overflow the clock.
const FOR_EVER: Duration = Duration::from_secs(1 << 28);

/// A failure that is being looked into.
pub(super) struct Investigation<'a, P: Diagnose> {
    problem: &'a P,
    program: &'a Program,
    progress: &'a dyn Progress,
    tester: Tester<'a, P>,
    evidence: Evidence<P::Map>,
    notes: RunLog<'a, P>,
    shrink_time: Duration,
    /// When shrinking must end.
    deadline: Instant,
    /// The limits under which experiments can tell a failure, if there are such.
    limits: Option<Limits>,
}

impl<'a, P: Diagnose> Investigation<'a, P> {
    pub(super) fn new(
        problem: &'a P,
        program: &'a Program,
        shrink_time: Duration,
        progress: &'a dyn Progress,
    ) -> Self {
        let shrink_time = shrink_time.min(FOR_EVER);
        Investigation {
            problem,
            program,
            progress,
            tester: Tester::new(problem, program),
            evidence: Evidence::default(),
            notes: RunLog::new(problem),
            shrink_time,
            deadline: Instant::now() + shrink_time,
            limits: None,
        }
    }

    /// After Ctrl-C it returns what it has.
    pub(super) fn of(
        mut self,
        first: Observation<P::Map>,
        origin: Found,
    ) -> Result<Failure<P::Map>> {
        self.progress.stage("shrinking", None);
        if first.expected.is_none() {
            self.tester.asking = Asking::Never;
        } else {
            let least = if origin == Found::ByTheClock { LEAST_PATIENCE } else { LAST_TRY };
            let started = Instant::now();
            unless_interrupted(self.tester.referee.answer(&first.input, &interrupt::requested))?;
            self.tester.asking = Asking::Within(least + 3 * started.elapsed());
        }
        let (first_maps, first_verdict) = (first.maps.clone(), first.ruling.verdict);
        let mut failure = Failure {
            verdict: first.ruling.verdict,
            original: first.input.clone(),
            smallest: first,
            other_run: None,
            origin,
            needs_sanitizers: false,
            shrunk: Shrunk::Needless,
            diagnosis: Diagnosis::default(),
        };
        if let Some(cause) =
            unless_interrupted(file_io::cause(self.problem, self.program, &failure.smallest))?
                .flatten()
        {
            failure.smallest = cause.tiny.unwrap_or(failure.smallest);
            failure.diagnosis.clues.push(cause.sentence);
        } else {
            failure = self.shrink(failure)?;
        }
        unless_interrupted(self.certify(&mut failure.smallest))?;
        failure.verdict = match failure.other_run {
            Some(_) => Verdict::Nondeterministic,
            None => failure.smallest.ruling.verdict,
        };
        if failure.shrunk != Shrunk::Needless {
            self.progress.stage("diagnosing", None);
            self.diagnose(&mut failure, (&first_maps, first_verdict))?;
        }
        Ok(failure)
    }

    /// Checks the file that is held against the program, and gives it an expected output if it can.
    fn certify(&mut self, seen: &mut Observation<P::Map>) -> Result<()> {
        if seen.expected.is_none() {
            let answer =
                |referee: &mut dyn Referee<_>| referee.answer(&seen.input, &interrupt::requested);
            seen.expected = self.tester.within(LAST_TRY, answer)?;
        }
        let referee = &mut *self.tester.referee;
        match &seen.expected {
            Some(expected) => input::certify(self.problem, referee, &seen.input, expected),
            None => input::certify_input(self.problem, referee, &seen.input),
        }
    }

    fn shrink(&mut self, mut failure: Failure<P::Map>) -> Result<Failure<P::Map>> {
        let (problem, program, budget) = (self.problem, self.program, Budget::Until(self.deadline));
        failure.other_run = self.differing_run(&failure.smallest, REPEATS)?;
        let asking = self.tester.asking;
        if failure.other_run.is_none() {
            let needs_answers = failure.verdict == Verdict::WrongAnswer;
            let mut record = |seen: Observation<P::Map>| {
                self.progress.advance(1);
                if !(needs_answers && seen.is_open()) {
                    self.notes.record(&seen, Origin::Edited);
                }
                if !seen.is_open() {
                    self.evidence.record(seen);
                }
            };
            let first = failure.smallest;
            record(first.clone());
            if overrun::is_over(&first.ruling) {
                let overrun =
                    overrun::shrink(problem, program, asking, first, self.deadline, &mut record)?;
                record(overrun.smallest.clone());
                (failure.smallest, failure.shrunk) = (overrun.smallest, overrun.shrunk);
                self.limits = overrun.telling_limits;
            } else {
                // Shrinking lowers the time limit, so a run that it cuts off shows nothing.
                let record = |seen: Observation<P::Map>| {
                    if !seen.ruling.is_cut_off() {
                        record(seen);
                    }
                };
                (failure.smallest, failure.shrunk) =
                    minimise(problem, program, asking, first, budget, record)?;
                self.limits = Some(program.limits);
            }
            failure.other_run = self.differing_run(&failure.smallest, REPEATS)?;
        }
        if failure.other_run.is_some() {
            self.limits = None;
            self.shrink_flaky(&mut failure)?;
        }
        Ok(failure)
    }

    /// Shrinks a file on which runs differ.
    fn shrink_flaky(&mut self, failure: &mut Failure<P::Map>) -> Result<()> {
        let mut shrinker = Shrinker::new(self.problem, self.program, self.tester.asking);
        shrinker.tester.limits = patience(self.program, &failure.smallest.ruling);
        shrinker.tries = FLAKY_TRIES;
        let fails = |ruling: &Ruling| ruling.verdict != Verdict::Accepted && !ruling.is_cut_off();
        let (budget, record) = (Budget::Until(self.deadline), &mut |_| self.progress.advance(1));
        let (smallest, shrunk) =
            shrinker.descend(failure.smallest.clone(), budget, &fails, record)?;
        failure.shrunk = shrunk;
        if smallest.input != failure.smallest.input {
            failure.other_run = self.differing_run(&smallest, FLAKY_REPEATS)?;
            failure.smallest = smallest;
        }
        if failure.other_run.is_none() {
            let clue = "On a larger input, it also did not answer the same each time.";
            failure.diagnosis.clues.push(clue.to_owned());
        }
        Ok(())
    }

    /// A run on the same file that does something else, if a few more runs bring one.
    fn differing_run(&mut self, seen: &Observation<P::Map>, repeats: usize) -> Result<Option<Run>> {
        let end = self.end();
        let is_late = || interrupt::requested() || Instant::now() > end;
        self.tester.limits = patience(self.program, &seen.ruling);
        // A slow run is not repeated at the cost of all shrinking.
        let share = Instant::now() + LEAST_DIAGNOSIS.max(self.shrink_time / 8);
        let repeats = if seen.ruling.is_cut_off() { 0 } else { repeats };
        for _ in (0..repeats).take_while(|&repeat| repeat == 0 || Instant::now() < share) {
            match unless_stopped(self.tester.rerun(seen, &is_late))? {
                Some(ruling) if !ruling.contradicts(&seen.ruling, self.problem.comparison()) => {}
                other => return Ok(other.map(|ruling| ruling.run)),
            }
        }
        Ok(None)
    }

    /// When all must end.
    fn end(&self) -> Instant {
        (self.deadline + self.shrink_time / 2).max(Instant::now() + LEAST_DIAGNOSIS)
    }

    fn diagnose(self, failure: &mut Failure<P::Map>, first: (&[P::Map], Verdict)) -> Result<()> {
        let deadline = self.end();
        let Investigation { problem, program, mut tester, evidence, notes, limits, .. } = self;
        tester.limits = limits.unwrap_or(program.limits);
        if matches!(tester.asking, Asking::Never) && failure.smallest.expected.is_some() {
            tester.asking = Asking::Within(LEAST_PATIENCE);
        }
        let needs_answers = failure.smallest.ruling.verdict == Verdict::WrongAnswer;
        let runner =
            ExperimentRunner { problem, tester, notes, deadline, ceiling: u64::MAX, needs_answers };
        Explainer { program, runner, evidence, first, can_tell: limits.is_some() }.explain(failure)
    }
}
