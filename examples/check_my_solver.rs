//! Checks a solver of your own against mazesmith's: `cargo run --example check_my_solver`.
//!
//! The solver here has a common bug, and proptest shrinks its first failure to a tiny map.

use std::collections::{HashSet, VecDeque};

use mazesmith_generator::solver::{Cell, Direction};
use mazesmith_generator::{Halloween, Map, Shape, strategy};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

fn main() {
    let maps = strategy::maps(Halloween, Shape::new().max_side(8));
    let result = TestRunner::deterministic().run(&maps, |map| {
        prop_assert_eq!(my_solver(&map), map.solve());
        Ok(())
    });
    match result {
        Ok(()) => println!("no difference found"),
        Err(failure) => println!("{failure}"),
    }
}

/// A breadth-first search that forgets that ghosts may not trade cells.
fn my_solver(map: &Map<Halloween>) -> Option<u32> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(map.starts().to_vec(), 0)]);
    while let Some((ghosts, steps)) = queue.pop_front() {
        if ghosts == map.goals() {
            return Some(steps);
        }
        let mut moves: Vec<Vec<Cell>> = vec![vec![]];
        for &ghost in &ghosts {
            let around = Direction::ALL.into_iter().filter_map(|way| ghost.neighbour(way));
            let cells: Vec<_> = around.chain([ghost]).filter(|&cell| map.is_open(cell)).collect();
            for earlier in std::mem::take(&mut moves) {
                let free = cells.iter().filter(|cell| !earlier.contains(cell));
                moves.extend(free.map(|&cell| [&earlier[..], &[cell]].concat()));
            }
        }
        queue.extend(
            moves
                .into_iter()
                .filter(|next| seen.insert(next.clone()))
                .map(|next| (next, steps + 1)),
        );
    }
    None
}
