//! Looks for a file on which a program fails, makes it small, and says what the mistake is.

mod corpus;
mod failure;
mod generated;
mod hunt;
mod ledger;
mod minimise;
mod schedule;
mod step;

use std::time::Duration;

use anyhow::Result;
pub use failure::{Failure, INPUT, SAVED};
pub(crate) use hunt::hunt;
pub(crate) use minimise::{Budget, minimise};
pub use step::Covered;

use crate::interrupt::{self, unless_interrupted};
use crate::observation::{Diagnosis, Evidence, Observation};
use crate::program::{Program, Run};
use crate::scope::Scope;
use crate::tester::Tester;
use crate::verdict::Verdict;
use crate::{Judge, Progress, input};

/// How many more times a failing file is run, to see that the program fails alike.
const REPEATS: usize = 4;

/// What a stress test should do.
pub struct Plan<M> {
    /// The user's own maps, which go first.
    pub from: Vec<M>,
    /// The generated maps, if any.
    pub scope: Option<Scope>,
    /// How long shrinking may take.
    pub shrink_time: Duration,
}

/// Runs a stress test. After Ctrl-C it returns what it has.
pub fn stress<J: Judge>(
    problem: &J,
    program: &Program,
    plan: &Plan<J::Map>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Failure<J::Map>>)> {
    let (covered, found) = hunt(problem, program, &plan.from, plan.scope.as_ref(), progress)?;
    let Some((first, count)) = found else { return Ok((covered, None)) };

    let (mut tester, mut evidence) = (Tester::new(problem, program), Evidence::default());
    evidence.record(first.clone());
    let mut other_run = differing_run(&mut tester, &first)?;
    let (original, mut smallest, mut is_minimal) = (first.input.clone(), first, false);
    if other_run.is_none() {
        progress.stage("shrinking", None);
        let record = |observation| {
            progress.advance(1);
            evidence.record(observation);
        };
        (smallest, is_minimal) =
            minimise(problem, program, smallest, Budget::Time(plan.shrink_time), record)?;
        other_run = differing_run(&mut tester, &smallest)?;
    }
    unless_interrupted(input::certify(
        problem,
        &mut *tester.referee,
        &smallest.input,
        &smallest.expected,
    ))?;

    progress.stage("diagnosing", None);
    let (verdict, diagnosis) = match other_run {
        Some(_) => (Verdict::Nondeterministic, Diagnosis::default()),
        None => {
            let probe = &mut |maps| tester.observe(maps, &interrupt::requested);
            let diagnosis = unless_interrupted(problem.diagnose(&smallest, &evidence, probe))?;
            (smallest.ruling.verdict, diagnosis.unwrap_or_default())
        }
    };
    Ok((
        covered,
        Some(Failure { verdict, smallest, other_run, original, count, is_minimal, diagnosis }),
    ))
}

/// A run on the same file that does something else, if a few more runs bring one.
fn differing_run<J: Judge>(
    tester: &mut Tester<J>,
    seen: &Observation<J::Map>,
) -> Result<Option<Run>> {
    // A run over the time limit was confirmed when it was made, and is slow to repeat.
    let repeats = if seen.ruling.verdict == Verdict::TimeLimit { 0 } else { REPEATS };
    for _ in 0..repeats {
        match unless_interrupted(tester.judge(&seen.input, &seen.expected, &interrupt::requested))?
        {
            Some(ruling) if ruling.repeats(&seen.ruling) => {}
            other => return Ok(other.map(|ruling| ruling.run)),
        }
    }
    Ok(None)
}
