use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use mazesmith_description::internal::Notation;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::{Find, GridSearch, Objective};
use mazesmith_judge::builtin::{BuiltIn, Catalogued};
use mazesmith_judge::described::Described;
use mazesmith_judge::harden::{self, Effort, Goal, RefereedSearch, Search};
use mazesmith_judge::problem::Problem;
use mazesmith_judge::run::{Limits, Program};
use mazesmith_judge::work::Progress;

use crate::options::{self, SeedOption};
use crate::task::{Status, TaskByKind};
use crate::terminal::{self, Bar, grouped, seconds};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith harden halloween --objective cells > full.in
  mazesmith harden together --objective answer --size 6 --time 2s
  mazesmith harden cses1193 --objective answer --size 7 --steps 500

It ends early at a proven limit. Ctrl-C prints the best input so far.";

const USUAL_TIME: Duration = Duration::from_secs(60);
/// What a program that is being timed may hold.
const MEMORY: u64 = 4 << 30;

#[derive(Args)]
pub(crate) struct HardenArgs {
    /// What to make as large as possible
    #[arg(long)]
    objective: Aim,
    #[command(flatten)]
    seed: SeedOption,
    /// With a grid, its size: WxH, or N for a square. Without one, N is the greatest length of any
    /// row, list or word, and the greatest vertex [default: the largest]
    #[arg(long, value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// Search for this long [default: 60s]
    #[arg(long, value_name = "T", value_parser = options::duration, conflicts_with = "steps")]
    time: Option<Duration>,
    /// Try this many changes, which gives the same input every time
    #[arg(long, value_name = "N", value_parser = options::count)]
    steps: Option<u64>,
    /// With --objective time: the program to be slowed down
    #[arg(long, value_name = "SOURCE")]
    against: Option<PathBuf>,
    /// With --against: end the search once a run takes this long
    #[arg(long, value_name = "T", default_value = "10s", requires = "against", value_parser = options::duration)]
    time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Aim {
    /// The answer: the last number of the output
    Answer,
    /// The processor time of the program that --against names
    Time,
    /// Built-in problems: the positions that a plain breadth-first search visits
    States,
    /// Built-in problems: the number of open cells
    Cells,
}

impl TaskByKind for HardenArgs {
    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        let (objective, unit) = match self.objective {
            Aim::Answer => (Objective::Answer, "answer"),
            Aim::States => (Objective::States, "states"),
            Aim::Cells => (Objective::Cells, "cells"),
            Aim::Time => return self.slowest(problem),
        };
        if problem.referee().may_object() {
            ensure!(self.objective == Aim::Answer, "with a `validator`, {BY_PROGRAMS}");
            return self.largest_answer(problem);
        }
        let describe = |value| format!("{unit} {}", grouped(value));
        let map = match problem.ruled_search(objective, &self.shape())? {
            Some(search) => self.search(&search, describe, PROVEN)?,
            None => {
                let search = GridSearch::new(problem.inner, objective, &self.shape())?;
                self.search(&search, describe, PROVEN)?
            }
        };
        terminal::emit(&problem.notation().write(&[map])).map(|()| Status::Fine)
    }

    fn on_described(&self, problem: &Described) -> Result<Status> {
        match self.objective {
            Aim::Answer => self.largest_answer(problem),
            Aim::Time => self.slowest(problem),
            Aim::States | Aim::Cells => bail!("for a described problem, {BY_PROGRAMS}"),
        }
    }
}

const BY_PROGRAMS: &str = "the objectives are `answer` and `time`";
const PROVEN: &str = "no input of this size has more";

impl HardenArgs {
    fn shape(&self) -> Shape {
        self.size.map_or_else(Shape::new, |(width, height)| Shape::new().size(width, height))
    }

    fn largest_answer(&self, problem: &impl Problem) -> Result<Status> {
        problem.prepare()?;
        problem.own_solution()?;
        let search = RefereedSearch::new(problem, &self.shape(), Goal::Answer)?;
        let file = self.search(&search, |value| format!("answer {value}"), PROVEN)?;
        terminal::emit(&problem.notation().write(&file)).map(|()| Status::Fine)
    }

    fn slowest(&self, problem: &impl Problem) -> Result<Status> {
        let source = self.against.as_ref().context("--objective time needs --against SOURCE")?;
        let program =
            Program::from_file(source, Limits { time: self.time_limit, memory: MEMORY }, false)?;
        let search = RefereedSearch::new(problem, &self.shape(), Goal::Time(&program))?;
        let describe = |micros| format!("time {:.3} s", micros as f64 / 1e6);
        let file = self.search(&search, describe, "the program was stopped at --time-limit")?;
        terminal::emit(&problem.notation().write(&file)).map(|()| Status::Fine)
    }

    /// The best find. Each gain is told as `describe` has it, and `at_limit` if none can follow.
    fn search<S: Search>(
        &self,
        search: &S,
        describe: impl Fn(i128) -> String + Sync,
        at_limit: &str,
    ) -> Result<S::Map> {
        ensure!(
            self.against.is_none() || self.objective == Aim::Time,
            "--against goes with --objective time"
        );
        let (seed, bar, started) = (self.seed.get(), Bar::new(), Instant::now());
        bar.stage("trying changes", self.steps);
        let on_gain = |find: &Find<_>, steps: Option<u64>| {
            let steps = steps.filter(|_| self.objective != Aim::Time);
            let repeat = steps.map(|steps| format!(" (--steps {steps})")).unwrap_or_default();
            bar.note(&format!(
                "{} after {}{repeat}",
                describe(find.value),
                seconds(started.elapsed())
            ));
        };
        let time = self.time.unwrap_or(self.steps.map_or(USUAL_TIME, |_| Duration::MAX));
        let effort = Effort { steps: self.steps.unwrap_or(u64::MAX), time };
        let best = harden::harden(search, seed, effort, on_gain, &bar)?;
        if search.is_unbeatable(&best) {
            bar.note(at_limit);
        }
        Ok(best.map)
    }
}
