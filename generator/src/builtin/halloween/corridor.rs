//! Long corridors, and the forks at their ends that make answers long.
//!
//! Ghosts change order only at a fork. If that is at the far end of a corridor, they walk its
//! length twice. If there is a smallest fork at each end, only two ghosts can trade places at a
//! visit, so reversing three takes three walks.

use arrayvec::ArrayVec;
use mazesmith_solver::Cell;
use mazesmith_solver::internal::{CellInside, CellSet};

use super::tree::{self, extremes, farthest, forks, pruned};
use crate::builtin::frame::Frame;
use crate::choices::Choices;

/// The most rows or columns of a grid of half the resolution.
const LINES: usize = 7;

/// A random corridor that winds through the whole map, from one end to the other.
pub(super) fn snake(choices: &mut dyn Choices, frame: Frame) -> ArrayVec<Cell, 256> {
    // It visits every node of a grid of half the resolution. A spare line widens one random gap.
    let mut lines = |side: usize| -> ArrayVec<usize, LINES> {
        let count = (side - 1) / 2;
        let gap = if side.is_multiple_of(2) {
            choices.between(count.min(2) - 1, count - 1)
        } else {
            count
        };
        (0..count).map(|line| 2 * line + 1 + usize::from(line >= gap)).collect()
    };
    let (rows, columns) = (lines(frame.height), lines(frame.width));
    let nodes = tour(choices, rows.len(), columns.len());

    let mut path = ArrayVec::from_iter([Cell::at(rows[nodes[0].0], columns[nodes[0].1])]);
    for &(row, column) in &nodes[1..] {
        let toward = |from: usize, to: usize| to.clamp(from - 1, from + 1);
        while let Some(&last) =
            path.last().filter(|&&last| last != Cell::at(rows[row], columns[column]))
        {
            path.push(Cell::at(
                toward(last.row(), rows[row]),
                toward(last.column(), columns[column]),
            ));
        }
    }
    path
}

/// A random path through all nodes of a grid. It begins as a zigzag; then, many times, one end
/// joins a neighbouring node, and the edge that closed the loop is cut.
fn tour(
    choices: &mut dyn Choices,
    rows: usize,
    columns: usize,
) -> ArrayVec<(usize, usize), { LINES * LINES }> {
    let zigzag = |node: usize| match (node / columns, node % columns) {
        (row, column) if row % 2 == 0 => (row, column),
        (row, column) => (row, columns - 1 - column),
    };
    let mut nodes: ArrayVec<_, _> = (0..rows * columns).map(zigzag).collect();
    for _ in 0..choices.below(6 * nodes.len()) {
        let turn = choices.below(8);
        if turn >= 4 {
            nodes.reverse();
        }
        let (row, column) = nodes[nodes.len() - 1];
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let neighbour = [(up, column), (row + 1, column), (row, left), (row, column + 1)][turn % 4];
        if let Some(index) = nodes.iter().position(|&node| node == neighbour) {
            nodes[index + 1..].reverse();
        }
    }
    nodes
}

/// A tree with forks as far apart as chance allows: a snake with a fork at one end or both, or on
/// a map too small for that, any tree.
pub(super) fn forked_tree(choices: &mut dyn Choices, frame: Frame, ends: usize) -> Option<CellSet> {
    if frame.short_side() < 7 {
        return Some(tree::grow(choices, frame, usize::MAX));
    }
    let mut path = snake(choices, frame);
    let mut open: CellSet = path.iter().copied().collect();
    for _ in 0..ends {
        // Give up cells at this end until there is room for two stubs.
        loop {
            let end = CellSet::of(*path.last()?);
            let mut forked = open;
            tree::sprout(choices, &mut forked, end.neighbours() & tree::inside(frame), 2);
            if forked.len() == open.len() + 2 {
                open = forked;
                break;
            }
            open.remove(path.pop()?);
            if (forks(open) & end.neighbours()) != CellSet::EMPTY || path.len() < 4 {
                return None;
            }
        }
        path.reverse();
    }
    Some(open)
}

/// The corridor between two cells of a tree, with two stubs at each of them that is a fork.
fn bare(open: CellSet, ends: [Cell; 2]) -> CellSet {
    let path = pruned(open, ends.into_iter().collect());
    let stubs = |end| ((CellSet::of(end).neighbours() & open) - path).iter().take(2);
    path | ends.into_iter().flat_map(stubs).collect()
}

/// The longest part of a tree that has two forks, both smallest, and those forks.
pub(super) fn with_two_forks(open: CellSet) -> Option<(CellSet, [Cell; 2])> {
    let (ends, distance) = extremes(open, forks(open))?;
    (distance > 0).then(|| (bare(open, ends), ends))
}

/// A long part of a tree that has one smallest fork, and the dead end far from it.
pub(super) fn with_one_fork(open: CellSet) -> Option<(CellSet, Cell)> {
    let (tips, _) = extremes(open, open)?;
    let to_fork = |tip| farthest(open, tip, forks(open)).map(|(fork, length)| (length, tip, fork));
    let (_, tip, fork) = tips.into_iter().filter_map(to_fork).max()?;
    Some((bare(open, [tip, fork]), tip))
}
