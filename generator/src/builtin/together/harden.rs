//! How to climb towards extreme maps: anneal the obstacles and the starts, with the targets on
//! the farthest position that the robots can reach.

use mazesmith_solver::Together;
use mazesmith_solver::internal::{CellSet, Grid};

use super::profiles::scattered;
use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::edit::nudge_letter;
use crate::builtin::frame::Frame;
use crate::builtin::place::{place_farthest, sweep};
use crate::choices::Choices;

pub(super) fn climb(objective: Objective, frame: Frame) -> Tactic {
    let area = (frame.width * frame.height) as u64;
    let by_answer = Tactic {
        start: |choices, frame| scattered(choices, frame, 25, 45),
        mutate,
        score: |grid| sweep::<Together>(grid).farthest.map_or(0, |(_, steps)| steps.into()),
        finish: |grid, _| place_farthest::<Together>(grid),
        steps: 250 * area,
        temperature: [3 * area, area],
    };
    match objective {
        Objective::Answer => by_answer,
        Objective::States => Tactic {
            start: |choices, frame| scattered(choices, frame, 3, 12),
            score: |grid| sweep::<Together>(grid).states,
            steps: 50 * area,
            temperature: [area.pow(3) / 10, area.pow(3) / 100],
            ..by_answer
        },
        Objective::Cells => {
            Tactic { score: |grid| grid.open.len() as u64, temperature: [0, 0], ..by_answer }
        }
    }
}

/// Moves a robot, or adds, removes or shifts an obstacle. The targets are not heeded.
fn mutate(grid: &Grid, choices: &mut dyn Choices) -> Option<Grid> {
    if choices.chance(20) {
        return nudge_letter(&Grid { goals: grid.starts, ..*grid }, 3, choices);
    }
    let board = CellSet::rectangle(grid.width, grid.height, 0) - grid.starts.into_iter().collect();
    let mut flipped = CellSet::of(choices.cell(board)?);
    if choices.chance(50) {
        let unlike = if (flipped & grid.open).is_empty() { grid.open } else { board - grid.open };
        flipped.insert(choices.cell(flipped.neighbours() & unlike & board)?);
    }
    let open = (grid.open | flipped) - (grid.open & flipped);
    (open.len() >= 6).then_some(Grid { open, ..*grid })
}
