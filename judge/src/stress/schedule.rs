//! Which files a stress test sends, and in what order.
//!
//! It climbs from tiny maps to the extremes within a few dozen files. After that most files are
//! small, since those run a hundred times as fast and show most mistakes as well.

use anyhow::Result;
use mazesmith_generator::internal::{Choices, Seeded};

use crate::Judge;
use crate::referee::{Referee, Stop};
use crate::room::{self, Room};
use crate::scope::Scope;
use crate::source::Stage::{Any, Extreme, Medium, Small, Tiny};
use crate::source::{Slot, Source, Stage};

/// The first stages, each with the number of the first file after it.
const RAMP: [(Stage, u64); 5] = [(Tiny, 2), (Small, 8), (Medium, 18), (Any, 21), (Extreme, 25)];
/// How often a file is drawn afresh if no map of it is valid.
const TRIES: usize = 8;

pub(super) struct Schedule<'a, J: Judge> {
    problem: &'a J,
    source: Box<dyn Source<J::Map> + 'a>,
    seed: u64,
}

impl<'a, J: Judge> Schedule<'a, J> {
    pub(super) fn new(problem: &'a J, scope: &Scope) -> Result<Self> {
        let seed = Seeded::derive(scope.seed, "stress");
        Ok(Schedule { problem, source: problem.source(&scope.shape)?, seed })
    }

    /// The valid file with that number, or why none was found.
    pub(super) fn file(
        &self,
        number: u64,
        referee: &mut dyn Referee<J::Map>,
        stop: Stop,
    ) -> Result<Result<Vec<J::Map>, String>> {
        let choices = &mut Seeded::new(self.seed, number);
        let (slot, most) = (self.first_slot(number, choices), self.source.file_length());
        let is_full = slot.stage == Extreme || choices.chance(85);
        let length = if is_full { most } else { choices.between(1, most) };
        let mut reason = "the rules about a whole file are not met".to_owned();
        for _ in 0..TRIES {
            let (mut room, mut maps) = (Room::new(self.problem), Vec::new());
            for index in 0..length {
                match self.source.draw(Slot { index, ..slot }, &maps, choices) {
                    Ok(map) => maps.extend(room.admit(&map).then_some(map)),
                    Err(rule) if maps.is_empty() => return Ok(Err(rule)),
                    Err(_) => break,
                }
            }
            for (index, objection) in referee.objections(&maps, stop)?.into_iter().rev() {
                maps.remove(index);
                reason = objection;
            }
            if let Some(maps) = room::complete(self.problem, maps)
                && referee.objections(&maps, stop)?.is_empty()
            {
                return Ok(Ok(maps));
            }
        }
        Ok(Err(reason))
    }

    fn first_slot(&self, file: u64, choices: &mut dyn Choices) -> Slot {
        let [.., (_, start), (_, end)] = RAMP;
        let cycle = self.source.cycle();
        let stage = match RAMP.iter().find(|&&(_, end)| file < end) {
            Some(&(stage, _)) => stage,
            None if file.is_multiple_of(cycle) => Extreme,
            None if file % cycle == cycle / 2 => Any,
            None => [Tiny, Small, Small, Small, Medium, Medium][choices.below(6)],
        };
        let turn = file.clamp(start, end) - start + file.saturating_sub(end) / cycle;
        Slot { stage, file, turn, index: 0 }
    }
}
