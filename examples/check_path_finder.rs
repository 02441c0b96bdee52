//! Checks a path finder on grids of up to 100×100: `cargo run --example check_path_finder`.
//!
//! A few lines describe the grids. The A* search here has a common bug, and proptest shrinks its
//! first failure to a tiny grid that still keeps every rule.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use mazesmith_generator::{DescribedMap, Description, DescriptionError, Shape, strategy};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

const GRIDS: &str = r##"
input = """
height width
start_row start_column
goal_row goal_column
grid(height, width)
"""
floor = "."
wall = "#"
origin = 0
rules = [
  "1 <= height, width <= 100",
  "path((start_row, start_column), (goal_row, goal_column))",
]
"##;

type Cell = (usize, usize);

fn main() -> Result<(), DescriptionError> {
    let description: Description = GRIDS.parse()?;
    // `Shape::new().size(100, 100)` would give only the largest, and keep them so while shrinking.
    let grids = strategy::described_maps(&description, Shape::new());
    let result = TestRunner::deterministic().run(&grids, |grid| {
        let [start, goal] = ["start", "goal"].map(|name| point(&grid, name));
        prop_assert_eq!(a_star(&grid, start, goal), breadth_first(&grid, start, goal));
        Ok(())
    });
    match result {
        Ok(()) => println!("no difference found"),
        Err(failure) => println!("{failure}"),
    }
    Ok(())
}

fn point(grid: &DescribedMap, name: &str) -> Cell {
    let number = |part| grid.number(&format!("{name}_{part}")).expect("the input has it") as usize;
    (number("row"), number("column"))
}

fn neighbours(grid: &DescribedMap, (row, column): Cell) -> impl Iterator<Item = Cell> {
    [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ]
    .into_iter()
    .filter(|&(row, column)| grid.symbol(row, column) == Some('.'))
}

/// It closes a cell when it first sees it, though a shorter way there may yet be found.
fn a_star(grid: &DescribedMap, start: Cell, goal: Cell) -> Option<usize> {
    let guess = |cell: Cell| cell.0.abs_diff(goal.0) + cell.1.abs_diff(goal.1);
    let mut seen = HashSet::from([start]);
    let mut heap = BinaryHeap::from([(Reverse(guess(start)), 0, start)]);
    while let Some((_, steps, cell)) = heap.pop() {
        if cell == goal {
            return Some(steps);
        }
        for next in neighbours(grid, cell).filter(|&next| seen.insert(next)) {
            heap.push((Reverse(steps + 1 + guess(next)), steps + 1, next));
        }
    }
    None
}

fn breadth_first(grid: &DescribedMap, start: Cell, goal: Cell) -> Option<usize> {
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if cell == goal {
            return Some(steps);
        }
        queue.extend(
            neighbours(grid, cell).filter(|&next| seen.insert(next)).map(|next| (next, steps + 1)),
        );
    }
    None
}
