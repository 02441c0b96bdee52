//! From the first failing file to all that a report says of it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::failure::{Failure, Shrunk};
use super::minimise::{Budget, Shrinker, minimise, patience};
use super::{files, overrun, sanitizer};
use crate::clues::{self, Lab, Notes, Origin};
use crate::interrupt::{self, unless_interrupted, unless_stopped};
use crate::observation::{Diagnosis, Evidence, Observation};
use crate::program::{Limits, Program, Run};
use crate::tester::Tester;
use crate::verdict::{Ruling, Verdict};
use crate::{Judge, Progress, input};

/// How many more times a failing file is run, to see that the program fails alike; and how many,
/// once it is known that it need not.
const REPEATS: usize = 4;
const FLAKY_REPEATS: usize = 40;
/// How many runs clear a file, for a program that fails only now and then.
const FLAKY_TRIES: usize = 5;
/// Diagnosis gets what shrinking has left of its time, half as much again, and at least this.
const LEAST_DIAGNOSIS: Duration = Duration::from_secs(2);
/// A longer time than this would overflow the clock.
const FOR_EVER: Duration = Duration::from_secs(1 << 28);

/// A failure that is being looked into.
pub(super) struct Study<'a, J: Judge> {
    problem: &'a J,
    program: &'a Program,
    progress: &'a dyn Progress,
    tester: Tester<'a, J>,
    evidence: Evidence<J::Map>,
    notes: Notes<'a, J>,
    shrink_time: Duration,
    /// When shrinking must end.
    deadline: Instant,
    /// The limits under which experiments can tell a failure, if there are such.
    limits: Option<Limits>,
}

impl<'a, J: Judge> Study<'a, J> {
    pub(super) fn new(
        problem: &'a J,
        program: &'a Program,
        shrink_time: Duration,
        progress: &'a dyn Progress,
    ) -> Self {
        let shrink_time = shrink_time.min(FOR_EVER);
        Study {
            problem,
            program,
            progress,
            tester: Tester::new(problem, program),
            evidence: Evidence::default(),
            notes: Notes::new(problem),
            shrink_time,
            deadline: Instant::now() + shrink_time,
            limits: None,
        }
    }

    /// After Ctrl-C it returns what it has.
    pub(super) fn of(
        mut self,
        first: Observation<J::Map>,
        count: Option<u64>,
    ) -> Result<Failure<J::Map>> {
        self.progress.stage("shrinking", None);
        let mut failure = Failure {
            verdict: first.ruling.verdict,
            original: first.input.clone(),
            smallest: first,
            other_run: None,
            count,
            shrunk: Shrunk::Needless,
            diagnosis: Diagnosis::default(),
        };
        if let Some(cause) = unless_interrupted(files::cause(self.problem, self.program))?.flatten()
        {
            failure.smallest = cause.tiny.unwrap_or(failure.smallest);
            failure.diagnosis.clues.push(cause.sentence);
        } else {
            failure = self.shrink(failure)?;
        }
        let Observation { input, expected, ruling, .. } = &failure.smallest;
        unless_interrupted(input::certify(
            self.problem,
            &mut *self.tester.referee,
            input,
            expected,
        ))?;
        failure.verdict = match failure.other_run {
            Some(_) => Verdict::Nondeterministic,
            None => ruling.verdict,
        };
        if failure.shrunk != Shrunk::Needless {
            self.progress.stage("diagnosing", None);
            self.diagnose(&mut failure)?;
        }
        Ok(failure)
    }

    fn shrink(&mut self, mut failure: Failure<J::Map>) -> Result<Failure<J::Map>> {
        let (problem, program, budget) = (self.problem, self.program, Budget::Until(self.deadline));
        failure.other_run = self.differing_run(&failure.smallest, REPEATS)?;
        if failure.other_run.is_none() {
            let mut record = |seen: Observation<J::Map>| {
                self.progress.advance(1);
                self.notes.record(&seen, Origin::Edited);
                self.evidence.record(seen);
            };
            let first = failure.smallest;
            record(first.clone());
            if overrun::is_over(&first.ruling) {
                let overrun = overrun::shrink(problem, program, first, self.deadline, &mut record)?;
                record(overrun.smallest.clone());
                (failure.smallest, failure.shrunk) = (overrun.smallest, overrun.shrunk);
                self.limits = overrun.telling_limits;
            } else {
                // Shrinking lowers the time limit, so a run that it cuts off shows nothing.
                let record = |seen: Observation<J::Map>| {
                    if !seen.ruling.is_cut_off() {
                        record(seen);
                    }
                };
                (failure.smallest, failure.shrunk) =
                    minimise(problem, program, first, budget, record)?;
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
    fn shrink_flaky(&mut self, failure: &mut Failure<J::Map>) -> Result<()> {
        let mut shrinker = Shrinker::new(self.problem, self.program);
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
    fn differing_run(&mut self, seen: &Observation<J::Map>, repeats: usize) -> Result<Option<Run>> {
        let end = self.end();
        let is_late = || interrupt::requested() || Instant::now() > end;
        self.tester.limits = patience(self.program, &seen.ruling);
        // A slow run is not repeated at the cost of all shrinking.
        let share = Instant::now() + LEAST_DIAGNOSIS.max(self.shrink_time / 8);
        let repeats = if seen.ruling.is_cut_off() { 0 } else { repeats };
        for _ in (0..repeats).take_while(|&repeat| repeat == 0 || Instant::now() < share) {
            match unless_stopped(self.tester.judge(&seen.input, &seen.expected, &is_late))? {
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

    fn diagnose(self, failure: &mut Failure<J::Map>) -> Result<()> {
        let deadline = self.end();
        let Study { problem, program, mut tester, evidence, notes, limits, .. } = self;
        let smallest = &failure.smallest;
        tester.limits = limits.unwrap_or(program.limits);
        let lab = &mut Lab { problem, tester, notes, deadline };
        if limits.is_some() {
            let probe = &mut |maps| lab.observe(maps, Origin::Edited);
            let diagnosis = unless_stopped(problem.diagnose(smallest, &evidence, probe))?;
            failure.diagnosis = diagnosis.unwrap_or_default();
        }
        let Diagnosis { fault, likeness, clues, .. } = &mut failure.diagnosis;
        let is_explained = fault.is_some() || likeness.is_some();
        clues.extend(
            likeness.map(|behaviour| format!("It answers like a program that {behaviour}.")),
        );
        if is_explained && failure.verdict == Verdict::WrongAnswer {
            return Ok(());
        }
        let is_open = limits.is_some() && !is_explained;
        let tried = if is_open { clues::clues(lab, smallest)? } else { Vec::new() };
        // A build takes seconds. After a crash it is worth them, and for a slow program it never is.
        let is_worth_a_build = match failure.verdict {
            Verdict::WrongAnswer => Instant::now() < deadline,
            _ => failure.shrunk != Shrunk::UnderLimit,
        };
        if is_worth_a_build && !interrupt::requested() {
            clues.extend(unless_stopped(sanitizer::finding(problem, program, smallest))?.flatten());
        }
        let warnings = program.build.warnings.iter();
        clues.extend(warnings.map(|warning| format!("The compiler warns at {warning}.")));
        clues.extend(tried);
        Ok(())
    }
}
