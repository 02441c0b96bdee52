//! Shrinks a failing file, keeping its verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use mazesmith_generator::internal::{Space, shrink_in};

use crate::interrupt::{self, Interrupted, unless_interrupted};
use crate::observation::Observation;
use crate::program::Program;
use crate::tester::Tester;
use crate::verdict::Verdict;
use crate::{Judge, fingerprint};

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
pub(crate) fn minimise<J: Judge>(
    problem: &J,
    program: &Program,
    first: Observation<J::Map>,
    budget: Budget,
    mut record: impl FnMut(Observation<J::Map>),
) -> Result<(Observation<J::Map>, bool)> {
    let (verdict, started, space) = (first.ruling.verdict, Instant::now(), problem.space());
    let mut tester = Tester::new(problem, program);
    if verdict == Verdict::TimeLimit {
        tester.limits.time = program.limits.time.min(HASTY_LIMIT);
    }
    let is_hasty = tester.limits != program.limits;
    let is_late = || {
        interrupt::requested() || matches!(budget, Budget::Time(time) if started.elapsed() > time)
    };

    // The shrinker returns the least of the files that failed, so that one is all there is to keep.
    let (mut best, mut passed, mut runs, mut stopped) =
        (None::<Observation<_>>, HashSet::new(), 0, None);
    shrink_in(&space, first.maps.clone(), &mut |maps| {
        runs += 1;
        if stopped.is_none() && (is_late() || matches!(budget, Budget::Runs(most) if runs > most)) {
            stopped = Some(Interrupted.into());
        }
        if stopped.is_some() || passed.contains(&fingerprint(maps)) {
            return false;
        }
        let seen = tester.observe(maps.to_vec(), &is_late).unwrap_or_else(|error| {
            stopped = Some(error);
            None
        });
        let fails = seen.as_ref().is_some_and(|seen| seen.ruling.verdict == verdict);
        if !fails {
            passed.insert(fingerprint(maps));
        } else if space.size(maps) < space.size(&best.as_ref().unwrap_or(&first).maps) {
            best.clone_from(&seen);
        }
        seen.into_iter().filter(|_| !is_hasty).for_each(&mut record);
        fails
    });
    let is_minimal = match stopped {
        Some(error) if !error.is::<Interrupted>() => return Err(error),
        stopped => stopped.is_none(),
    };
    let Some(mut best) = best else { return Ok((first, is_minimal)) };
    if is_hasty {
        // A program that is merely slow may get through the small file in its real time.
        tester.limits = program.limits;
        match unless_interrupted(tester.judge(&best.input, &best.expected, &interrupt::requested))?
        {
            Some(ruling) if ruling.verdict == verdict => best.ruling = ruling,
            _ => return Ok((first, false)),
        }
    }
    Ok((best, is_minimal))
}
