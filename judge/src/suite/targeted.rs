//! Files made for the setter's own wrong solutions.

use std::time::{Duration, Instant};

use anyhow::Result;
use mazesmith_description::internal::Notation;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Seeded;

use crate::harden::{self, Effort, Goal, RefereedSearch};
use crate::problem::referee::{TrustedFailure, allowance};
use crate::problem::scope::{Extent, Scope, Shard};
use crate::problem::test_file::TestFile;
use crate::problem::tester::{Asking, Tester};
use crate::problem::verdict::Verdict;
use crate::problem::{Problem, file_budget};
use crate::run::Program;
use crate::stress::{self, Budget, Unanswered};
use crate::work::{Progress, interrupt};

/// A hunt for a map that breaks a solution is bounded in steps, so that a suite can be rebuilt.
const HUNTED_FILES: u64 = 600;
const HUNTED_MAPS: u64 = 3600;
/// Only a slow program makes it last this long.
const LONGEST_HUNT: Duration = Duration::from_secs(60);
const SHRINKING_RUNS: usize = 300;
const LONGEST_SHRINKING: Duration = Duration::from_secs(30);
/// The climb towards a file that takes a program too long.
const CLIMB: Effort = Effort { steps: 600, time: Duration::from_secs(30) };
/// It is made for a program that has taken this part of the limit, and longer than any start does.
const PROMISING: u32 = 10;
const LEAST_PROMISING: Duration = Duration::from_millis(100);

/// A file that the program fails, if one is found. The hunt begins with `failing`. `slowest` is
/// the most time that the program has taken so far.
pub(super) fn breaker<P: Problem>(
    problem: &P,
    program: &mut Program,
    failing: Option<&TestFile>,
    slowest: Duration,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Option<TestFile>> {
    let found = hunt(problem, program, failing, seed, progress)?;
    if found.is_some() || slowest < LEAST_PROMISING.max(program.limits.time / PROMISING) {
        return Ok(found);
    }
    // A file at the very limit would not fail on a judge, so the climb goes on to twice that.
    let limits = program.limits;
    program.limits.time *= 2;
    let maps = slowest_file(problem, program, seed, progress);
    program.limits = limits;
    let Some(maps) = maps? else { return Ok(None) };
    let (input, stop) = (problem.notation().write(&maps), &interrupt::requested);
    let mut tester = Tester::new(problem, program);
    let answer = tester.within(2 * allowance(limits), |referee| referee.answer(&input, stop))?;
    let Some(answer) = answer else { return Ok(None) };
    let fails = tester.judge(&input, Some(&answer), stop)?.verdict != Verdict::Accepted;
    fails
        .then(|| TestFile::new(&purpose(problem, program), maps.len(), &input, &answer))
        .transpose()
}

/// The valid file that the program takes longest for, among those of a climb.
fn slowest_file<P: Problem>(
    problem: &P,
    program: &Program,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Option<Vec<P::Map>>> {
    progress.stage(&format!("looking for a file that slows {} down", program.name), None);
    let search = RefereedSearch::new(problem, &Shape::new(), Goal::Time(program))?;
    let found = harden::harden(&search, Seeded::derive(seed, "climb"), CLIMB, |_, _| (), progress);
    interrupt::check()?;
    match found {
        // Tight rules may leave the climb without a start.
        Err(error) if !error.is::<TrustedFailure>() => Ok(None),
        found => Ok(Some(found?.map)),
    }
}

fn purpose(problem: &impl Problem, program: &Program) -> String {
    let name = program.name.rsplit('/').next().unwrap_or_default();
    format!("{}s that break {name:?}", problem.noun())
}

/// The first file of a stress test that the program fails, made small.
fn hunt<P: Problem>(
    problem: &P,
    program: &Program,
    failing: Option<&TestFile>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Option<TestFile>> {
    let failing = failing.map(|file| file.read(problem.notation())).transpose()?;
    let failing = file_budget::split(problem, failing.unwrap_or_default()).into_iter();
    let failing = failing.filter_map(|maps| file_budget::complete(problem, maps)).collect();
    let shape = Shape::new();
    let files = HUNTED_FILES.max(HUNTED_MAPS / problem.source(&shape)?.file_length() as u64);
    let extent = Extent::Files(files, LONGEST_HUNT);
    let scope = Scope { seed: Seeded::derive(seed, "hunt"), shape, extent, shard: Shard::WHOLE };
    let found =
        stress::hunt(problem, program, failing, Some(&scope), Unanswered::Skip, progress)?.found;
    interrupt::check()?;
    let Some((failure, _)) = found else { return Ok(None) };
    // A slow program's smallest failure is at the very limit, and would not fail on a judge.
    let smallest = match failure.ruling.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => failure,
        _ => {
            stress::minimise(
                problem,
                program,
                Asking::usual(problem),
                failure,
                Budget::Both(Instant::now() + LONGEST_SHRINKING, SHRINKING_RUNS),
                drop,
            )?
            .0
        }
    };
    let purpose = purpose(problem, program);
    let file = |expected: &Vec<u8>| {
        TestFile::new(&purpose, smallest.maps.len(), &smallest.input, expected)
    };
    smallest.expected.as_ref().map(file).transpose()
}
