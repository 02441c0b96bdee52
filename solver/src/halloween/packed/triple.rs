//! The search for three ghosts: two cell by cell, the third as a board.

use fearless_simd::Simd;

use super::board::Board;
use crate::Cell;
use crate::cell_set::CellSet;
use crate::grid::Position;

/// The positions that a search reached last: the first two ghosts' cells, and the third's board.
#[derive(Default)]
pub(super) struct Frontier {
    pairs: Vec<[Cell; 2]>,
    boards: Vec<CellSet>,
}

impl Frontier {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[Cell; 2], &CellSet)> {
        self.pairs.iter().zip(&self.boards)
    }

    fn clear(&mut self) {
        self.pairs.clear();
        self.boards.clear();
    }

    #[inline(always)]
    fn push(&mut self, pair: [Cell; 2], board: CellSet) {
        self.pairs.push(pair);
        self.boards.push(board);
    }
}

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
    pub(super) frontiers: [Frontier; 2],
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
            frontiers: Default::default(),
        }
    }

    /// Prepares for a map on which ghosts can stand on those cells.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, open: CellSet) {
        self.forget();
        (self.cells, self.used) = (open.len(), open);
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
    pub(super) fn forget(&mut self) {
        for a in self.used.iter() {
            for b in std::mem::take(&mut self.dirty[a.index()]).iter() {
                let slot = self.slot(a, b);
                self.seen[slot] = Seen::default();
            }
        }
    }

    /// Starts a side at a position.
    pub(super) fn begin(&mut self, side: usize, [a, b, c]: Position) {
        let slot = self.slot(a, b);
        self.seen[slot].0[side].insert(c);
        self.dirty[a.index()].insert(b);
        self.frontiers[side].clear();
        self.frontiers[side].push([a, b], CellSet::of(c));
    }

    pub(super) fn has_seen(&self, side: usize, [a, b, c]: Position) -> bool {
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
        let rows = self.scatter(simd, side, allowed);
        self.gather(simd, side, rows, allowed[2])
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
