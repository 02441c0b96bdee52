//! Which files a stress test sends, and in what order.
//!
//! It climbs from tiny maps to the extremes within a few dozen files. After that most files are
//! small, since those run a hundred times as fast and show most mistakes as well.

use anyhow::Result;
use mazesmith_generator::internal::{Choices, GeneratorInside, Seeded, records, vary};
use mazesmith_generator::{Generator, Shape};
use mazesmith_solver::Map;

use crate::Judge;
use crate::case::Room;
use crate::scope::Scope;

/// How far a stage's sides may exceed the least, and the number of the first file after it.
const RAMP: [(usize, u64); 4] = [(1, 2), (2, 8), (4, 18), (usize::MAX, 21)];
/// The number of the first file after the extreme ones that follow the ramp.
const END_OF_RAMP: u64 = 25;
/// From then on, one file in this many is extreme, and one is of any size.
const CYCLE: u64 = 96;

pub(super) struct Schedule<'a, P: Judge> {
    problem: P,
    scope: &'a Scope,
    /// One for each stage of [`RAMP`].
    stages: Vec<Generator<P>>,
    /// One for each profile that has maps of the largest size.
    largest: Vec<Generator<P>>,
    /// The stored maps that have the shape asked for.
    records: Vec<Map<P>>,
}

impl<'a, P: Judge> Schedule<'a, P> {
    pub(super) fn new(problem: P, scope: &'a Scope) -> Result<Self> {
        let (wish, sides) = (&scope.wish, &problem.spec().sides);
        let any = Generator::new(problem, wish.shape())?;
        let or_any = |shape| Generator::new(problem, shape).unwrap_or_else(|_| any.clone());
        let stages = RAMP
            .map(|(above, _)| or_any(wish.shape().max_side(sides.start().saturating_add(above))));

        let (width, height) = wish.size.unwrap_or((*sides.end(), *sides.end()));
        let pieces = wish.pieces.unwrap_or(*problem.spec().pieces.end());
        let extreme = Shape::new().size(width, height).pieces(pieces);
        let profiles = problem.profiles().iter().map(|profile| profile.name());
        let largest = profiles
            .filter(|&name| wish.profile.as_ref().is_none_or(|wanted| wanted == name))
            .filter_map(|name| Generator::new(problem, extreme.clone().profile(name)).ok());
        let largest = largest.chain([any.clone()]).collect();

        let is_wanted = |map: &Map<P>| {
            wish.profile.is_none()
                && (map.width(), map.height(), map.starts().len()) == (width, height, pieces)
        };
        let records =
            records(problem).into_iter().map(|record| record.map).filter(is_wanted).collect();
        Ok(Schedule { problem, scope, stages: stages.into(), largest, records })
    }

    /// This shard's files, each with the count of maps, in all shards, up to its end.
    pub(super) fn files(&self) -> impl Iterator<Item = (Vec<Map<P>>, u64)> + Send {
        let make = |number| {
            let maps = self.file(number);
            (maps.len() as u64, maps)
        };
        self.scope.batches(make).map(|(batch, mut maps)| {
            maps.truncate(batch.maps as usize);
            (maps, batch.first + batch.maps)
        })
    }

    fn file(&self, number: u64) -> Vec<Map<P>> {
        let choices = &mut Seeded::new(Seeded::derive(self.scope.seed, "stress"), number);
        let stage = match RAMP.iter().position(|&(_, end)| number < end) {
            Some(stage) => Some(stage),
            None if number < END_OF_RAMP || number.is_multiple_of(CYCLE) => None,
            None if number % CYCLE == CYCLE / 2 => Some(3),
            None => Some([0, 1, 1, 1, 2, 2][choices.below(6)]),
        };
        let most = self.problem.max_maps();
        let length =
            if stage.is_none() || choices.chance(85) { most } else { choices.between(1, most) };
        let (mut room, mut maps) = (Room::new(self.problem), Vec::new());
        for slot in 0..length {
            let map = match stage {
                Some(stage) => self.stages[stage].draw(choices),
                None => self.extreme(number as usize * (most / 4) + slot / 2, slot, choices),
            };
            maps.extend(room.admit(&map).then_some(map));
        }
        maps
    }

    /// Records, the largest maps of each profile in turn, and small maps between them.
    fn extreme(&self, turn: usize, slot: usize, choices: &mut dyn Choices) -> Map<P> {
        match slot % 5 {
            0 if !self.records.is_empty() => {
                vary(&self.records[turn % self.records.len()], choices)
            }
            0..=2 => self.largest[(turn + slot) % self.largest.len()].draw(choices),
            _ => self.stages[2].draw(choices),
        }
    }
}
