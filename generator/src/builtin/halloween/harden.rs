//! How to climb towards extreme maps.
//!
//! Annealing on the answer itself stalls, because one new side corridor halves it. So the climb
//! is on the distance between the two farthest forks, whatever lies between them. Only at the end
//! is the rest cut away, and the ghosts placed.

use mazesmith_solver::internal::{CellSet, Grid, MapInside};
use mazesmith_solver::{Cell, Halloween, Map};

use super::{corridor, profiles, tree};
use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::edit::nudge_letter;
use crate::builtin::frame::Frame;
use crate::builtin::place::{nearest, place_farthest, scatter, sweep};
use crate::choices::Choices;

/// Up to this many cells, a sweep is quick enough to score every step, and forks may not be best.
const SMALL: usize = 26;

pub(super) fn climb(objective: Objective, frame: Frame, round: u64) -> Tactic {
    let most_cells = tree::most_cells(frame.width, frame.height);
    let by_cells = Tactic {
        start: profiles::dense,
        mutate: |grid, choices| Some(Grid { open: reshape(grid, choices)?, ..*grid }),
        score: |grid| grid.open.len() as u64,
        finish: |grid, choices| spread_out(grid, grid.open, grid.open, choices),
        steps: 400 * most_cells as u64,
        temperature: [25, 10],
    };
    match objective {
        Objective::Cells | Objective::States => by_cells,
        Objective::Answer if most_cells <= SMALL && round.is_multiple_of(2) => Tactic {
            mutate: |grid, choices| match choices.chance(40) {
                true => nudge_letter(grid, grid.pieces, choices),
                false => Some(Grid { open: reshape(grid, choices)?, ..*grid }).filter(|grid| {
                    grid.starts[..grid.pieces].iter().all(|&cell| grid.open.contains(cell))
                }),
            },
            score: |grid| sweep::<Halloween>(grid).farthest.map_or(0, |(_, steps)| steps.into()),
            finish: |grid, _| place_farthest::<Halloween>(grid),
            steps: 4000,
            temperature: [200, 30],
            ..by_cells
        },
        Objective::Answer => Tactic {
            score: |grid| {
                let distance = tree::extremes(grid.open, tree::forks(grid.open));
                distance.map_or(0, |(_, distance)| distance as u64 + 1)
            },
            finish: |grid, choices| match corridor::with_two_forks(grid.open) {
                Some((open, [fork, _])) => {
                    let drawn = spread_out(grid, open, nearest(open, fork, 8), choices)?;
                    let candidates = from_the_stubs(&drawn, fork).into_iter().chain([drawn]);
                    candidates.max_by_key(|grid| Map::<Halloween>::from_grid(*grid).ok()?.solve())
                }
                None => spread_out(grid, grid.open, grid.open, choices),
            },
            steps: 90 * (most_cells as u64).pow(2),
            temperature: [40, 15],
            ..by_cells
        },
    }
}

/// One random change that keeps the layout valid. It pays no heed to letters.
fn reshape(grid: &Grid, choices: &mut dyn Choices) -> Option<CellSet> {
    let (mut open, inside) = (grid.open, CellSet::rectangle(grid.width, grid.height, 1));
    match choices.below(8) {
        0..=2 => return tree::rewire(choices, open),
        3 => tree::sprout(choices, &mut open, inside, 1),
        4 => open.remove(choices.cell(tree::dead_ends(open))?),
        _ => return tree::bend(choices, open),
    }
    (open.len() >= 2 * grid.pieces).then_some(open)
}

/// Places the ghosts so that their goals are as far as can be found: from random starts `among`
/// some cells to the farthest position, and from there to the farthest again.
fn spread_out(
    grid: &Grid,
    open: CellSet,
    among: CellSet,
    choices: &mut dyn Choices,
) -> Option<Grid> {
    let frame = Frame { width: grid.width, height: grid.height, pieces: grid.pieces };
    let there = place_farthest::<Halloween>(&scatter(choices, frame, open, among)?)?;
    let back = place_farthest::<Halloween>(&there.reversed())?;
    place_farthest::<Halloween>(&back.reversed())
}

/// Three ghosts on a smallest fork and its two stubs, with their goals as far as can be. Between
/// two such forks that takes 3n − 11 steps on n cells, where most starts near a fork give one less.
fn from_the_stubs(grid: &Grid, fork: Cell) -> Option<Grid> {
    let mut stubs = (tree::dead_ends(grid.open) & CellSet::of(fork).neighbours()).iter();
    let starts = [stubs.next()?, stubs.next()?, fork];
    (grid.pieces == 3).then(|| place_farthest::<Halloween>(&Grid { starts, ..*grid }))?
}
