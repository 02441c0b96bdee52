use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use mazesmith_generator::internal::{self, Find, Search};
use mazesmith_judge::interrupt::{self, Interrupted};
use mazesmith_judge::parallel::{self, Abandon};
use mazesmith_judge::{Judge, Progress};
use mazesmith_solver::text;

use crate::cli::{Status, Task};
use crate::options::{self, SeedOption};
use crate::terminal::{self, Bar, grouped, seconds};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith harden halloween --objective cells > full.in
  mazesmith harden together --objective answer --size 6 --time 2s

It ends early at a proven limit. Ctrl-C prints the best map so far.";

#[derive(Args)]
pub(crate) struct Harden {
    /// What to make as large as possible
    #[arg(long)]
    objective: Objective,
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
enum Objective {
    /// The number of steps
    Answer,
    /// The positions that a plain breadth-first search visits
    States,
    /// The number of open cells
    Cells,
}

impl Task for Harden {
    fn run<P: Judge>(&self, problem: P) -> Result<Status> {
        let (objective, unit) = match self.objective {
            Objective::Answer => (internal::Objective::Answer, "answer"),
            Objective::States => (internal::Objective::States, "states"),
            Objective::Cells => (internal::Objective::Cells, "cells"),
        };
        let side = *problem.spec().sides.end();
        let search = Search::new(problem, objective, self.size.unwrap_or((side, side)))?;
        let seed = self.seed.get();
        let time = self.time.unwrap_or(if self.steps.is_some() {
            Duration::MAX
        } else {
            Duration::from_secs(60)
        });

        interrupt::defer();
        let (bar, started) = (Bar::new(), Instant::now());
        bar.stage("trying changes", self.steps);
        let rounds = search.rounds(self.steps.unwrap_or(u64::MAX));
        let rounds = rounds.take_while(|&(round, _)| round == 0 || started.elapsed() < time);
        let run = |(): &mut (), round: (u64, u64), abandon: &Abandon| {
            let stop = || abandon.now() || started.elapsed() >= time;
            let find = search.run(seed, round, &|steps| {
                bar.advance(steps);
                stop()
            });
            (find, (!stop()).then_some(round.1))
        };
        let (mut best, mut steps) = (None::<Find<P>>, Some(0));
        let keep_best = |(find, whole_round): (Find<P>, Option<u64>)| {
            steps = steps.zip(whole_round).map(|(before, more)| before + more);
            if best.is_none_or(|best| find.value > best.value) {
                let repeat = steps.map(|steps| format!(" (--steps {steps})")).unwrap_or_default();
                bar.note(&format!(
                    "{unit} {} after {}{repeat}",
                    grouped(find.value),
                    seconds(started.elapsed())
                ));
                best = Some(find);
            }
            if search.is_unbeatable(&find) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        if parallel::in_order(rounds, 64, || (), run, keep_best).is_some() {
            bar.note("no map of this size has more");
        }
        drop(bar);
        terminal::emit(text::input(&[best.ok_or(Interrupted)?.map]).as_bytes())
            .map(|()| Status::Fine)
    }
}
