//! Looks for a file on which a program fails, makes it small, and says what the mistake is.

mod clues;
mod diagnose;
mod evidence;
mod minimise;
mod schedule;

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
pub use diagnose::Diagnosis;
use evidence::Evidence;
use mazesmith_solver::{Map, Problem};
pub(crate) use minimise::{Budget, minimise};
use rayon::prelude::*;
use schedule::Schedule;

use crate::case::{self, Case};
use crate::interrupt::unless_interrupted;
use crate::program::{Program, Run, Runner, Verdict};
use crate::scope::Scope;
use crate::{Judge, Progress, parallel};

/// How many more times a failing file is run, to see that the program fails alike.
const REPEATS: usize = 4;

/// What a stress test should do.
pub struct Plan<P: Problem> {
    /// The user's own maps, which go first.
    pub from: Vec<Map<P>>,
    /// The generated maps, if any.
    pub scope: Option<Scope>,
    /// How long shrinking may take.
    pub shrink_time: Duration,
}

/// What the program was given.
#[derive(Clone, Debug, Default)]
pub struct Covered {
    /// The number of maps.
    pub maps: u64,
    /// The number of files.
    pub files: u64,
    /// The longest side of a map.
    pub longest_side: usize,
    /// The most open cells of a map.
    pub most_cells: usize,
    /// The longest answer.
    pub longest_answer: u32,
    /// The most processor time for a file.
    pub slowest: Duration,
    /// The most resident memory for a file.
    pub peak_memory: u64,
    /// How many files were answered right but for white space.
    pub white_space_files: u64,
}

impl Covered {
    fn add<P: Problem>(&mut self, cases: &[Case<P>], run: &Run) {
        self.maps += cases.len() as u64;
        self.files += 1;
        for case in cases {
            self.longest_side = self.longest_side.max(case.map.width()).max(case.map.height());
            self.most_cells = self.most_cells.max(case.cells());
            self.longest_answer = self.longest_answer.max(case.answer.unwrap_or(0));
        }
        self.slowest = self.slowest.max(run.cpu);
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        self.white_space_files += u64::from(run.differs_in_white_space);
    }
}

/// A file, and the program's run on it.
#[derive(Clone, Debug)]
pub struct Observation<P: Problem> {
    /// The file.
    pub cases: Vec<Case<P>>,
    /// The run.
    pub run: Run,
}

/// A confirmed failure.
#[derive(Debug)]
pub struct Failure<P: Problem> {
    /// The verdict.
    pub verdict: Verdict,
    /// The smallest failing file that was found.
    pub smallest: Observation<P>,
    /// The first map of it whose answer is wrong, and the answer given, if that can be told.
    pub wrong: Option<(usize, String)>,
    /// Another run on that file, if the program is nondeterministic.
    pub other_run: Option<Run>,
    /// The file that failed first.
    pub original: Vec<Case<P>>,
    /// The `--count` that reaches that file, unless it was the user's own.
    pub count: Option<u64>,
    /// Whether shrinking ran to its end.
    pub is_minimal: bool,
    /// What is known of the mistake.
    pub diagnosis: Diagnosis,
}

/// Runs a stress test. After Ctrl-C it returns what it has.
pub fn stress<P: Judge>(
    problem: P,
    program: &Program,
    plan: &Plan<P>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Failure<P>>)> {
    let (covered, found) = hunt(problem, program, &plan.from, plan.scope.as_ref(), progress)?;
    let Some((first, count)) = found else { return Ok((covered, None)) };

    let mut runner = program.runner();
    let mut evidence = Evidence::default();
    evidence.record(first.clone());
    let mut other_run = differing_run(&mut runner, &first)?;
    let (mut smallest, mut is_minimal) = (first.clone(), false);
    if other_run.is_none() {
        progress.stage("shrinking", None);
        let record = |observation| {
            progress.advance(1);
            evidence.record(observation);
        };
        (smallest, is_minimal) =
            minimise(program, first.clone(), Budget::Time(plan.shrink_time), record)?;
        other_run = differing_run(&mut runner, &smallest)?;
    }
    smallest.cases.par_iter().try_for_each(Case::verify)?;

    progress.stage("diagnosing", None);
    let (verdict, diagnosis) = match other_run {
        Some(_) => (Verdict::Nondeterministic, Diagnosis::default()),
        None => {
            let diagnosis = diagnose::diagnose(problem, &mut runner, &smallest, &mut evidence);
            (smallest.run.verdict, unless_interrupted(diagnosis)?.unwrap_or_default())
        }
    };
    let wrong = smallest.wrong_answers().next().map(|(index, said)| (index, said.to_string()));
    let original = first.cases;
    let failure =
        Failure { verdict, smallest, wrong, other_run, original, count, is_minimal, diagnosis };
    Ok((covered, Some(failure)))
}

/// The first failing file, and the count of maps that reaches it.
type Found<P> = (Observation<P>, Option<u64>);

/// Runs the program on the user's maps and then on the scope's, on all cores, up to the first
/// file in their order that fails.
pub(crate) fn hunt<P: Judge>(
    problem: P,
    program: &Program,
    from: &[Map<P>],
    scope: Option<&Scope>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Found<P>>)> {
    let schedule = scope.map(|scope| Schedule::new(problem, scope)).transpose()?;
    let own =
        case::split(case::solved(from)).into_iter().map(|cases| (case::maps_of(&cases), None));
    let generated =
        schedule.iter().flat_map(Schedule::files).map(|(maps, count)| (maps, Some(count)));
    progress.stage("testing maps", scope.and_then(Scope::share));

    let run =
        |runner: &mut Runner, (maps, count): (Vec<Map<P>>, _), abandon: &parallel::Abandon| {
            let cases = case::solved(&maps);
            let run = runner.run_confirmed(&cases, &|| abandon.now())?;
            Ok((Observation { cases, run }, count))
        };
    let mut covered = Covered::default();
    let consume = |result: Result<Found<P>>| match result {
        Ok((observation, count)) => {
            covered.add(&observation.cases, &observation.run);
            progress.advance(observation.cases.len() as u64);
            match observation.run.verdict {
                Verdict::Accepted => ControlFlow::Continue(()),
                _ => ControlFlow::Break(Ok((observation, count))),
            }
        }
        Err(error) => ControlFlow::Break(Err(error)),
    };
    let found = parallel::in_order(own.chain(generated), 256, || program.runner(), run, consume);
    Ok((covered, unless_interrupted(found.transpose())?.flatten()))
}

/// A run on the same file that does something else, if a few more runs bring one.
fn differing_run<P: Problem>(
    runner: &mut Runner,
    observation: &Observation<P>,
) -> Result<Option<Run>> {
    // A run over the time limit was confirmed when it was made, and is slow to repeat.
    let repeats = if observation.run.verdict == Verdict::TimeLimit { 0 } else { REPEATS };
    for _ in 0..repeats {
        match unless_interrupted(runner.run(&observation.cases))? {
            Some(run) if run.repeats(&observation.run) => {}
            other => return Ok(other),
        }
    }
    Ok(None)
}
