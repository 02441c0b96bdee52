//! The named kinds of map.

use mazesmith_solver::internal::{CellInside, CellSet, Grid, MapInside, Mechanics};
use mazesmith_solver::{Cell, Halloween, Map};

use super::corridor;
use super::tree::{self, buds, grow, inside, most_cells, sprout};
use crate::builtin::frame::Frame;
use crate::builtin::place::{nearest, scatter, take};
use crate::builtin::problem::Profile;
use crate::choices::Choices;

pub(super) static PROFILES: [Profile; 11] = [
    Profile::new("random", 24, random, "any valid map, with any number of corridor cells"),
    Profile::new(
        "sparse",
        6,
        sparse,
        "at most half the cells that fit, or just those for the letters",
    ),
    Profile::new("dense", 18, dense, "so many cells that not one more can be opened"),
    Profile::new("densest", 4, densest, "the most cells that the size allows: 111 on 16x16"),
    Profile::new("corridors", 8, corridors, "one long winding corridor, with at most three forks"),
    Profile::new("comb", 6, comb, "a straight spine with teeth of mixed lengths")
        .needing("a side of at least 6", |frame| frame.long_side() >= 6),
    Profile::new("crossings", 8, crossings, "cells with four exits")
        .needing("both sides at least 5, and more than 5x5 for three ghosts", |frame| {
            frame.short_side() >= 5 && (frame.long_side() > 5 || frame.pieces < 3)
        }),
    Profile::new("thin", 4, dense, "a dense map that is long and narrow")
        .needing("one side of at most 5 and the other at least 8", |frame| {
            frame.short_side() <= 5 && frame.long_side() >= 8
        }),
    Profile::new("crowded", 16, crowded, "ghosts close together that must make way for each other")
        .needing("at least two ghosts, and 5x5 or a side of 4 more than the ghosts", |frame| {
            frame.pieces >= 2 && (frame.short_side() >= 5 || frame.long_side() >= frame.pieces + 4)
        }),
    Profile::new(
        "one-fork",
        3,
        one_fork,
        "ghosts that must walk to a far fork and back to change order",
    )
    .needing("at least two ghosts", |frame| frame.pieces >= 2),
    Profile::new(
        "two-forks",
        3,
        two_forks,
        "three walks between two forks: above 255 steps on 16x16",
    )
    .needing("three ghosts, and at least 5x5 or 4x7", |frame| {
        frame.pieces == 3 && (frame.short_side() >= 5 || frame.long_side() >= 7)
    }),
];

/// Letters anywhere on the tree, if they can be solved.
pub(super) fn populate(choices: &mut dyn Choices, frame: Frame, open: CellSet) -> Option<Grid> {
    scatter(choices, frame, open, open).filter(is_solvable)
}

fn is_solvable(grid: &Grid) -> bool {
    Halloween.solvable_at_sight(grid) == Some(true)
}

/// Whether there is a solution, and it is longer than any ghost's own distance.
fn needs_making_way(grid: &Grid) -> bool {
    let own = (0..grid.pieces).filter_map(|g| grid.open.distance(grid.starts[g], grid.goals[g]));
    let answer = Map::<Halloween>::from_grid(*grid).ok().and_then(|map| map.solve());
    answer.map(|steps| steps as usize) > own.max()
}

fn tree_of(choices: &mut dyn Choices, frame: Frame, most: usize) -> Option<Grid> {
    let cells = choices.between(2 * frame.pieces, most.max(2 * frame.pieces));
    let open = grow(choices, frame, cells);
    populate(choices, frame, open)
}

fn random(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    tree_of(choices, frame, most_cells(frame.width, frame.height))
}

fn sparse(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    tree_of(choices, frame, most_cells(frame.width, frame.height) / 2)
}

pub(super) fn dense(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let open = grow(choices, frame, usize::MAX);
    populate(choices, frame, open)
}

/// A full comb has the most cells. Moves that keep their number then stir it.
fn densest(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let inside = inside(frame);
    let (upright, far) = (choices.chance(50), choices.chance(50));
    let in_comb = |cell: &Cell| {
        let (along, across, depth) = match upright {
            true => (cell.column(), cell.row(), frame.height),
            false => (cell.row(), cell.column(), frame.width),
        };
        along % 2 == 1 || across == if far { depth - 2 } else { 1 }
    };
    let mut open: CellSet = inside.iter().filter(in_comb).collect();
    let next_bud =
        |open: CellSet| (buds(open) & inside).iter().reduce(|a, b| if far { b } else { a });
    while let Some(bud) = next_bud(open) {
        open.insert(bud);
    }
    for _ in 0..open.len() {
        open = tree::rewire(choices, open).unwrap_or(open);
        open.remove(choices.cell(tree::dead_ends(open))?);
        sprout(choices, &mut open, inside, 1);
    }
    populate(choices, frame, open)
}

fn corridors(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let mut open = if frame.short_side() < 7 || choices.chance(30) {
        let tree = grow(choices, frame, usize::MAX);
        let (ends, _) = tree::extremes(tree, tree)?;
        tree::pruned(tree, ends.into_iter().collect())
    } else {
        let snake = corridor::snake(choices, frame);
        snake[..choices.between(snake.len() * 2 / 3, snake.len())].iter().copied().collect()
    };
    for _ in 0..choices.below(4) {
        let mut tip = open;
        for _ in 0..choices.between(1, 4) {
            let before = open;
            sprout(choices, &mut open, tip.neighbours() & inside(frame), 1);
            tip = open - before;
        }
    }
    populate(choices, frame, open)
}

fn comb(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let upright = frame.height < 6 || (frame.width >= 6 && choices.chance(50));
    let (length, depth) =
        if upright { (frame.width, frame.height) } else { (frame.height, frame.width) };
    let at =
        |along, across| if upright { Cell::at(across, along) } else { Cell::at(along, across) };
    let spine = choices.between(1, depth - 2);
    let mut open: CellSet = (1..length - 1).map(|along| at(along, spine)).collect();
    for along in (choices.between(1, 2)..length - 1).step_by(2) {
        let tooth = choices.between(1, spine)..=choices.between(spine, depth - 2);
        open |= tooth.map(|across| at(along, across)).collect();
    }
    populate(choices, frame, open).filter(|_| !tree::forks(open).is_empty())
}

fn crossings(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let (inside, centres) = (inside(frame), CellSet::rectangle(frame.width, frame.height, 2));
    let centre = CellSet::of(choices.cell(centres)?);
    let mut open = centre | centre.neighbours();
    // Grow cell by cell, and make a crossing of each new cell that has room for one.
    while let Some(cell) = choices.cell(buds(open) & inside) {
        open.insert(cell);
        let (mut crossed, arms) = (open, CellSet::of(cell).neighbours());
        sprout(choices, &mut crossed, arms & inside, 3);
        if (arms - crossed).is_empty() {
            open = crossed;
        }
    }
    populate(choices, frame, open)
}

fn crowded(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let cells = choices.between(2 * frame.pieces, most_cells(frame.width, frame.height));
    let open = grow(choices, frame, cells);
    let crowd = nearest(open, choices.cell(open)?, 2 * frame.pieces + choices.below(3));
    scatter(choices, frame, open, crowd).filter(needs_making_way)
}

fn one_fork(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    let (open, tip) = corridor::with_one_fork(corridor::forked_tree(choices, frame, 1)?)?;
    let crowd = nearest(open, tip, 2 * frame.pieces + 1);
    // A ghost cannot get past another without the fork, so an exchange in order is all it takes.
    let order = |cells: [Cell; 3]| open.distance(tip, cells[0]) < open.distance(tip, cells[1]);
    let exchanges = |grid: &Grid| order(grid.starts) != order(grid.goals) && is_solvable(grid);
    (0..8).find_map(|_| scatter(choices, frame, open, crowd).filter(exchanges))
}

fn two_forks(choices: &mut dyn Choices, frame: Frame) -> Option<Grid> {
    /// Three walks of this length exceed 255 steps.
    const LENGTH_ON_LARGEST: usize = 87;
    let (open, forks) = corridor::with_two_forks(corridor::forked_tree(choices, frame, 2)?)?;
    if frame.short_side() == 16 && open.distance(forks[0], forks[1])? < LENGTH_ON_LARGEST {
        return None;
    }
    // Each ghost is as near to its fork as its goal is to the other, which reverses their order.
    let mut letters = [0, 1, 2];
    choices.shuffle(&mut letters);
    let mut near = |fork: usize| {
        let mut cells = nearest(open, forks[fork], (open.len() / 2).min(6));
        let mut taken =
            [take(choices, &mut cells)?, take(choices, &mut cells)?, take(choices, &mut cells)?];
        taken.sort_by_key(|&cell| std::cmp::Reverse(open.distance(cell, forks[1 - fork])));
        Some(letters.map(|letter| taken[letter]))
    };
    let grid =
        Grid { starts: near(0)?, goals: near(1)?, ..Grid::new(frame.width, frame.height, 3, open) };
    Map::<Halloween>::from_grid(grid).ok().map(|_| grid)
}
