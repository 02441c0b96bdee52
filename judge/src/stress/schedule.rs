//! Which files a stress test sends, and in what order.
//!
//! It climbs from tiny maps to the extremes within a few dozen files. After that most files are
//! small, since those run a hundred times as fast and show most mistakes as well. Where
//! the source lists its smallest cases, every fourth file has the next of them, and another
//! fourth is for the user's generators.

use anyhow::Result;
use mazesmith_generator::internal::{Choices, Seeded};

use super::corpus::Corpus;
use super::generator_turns::GeneratorTurns;
use super::referee_timeout::RefereeTimeout;
use crate::problem::Problem;
use crate::problem::file_budget::{self, FileBudget};
use crate::problem::referee::{Stop, allowance};
use crate::problem::scope::Scope;
use crate::problem::source::Stage::{self, Any, Extreme, Medium, Small, Tiny};
use crate::problem::source::{Slot, Source};
use crate::problem::tester::Tester;

/// The first stages, each with the number of the first file after it.
const RAMP: [(Stage, u64); 5] = [(Tiny, 2), (Small, 8), (Medium, 18), (Any, 21), (Extreme, 25)];
/// The number of the first extreme file.
pub(super) const FIRST_EXTREME: u64 = RAMP[3].1;
/// One file in so many is extreme during the source's opening.
const OPENING_CYCLE: u64 = 6;
/// How many small files in a hundred are edits, where maps can be edited.
const EDITED_PERCENT: usize = 35;
/// How often a file is drawn afresh if no map of it is valid.
const TRIES: usize = 8;

/// Which file takes a place in a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    /// The one that the seed puts there.
    Scheduled,
    /// That one if it is small, and now and then if it is medium.
    Small,
    /// The large one of that turn.
    Large(u64),
}

/// Why a file is missing from a run.
pub(super) enum Blank {
    /// That rule could not be met.
    Unmet(String),
    /// The referee is too slow to tell whether it is valid.
    TooSlow,
}

pub(super) struct Schedule<'a, P: Problem> {
    problem: &'a P,
    source: Box<dyn Source<P::Map> + 'a>,
    seed: u64,
    turns: GeneratorTurns,
    pub(super) timeout: RefereeTimeout<'a, P>,
    pub(super) corpus: Option<Corpus<P::Map>>,
}

impl<'a, P: Problem> Schedule<'a, P> {
    pub(super) fn new(problem: &'a P, scope: &Scope) -> Result<Self> {
        let seed = Seeded::derive(scope.seed, "stress");
        let source = problem.source(&scope.shape)?;
        Ok(Schedule {
            problem,
            turns: GeneratorTurns::new(problem, scope.seed, !source.can_draw())?,
            corpus: source.can_vary().then(Corpus::new),
            timeout: RefereeTimeout::new(problem, source.file_length()),
            source,
            seed,
        })
    }

    /// The file with that number, which is empty if it is to be passed over.
    pub(super) fn file(
        &self,
        number: u64,
        pick: Pick,
        tester: &mut Tester<P>,
        stop: Stop,
    ) -> Result<Result<Vec<P::Map>, Blank>> {
        let choices = &mut Seeded::new(self.seed, number);
        let (mut slot, most) = (self.first_slot(number, choices), self.source.file_length());
        let is_spare = slot.stage <= Medium && !matches!(pick, Pick::Large(_));
        if let Some(turn) = self.turns.of(number, is_spare) {
            let patience = allowance(self.problem.limits());
            let file = tester.within(patience, |referee| turn.file(self.problem, referee, stop))?;
            let fits =
                |file: &Vec<_>| !file.is_empty() && file.iter().all(|it| self.source.fits(it));
            if let Some(file) = file.filter(fits) {
                return Ok(Ok(file));
            }
        }
        match pick {
            Pick::Large(turn) if turn % 5 == 4 => slot.stage = Any,
            Pick::Large(turn) => (slot.stage, slot.turn) = (Extreme, turn - turn / 5),
            Pick::Small if slot.stage > Medium || (slot.stage == Medium && choices.chance(70)) => {
                return Ok(Ok(Vec::new()));
            }
            Pick::Small | Pick::Scheduled => {}
        }
        let is_full = slot.stage == Extreme || choices.chance(85);
        let length = if is_full { most } else { choices.between(1, most) };
        let mut reason = "the rules about a whole file are not met".to_owned();
        let mut listed = match list_turn(number) {
            Some(turn) if slot.stage <= Medium => self.source.smallest(turn * most, most),
            _ => Vec::new(),
        };
        for _ in 0..TRIES {
            let mut file_budget = FileBudget::new(self.problem);
            let mut maps = std::mem::take(&mut listed);
            maps.retain(|map| file_budget.admit(map));
            if maps.is_empty() {
                maps = self.edits(slot, length, &mut file_budget, choices);
            }
            if maps.is_empty() {
                match self.source.draw_file(
                    slot,
                    length,
                    &mut |map| file_budget.admit(map),
                    choices,
                ) {
                    Ok(drawn) => maps = drawn,
                    Err(rule) => return Ok(Err(Blank::Unmet(rule))),
                }
            }
            if slot.stage <= Medium {
                self.timeout.lighten(&mut maps);
            }
            let Some(objections) = self.timeout.objections(tester, &maps, stop)? else {
                return Ok(Err(Blank::TooSlow));
            };
            for (index, objection) in objections.into_iter().rev() {
                maps.remove(index);
                reason = objection;
            }
            if let Some(maps) = file_budget::complete(self.problem, maps)
                && self.timeout.objections(tester, &maps, stop)?.is_some_and(|it| it.is_empty())
            {
                return Ok(Ok(maps));
            }
        }
        Ok(Err(Blank::Unmet(reason)))
    }

    /// For some of the small files, edits of maps that gave new answers.
    fn edits(
        &self,
        slot: Slot,
        length: usize,
        file_budget: &mut FileBudget<P>,
        choices: &mut dyn Choices,
    ) -> Vec<P::Map> {
        let mut maps = Vec::new();
        if let Some(corpus) = &self.corpus
            && slot.stage <= Medium
            && choices.chance(EDITED_PERCENT)
        {
            for _ in 0..length {
                let Some(old) = corpus.pick(slot.file, choices) else { break };
                let new = (0..choices.between(1, 3))
                    .try_fold(old, |map, _| self.source.vary(&map, &maps, choices));
                maps.extend(new.filter(|map| file_budget.admit(map)));
            }
        }
        maps
    }

    /// Whether that file has the largest maps.
    pub(super) fn is_extreme(&self, file: u64, pick: Pick) -> bool {
        match pick {
            Pick::Scheduled => {
                self.first_slot(file, &mut Seeded::new(self.seed, file)).stage == Extreme
            }
            Pick::Small => false,
            Pick::Large(turn) => turn % 5 != 4,
        }
    }

    fn first_slot(&self, file: u64, choices: &mut dyn Choices) -> Slot {
        let [.., (_, start), (_, end)] = RAMP;
        let (cycle, opened) = (self.source.cycle(), end + OPENING_CYCLE * self.source.opening());
        let stage = match RAMP.iter().find(|&&(_, end)| file < end) {
            Some(&(stage, _)) => stage,
            None if file < opened && (file + 1 - end).is_multiple_of(OPENING_CYCLE) => Extreme,
            None if file >= opened && file.is_multiple_of(cycle) => Extreme,
            None if file >= opened && file % cycle == cycle / 2 => Any,
            None => [Tiny, Small, Small, Small, Medium, Medium][choices.below(6)],
        };
        let turn = (file.clamp(start, end) - start)
            + (file.clamp(end, opened) - end) / OPENING_CYCLE
            + ((file.max(opened) - 1) / cycle - (opened - 1) / cycle);
        Slot { stage, file, turn, index: 0 }
    }
}

/// How many files before this one hold listed cases, if it does. These files have odd numbers, which
/// a source that lists cases leaves small, and pause for the large files of the ramp.
fn list_turn(file: u64) -> Option<usize> {
    let [.., (_, pause), _, _] = RAMP;
    let place = if file < pause { file } else { file.checked_sub(8).filter(|&it| it >= pause)? };
    (place % 4 == 1).then_some(place as usize / 4)
}
