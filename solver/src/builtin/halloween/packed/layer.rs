//! One layer of the search for three ghosts.

use fearless_simd::Simd;

use super::board::Board;
use crate::Cell;
use crate::builtin::cell::CellInside;
use crate::builtin::cell_set::CellSet;
use crate::builtin::grid::Position;

/// Positions, as the cells of two ghosts and the board of the third.
#[derive(Default)]
pub(super) struct Layer {
    pairs: Vec<[Cell; 2]>,
    boards: Vec<CellSet>,
}

impl Layer {
    /// The number of boards, which is what the layer costs.
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[Cell; 2], &CellSet)> {
        self.pairs.iter().zip(&self.boards)
    }

    pub(super) fn clear(&mut self) {
        self.pairs.clear();
        self.boards.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, pair: [Cell; 2], board: CellSet) {
        self.pairs.push(pair);
        self.boards.push(board);
    }

    /// The number of positions.
    #[inline(always)]
    pub(super) fn states(&self) -> u64 {
        self.boards.iter().map(|board| board.len() as u64).sum()
    }

    /// A position that uses none of those cells.
    #[inline(always)]
    pub(super) fn clear_of(&self, cells: CellSet) -> Option<Position> {
        self.iter().find_map(|(&[a, b], &board)| {
            let c = (board - cells).first()?;
            (!cells.contains(a) && !cells.contains(b)).then_some([a, b, c])
        })
    }

    /// How many boards it would take if the first, the second or the third ghost had the board.
    #[inline(always)]
    pub(super) fn costs<S: Simd>(&self, simd: S) -> [usize; 3] {
        let mut beside = [[CellSet::EMPTY; 256]; 2];
        for (&[a, b], board) in self.iter() {
            Board::load(simd, board).add_to(&mut beside[0][b.index()]);
            Board::load(simd, board).add_to(&mut beside[1][a.index()]);
        }
        let pairs = |ghost: usize| beside[ghost].iter().map(CellSet::len).sum();
        [pairs(0), pairs(1), self.len()]
    }
}
