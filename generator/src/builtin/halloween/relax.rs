//! Breaks the rules that the solvers can do without.

use mazesmith_solver::Cell;
use mazesmith_solver::internal::{CellInside, CellSet, Grid};

use super::tree;
use crate::builtin::place::{take, vacant};
use crate::choices::Choices;

pub(super) fn relax(grid: &mut Grid, choices: &mut dyn Choices) {
    let inside = CellSet::rectangle(grid.width, grid.height, 1);
    let letters: CellSet = grid.letters().collect();
    for _ in 0..choices.between(1, 2) {
        let (mut walls, mut vacant) = (inside - grid.open, vacant(grid));
        match choices.below(8) {
            // Loops, and walls that touch at corners.
            0 | 1 => {
                grid.open |=
                    (0..choices.between(1, 6)).filter_map(|_| take(choices, &mut walls)).collect()
            }
            // A room.
            2 => grid.open |= rectangle(grid, choices),
            // Separate regions.
            3 => {
                grid.open = grid.open
                    - (0..choices.between(1, 3))
                        .filter_map(|_| take(choices, &mut vacant))
                        .collect()
            }
            // Noise of any density, up to no walls at all.
            4 => {
                let percent = choices.between(50, 115);
                grid.open = letters | inside.iter().filter(|_| choices.chance(percent)).collect();
            }
            // No room to step aside.
            5 => grid.open = tree::pruned(grid.open, letters),
            // A ring, on which three ghosts keep their cyclic order.
            6 => {
                let ring = inside - CellSet::rectangle(grid.width, grid.height, 2);
                if ring.len() >= 2 * grid.pieces {
                    let mut cells = ring;
                    grid.open = ring;
                    for letter in 0..2 * grid.pieces {
                        *grid.letter_mut(letter) = take(choices, &mut cells).unwrap_or_default();
                    }
                    return;
                }
            }
            // Another order of the same goals, which may have no solution.
            _ => choices.shuffle(&mut grid.goals[..grid.pieces]),
        }
    }
}

fn rectangle(grid: &Grid, choices: &mut dyn Choices) -> CellSet {
    let mut span = |side: usize| {
        let from = choices.between(1, side - 3);
        from..=choices.between(from + 1, side - 2)
    };
    let (rows, columns) = (span(grid.height), span(grid.width));
    rows.flat_map(|row| columns.clone().map(move |column| Cell::at(row, column))).collect()
}
