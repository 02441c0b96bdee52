//! What a built-in problem says about searching for its extreme maps.

use mazesmith_solver::internal::Grid;

use crate::builtin::frame::Frame;
use crate::choices::Choices;

/// What to make as large as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The number of steps.
    Answer,
    /// [`Map::states`](crate::Map::states).
    States,
    /// The number of open cells.
    Cells,
}

/// The parts of a [`Climb`](crate::anneal::Climb) on grids.
pub struct Tactic {
    pub(crate) start: fn(&mut dyn Choices, Frame) -> Option<Grid>,
    pub(crate) mutate: fn(&Grid, &mut dyn Choices) -> Option<Grid>,
    pub(crate) score: fn(&Grid) -> u64,
    pub(crate) finish: fn(&Grid, &mut dyn Choices) -> Option<Grid>,
    /// How many changes the round tries.
    pub(crate) steps: u64,
    pub(crate) temperature: [u64; 2],
}
