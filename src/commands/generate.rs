use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use mazesmith_generator::Generator;
use mazesmith_judge::{Judge, parallel};
use mazesmith_solver::internal::{BuiltInNotation, Notation};

use crate::cli::{Status, Task};
use crate::options::{self, SeedOption, ShapeOptions};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith generate halloween --seed 1 --count 10 > maps.in
  mazesmith generate together --size 9 --profile maze

A seed gives the same maps on every platform and in every release.";

/// The most maps that a thread makes at a time.
const BATCH: u64 = 256;

/// The bytes of a map of the largest size.
const LONGEST_MAP: usize = 280;

#[derive(Args)]
pub(crate) struct Generate {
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

impl Task for Generate {
    fn run<P: Judge>(&self, problem: P) -> Result<Status> {
        let generator = Generator::new(problem, self.shape.wish().shape().relaxed(self.relaxed))?;
        let (seed, batch) = (self.seed.get(), (self.count / 64).clamp(1, BATCH));
        let make = |(): &mut (), first: u64, _: &_| {
            let mut bytes = Vec::with_capacity(batch as usize * LONGEST_MAP);
            for index in first..self.count.min(first.saturating_add(batch)) {
                BuiltInNotation::default().append(&mut bytes, &generator.map(seed, index));
            }
            bytes
        };
        let write = |bytes: Vec<u8>| {
            terminal::emit(&bytes).err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        };

        terminal::emit(&BuiltInNotation::<P>::default().frame(None, self.count)[0])?;
        parallel::in_order((0..self.count).step_by(batch as usize), 8, || (), make, write)
            .map_or(Ok(()), Err)?;
        terminal::emit(&BuiltInNotation::<P>::default().frame(None, 0)[1]).map(|()| Status::Fine)
    }
}
