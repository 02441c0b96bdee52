//! The search for three ghosts: two cell by cell, the third as a board.

use fearless_simd::Simd;

use super::board::Board;
use super::layer::Layer;
use super::unordered;
use crate::Cell;
use crate::builtin::cell::CellInside;
use crate::builtin::cell_set::CellSet;
use crate::builtin::grid::Position;

/// How often the choice of the ghost on the board is looked at again, in layers, and from how many
/// boards in the frontiers that is worth while.
const REVIEW_EVERY: u32 = 8;
const REVIEW_FROM: usize = 200;

/// Where a ghost can be after a step from one cell: that cell first, then its neighbours.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Moves {
    cells: [Cell; 5],
    numbers: [u8; 5],
    count: u8,
}

/// Both sides' cells for one pair, on one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Seen([CellSet; 2]);

/// Two breadth-first searches, sides 0 and 1, that can grow until they meet.
pub(super) struct TripleSearch {
    /// The cells in use are numbered, and a pair's slot is `first * cells + second`.
    cells: usize,
    moves: [Moves; 256],
    seen: Vec<Seen>,
    /// By slot: the third ghost's cells in the layer being built. Empty between layers.
    arriving: Vec<CellSet>,
    /// By the first ghost's cell: the second's cells in the slots of `arriving` in use.
    pending: [CellSet; 256],
    /// Likewise for `seen`, so that only those need clearing.
    dirty: [CellSet; 256],
    used: CellSet,
    /// The letters of the first, the second and the third ghost.
    order: [usize; 3],
    /// Each side's newest layer, and the one before.
    frontiers: [Layer; 2],
    previous: [Layer; 2],
    /// Where layers wait while the board changes hands.
    spare: [[Layer; 2]; 2],
    layers: u32,
    /// The number of boards moved on this map.
    work: usize,
}

impl TripleSearch {
    pub(super) fn new() -> TripleSearch {
        TripleSearch {
            cells: 0,
            moves: [Moves::default(); 256],
            seen: Vec::new(),
            arriving: Vec::new(),
            pending: [CellSet::EMPTY; 256],
            dirty: [CellSet::EMPTY; 256],
            used: CellSet::EMPTY,
            order: [0, 1, 2],
            frontiers: Default::default(),
            previous: Default::default(),
            spare: Default::default(),
            layers: 0,
            work: 0,
        }
    }

    /// Prepares for a map on which ghosts can stand on those cells.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, open: CellSet) {
        self.forget();
        (self.cells, self.used, self.work) = (open.len(), open, 0);
        let mut numbers = [0; 256];
        for (number, cell) in open.iter().enumerate() {
            numbers[cell.index()] = number as u8;
        }
        for cell in open.iter() {
            let moves = &mut self.moves[cell.index()];
            moves.count = 0;
            for offset in [0, -16, -1, 1, 16] {
                let next = Cell(cell.0.wrapping_add_signed(offset));
                moves.cells[usize::from(moves.count)] = next;
                moves.numbers[usize::from(moves.count)] = numbers[next.index()];
                moves.count += u8::from(open.contains(next));
            }
        }
        let slots = self.cells * self.cells;
        if self.seen.len() < slots {
            self.seen.resize(slots, Seen::default());
            self.arriving.resize(slots, CellSet::EMPTY);
        }
    }

    /// Forgets every position seen.
    #[inline(always)]
    fn forget(&mut self) {
        for a in self.used.iter() {
            for b in std::mem::take(&mut self.dirty[a.index()]).iter() {
                let slot = self.slot(a, b);
                self.seen[slot] = Seen::default();
            }
        }
    }

    /// Starts one side, or both, at those positions. The last ghost of `order` has the board.
    #[inline(always)]
    pub(super) fn begin(&mut self, order: [usize; 3], ends: &[Position]) {
        self.forget();
        (self.order, self.layers) = (order, 0);
        self.frontiers.iter_mut().chain(&mut self.previous).for_each(Layer::clear);
        for (side, end) in ends.iter().enumerate() {
            let [a, b, c] = order.map(|ghost| end[ghost]);
            let slot = self.slot(a, b);
            self.seen[slot].0[side].insert(c);
            self.dirty[a.index()].insert(b);
            self.frontiers[side].push([a, b], CellSet::of(c));
        }
    }

    /// Whether it has moved a board for every slot, which is a good part of what a search without
    /// a bound costs.
    pub(super) fn has_worked_hard(&self) -> bool {
        self.work > self.cells * self.cells
    }

    pub(super) fn frontier(&self, side: usize) -> &Layer {
        &self.frontiers[side]
    }

    /// A position of a frontier, in the order of the ghosts' letters.
    pub(super) fn by_letter(&self, position: Position) -> Position {
        unordered(position, self.order)
    }

    /// Whether the side has lately reached the position.
    pub(super) fn has_seen(&self, side: usize, position: Position) -> bool {
        let [a, b, c] = self.order.map(|ghost| position[ghost]);
        self.seen[self.slot(a, b)].0[side].contains(c)
    }

    #[inline(always)]
    fn slot(&self, a: Cell, b: Cell) -> usize {
        let number = |cell: Cell| usize::from(self.moves[cell.index()].numbers[0]);
        number(a) * self.cells + number(b)
    }

    /// Grows a side by one layer, keeping each ghost to its `allowed` cells. Returns a new
    /// position that the other side has seen, if there is one.
    #[inline(always)]
    pub(super) fn grow<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        allowed: [&CellSet; 3],
    ) -> Option<Position> {
        self.layers += 1;
        self.work += self.frontiers[side].len();
        let boards = self.frontiers[0].len() + self.frontiers[1].len();
        if self.layers.is_multiple_of(REVIEW_EVERY) && boards >= REVIEW_FROM {
            simd.vectorize(
                #[inline(always)]
                || self.review(simd),
            );
        }
        let allowed = self.order.map(|ghost| allowed[ghost]);
        let rows = self.scatter(simd, side, allowed);
        self.gather(simd, side, rows, allowed[2]).map(|meeting| self.by_letter(meeting))
    }

    /// Hands the board to another ghost, if that halves the frontiers.
    ///
    /// The board of a ghost that leads the others along a corridor gains one cell a layer, where
    /// any other ghost's board is full at once; and the leader changes at each fork. Steps can be
    /// taken back, so a new layer can only repeat the two before it: only those are carried over.
    #[inline(always)]
    fn review<S: Simd>(&mut self, simd: S) {
        let costs = [self.frontiers[0].costs(simd), self.frontiers[1].costs(simd)];
        let cost = |ghost: usize| costs[0][ghost] + costs[1][ghost];
        let heir = usize::from(cost(1) < cost(0));
        if 2 * cost(heir) > cost(2) {
            return;
        }
        self.order.swap(heir, 2);
        self.forget();
        let (mut spare, open) = (std::mem::take(&mut self.spare), self.used);
        for (side, layers) in spare.iter_mut().enumerate() {
            std::mem::swap(&mut layers[0], &mut self.previous[side]);
            std::mem::swap(&mut layers[1], &mut self.frontiers[side]);
            for layer in &*layers {
                for (&[a, b], board) in layer.iter() {
                    for c in board.iter() {
                        let mut position = [a, b, c];
                        position.swap(heir, 2);
                        let slot = self.slot(position[0], position[1]);
                        self.arriving[slot].insert(position[2]);
                        self.pending[position[0].index()].insert(position[1]);
                    }
                }
                self.gather(simd, side, open, &open);
            }
        }
        self.spare = spare;
    }

    /// Takes every step from the frontier into `arriving`. Returns the first ghost's new cells.
    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, side: usize, allowed: [&CellSet; 3]) -> CellSet {
        let (for_a, for_b) = (Board::load(simd, allowed[0]), Board::load(simd, allowed[1]));
        let mut rows = Board::load(simd, &CellSet::EMPTY);
        for (&[a, b], board) in self.frontiers[side].iter() {
            let board = Board::load(simd, board);
            let spread = board.spread();
            let (near_a, near_b) = (Board::around(simd, a), Board::around(simd, b));
            // Only neighbours can trade cells. Ghosts that end on one cell are left to `gather`.
            let apart = !((board & (near_a | near_b)) | (near_a & Board::of(simd, b))).any();
            let (moves_a, moves_b) = (&self.moves[a.index()], &self.moves[b.index()]);
            rows = rows | (near_a & for_a);
            for i in 0..usize::from(moves_a.count) {
                let new_a = moves_a.cells[i];
                if !allowed[0].contains(new_a) {
                    continue;
                }
                (near_b & for_b).add_to(&mut self.pending[new_a.index()]);
                let row = &mut self.arriving[usize::from(moves_a.numbers[i]) * self.cells..];
                for j in 0..usize::from(moves_b.count) {
                    let (new_b, slot) = (moves_b.cells[j], usize::from(moves_b.numbers[j]));
                    if !allowed[1].contains(new_b) {
                        continue;
                    }
                    if apart {
                        spread.add_to(&mut row[slot]);
                    } else if (new_a, new_b) != (b, a) {
                        board.step_among([(a, new_a), (b, new_b)]).add_to(&mut row[slot]);
                    }
                }
            }
        }
        rows.set()
    }

    /// Makes the legal and unseen part of `arriving` the side's frontier.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        rows: CellSet,
        allowed: &CellSet,
    ) -> Option<Position> {
        std::mem::swap(&mut self.frontiers[side], &mut self.previous[side]);
        self.frontiers[side].clear();
        let mut meeting = None;
        for a in rows.iter() {
            let pending = std::mem::take(&mut self.pending[a.index()]);
            Board::load(simd, &pending).add_to(&mut self.dirty[a.index()]);
            let for_c = Board::load(simd, allowed) - Board::of(simd, a);
            for b in pending.iter() {
                let slot = self.slot(a, b);
                let arriving = Board::load(simd, &std::mem::take(&mut self.arriving[slot]));
                let seen = &mut self.seen[slot].0;
                let new = (arriving & for_c) - Board::of(simd, b) - Board::load(simd, &seen[side]);
                if !new.any() || a == b {
                    continue;
                }
                new.add_to(&mut seen[side]);
                let shared = new & Board::load(simd, &seen[1 - side]);
                if shared.any() {
                    meeting = shared.set().first().map(|c| [a, b, c]);
                }
                self.frontiers[side].push([a, b], new.set());
            }
        }
        meeting
    }
}
