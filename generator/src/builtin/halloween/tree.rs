//! Layouts that are valid by construction.
//!
//! The rules come down to this: the corridors form a tree, and no two of its cells touch at a
//! corner alone. Opening a cell keeps that if the cell has exactly one open side, and both corners
//! opposite that side are wall. Closing a dead end keeps it too, so every valid layout can be
//! grown one cell at a time.

use mazesmith_solver::Direction::{Down, Left, Right, Up};
use mazesmith_solver::internal::{CellInside, CellSet};
use mazesmith_solver::{Cell, Direction};

use crate::builtin::frame::Frame;
use crate::choices::Choices;

/// The outline of k cells passes 2k + 2 lattice points, none twice, and a comb attains that.
pub(super) fn most_cells(width: usize, height: usize) -> usize {
    (width - 1) * (height - 1) / 2 - 1
}

pub(super) fn inside(frame: Frame) -> CellSet {
    CellSet::rectangle(frame.width, frame.height, 1)
}

/// The cells, inside the border or not, of which any one may be opened.
pub(super) fn buds(open: CellSet) -> CellSet {
    let [up, down, left, right] = Direction::ALL.map(|direction| open.shifted(direction));
    let (row, column) = (open | left | right, open | up | down);
    let vertical = (up - row.shifted(Down)) | (down - row.shifted(Up));
    let horizontal = (left - column.shifted(Right)) | (right - column.shifted(Left));
    ((vertical - left - right) | (horizontal - up - down)) - open
}

pub(super) fn dead_ends(open: CellSet) -> CellSet {
    open - open.with_exits()[1]
}

pub(super) fn forks(open: CellSet) -> CellSet {
    open.with_exits()[2]
}

/// Grows a tree of up to `cells` cells from a random root. Each cell draws a priority, and the
/// candidate with the highest opens next, so one changed choice changes the tree mostly nearby.
pub(super) fn grow(choices: &mut dyn Choices, frame: Frame, cells: usize) -> CellSet {
    let root = Cell::at(choices.between(1, frame.height - 2), choices.between(1, frame.width - 2));
    let mut priorities = [0u8; 256];
    for row in 1..frame.height - 1 {
        choices.fill(&mut priorities[row * 16 + 1..][..frame.width - 2]);
    }

    let mut waiting = Waiting::new(&priorities, frame);
    let mut rows = [0u16; 17];
    let (mut cell, mut count) = (root.index(), 0);
    let mut opens = true;
    loop {
        if opens {
            rows[cell / 16] |= 1 << (cell % 16);
            count += 1;
            waiting.add_neighbours(cell);
        }
        match waiting.pop() {
            Some(next) if count < cells => cell = next,
            _ => return CellSet::from_rows(std::array::from_fn(|row| rows[row])),
        }
        let window = |row: usize| usize::from(rows[row % 16] >> ((cell - 1) % 16) & 0b111);
        opens =
            MAY_OPEN[window(cell / 16 - 1) | window(cell / 16) << 3 | window(cell / 16 + 1) << 6];
    }
}

/// By the 3×3 block around a cell, in reading order from the lowest bit: whether it may open.
static MAY_OPEN: [bool; 512] = {
    // For each side: its own bit, and the two corners beside it, which may be either.
    let sides = [(1 << 1, 0o005), (1 << 3, 0o101), (1 << 5, 0o404), (1 << 7, 0o500)];
    let mut table = [false; 512];
    let mut index = 0;
    while index < 512 * 4 {
        let (block, (side, corners)) = (index / 4, sides[index % 4]);
        table[block] |= block & !corners == side;
        index += 1;
    }
    table
};

/// The cells next to the tree, by priority: a stack for each of 64 levels.
struct Waiting<'a> {
    priorities: &'a [u8; 256],
    /// Whether a cell is inside the border and has never been added.
    is_new: [bool; 256],
    levels: u64,
    tops: [u8; 64],
    /// The cell below each in its stack. Cell 0 is a wall, and stands for none.
    below: [u8; 256],
}

impl<'a> Waiting<'a> {
    fn new(priorities: &'a [u8; 256], frame: Frame) -> Self {
        let mut is_new = [false; 256];
        for row in 1..frame.height - 1 {
            is_new[row * 16 + 1..][..frame.width - 2].fill(true);
        }
        Waiting { priorities, is_new, levels: 0, tops: [0; 64], below: [0; 256] }
    }

    fn add_neighbours(&mut self, cell: usize) {
        for next in [cell - 16, cell - 1, cell + 1, cell + 16].map(|next| next % 256) {
            // Whether a neighbour is new cannot be predicted, so no branch depends on it.
            let is_new = std::mem::take(&mut self.is_new[next]);
            let level = usize::from(self.priorities[next] / 4);
            let top = self.tops[level];
            self.below[next] = std::hint::select_unpredictable(is_new, top, self.below[next]);
            self.tops[level] = std::hint::select_unpredictable(is_new, next as u8, top);
            self.levels |= u64::from(is_new) << level;
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let level = self.levels.checked_ilog2()? as usize;
        let cell = usize::from(self.tops[level]);
        self.tops[level] = self.below[cell];
        self.levels ^= u64::from(self.below[cell] == 0) << level;
        Some(cell)
    }
}

/// Opens up to `count` random buds among those cells, one after the other.
pub(super) fn sprout(choices: &mut dyn Choices, open: &mut CellSet, among: CellSet, count: usize) {
    for _ in 0..count {
        let Some(cell) = choices.cell(buds(*open) & among) else { return };
        open.insert(cell);
    }
}

/// Opens a wall between two corridors, and closes another cell of the loop that this makes.
pub(super) fn rewire(choices: &mut dyn Choices, open: CellSet) -> Option<CellSet> {
    let bridge = choices.cell(between_two(open) - open)?;
    let looped = open | CellSet::of(bridge);
    let cut = choices
        .cell((between_two(looped) & pruned(looped, CellSet::EMPTY)) - CellSet::of(bridge))?;
    Some(looped - CellSet::of(cut))
}

/// Moves a corner of a corridor to the opposite corner of its 2×2 block.
pub(super) fn bend(choices: &mut dyn Choices, open: CellSet) -> Option<CellSet> {
    let [_, two, three, _] = open.with_exits();
    let corner = CellSet::of(choices.cell(two - three - between_two(open))?);
    let arms = corner.neighbours() & open;
    let mut beside = arms.iter().map(|arm| CellSet::of(arm).neighbours());
    let opposite = (beside.next()? & beside.next()?) - corner;
    // The new corner may touch the two arms and, across its corners, only their neighbours.
    let rest = open - corner - arms;
    let across = opposite.shifted(Left) | opposite.shifted(Right);
    let corners = across.shifted(Up) | across.shifted(Down);
    let touched = (opposite.neighbours() | (corners - arms.neighbours())) & rest;
    touched.is_empty().then_some((open - corner) | opposite)
}

/// The cells with open cells on two opposite sides, and wall on the other two.
fn between_two(open: CellSet) -> CellSet {
    let [up, down, left, right] = Direction::ALL.map(|direction| open.shifted(direction));
    ((up & down) - left - right) | ((left & right) - up - down)
}

/// What is left when dead ends are closed again and again, except those to `keep`.
pub(super) fn pruned(mut open: CellSet, keep: CellSet) -> CellSet {
    loop {
        let ends = dead_ends(open) - keep;
        if ends.is_empty() {
            return open;
        }
        open = open - ends;
    }
}

/// The cell of `among` that is the longest walk from `from`, and that walk's length.
pub(super) fn farthest(open: CellSet, from: Cell, among: CellSet) -> Option<(Cell, usize)> {
    let rings = open.rings(CellSet::of(from)).map(|ring| ring & among).enumerate();
    let (distance, ring) = rings.filter(|(_, ring)| !ring.is_empty()).last()?;
    Some((ring.first()?, distance))
}

/// The two cells of `among` that are farthest apart, and their distance.
pub(super) fn extremes(open: CellSet, among: CellSet) -> Option<([Cell; 2], usize)> {
    let (one, _) = farthest(open, among.first()?, among)?;
    farthest(open, one, among).map(|(other, distance)| ([one, other], distance))
}
