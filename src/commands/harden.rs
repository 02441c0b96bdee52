use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use mazesmith_generator::Shape;
use mazesmith_generator::internal::{self, Find, GridSearch};
use mazesmith_judge::Progress;
use mazesmith_judge::builtin::{BuiltIn, Catalogued};
use mazesmith_judge::harden::{self, Effort};
use mazesmith_solver::text;

use crate::options::{self, SeedOption};
use crate::task::{Status, TaskByKind};
use crate::terminal::{self, Bar, grouped, seconds};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith harden halloween --objective cells > full.in
  mazesmith harden together --objective answer --size 6 --time 2s

It ends early at a proven limit. Ctrl-C prints the best map so far.";

#[derive(Args)]
pub(crate) struct HardenArgs {
    /// What to make as large as possible
    #[arg(long)]
    objective: Aim,
    #[command(flatten)]
    seed: SeedOption,
    /// The size of the map: WxH, or N for a square [default: the largest]
    #[arg(long, value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// Search for this long [default: 60s]
    #[arg(long, value_name = "T", value_parser = options::duration, conflicts_with = "steps")]
    time: Option<Duration>,
    /// Try this many changes, which gives the same map every time
    #[arg(long, value_name = "N", value_parser = options::count)]
    steps: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Aim {
    /// The number of steps
    Answer,
    /// The positions that a plain breadth-first search visits
    States,
    /// The number of open cells
    Cells,
}

impl TaskByKind for HardenArgs {
    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        let (objective, unit) = match self.objective {
            Aim::Answer => (internal::Objective::Answer, "answer"),
            Aim::States => (internal::Objective::States, "states"),
            Aim::Cells => (internal::Objective::Cells, "cells"),
        };
        let side = *problem.inner.spec().sides.end();
        let (width, height) = self.size.unwrap_or((side, side));
        let shape = Shape::new().size(width, height);
        let search = GridSearch::new(problem.inner, objective, &shape)?;
        let seed = self.seed.get();
        let time = self.time.unwrap_or(if self.steps.is_some() {
            Duration::MAX
        } else {
            Duration::from_secs(60)
        });

        let (bar, started) = (Bar::new(), Instant::now());
        bar.stage("trying changes", self.steps);
        let on_gain = |find: &Find<_>, steps: Option<u64>| {
            let repeat = steps.map(|steps| format!(" (--steps {steps})")).unwrap_or_default();
            let (value, time) = (grouped(find.value), seconds(started.elapsed()));
            bar.note(&format!("{unit} {value} after {time}{repeat}"));
        };
        let effort = Effort { steps: self.steps.unwrap_or(u64::MAX), time };
        let best = harden::harden(&search, seed, effort, on_gain, &bar)?;
        if search.is_unbeatable(&best) {
            bar.note("no map of this size has more");
        }
        drop(bar);
        terminal::emit(text::input(&[best.map]).as_bytes()).map(|()| Status::Fine)
    }
}
