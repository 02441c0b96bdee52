//! How a built-in problem's maps are measured and varied.

use itertools::Itertools;
use mazesmith_solver::internal::{CellInside, CellSet, Grid, MapInside};
use mazesmith_solver::{Cell, Map};

use crate::builtin::Catalogued;
use crate::described::grid_clues::{Flip, side_measures};
use crate::stress::clues::{Experiments, Measure, Variation};

pub(crate) fn experiments<P: Catalogued>() -> Experiments<'static, Map<P>> {
    Experiments { measures: measures(), variations: variations(), sizing: None }
}

fn measures<P: Catalogued>() -> Vec<Measure<'static, Map<P>>> {
    let spec = P::default().spec();
    let (piece, goal) = (spec.piece_noun, spec.goal_noun);
    let mut measures = side_measures(|map: &Map<P>| (map.width(), map.height()));
    measures.extend([
        Measure::count(piece.to_owned(), format!("{piece}s"), |map: &Map<P>| map.starts().len()),
        Measure::size("open cells", |map: &Map<P>| map.grid().open.len()),
    ]);
    if spec.free == b' ' {
        measures.push(Measure::fact("a row has a space", |map: &Map<P>| {
            map.grid().open.len() > 2 * map.starts().len()
        }));
        measures.push(Measure::fact("a cell has four exits", |map: &Map<P>| {
            !map.grid().open.with_exits()[3].is_empty()
        }));
    }
    if spec.border == 0 {
        let is_on_edge = |map: &Map<P>, cells: &[Cell]| {
            let inside = CellSet::rectangle(map.width(), map.height(), 1);
            cells.iter().any(|&cell| !inside.contains(cell))
        };
        measures.extend([
            Measure::fact(format!("a {piece} starts on the border"), move |map| {
                is_on_edge(map, map.starts())
            }),
            Measure::fact(format!("a {goal} is on the border"), move |map| {
                is_on_edge(map, map.goals())
            }),
        ]);
    }
    measures
}

fn variations<P: Catalogued>() -> Vec<Variation<'static, Map<P>>> {
    let spec = P::default().spec();
    let valid = |grid| Map::<P>::from_grid(grid).ok().filter(Map::is_valid);
    let renamed = (0..3).tuple_combinations().map(|(one, other): (usize, usize)| {
        let [first, second] = [one, other].map(|piece| char::from(spec.start_letters[piece]));
        let words =
            format!("with the names of {}s {first} and {second} exchanged", spec.piece_noun);
        Variation::new(words, move |map: &Map<P>| {
            let mut grid = Some(*map.grid()).filter(|grid| other < grid.pieces)?;
            grid.starts.swap(one, other);
            grid.goals.swap(one, other);
            valid(grid)
        })
    });
    let flipped = Flip::ALL.map(|flip| {
        Variation::new(flip.words(), move |map: &Map<P>| {
            let size = (map.width(), map.height());
            valid(moved(map.grid(), flip.size(size), |place| flip.place(size, place))?)
        })
    });
    let shifted = Variation::new(
        "shifted down and right by a row and a column of wall",
        move |map: &Map<P>| {
            let size = (map.width() + 1, map.height() + 1);
            valid(moved(map.grid(), size, |(row, column)| (row + 1, column + 1))?)
        },
    );
    let squared = Variation::unnamed(move |map: &Map<P>| {
        let side = map.width().max(map.height());
        valid(Grid { width: side, height: side, ..*map.grid() })
    });
    let fewer = Variation::unnamed(move |map: &Map<P>| {
        valid(Grid { pieces: map.starts().len() - 1, ..*map.grid() })
    });
    let more = Variation::unnamed(move |map: &Map<P>| {
        let grid = Some(*map.grid()).filter(|grid| grid.pieces < 3)?;
        let free = (grid.open - grid.letters().collect::<CellSet>()).iter().collect_vec();
        free.into_iter().rev().tuple_windows().take(8).find_map(|(start, goal)| {
            let mut more = Grid { pieces: grid.pieces + 1, ..grid };
            (more.starts[grid.pieces], more.goals[grid.pieces]) = (start, goal);
            valid(more)
        })
    });
    renamed.chain(flipped).chain([shifted, squared, fewer, more]).collect()
}

/// The grid with another width and height, and each row and column put elsewhere.
fn moved(
    grid: &Grid,
    (width, height): (usize, usize),
    place: impl Fn((usize, usize)) -> (usize, usize),
) -> Option<Grid> {
    if width.max(height) > 16 {
        return None;
    }
    let to = |cell: Cell| {
        let (row, column) = place((cell.row(), cell.column()));
        Cell::at(row, column)
    };
    let open = grid.open.iter().map(to).collect();
    Some(Grid {
        open,
        width,
        height,
        starts: grid.starts.map(to),
        goals: grid.goals.map(to),
        ..*grid
    })
}
