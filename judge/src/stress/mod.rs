//! Looks for a file on which a program fails, makes it small, and says what the mistake is.

mod batches;
mod case_numbering;
pub mod clues;
pub(crate) mod corpus;
mod covered;
mod crosscheck;
mod distinct;
mod explanation;
mod failure;
mod file_io;
mod file_outcome;
mod first_failure;
mod generated;
mod generator_turns;
mod investigation;
mod minimise;
mod overrun;
pub(crate) mod reduce;
mod referee_timeout;
mod sanitizer;
mod schedule;
mod time_shares;
mod uncompared;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
pub use clues::{Diagnose, Diagnosis, Evidence, Probe};
pub use covered::Covered;
pub use crosscheck::{Crosscheck, crosscheck};
pub use failure::{Failure, Found, INPUT, ORIGINAL, SAVED, Shrunk};
pub(crate) use file_outcome::Unanswered;
pub(crate) use first_failure::hunt;
pub(crate) use minimise::{Budget, minimise};

use self::first_failure::SearchEnd;
use self::investigation::Investigation;
use crate::problem::scope::Scope;
use crate::problem::{Problem, file_budget};
use crate::run::Program;
use crate::work::{Progress, interrupt};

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
pub fn stress<P: Diagnose>(
    problem: &P,
    program: &Program,
    plan: &Plan<P::Map>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Failure<P::Map>>)> {
    // The user's file may be one of the samples, whose answers are learnt by reading them.
    let samples = problem.first_files()?;
    let own = if plan.from.is_empty() { samples } else { own_files(problem, &plan.from)? };
    let (scope, started) = (plan.scope.as_ref(), Instant::now());
    let SearchEnd { mut covered, found, samples } =
        hunt(problem, program, own, scope, Unanswered::Run, progress)?;
    let study = |program: &Program, first, origin| {
        Investigation::new(problem, program, plan.shrink_time, progress).of(first, origin)
    };
    if let Some((first, origin)) = found {
        return Ok((covered, Some(study(program, first, origin)?)));
    }
    let end = scope.and_then(|scope| started.checked_add(scope.extent.time()?));
    let found = samples.sanitize(problem, program, (scope, end), &mut covered, progress);
    let Some((sanitized, first)) = interrupt::unless_interrupted(found)?.flatten() else {
        return Ok((covered, None));
    };
    let failure = study(&sanitized, first, Found::ByTheClock)?;
    Ok((covered, Some(Failure { needs_sanitizers: true, ..failure })))
}

/// The user's maps, each of which is valid, in files that keep the rules on a whole file too.
fn own_files<P: Problem>(problem: &P, maps: &[P::Map]) -> Result<Vec<Vec<P::Map>>> {
    const UNFIT: &str = "the cases of --from make no valid file";
    let mut referee = problem.referee();
    let files = file_budget::split(problem, maps.iter().cloned()).into_iter().map(|maps| {
        let file = file_budget::complete(problem, maps.clone());
        let file = file.filter(|file| file.len() >= maps.len());
        let file = file.with_context(|| format!("{UNFIT}; `mazesmith validate` names the rule"))?;
        match referee.objections(&file, &interrupt::requested)?.pop() {
            Some((_, reason)) => bail!("{UNFIT}: {reason}"),
            None => Ok(file),
        }
    });
    files.collect()
}
