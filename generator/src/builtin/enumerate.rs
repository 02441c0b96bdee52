//! Every map of a size.

use mazesmith_solver::Cell;
use mazesmith_solver::internal::{CellSet, Grid, Position};

use crate::builtin::generator::frames;
use crate::{Generate, Shape, ShapeError};

/// Beyond this many inner cells, even listing the layouts takes hours.
const MOST_INNER_CELLS: usize = 28;

/// The layouts of one size: the sets of open cells that keep the rules and have room for letters.
pub struct Layouts<P> {
    problem: P,
    width: usize,
    height: usize,
    inner: Vec<Cell>,
}

impl<P: Generate> Layouts<P> {
    /// The layouts of that size, or why they cannot be listed.
    pub fn new(problem: P, width: usize, height: usize) -> Result<Self, ShapeError> {
        frames(problem, &Shape::new().size(width, height))?;
        let inner: Vec<_> =
            CellSet::rectangle(width, height, problem.spec().border).iter().collect();
        if inner.len() > MOST_INNER_CELLS {
            return Err(ShapeError(format!(
                "{width}x{height} has too many maps to visit: it has {} cells that may be open, \
                 and the limit is {MOST_INNER_CELLS}",
                inner.len()
            )));
        }
        Ok(Layouts { problem, width, height, inner })
    }

    /// Each layout once, as a grid without letters. With `relaxed`, those that break rules too.
    pub fn iter(&self, relaxed: bool) -> impl Iterator<Item = Grid> + Send + '_ {
        let fewest = 2 * self.problem.spec().pieces.start();
        (0u32..1 << self.inner.len())
            .filter(move |subset| subset.count_ones() as usize >= fewest)
            .map(|subset| {
                let open = self.inner.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
                Grid::new(self.width, self.height, 0, open.map(|(_, &cell)| cell).collect())
            })
            .filter(move |grid| relaxed || self.problem.layout_violations(grid).is_empty())
    }
}

/// Every way to put that many pieces on different cells, or with `sorted` just one of each set.
pub fn placements(cells: CellSet, pieces: usize, sorted: bool) -> Vec<Position> {
    let mut positions = vec![Position::default()];
    for piece in 0..pieces {
        let extend = |position: Position| {
            let may_follow = move |cell: &Cell| {
                position[..piece]
                    .iter()
                    .all(|other| if sorted { other < cell } else { other != cell })
            };
            cells.iter().filter(may_follow).map(move |cell| {
                let mut longer = position;
                longer[piece] = cell;
                longer
            })
        };
        positions = positions.into_iter().flat_map(extend).collect();
    }
    positions
}
