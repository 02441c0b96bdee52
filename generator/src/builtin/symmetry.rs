//! Changes to a map that cannot change its answer.

use mazesmith_solver::internal::{CellInside, Grid, MapInside, Position};
use mazesmith_solver::{Cell, Map, Problem};

use crate::choices::Choices;

/// A change to a map that keeps its answer and its validity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Exchanges left and right.
    Mirror,
    /// Exchanges rows and columns.
    Transpose,
    /// Gives each piece the next one's letter.
    Rotate,
    /// Exchanges the letters of the first two pieces.
    Rename,
    /// Exchanges starts and goals, where steps can be taken back.
    Reverse,
    /// Adds wall above and to the left, up to the largest size, where maps have a border.
    Pad,
}

impl Symmetry {
    /// All of them.
    pub const ALL: [Symmetry; 6] =
        [Self::Mirror, Self::Transpose, Self::Rotate, Self::Rename, Self::Reverse, Self::Pad];

    /// The changed map, or `None` if the problem lacks this symmetry.
    pub fn apply<P: Problem>(self, map: &Map<P>) -> Option<Map<P>> {
        let (spec, grid) = (P::default().spec(), map.grid());
        let &Grid { width, height, pieces, .. } = grid;
        let renamed = |rename: &dyn Fn(&mut [Cell])| {
            let mut grid = *grid;
            rename(&mut grid.starts[..pieces]);
            rename(&mut grid.goals[..pieces]);
            grid
        };
        let changed = match self {
            Self::Mirror => moved(grid, width, height, |row, column| (row, width - 1 - column)),
            Self::Transpose => transposed(grid),
            Self::Rotate => renamed(&|cells| cells.rotate_left(1)),
            Self::Rename => renamed(&|cells| cells[..pieces.min(2)].reverse()),
            Self::Reverse => spec.reversible.then(|| grid.reversed())?,
            Self::Pad if spec.border == 0 => return None,
            Self::Pad => {
                let side = *spec.sides.end();
                moved(grid, side, side, |row, column| (row + side - height, column + side - width))
            }
        };
        Some(Map::from_grid(changed).expect("a symmetry keeps a map well formed"))
    }

    /// The map turned, mirrored and renamed at random. It keeps its number of states.
    pub fn scramble<P: Problem>(map: &Map<P>, choices: &mut dyn Choices) -> Map<P> {
        use Symmetry::{Mirror, Rename, Rotate, Transpose};
        [Mirror, Transpose, Mirror, Transpose, Rotate, Rename, Rotate]
            .into_iter()
            .filter(|_| choices.chance(50))
            .fold(*map, |map, symmetry| symmetry.apply(&map).unwrap_or(map))
    }
}

pub(crate) fn transposed(grid: &Grid) -> Grid {
    moved(grid, grid.height, grid.width, |row, column| (column, row))
}

/// A grid of a new size, with each cell at the row and column that `to` gives it.
pub(crate) fn moved(
    grid: &Grid,
    width: usize,
    height: usize,
    to: impl Fn(usize, usize) -> (usize, usize),
) -> Grid {
    let cell = |cell: Cell| {
        let (row, column) = to(cell.row(), cell.column());
        Cell::at(row, column)
    };
    let position = |position: Position| position.map(cell);
    Grid {
        open: grid.open.iter().map(cell).collect(),
        width,
        height,
        pieces: grid.pieces,
        starts: position(grid.starts),
        goals: position(grid.goals),
    }
}
