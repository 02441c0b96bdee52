//! Runs a program on file after file, on all cores, up to the first in their order that fails.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use mazesmith_solver::internal::Notation;

use super::ledger::Ledger;
use super::schedule::Schedule;
use crate::interrupt::unless_interrupted;
use crate::observation::Observation;
use crate::parallel::{self, Abandon};
use crate::problem::Reach;
use crate::program::Program;
use crate::referee::Stop;
use crate::scope::{Extent, Scope};
use crate::tester::Tester;
use crate::verdict::{Opinion, Verdict};
use crate::{Judge, Progress, room};

/// A run gives up if this many files in a row cannot be drawn.
const MOST_BLANKS: u64 = 200;

/// What the program was given.
#[derive(Clone, Debug, Default)]
pub struct Covered {
    /// The number of maps.
    pub maps: u64,
    /// The number of files.
    pub files: u64,
    /// How far they went.
    pub reach: Reach,
    /// The most processor time for a file.
    pub slowest: Duration,
    /// The most resident memory for a file.
    pub peak_memory: u64,
    /// How many files were answered right but for white space.
    pub white_space_files: u64,
}

impl Covered {
    fn of<J: Judge>(problem: &J, seen: &Observation<J::Map>) -> Covered {
        Covered {
            maps: seen.maps.len() as u64,
            files: 1,
            reach: problem.reach(&seen.maps, &seen.expected),
            slowest: seen.ruling.run.cpu,
            peak_memory: seen.ruling.run.peak_memory,
            white_space_files: u64::from(seen.ruling.opinion == Some(Opinion::Untidy)),
        }
    }

    fn add(&mut self, other: &Covered) {
        self.maps += other.maps;
        self.files += other.files;
        self.reach = Reach {
            side: self.reach.side.max(other.reach.side),
            open_cells: self.reach.open_cells.max(other.reach.open_cells),
            answer: self.reach.answer.max(other.reach.answer),
        };
        self.slowest = self.slowest.max(other.slowest);
        self.peak_memory = self.peak_memory.max(other.peak_memory);
        self.white_space_files += other.white_space_files;
    }
}

/// The first failing file, and unless it is the user's own, the count of maps that reaches it.
type Found<M> = (Observation<M>, Option<u64>);

enum Task<M> {
    Own(Vec<M>),
    Generated(u64),
}

/// What came of one file. Hundreds may wait for an earlier one, so only a failure keeps its bytes.
struct Step<M> {
    /// How many generated maps it adds to the run, in whichever shard; or why it could not be drawn.
    drawn: Result<u64, String>,
    covered: Covered,
    failure: Option<Observation<M>>,
}

impl<M> Step<M> {
    fn untested(drawn: Result<u64, String>) -> Self {
        Step { drawn, covered: Covered::default(), failure: None }
    }
}

/// Tests the user's maps, and then the scope's.
pub(crate) fn hunt<J: Judge>(
    problem: &J,
    program: &Program,
    from: &[J::Map],
    scope: Option<&Scope>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Found<J::Map>>)> {
    let generated = scope.map(|scope| Generated::new(problem, scope)).transpose()?;
    let own = room::split(problem, from.iter().cloned()).into_iter();
    let own = own.filter_map(|maps| room::complete(problem, maps)).map(Task::Own);
    let numbers = (0..).take_while(|&number| generated.as_ref().is_some_and(|run| run.has(number)));
    progress.stage("testing maps", scope.and_then(Scope::share));

    let work = |tester: &mut Tester<J>, task, abandon: &Abandon| match (task, &generated) {
        (Task::Own(maps), _) => test(problem, tester, maps, 0, &|| abandon.now()),
        (Task::Generated(number), Some(run)) => run.step(tester, number, &|| abandon.now()),
        (Task::Generated(_), None) => Ok(Step::untested(Ok(0))),
    };
    let (mut covered, mut count, mut blanks) = (Covered::default(), 0, 0);
    let consume = |step: Result<Step<J::Map>>| {
        let step =
            step.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
        covered.add(&step.covered);
        progress.advance(step.covered.maps);
        match step.drawn {
            Ok(maps) => (count, blanks) = (count + maps, 0),
            Err(_) if blanks < MOST_BLANKS => blanks += 1,
            Err(reason) => {
                return ControlFlow::Break(Err(anyhow!("no valid map was found: {reason}")));
            }
        }
        let found = |failure| ControlFlow::Break(Ok((failure, (count > 0).then_some(count))));
        step.failure.map_or(ControlFlow::Continue(()), found)
    };
    let tasks = own.chain(numbers.map(Task::Generated));
    let found = parallel::in_order(tasks, 256, || Tester::new(problem, program), work, consume);
    Ok((covered, unless_interrupted(found.transpose())?.flatten()))
}

/// The generated part of a run.
struct Generated<'a, J: Judge> {
    problem: &'a J,
    scope: &'a Scope,
    schedule: Schedule<'a, J>,
    ledger: Ledger,
    started: Instant,
}

impl<'a, J: Judge> Generated<'a, J> {
    fn new(problem: &'a J, scope: &'a Scope) -> Result<Self> {
        let schedule = Schedule::new(problem, scope)?;
        Ok(Generated {
            problem,
            scope,
            schedule,
            ledger: Ledger::default(),
            started: Instant::now(),
        })
    }

    /// Whether the file with that number may still be part of the run.
    fn has(&self, number: u64) -> bool {
        match self.scope.extent {
            Extent::Count(count) => self.ledger.maps() < count,
            Extent::Time(time) => number == 0 || self.started.elapsed() < time,
        }
    }

    /// Draws a file, cuts it to the run's count, and tests it if it is this shard's.
    fn step(&self, tester: &mut Tester<J>, number: u64, stop: Stop) -> Result<Step<J::Map>> {
        let mut file = self.schedule.file(number, &mut *tester.referee, stop)?;
        if let Extent::Count(count) = self.scope.extent {
            let before = self.ledger.enter(number, file.as_ref().map_or(0, Vec::len), stop)?;
            let left = usize::try_from(count.saturating_sub(before)).unwrap_or(usize::MAX);
            if left == 0 {
                return Ok(Step::untested(Ok(0)));
            }
            if let Ok(maps) = &mut file
                && maps.get(..left).is_some_and(|first| self.problem.notation().is_file(first))
            {
                maps.truncate(left);
            }
        }
        match file {
            Ok(maps) if self.scope.shard.owns(number) => {
                let drawn = maps.len() as u64;
                test(self.problem, tester, maps, drawn, stop)
            }
            other => Ok(Step::untested(other.map(|maps| maps.len() as u64))),
        }
    }
}

fn test<J: Judge>(
    problem: &J,
    tester: &mut Tester<J>,
    maps: Vec<J::Map>,
    drawn: u64,
    stop: Stop,
) -> Result<Step<J::Map>> {
    let input = problem.notation().write(&maps);
    let expected = tester.referee.answer(&input, stop)?;
    let ruling = tester.judge_confirmed(&input, &expected, stop)?;
    let seen = Observation { maps, input, expected, ruling };
    let covered = Covered::of(problem, &seen);
    let failure = (seen.ruling.verdict != Verdict::Accepted).then_some(seen);
    Ok(Step { drawn: Ok(drawn), covered, failure })
}
