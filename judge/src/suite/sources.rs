//! The setter's own solutions against a suite.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use mazesmith_generator::internal::Seeded;

use super::Recipe;
use crate::assess::{Row, Trial};
use crate::case::{self, TestFile};
use crate::program::{Program, Run, Runner, Verdict};
use crate::scope::{Extent, Scope, Shard, Wish};
use crate::stress::{self, Budget, Observation};
use crate::{Judge, Progress, interrupt, parallel};

/// A hunt for a map that breaks a solution is bounded in steps, so that a suite can be rebuilt.
const HUNTED_FILES: u64 = 600;
const SHRINKING_RUNS: usize = 300;

/// One of the setter's solutions, and how it fares.
#[derive(Clone, Debug)]
pub struct Submission {
    /// What reports call it.
    pub name: String,
    /// Its source, unless it came as an executable.
    pub source: Option<PathBuf>,
    /// Its verdict on each file. After a time limit, which is slow to repeat, there are none.
    pub verdicts: Vec<Option<Verdict>>,
    /// Its most processor time for one file.
    pub slowest: Duration,
}

impl Submission {
    /// Each file that it fails, with the verdict.
    pub(crate) fn failures(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let verdicts = self.verdicts.iter().enumerate();
        verdicts.filter_map(|(file, verdict)| {
            Some((file, verdict.filter(|&v| v != Verdict::Accepted)?))
        })
    }

    pub(crate) fn row(&self) -> Row {
        let trial = |verdict: &Option<Verdict>| match verdict {
            Some(Verdict::Accepted) => Trial::Passed,
            Some(_) => Trial::Caught,
            None => Trial::Skipped,
        };
        let behaviour = match self.failures().next() {
            Some((_, verdict)) => format!("gets the verdict {}", verdict.name()),
            None => "gave only right answers".to_owned(),
        };
        Row {
            name: self.name.clone(),
            class: "program",
            behaviour,
            trials: self.verdicts.iter().map(trial).collect(),
        }
    }
}

/// A solution that should be right fails the suite.
#[derive(Debug, thiserror::Error)]
#[error("{name} should be accepted, but gets the verdict {verdict} on file {file} ({purpose})")]
pub struct Rejected {
    /// What reports call the solution.
    pub name: String,
    verdict: &'static str,
    file: String,
    purpose: String,
    /// The input of that file.
    pub input: String,
}

/// Runs a program on the files, on all cores.
pub(crate) fn judge_on<P: Judge>(
    program: &Program,
    files: &[TestFile<P>],
    progress: &dyn Progress,
) -> Result<Submission> {
    progress.stage(&format!("running {}", program.name), Some(files.len() as u64));
    let (mut verdicts, mut slowest) = (Vec::new(), Duration::ZERO);
    let run = |runner: &mut Runner, file: &TestFile<P>, abandon: &parallel::Abandon| {
        runner.run_confirmed(&file.cases, &|| abandon.now())
    };
    let consume = |run: Result<Run>| {
        let run = run.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
        progress.advance(1);
        verdicts.push(Some(run.verdict));
        slowest = slowest.max(run.cpu);
        if run.verdict == Verdict::TimeLimit {
            ControlFlow::Break(Ok(()))
        } else {
            ControlFlow::Continue(())
        }
    };
    parallel::in_order(files.iter(), files.len().max(1), || program.runner(), run, consume)
        .transpose()?;
    interrupt::check()?;
    verdicts.resize(files.len(), None);
    Ok(Submission { name: program.name.clone(), source: program.source.clone(), verdicts, slowest })
}

/// Runs a program that must pass every file.
pub(super) fn accept<P: Judge>(
    program: &Program,
    files: &[TestFile<P>],
    progress: &dyn Progress,
) -> Result<Submission> {
    let submission = judge_on(program, files, progress)?;
    let Some((file, verdict)) = submission.failures().next() else { return Ok(submission) };
    let TestFile { name: file, purpose, cases } = files[file].clone();
    Err(Rejected {
        name: program.name.clone(),
        verdict: verdict.name(),
        file,
        purpose,
        input: case::input(&cases),
    }
    .into())
}

/// A small file for each wrong solution that passes all the files and can be broken, and with
/// `for_all`, for each that fails some too.
pub(super) fn breakers<P: Judge>(
    problem: P,
    recipe: &Recipe,
    files: &[TestFile<P>],
    results: &[Submission],
    for_all: bool,
    progress: &dyn Progress,
) -> Result<Vec<TestFile<P>>> {
    let mut breakers = Vec::<TestFile<P>>::new();
    for (program, result) in recipe.against.iter().zip(results) {
        let failing = result.failures().next().map(|(file, _)| case::maps_of(&files[file].cases));
        if failing.is_some() && !for_all {
            continue;
        }
        let scope = Scope {
            seed: Seeded::derive(recipe.seed, "hunt"),
            wish: Wish::default(),
            extent: Extent::Count(HUNTED_FILES * problem.max_maps() as u64),
            shard: Shard::WHOLE,
        };
        let (_, found) =
            stress::hunt(problem, program, &failing.unwrap_or_default(), Some(&scope), progress)?;
        let Some((failure, _)) = found else { continue };
        // A slow program's smallest failure is at the very limit, and would not fail on a judge.
        let Observation { cases, .. } = match failure.run.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => failure,
            _ => stress::minimise(program, failure, Budget::Runs(SHRINKING_RUNS), drop)?.0,
        };
        let name = program.name.rsplit('/').next().unwrap_or_default();
        breakers.push(TestFile {
            name: String::new(),
            purpose: format!("maps that break {name:?}"),
            cases,
        });
    }
    interrupt::check()?;
    Ok(breakers)
}
