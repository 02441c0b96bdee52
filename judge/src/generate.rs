//! The maps of a seed, on all cores.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Seeded;

use crate::referee::Referee;
use crate::source::{Slot, Source, Stage};
use crate::{Judge, interrupt, parallel};

/// The most maps that a thread makes at a time, and the most cells in them.
const BATCH: u64 = 256;
const CELLS_AT_A_TIME: usize = 1 << 16;
/// How often a map is drawn afresh while the referee objects to it.
const TRIES: usize = 1000;

/// Numbered maps that may all stand in one file.
pub struct Series<'a, J: Judge> {
    problem: &'a J,
    source: Box<dyn Source<J::Map> + 'a>,
}

impl<'a, J: Judge> Series<'a, J> {
    /// The maps of that shape, or why there are none.
    pub fn new(problem: &'a J, shape: &Shape) -> Result<Self> {
        Ok(Series { problem, source: problem.source(shape)? })
    }

    /// Hands the seed's first `count` maps to `consume`, a batch at a time and in order. With
    /// `as_one_file`, they agree in all that the maps of a file share.
    pub fn run(
        &self,
        seed: u64,
        count: u64,
        as_one_file: bool,
        mut consume: impl FnMut(Vec<J::Map>) -> Result<()> + Send,
    ) -> Result<()> {
        let first = vec![self.draw(&mut *self.problem.referee(), seed, 0, &[])?];
        let (width, height) = self.source.largest();
        let batch =
            (count / 64).min((CELLS_AT_A_TIME / (width * height).max(1)) as u64).clamp(1, BATCH);
        let file = if as_one_file { &first[..] } else { &[] };
        let make =
            |referee: &mut Box<dyn Referee<J::Map> + 'a>, from: u64, _: &_| -> Result<Vec<_>> {
                let indices = from..count.min(from.saturating_add(batch));
                indices.map(|index| self.draw(&mut **referee, seed, index, file)).collect()
            };
        consume(first.clone())?;
        let pass_on = |maps: Result<_>| {
            maps.and_then(&mut consume).err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        };
        let starts = (1..count).step_by(batch as usize);
        parallel::in_order(starts, 8, || self.problem.referee(), make, pass_on)
            .map_or(Ok(()), Err)?;
        Ok(interrupt::check()?)
    }

    fn draw(
        &self,
        referee: &mut dyn Referee<J::Map>,
        seed: u64,
        index: u64,
        file: &[J::Map],
    ) -> Result<J::Map> {
        let (choices, mut reason) = (&mut Seeded::new(seed, index), String::new());
        for _ in 0..TRIES {
            let map = match self.source.draw(
                Slot { stage: Stage::Any, file: index, turn: 0, index: 0 },
                file,
                choices,
            ) {
                Ok(map) => map,
                Err(rule) => bail!("no valid map was found: {rule}"),
            };
            match referee.objections(std::slice::from_ref(&map), &interrupt::requested)?.pop() {
                Some((_, objection)) => reason = objection,
                None => return Ok(map),
            }
        }
        bail!("no valid map was found in {TRIES} tries: {reason}")
    }
}
