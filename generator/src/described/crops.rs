//! The edits that make a grid smaller, the boldest first.

use std::ops::Range;

use mazesmith_solver::internal::described::{Interval, MapData};

use super::change::Change;
use super::domains::Domains;
use super::plan::Plan;
use super::reshape::{Kept, points};

/// The valid size nearest to a wish, given that one side matters more. It is never larger than the map.
fn fitted(plan: &Plan, map: &MapData, wish: [usize; 2], leader: usize) -> Option<[usize; 2]> {
    let (ids, mut size) = ([plan.width, plan.height], [map.width, map.height]);
    let mut domains = Domains::new(&plan.system);
    for axis in 0..2 {
        domains.narrow(ids[axis], Interval::new(1, size[axis] as i128)).ok()?;
    }
    for axis in [leader, 1 - leader] {
        size[axis] = domains.settle(ids[axis], wish[axis] as i128).ok()? as usize;
    }
    Some(size).filter(|&size| size != [map.width, map.height])
}

pub(super) fn mark_cells<'a>(plan: &'a Plan, map: &'a MapData) -> impl Iterator<Item = usize> + 'a {
    let marks = &plan.model().alphabet.marks;
    (0..if marks.is_empty() { 0 } else { map.cells.len() })
        .filter(|&index| marks.contains(&map.cells.get(index)))
}

/// Keeps a small part of a large map: around a point, a mark or a corner.
pub(super) fn windows(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let (sides, edge) = ([map.width, map.height], usize::from(plan.border.is_some()));
    let anchors =
        points(plan, map).map(|point| point.2).take(2).chain(mark_cells(plan, map).take(2));
    let centres: Vec<_> = anchors.take(3).chain([0, map.cells.len() - 1]).collect();
    let mut changes = Vec::new();
    for side in [5, 12, 40, 150].into_iter().filter(|&side| 3 * side <= map.width.max(map.height)) {
        let Some(size) = fitted(plan, map, [side; 2], 0) else { continue };
        for centre in centres.iter().map(|index| [index % map.width, index / map.width]) {
            let change = Change::Reshape([0, 1].map(|axis| {
                let inner = size[axis].saturating_sub(2 * edge);
                let from = centre[axis]
                    .saturating_sub(inner / 2)
                    .max(edge)
                    .min(sides[axis] - edge - inner);
                Kept::Only(from..from + inner)
            }));
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
    }
    changes.truncate(budget);
    changes
}

/// Runs of that length that together cover a side, but for its border. The last comes first.
fn spans(
    plan: &Plan,
    side: usize,
    length: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let edge = usize::from(plan.border.is_some() && side >= length + 2);
    let last = side - edge - length;
    // Short runs start anywhere, since which lines go matters most on a small map.
    let step = if length <= 2 { 1 } else { length };
    (edge..last).step_by(step).chain([last]).rev().map(move |from| from..from + length)
}

/// Drops runs of columns or of rows, or of both where the sides depend on each other. The lengths
/// are powers of two, so that a pattern keeps its phase.
pub(super) fn cuts(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let sides = [map.width, map.height];
    let mut plans: Vec<_> = (0..2)
        .flat_map(|axis| (0..sides[axis].ilog2() + 1).map(move |power| (axis, 1usize << power)))
        .collect();
    plans.retain(|&(axis, length)| 3 * length <= 2 * sides[axis]);
    plans.sort_by_key(|&(axis, length)| (sides[axis] / length, std::cmp::Reverse(sides[axis])));
    let (mut changes, mut sizes) = (Vec::new(), Vec::new());
    for (axis, length) in plans {
        let mut wish = sides;
        wish[axis] -= length;
        let Some(size) = fitted(plan, map, wish, axis).filter(|size| !sizes.contains(size)) else {
            continue;
        };
        sizes.push(size);
        let [columns, rows] = [0, 1].map(|axis| match sides[axis] - size[axis] {
            0 => vec![Kept::ALL],
            length => {
                spans(plan, sides[axis], length).take(2 * budget).map(Kept::Without).collect()
            }
        });
        // Of many pairs, only those along the two diagonals.
        let is_tried = |x: usize, y: usize| {
            columns.len().min(rows.len()) <= 3 || x == y || x + y + 1 == rows.len()
        };
        for (x, column) in columns.iter().enumerate() {
            let rows = rows.iter().enumerate().filter(|&(y, _)| is_tried(x, y));
            changes.extend(rows.map(|(_, row)| Change::Reshape([column.clone(), row.clone()])));
        }
        if changes.len() >= 2 * budget {
            break;
        }
    }
    changes.truncate(2 * budget);
    changes
}

/// Drops any one column together with any one row, of a small map.
pub(super) fn cut_pairs(plan: &Plan, map: &MapData, _: usize) -> Vec<Change> {
    if map.cells.len() > 64 || map.width.min(map.height) < 2 {
        return Vec::new();
    }
    let with_rows = |x: Range<usize>| {
        spans(plan, map.height, 1)
            .map(move |y| Change::Reshape([Kept::Without(x.clone()), Kept::Without(y)]))
    };
    spans(plan, map.width, 1).flat_map(with_rows).collect()
}
