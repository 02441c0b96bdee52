//! Maps with their answers, and files of them.

use anyhow::{Result, ensure};
use mazesmith_solver::internal::MapInside;
use mazesmith_solver::{Map, Problem, text};

use crate::Judge;

/// A map and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case<P: Problem> {
    /// The map.
    pub map: Map<P>,
    /// The packed solver's answer.
    pub answer: Option<u32>,
}

impl<P: Problem> Case<P> {
    /// Solves the map.
    pub fn new(map: Map<P>) -> Self {
        Case { map, answer: map.solve() }
    }

    /// The number of open cells.
    pub fn cells(&self) -> usize {
        self.map.grid().open.len()
    }

    /// Whether even a naive search gets through the map in a few milliseconds.
    pub(crate) fn is_light(&self) -> bool {
        self.map.state_bound() <= 16_000
    }

    /// Checks that the map is valid, that the reference gives the same answer, and that a route
    /// of that length can be replayed. Nothing is published, and nobody blamed, without this.
    pub(crate) fn verify(&self) -> Result<()> {
        let route = self.map.route();
        ensure!(
            self.map.is_valid()
                && self.map.solve_reference() == self.answer
                && route.as_ref().map(|route| route.steps() as u32) == self.answer
                && route.is_none_or(|route| self.map.replay(&route).is_ok()),
            "mazesmith's own checks fail on this map; please report it as a bug:\n{}",
            self.map
        );
        Ok(())
    }
}

/// Solves each map.
pub fn solved<P: Problem>(maps: &[Map<P>]) -> Vec<Case<P>> {
    maps.iter().copied().map(Case::new).collect()
}

/// The maps without their answers.
pub fn maps_of<P: Problem>(cases: &[Case<P>]) -> Vec<Map<P>> {
    cases.iter().map(|case| case.map).collect()
}

/// The judge's input for those cases.
pub fn input<P: Problem>(cases: &[Case<P>]) -> String {
    text::input(&maps_of(cases))
}

/// The judge's output for them.
pub fn output<P: Problem>(cases: &[Case<P>]) -> String {
    text::output(P::default(), cases.iter().map(|case| case.answer))
}

/// One file of test data.
#[derive(Clone, Debug)]
pub struct TestFile<P: Problem> {
    /// What reports call it.
    pub name: String,
    /// What it is there for.
    pub purpose: String,
    /// Its maps.
    pub cases: Vec<Case<P>>,
}

/// What is left of the limits on one file: the judge's on maps, and ours on states.
pub(crate) struct Room {
    maps: usize,
    states: u64,
}

impl Room {
    pub(crate) fn new(problem: impl Judge) -> Room {
        Room { maps: problem.max_maps(), states: problem.state_budget() }
    }

    /// Takes the map's share, if there is that much left.
    pub(crate) fn admit(&mut self, map: &Map<impl Problem>) -> bool {
        let fits = self.maps > 0 && map.state_bound() <= self.states;
        if fits {
            (self.maps, self.states) = (self.maps - 1, self.states - map.state_bound());
        }
        fits
    }
}

/// Cuts the cases, in their order, into files that keep to the limits.
pub(crate) fn split<P: Judge>(cases: impl IntoIterator<Item = Case<P>>) -> Vec<Vec<Case<P>>> {
    let (mut files, mut room) = (Vec::<Vec<_>>::new(), Room::new(P::default()));
    for case in cases {
        match files.last_mut() {
            Some(file) if room.admit(&case.map) => file.push(case),
            _ => {
                room = Room::new(P::default());
                room.admit(&case.map);
                files.push(vec![case]);
            }
        }
    }
    files
}
