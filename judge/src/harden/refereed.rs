//! A search in which each map is scored by running a program on it.

use std::time::Duration;

use anyhow::Result;
use mazesmith_description::internal::Notation;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::{Choices, Climb, Find};

use super::Search;
use crate::problem::compare::last_number;
use crate::problem::file_budget::{self, FileBudget};
use crate::problem::referee::Referee;
use crate::problem::source::{Slot, Source, Stage};
use crate::problem::{Problem, generators};
use crate::run::{Ending, Job, Program, Runner};
use crate::work::interrupt;

/// The elements that a round may draw or change in all, which makes it last a few seconds.
const ELEMENTS_A_ROUND: usize = 40_000_000;
/// The most copies of a map that a slow file is filled with.
const MOST_COPIES: usize = 1000;
/// One fresh map in so many is from the user's generators, if there are any.
const GENERATED: u64 = 4;
/// Scores have no sign, so values count from here.
const ZERO: i128 = 1 << 62;

/// What is to be made large.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// The last number of the expected output.
    Answer,
    /// That program's processor time, in microseconds.
    Time(&'a Program),
}

/// A search for the file that is best for a [`Goal`].
pub struct RefereedSearch<'a, P: Problem> {
    problem: &'a P,
    source: Box<dyn Source<P::Map> + 'a>,
    goal: Goal<'a>,
}

impl<'a, P: Problem> RefereedSearch<'a, P> {
    /// A search among the largest maps of that shape.
    pub fn new(problem: &'a P, shape: &Shape, goal: Goal<'a>) -> Result<Self> {
        Ok(RefereedSearch { problem, source: problem.source(shape)?, goal })
    }

    /// The file that a map stands for. To be slow, it has as many copies as it may.
    fn file(&self, map: &P::Map) -> Option<Vec<P::Map>> {
        let copies = if matches!(self.goal, Goal::Time(_)) { MOST_COPIES } else { 1 };
        let mut file_budget = FileBudget::new(self.problem);
        let maps = std::iter::repeat_n(map, copies).take_while(|map| file_budget.admit(map));
        file_budget::complete(self.problem, maps.cloned().collect())
    }
}

impl<P: Problem> Search for RefereedSearch<'_, P> {
    type Map = Vec<P::Map>;

    fn steps(&self, _: u64) -> u64 {
        let most = if matches!(self.goal, Goal::Time(_)) { 60 } else { 4000 };
        (ELEMENTS_A_ROUND / self.source.most_elements().max(1)).clamp(12, most) as u64
    }

    fn climb(&self, round: u64) -> impl Climb<Map = Self::Map, Error: Into<anyhow::Error>> {
        // A round begins with fresh shapes, which get further on a large map than edits do.
        let fresh = (self.steps(round) * 2 / 3).min(60);
        let turns = round * fresh..(round + 1) * fresh;
        let runner =
            if let Goal::Time(program) = self.goal { Some(program.runner()) } else { None };
        Round {
            search: self,
            referee: self.problem.referee(),
            runner,
            turns,
            turn: None,
            best_turn: None,
            best: None,
            fault: None,
        }
    }

    /// A program that is past its limit has been stopped, so no more can be measured.
    fn is_unbeatable(&self, find: &Find<Self::Map>) -> bool {
        matches!(self.goal, Goal::Time(program) if find.value >= program.limits.time.as_micros() as i128)
    }
}

struct Round<'a, P: Problem> {
    search: &'a RefereedSearch<'a, P>,
    referee: Box<dyn Referee<P::Map> + 'a>,
    runner: Option<Runner<'a>>,
    /// The turns of the fresh maps that are still to be drawn.
    turns: std::ops::Range<u64>,
    /// The turn of the latest fresh map, and that from which the best one comes.
    turn: Option<u64>,
    best_turn: Option<u64>,
    best: Option<Find<Vec<P::Map>>>,
    /// How a generator has failed, until that is reported.
    fault: Option<anyhow::Error>,
}

impl<P: Problem> Round<'_, P> {
    fn fresh(&mut self, turn: u64, choices: &mut dyn Choices) -> Option<P::Map> {
        self.turn = Some(turn);
        if turn % GENERATED == GENERATED - 1
            && let Some(map) = self.generated(turn / GENERATED, choices)
        {
            return Some(map);
        }
        let slot = Slot { stage: Stage::Extreme, file: turn, turn, index: 0 };
        self.search.source.draw(slot, &[], choices).ok()
    }

    /// The costliest case in a file of one of the user's generators.
    fn generated(&mut self, turn: u64, choices: &mut dyn Choices) -> Option<P::Map> {
        let RefereedSearch { problem, source, .. } = self.search;
        let index = turn.checked_rem(problem.generators() as u64)? as usize;
        let seed = choices.below(1 << 31) as u64;
        let file =
            generators::file(*problem, &mut *self.referee, index, seed, &interrupt::requested);
        let file = file.map_err(|error| self.fault = Some(error)).ok()?;
        file.into_iter().filter(|map| source.fits(map)).max_by_key(|map| problem.cost(map))
    }

    /// What the goal makes of a file, unless that is not valid or has no number for an answer.
    fn value(&mut self, maps: &[P::Map]) -> Result<Option<i128>> {
        let stop = &interrupt::requested;
        self.fault.take().map_or(Ok(()), Err)?;
        if !self.referee.objections(maps, stop)?.is_empty() {
            return Ok(None);
        }
        let input = self.search.problem.notation().write(maps);
        let (Goal::Time(program), Some(runner)) = (self.search.goal, &mut self.runner) else {
            return Ok(last_number(&self.referee.answer(&input, stop)?));
        };
        let job =
            Job { input: &input, files: &[], limits: program.limits, output_limit: 512 << 20 };
        let run = runner.run(job, stop)?;
        let time = match run.ending {
            Ending::OutOfTime | Ending::Asleep => run.cpu.max(program.limits.time),
            Ending::Exited(0) => run.cpu,
            _ => Duration::ZERO,
        };
        Ok(Some(time.as_micros() as i128))
    }
}

impl<P: Problem> Climb for Round<'_, P> {
    type State = P::Map;
    type Map = Vec<P::Map>;
    type Error = anyhow::Error;

    fn start(&mut self, choices: &mut dyn Choices) -> Result<Option<P::Map>> {
        let turn = self.turns.next();
        Ok(turn.and_then(|turn| self.fresh(turn, choices)))
    }

    fn change(&mut self, map: &P::Map, choices: &mut dyn Choices) -> Option<P::Map> {
        if self.best.as_ref().is_some_and(|best| self.search.is_unbeatable(best)) {
            return None;
        }
        // One edit of a large map hardly changes a time, but the details that a shape leaves open do.
        let is_timed = matches!(self.search.goal, Goal::Time(_));
        let again = self.best_turn.filter(|_| is_timed && choices.chance(60));
        match self.turns.next().or(again) {
            Some(turn) => self.fresh(turn, choices),
            None => {
                self.turn = self.best_turn;
                self.search.source.vary(map, &[], choices)
            }
        }
    }

    fn score(&mut self, map: &P::Map) -> Result<u64> {
        let Some(file) = self.search.file(map) else { return Ok(0) };
        let Some(value) = interrupt::unless_interrupted(self.value(&file))?.flatten() else {
            return Ok(0);
        };
        if self.best.as_ref().is_none_or(|best| value > best.value) {
            (self.best, self.best_turn) = (Some(Find { map: file, value }), self.turn);
        }
        Ok(value.saturating_add(ZERO).clamp(1, u64::MAX.into()) as u64)
    }

    /// A time cannot be measured twice alike, so the best is kept as it was scored.
    fn finish(&mut self, _: &P::Map, _: &mut dyn Choices) -> Result<Option<Find<Vec<P::Map>>>> {
        Ok(self.best.take())
    }

    fn temperature(&self) -> [u64; 2] {
        [70, 15]
    }

    fn stride(&self) -> u64 {
        1
    }
}
