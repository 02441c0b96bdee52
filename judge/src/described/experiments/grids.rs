//! How a described problem's grids are measured and varied.

use mazesmith_description::internal::{
    Case, Cells, Grid, GridLayout, MapParts, Model, Point, Symbols, Var,
};
use mazesmith_solver::DescribedMap;

use super::valid;
use crate::described::grid_clues::{Flip, side_measures};
use crate::stress::clues::{Experiments, Measure, Variation};

pub(super) fn experiments(model: &Model) -> Experiments<'_, DescribedMap> {
    let sides = side_measures(|map: &DescribedMap| (map.width(), map.height()));
    let sides = sides.into_iter().filter(|_| !model.grids.is_empty());
    let [layout @ GridLayout { layers: None, .. }] = &model.grids.raw[..] else {
        return Experiments { measures: sides.collect(), ..Experiments::default() };
    };
    let flips = Flip::ALL.map(|flip| {
        Variation::new(flip.words(), move |map: &DescribedMap| {
            let size = (map.width(), map.height());
            valid(map, moved(model, map.data(), flip.size(size), |place| flip.place(size, place))?)
        })
    });
    // The filling of a larger grid is the first that the rules allow.
    let grown = move |map: &DescribedMap, size, by: usize| {
        let fillings = layout.alphabet.wall.iter().chain(&layout.alphabet.floor);
        fillings.copied().take(2).find_map(|filling| {
            let mut new = moved(model, map.data(), size, |(row, column)| (row + by, column + by))?;
            let (rows, columns) = (by..map.height() + by, by..map.width() + by);
            let is_old =
                |at: &usize| rows.contains(&(at / size.0)) && columns.contains(&(at % size.0));
            (0..size.0 * size.1)
                .filter(|at| !is_old(at))
                .for_each(|at| new.grids[0].cells.set(at, filling));
            valid(map, new)
        })
    };
    let framed =
        Variation::new("with one more row and column on each side", move |map: &DescribedMap| {
            grown(map, (map.width() + 2, map.height() + 2), 1)
        });
    let squared = Variation::unnamed(move |map: &DescribedMap| {
        let side = map.width().max(map.height());
        (side <= 4 * map.width().min(map.height()).max(16)).then(|| grown(map, (side, side), 0))?
    });
    let marks = layout.alphabet.marks.iter().zip(layout.alphabet.floor.first().into_iter().cycle());
    let recounted = marks.flat_map(|(&mark, &floor)| [(mark, floor), (floor, mark)]).take(12);
    let recounted = recounted.map(|(from, to)| {
        Variation::unnamed(move |map: &DescribedMap| {
            let mut new = map.data().clone();
            let cells = &mut new.grids[0].cells;
            cells.set((0..cells.len()).rfind(|&at| cells.get(at) == from)?, to);
            valid(map, new)
        })
    });
    let variations = flips.into_iter().chain([framed, squared]).chain(recounted).collect();
    Experiments { measures: sides.chain(measures(layout)).collect(), variations, sizing: None }
}

fn measures(layout: &GridLayout) -> Vec<Measure<'_, DescribedMap>> {
    let alphabet = &layout.alphabet;
    let count =
        |symbols: Symbols| move |map: &DescribedMap| map.data().grids[0].cells.count(&symbols);
    let mut measures = Vec::new();
    if layout.has_spaces() {
        let spaces = count(Symbols::of([b' '.into()]));
        measures.push(Measure::fact("a row has a space", move |map| spaces(map) > 0));
    }
    for &mark in alphabet.marks.iter().chain(&alphabet.wall) {
        let name = layout.spell(&Symbols::of([mark]));
        let (one, many) = (format!("cell of {name}"), format!("cells of {name}"));
        measures.push(Measure::count(one, many, count(Symbols::of([mark]))));
    }
    for &mark in &alphabet.marks {
        let name = layout.spell(&Symbols::of([mark]));
        let has = move |map: &DescribedMap, side: usize| {
            let (width, height) = (map.width(), map.height());
            let (first, step, length) = match side {
                0 => (0, 1, width),
                1 => (height.saturating_sub(1) * width, 1, width),
                2 => (0, width, height),
                _ => (width.saturating_sub(1), width, height),
            };
            let cells = &map.data().grids[0].cells;
            !cells.is_empty() && (0..length).any(|at| cells.get(first + at * step) == mark)
        };
        let sides = ["first row", "last row", "first column", "last column"];
        measures.extend(sides.into_iter().enumerate().map(|(side, words)| {
            Measure::fact(format!("the {words} has {name}"), move |map| has(map, side))
        }));
        measures.push(Measure::fact(format!("{name} is on the border"), move |map| {
            (0..4).any(|side| has(map, side))
        }));
    }
    if !alphabet.wall.is_empty() {
        measures.push(Measure::size("open cells", count(alphabet.open())));
    }
    measures
}

/// The map with another width and height, and each row and column put elsewhere, with the points
/// on it. Cells to which nothing goes are left to the caller.
fn moved(
    model: &Model,
    old: &Case,
    (width, height): (usize, usize),
    place: impl Fn((usize, usize)) -> (usize, usize),
) -> Option<Case> {
    let (layout, grid, mut new) = (&model.grids[0], &old.grids[0], old.clone());
    let mut cells = grid.cells.clone();
    match &mut cells {
        Cells::Grid(bytes) => bytes.resize(width * height, 0),
        Cells::Matrix(numbers) => numbers.resize(width * height, 0),
    }
    let to = |at: usize| place((at / grid.width, at % grid.width));
    for at in 0..grid.cells.len() {
        let (row, column) = to(at);
        cells.set(row * width + column, grid.cells.get(at));
    }
    new.grids[0] = Grid { width, height, layers: 1, cells };
    for &Point { row, column, table } in &layout.points {
        for record in 0..table.map_or(1, |table| old.tables[table].len) {
            let at = |var: Var| model.table_of(var).map_or(0, |_| record);
            let [y, x] = [row, column].map(|var| old.numbers(var).get(at(var)).copied());
            // Under `one of`, a record may have no such point.
            let Some((y, x)) = grid.index_at(model.origin, y?.into(), x?.into()).map(to) else {
                continue;
            };
            new.numbers_mut(row)[at(row)] = model.origin.checked_add(y as i64)?;
            new.numbers_mut(column)[at(column)] = model.origin.checked_add(x as i64)?;
        }
    }
    let sides = [(&layout.columns, width), (&layout.rows, height)];
    for (size, side) in sides {
        size.as_variable().inspect(|&var| new.numbers_mut(var).fill(side as i64));
    }
    sides.iter().all(|&(size, side)| new.value(model, size) == Ok(side as i128)).then_some(new)
}
