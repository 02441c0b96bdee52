//! Simulated annealing towards extreme maps.
//!
//! A search is a series of independent rounds, each decided by the seed and its own number. So
//! rounds can run on any number of cores, and the best of the first so many is always the same.

use mazesmith_solver::Map;
use mazesmith_solver::internal::Grid;

use crate::choices::{Choices, Seeded};
use crate::generator::frames;
use crate::shape::Frame;
use crate::{Generate, Shape, ShapeError};

/// How many changes a round tries between two looks at whether it should stop.
const STRIDE: u64 = 64;

/// What to make as large as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The number of steps.
    Answer,
    /// [`Map::states`].
    States,
    /// The number of open cells.
    Cells,
}

impl Objective {
    /// The map's value.
    pub fn of<P: Generate>(self, map: &Map<P>) -> u64 {
        match self {
            Self::Answer => map.solve().map_or(0, u64::from),
            Self::States => map.states(),
            Self::Cells => map.grid().open.len() as u64,
        }
    }
}

/// One way to anneal. Its grids need be maps only when finished, so `score` may stand in for a
/// value that is slow to find or hard to climb.
pub struct Climb {
    /// One attempt at a first grid.
    pub(crate) start: fn(&mut dyn Choices, Frame) -> Option<Grid>,
    pub(crate) mutate: fn(&Grid, &mut dyn Choices) -> Option<Grid>,
    pub(crate) score: fn(&Grid) -> u64,
    /// Makes a valid map of the best grid.
    pub(crate) finish: fn(&Grid, &mut dyn Choices) -> Option<Grid>,
    /// How many changes the round tries.
    pub(crate) steps: u64,
    /// At the start and at the end: the loss of score, in hundredths, that is accepted half of
    /// the time.
    pub(crate) temperature: [u64; 2],
}

/// A valid map, and its value.
#[derive(Clone, Copy, Debug)]
pub struct Find<P: Generate> {
    /// The map.
    pub map: Map<P>,
    /// What the objective makes of it.
    pub value: u64,
}

/// A search for an extreme map of one size, with as many pieces as fit.
pub struct Search<P> {
    problem: P,
    objective: Objective,
    frame: Frame,
}

impl<P: Generate> Search<P> {
    /// A search at that width and height, or why there are no such maps.
    pub fn new(
        problem: P,
        objective: Objective,
        (width, height): (usize, usize),
    ) -> Result<Self, ShapeError> {
        let frames = frames(problem, &Shape::new().size(width, height))?;
        Ok(Search { problem, objective, frame: frames[frames.len() - 1] })
    }

    /// Whether it is proven that no map of the size has a greater value.
    pub fn is_unbeatable(&self, find: &Find<P>) -> bool {
        let most = self.problem.most_cells(self.frame.width, self.frame.height);
        let is_full = find.map.grid().open.len() == most;
        match self.objective {
            Objective::Answer => false,
            Objective::States => is_full && find.value == find.map.state_bound(),
            Objective::Cells => is_full,
        }
    }

    /// The rounds that share that many steps, as each one's number and steps.
    pub fn rounds(&self, mut steps: u64) -> impl Iterator<Item = (u64, u64)> + Send + '_ {
        (0..).map_while(move |round| {
            let share = self.problem.climb(self.objective, self.frame, round).steps.min(steps);
            steps -= share;
            (share > 0).then_some((round, share))
        })
    }

    /// Runs a round, which ends early with its best so far once `stop` says so. That is told how
    /// many steps are about to be taken.
    pub fn run(
        &self,
        seed: u64,
        (round, steps): (u64, u64),
        stop: &dyn Fn(u64) -> bool,
    ) -> Find<P> {
        let climb = self.problem.climb(self.objective, self.frame, round);
        let choices = &mut Seeded::new(seed, round);
        let mut steps = steps;
        loop {
            let Some(start) = (climb.start)(choices, self.frame) else { continue };
            let best = anneal(&climb, start, std::mem::take(&mut steps), choices, stop);
            let finished = (climb.finish)(&best, choices).and_then(|g| Map::from_grid(g).ok());
            if let Some(map) = finished.filter(Map::is_valid) {
                return Find { map, value: self.objective.of(&map) };
            }
        }
    }
}

fn anneal(
    climb: &Climb,
    start: Grid,
    steps: u64,
    choices: &mut dyn Choices,
    stop: &dyn Fn(u64) -> bool,
) -> Grid {
    let mut current = ((climb.score)(&start), start);
    let mut best = current;
    let [hot, cold] = climb.temperature;
    for step in (0..steps).take_while(|step| step % STRIDE != 0 || !stop(STRIDE.min(steps - step)))
    {
        let Some(grid) = (climb.mutate)(&current.1, choices) else { continue };
        let score = (climb.score)(&grid);
        let temperature = hot - (hot - cold) * step / steps;
        if score * 100 + tolerance(temperature, choices) >= current.0 * 100 {
            current = (score, grid);
            if score > best.0 {
                best = current;
            }
        }
    }
    best.1
}

/// A number that reaches `k * temperature` with probability 2⁻ᵏ. Integers stand in for the usual
/// logarithm, which is not the same on every platform.
fn tolerance(temperature: u64, choices: &mut dyn Choices) -> u64 {
    let halvings = u64::from((choices.below(1 << 30) | 1 << 30).trailing_zeros());
    halvings * temperature + choices.below(temperature.max(1) as usize) as u64
}
