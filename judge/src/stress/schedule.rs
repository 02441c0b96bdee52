//! Which files a stress test sends, and in what order.
//!
//! It climbs from tiny maps to the extremes within a few dozen files. After that most files are
//! small, since those run a hundred times as fast and show most mistakes as well.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use mazesmith_generator::internal::{Choices, Seeded};

use super::corpus::Corpus;
use crate::Judge;
use crate::referee::{Referee, Stop, allowance, unless_slow};
use crate::room::{self, Room};
use crate::scope::Scope;
use crate::source::Stage::{Any, Extreme, Medium, Small, Tiny};
use crate::source::{Slot, Source, Stage};

/// The first stages, each with the number of the first file after it.
const RAMP: [(Stage, u64); 5] = [(Tiny, 2), (Small, 8), (Medium, 18), (Any, 21), (Extreme, 25)];
/// The number of the first extreme file.
pub(super) const FIRST_EXTREME: u64 = RAMP[3].1;
/// How many small files in a hundred are edits, where maps can be edited.
const EDITED_PERCENT: usize = 35;
/// How often a file is drawn afresh if no map of it is valid.
const TRIES: usize = 8;
/// A referee gets all the time that it needs for maps that cost no more than this.
const SMALL: u64 = 30;
/// A referee that is too slow for one large shape may be quick on another. So maps of at least this
/// cost get a glance, until so many glances have been in vain.
const LARGE: u64 = 20_000;
const GLANCE: Duration = Duration::from_millis(250);
const VAIN_GLANCES: u64 = 24;

/// Why a file is missing from a run.
pub(super) enum Blank {
    /// That rule could not be met.
    Unmet(String),
    /// The referee is too slow for it.
    TooSlow,
}

pub(super) struct Schedule<'a, J: Judge> {
    problem: &'a J,
    source: Box<dyn Source<J::Map> + 'a>,
    seed: u64,
    /// The most that a map may cost, for the referee to answer it in time.
    ceiling: AtomicU64,
    vain_glances: AtomicU64,
    pub(super) corpus: Option<Corpus<J::Map>>,
}

impl<'a, J: Judge> Schedule<'a, J> {
    pub(super) fn new(problem: &'a J, scope: &Scope) -> Result<Self> {
        let seed = Seeded::derive(scope.seed, "stress");
        let source = problem.source(&scope.shape)?;
        Ok(Schedule {
            problem,
            corpus: source.can_vary().then(Corpus::new),
            source,
            seed,
            ceiling: u64::MAX.into(),
            vain_glances: 0.into(),
        })
    }

    /// The file with that number.
    pub(super) fn file(
        &self,
        number: u64,
        referee: &mut dyn Referee<J::Map>,
        stop: Stop,
    ) -> Result<Result<Vec<J::Map>, Blank>> {
        let choices = &mut Seeded::new(self.seed, number);
        let (slot, most) = (self.first_slot(number, choices), self.source.file_length());
        let is_full = slot.stage == Extreme || choices.chance(85);
        let length = if is_full { most } else { choices.between(1, most) };
        let mut reason = "the rules about a whole file are not met".to_owned();
        for _ in 0..TRIES {
            let mut room = Room::new(self.problem);
            let mut maps = self.edits(slot, length, &mut room, choices);
            if maps.is_empty() {
                match self.source.draw_file(slot, length, &mut |map| room.admit(map), choices) {
                    Ok(drawn) => maps = drawn,
                    Err(rule) => return Ok(Err(Blank::Unmet(rule))),
                }
            }
            let Some(objections) =
                self.ask(referee, &maps, |referee| referee.objections(&maps, stop))?
            else {
                return Ok(Err(Blank::TooSlow));
            };
            for (index, objection) in objections.into_iter().rev() {
                maps.remove(index);
                reason = objection;
            }
            if let Some(maps) = room::complete(self.problem, maps)
                && referee.objections(&maps, stop)?.is_empty()
            {
                return Ok(Ok(maps));
            }
        }
        Ok(Err(Blank::Unmet(reason)))
    }

    /// What the referee says of those maps, unless it is too slow for maps so large.
    pub(super) fn ask<T>(
        &self,
        referee: &mut dyn Referee<J::Map>,
        maps: &[J::Map],
        question: impl FnOnce(&mut dyn Referee<J::Map>) -> Result<T>,
    ) -> Result<Option<T>> {
        let cost = maps.iter().map(|map| self.problem.cost(map)).max().unwrap_or(0);
        let is_glance = cost > self.ceiling.load(Ordering::Relaxed);
        if is_glance && (cost < LARGE || self.vain_glances.load(Ordering::Relaxed) >= VAIN_GLANCES)
        {
            return Ok(None);
        }
        let patience = if is_glance { GLANCE } else { allowance(self.problem.limits()) };
        referee.hurry((cost > SMALL).then_some(patience));
        let answer = unless_slow(question(referee));
        referee.hurry(None);
        if let Ok(None) = answer {
            self.ceiling.fetch_min((cost / 2).max(SMALL), Ordering::Relaxed);
            self.vain_glances.fetch_add(is_glance.into(), Ordering::Relaxed);
        }
        answer
    }

    /// For some of the small files, edits of maps that gave new answers.
    fn edits(
        &self,
        slot: Slot,
        length: usize,
        room: &mut Room<J>,
        choices: &mut dyn Choices,
    ) -> Vec<J::Map> {
        let mut maps = Vec::new();
        if let Some(corpus) = &self.corpus
            && slot.stage <= Medium
            && choices.chance(EDITED_PERCENT)
        {
            for _ in 0..length {
                let Some(old) = corpus.pick(slot.file, choices) else { break };
                let new = (0..choices.between(1, 3))
                    .try_fold(old, |map, _| self.source.vary(&map, &maps, choices));
                maps.extend(new.filter(|map| room.admit(map)));
            }
        }
        maps
    }

    /// Whether that file has the largest maps.
    pub(super) fn is_extreme(&self, file: u64) -> bool {
        self.first_slot(file, &mut Seeded::new(self.seed, file)).stage == Extreme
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
        let turn = file.clamp(start, end) - start + (file.max(end) - 1) / cycle - (end - 1) / cycle;
        Slot { stage, file, turn, index: 0 }
    }
}
