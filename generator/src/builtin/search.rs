//! The search for a built-in problem's extreme maps.

use std::convert::Infallible;

use mazesmith_solver::Map;
use mazesmith_solver::internal::{Grid, MapInside};

use crate::anneal::{Climb, Find};
use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::frame::Frame;
use crate::builtin::generator::frames;
use crate::choices::Choices;
use crate::{Generate, Shape, ShapeError};

/// A search for an extreme map of one size, with as many pieces as fit.
#[derive(Clone, Copy)]
pub struct GridSearch<P> {
    problem: P,
    objective: Objective,
    frame: Frame,
}

impl<P: Generate> GridSearch<P> {
    /// A search at the largest size of that shape, or why there are no such maps.
    pub fn new(problem: P, objective: Objective, shape: &Shape) -> Result<Self, ShapeError> {
        let frames = frames(problem, shape)?;
        Ok(GridSearch { problem, objective, frame: frames[frames.len() - 1] })
    }

    /// Whether it is proven that no map of the size has a greater value.
    pub fn is_unbeatable(&self, find: &Find<Map<P>>) -> bool {
        let most = self.problem.most_cells(self.frame.width, self.frame.height);
        let is_full = find.map.grid().open.len() == most;
        match self.objective {
            Objective::Answer => false,
            Objective::States => is_full && find.value == find.map.state_bound().into(),
            Objective::Cells => is_full,
        }
    }

    /// How many changes that round tries.
    pub fn steps(&self, round: u64) -> u64 {
        self.problem.climb(self.objective, self.frame, round).steps
    }

    /// The climb of that round.
    pub fn climb(&self, round: u64) -> GridClimb<P> {
        GridClimb { search: *self, tactic: self.problem.climb(self.objective, self.frame, round) }
    }

    /// What the objective makes of the map.
    pub fn value(&self, map: &Map<P>) -> u64 {
        match self.objective {
            Objective::Answer => map.solve().map_or(0, u64::from),
            Objective::States => map.states(),
            Objective::Cells => map.grid().open.len() as u64,
        }
    }
}

/// One round of a [`GridSearch`].
pub struct GridClimb<P> {
    search: GridSearch<P>,
    tactic: Tactic,
}

impl<P: Generate> Climb for GridClimb<P> {
    type State = Grid;
    type Map = Map<P>;
    type Error = Infallible;

    fn start(&mut self, choices: &mut dyn Choices) -> Result<Option<Grid>, Infallible> {
        Ok((self.tactic.start)(choices, self.search.frame))
    }

    fn change(&mut self, grid: &Grid, choices: &mut dyn Choices) -> Option<Grid> {
        (self.tactic.mutate)(grid, choices)
    }

    fn score(&mut self, grid: &Grid) -> Result<u64, Infallible> {
        Ok((self.tactic.score)(grid))
    }

    fn finish(
        &mut self,
        grid: &Grid,
        choices: &mut dyn Choices,
    ) -> Result<Option<Find<Map<P>>>, Infallible> {
        let map = (self.tactic.finish)(grid, choices).and_then(|grid| Map::from_grid(grid).ok());
        Ok(map.filter(Map::is_valid).map(|map| Find { map, value: self.search.value(&map).into() }))
    }

    fn temperature(&self) -> [u64; 2] {
        self.tactic.temperature
    }
}
