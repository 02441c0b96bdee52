//! The solver crate on its own. The cross-checks on generated maps are in the workspace's `tests/`.

mod known;
mod reader;
mod replay;
mod rules;
mod solvers;

use mazesmith_solver::{Cell, Halloween, Map, Together};

/// A map from its rows, with `/` between them.
fn halloween(rows: &str) -> Map<Halloween> {
    let rows: Vec<_> = rows.split('/').collect();
    let ghosts = rows.concat().matches(['a', 'b', 'c']).count();
    format!("{} {} {ghosts}\n{}", rows[0].len(), rows.len(), rows.join("\n")).parse().unwrap()
}

fn together(rows: &str) -> Map<Together> {
    format!("{}\n{}", rows.split('/').count(), rows.replace('/', "\n")).parse().unwrap()
}

fn at(row: usize, column: usize) -> Cell {
    Cell::new(row, column).unwrap()
}
