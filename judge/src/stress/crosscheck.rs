//! Holds a problem's solution to its brute force. It is a stress test that blames neither.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::clues::Diagnosis;
use super::covered::Covered;
use super::failure::{Failure, Shrunk};
use super::file_outcome::Unanswered;
use super::first_failure::{SearchEnd, hunt};
use super::minimise::{Budget, minimise};
use crate::problem::referee::{Role, allowance};
use crate::problem::scope::Scope;
use crate::problem::tester::Asking;
use crate::problem::trusted::LIMITS;
use crate::problem::{Problem, input};
use crate::run::{Limits, Program};
use crate::work::{Progress, interrupt};

/// How long a difference is shrunk, and how long the brute force gets for each edit.
const SHRINK_TIME: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(1);

/// What came of holding the one to the other.
pub struct Crosscheck<M> {
    /// The names of the solution and of the brute force.
    pub names: [String; 2],
    /// The inputs that both answered.
    pub covered: Covered,
    /// The smallest file found on which they differ. The expected output is the brute force's.
    pub difference: Option<Failure<M>>,
}

/// Compares them on that scope, if the problem has both. After Ctrl-C it returns what it has.
pub fn crosscheck<P: Problem>(
    problem: &P,
    scope: &Scope,
    progress: &dyn Progress,
) -> Result<Option<Crosscheck<P::Map>>> {
    let (Some(setup), Some(by_brute)) = (problem.setup(), problem.without_solution()?) else {
        return Ok(None);
    };
    let keys = Role::Solution.key(setup).zip(Role::Brute.key(setup));
    let (key, brute) = keys.context("a solution or a brute force is missing")?;
    let names = [key, brute].map(|key| setup.name_of(key));
    problem.prepare()?;
    let limits = Limits { time: 2 * allowance(problem.limits()), ..LIMITS };
    let mut solution = Program::from_file(&setup.path(key)?, limits, false)?;
    solution.name.clone_from(&names[0]);

    let samples = by_brute.first_files()?;
    let SearchEnd { covered, found, .. } =
        hunt(&by_brute, &solution, samples, Some(scope), Unanswered::Skip, progress)?;
    ensure!(
        covered.files > 0 || covered.unrun_files == 0 || interrupt::requested(),
        "the brute force, {}, answered no input: it is too slow for the smallest, or gives them up",
        names[1]
    );
    let Some((first, origin)) = found else {
        return Ok(Some(Crosscheck { names, covered, difference: None }));
    };
    progress.stage("shrinking", None);
    let (original, budget) = (first.input.clone(), Budget::Until(Instant::now() + SHRINK_TIME));
    let (smallest, shrunk) = match first.ruling.is_cut_off() {
        true => (first, Shrunk::Needless),
        false => minimise(&by_brute, &solution, Asking::Within(PATIENCE), first, budget, drop)?,
    };
    if let Some(expected) = smallest.expected.as_ref().filter(|_| !interrupt::requested()) {
        input::certify(&by_brute, &mut *by_brute.referee(), &smallest.input, expected)?;
    }
    let difference = Failure {
        verdict: smallest.ruling.verdict,
        smallest,
        other_run: None,
        original,
        origin,
        needs_sanitizers: false,
        shrunk,
        diagnosis: Diagnosis::default(),
    };
    Ok(Some(Crosscheck { names, covered, difference: Some(difference) }))
}
