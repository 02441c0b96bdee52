use anyhow::Result;
use clap::Args;
use mazesmith_judge::generate::Series;
use mazesmith_solver::internal::Notation;

use crate::options::{self, SeedOption, ShapeOptions};
use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith generate halloween --seed 1 --count 10 > maps.in
  mazesmith generate together --size 9 --profile maze

A seed gives the same maps on every platform and in every release.";

#[derive(Args)]
pub(crate) struct GenerateArgs {
    #[command(flatten)]
    seed: SeedOption,
    /// The number of maps, which may exceed what a judge allows in a file
    #[arg(long, value_name = "N", default_value = "1", value_parser = options::count)]
    count: u64,
    #[command(flatten)]
    shape: ShapeOptions,
    /// Let maps break rules: loops, rooms, separate regions, no solution
    #[arg(long)]
    relaxed: bool,
}

impl Task for GenerateArgs {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status> {
        let series = Series::new(problem, &self.shape.shape().relaxed(self.relaxed))?;
        let (notation, mut tail, mut bytes) = (problem.notation(), None, Vec::new());
        series.run(self.seed.get(), self.count, true, |maps| {
            bytes.clear();
            tail.get_or_insert_with(|| {
                let [head, tail] = notation.frame(maps.first(), self.count);
                bytes.extend(head);
                tail
            });
            maps.iter().for_each(|map| notation.append(&mut bytes, map));
            terminal::emit(&bytes)
        })?;
        terminal::emit(&tail.unwrap_or_default()).map(|()| Status::Fine)
    }
}
