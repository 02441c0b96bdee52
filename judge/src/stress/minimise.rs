//! Shrinks a failing file, keeping its verdict.

use std::time::{Duration, Instant};

use anyhow::Result;
use mazesmith_generator::shrink;

use super::Observation;
use crate::interrupt::{self, Interrupted};
use crate::program::{Limits, Program, Verdict};
use crate::{Judge, case};

/// A program that hangs would use up the budget in a few runs, so it is shrunk under this limit.
const HASTY_LIMIT: Duration = Duration::from_millis(400);

/// How much shrinking may cost.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Time(Duration),
    /// A number of runs, where the result must be repeatable.
    Runs(usize),
}

/// The smallest failure found, and whether the search ran to its end. `record` sees every run
/// that was made under the real limits. Ctrl-C ends it with the best so far.
pub(crate) fn minimise<P: Judge>(
    program: &Program,
    first: Observation<P>,
    budget: Budget,
    mut record: impl FnMut(Observation<P>),
) -> Result<(Observation<P>, bool)> {
    let (verdict, started) = (first.run.verdict, Instant::now());
    let limits = match verdict {
        Verdict::TimeLimit => {
            Limits { time: program.limits.time.min(HASTY_LIMIT), ..program.limits }
        }
        _ => program.limits,
    };
    let is_late = || {
        interrupt::requested() || matches!(budget, Budget::Time(time) if started.elapsed() > time)
    };

    let mut runner = program.runner();
    let (mut failures, mut runs, mut stopped) = (vec![first.clone()], 0, None);
    let original = case::maps_of(&first.cases);
    let smallest = shrink(&original, |maps| {
        if maps == original || stopped.is_some() {
            return maps == original;
        }
        runs += 1;
        let cases = case::solved(maps);
        let is_spent = is_late() || matches!(budget, Budget::Runs(most) if runs > most);
        let run = if is_spent {
            Err(Interrupted.into())
        } else {
            runner.run_until(&cases, limits, &is_late)
        };
        let Ok(run) = run.map_err(|error| stopped = Some(error)) else { return false };
        let (observation, fails) =
            (Observation { cases, run: run.clone() }, run.verdict == verdict);
        failures.extend(fails.then(|| observation.clone()));
        if limits == program.limits {
            record(observation);
        }
        fails
    })?;
    let is_minimal = match stopped {
        Some(error) if !error.is::<Interrupted>() => return Err(error),
        stopped => stopped.is_none(),
    };
    let best = failures.into_iter().rfind(|failure| case::maps_of(&failure.cases) == smallest);
    let mut best = best.expect("the shrinker returns a file that failed");
    if limits != program.limits && smallest != original {
        // A program that is merely slow may get through the small file in its real time.
        match super::unless_interrupted(runner.run(&best.cases))? {
            Some(run) if run.verdict == verdict => best.run = run,
            _ => return Ok((first, false)),
        }
    }
    Ok((best, is_minimal))
}
