//! What there is to see in a grid. The terminal and the pages both draw from it.

use itertools::Itertools;
use mazesmith_description::DescribedMap;
use mazesmith_description::internal::{
    Alphabet, Case, DescriptionParts, Evaluator, Grid, GridId, GridLayout, MapParts, Model, Scope,
};

use crate::terminal::{counted, escaped};

/// How many records of a list have their points shown.
pub(crate) const RECORDS_SHOWN: usize = 10;

/// One grid of a case.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(super) model: &'a Model,
    case: &'a Case,
    pub(super) layout: &'a GridLayout,
    pub(super) grid: &'a Grid,
}

/// What a cell holds. A symbol has its place among those of its key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Wall(usize),
    Floor(usize),
    Mark(usize),
    Weight,
}

impl Content {
    pub(super) fn of(alphabet: &Alphabet, value: i64) -> Content {
        let place = |symbols: &[i64]| symbols.iter().position(|&symbol| symbol == value);
        (place(&alphabet.floor).map(Content::Floor))
            .or_else(|| place(&alphabet.wall).map(Content::Wall))
            .or_else(|| place(&alphabet.marks).map(Content::Mark))
            .unwrap_or(Content::Weight)
    }
}

/// A cell's value as a file has it, safe to show.
pub(super) fn spelled(layout: &GridLayout, value: i64) -> String {
    match layout.is_matrix {
        true => value.to_string(),
        false => escaped(&char::from(value as u8).to_string()),
    }
}

/// A point of the description, in one map.
pub(super) struct Pin {
    /// Its place among the description's points, which gives it its colour.
    pub(super) point: usize,
    /// Such as `(r, c)`, or `(r, c) #2` in the second record.
    pub(super) name: String,
    /// Its row and column, as the file has them.
    place: [i64; 2],
    /// The index of its cell. Only an invalid map has a point outside.
    pub(super) cell: Option<usize>,
}

impl Pin {
    /// Where it is, to follow its name.
    pub(super) fn whereabouts(&self, model: &Model) -> String {
        let [row, column] = self.place;
        let remark = match (self.cell, model.origin) {
            (None, _) => ", outside the map".to_owned(),
            (_, 1) => String::new(),
            (_, origin) => format!(", counted from {origin}"),
        };
        format!("is at row {row}, column {column}{remark}")
    }
}

impl<'a> Scene<'a> {
    pub(crate) fn new(model: &'a Model, case: &'a Case, id: GridId) -> Scene<'a> {
        Scene { model, case, layout: &model.grids[id], grid: &case.grids[id] }
    }

    /// One for each grid of the map.
    pub(crate) fn all(map: &'a DescribedMap) -> impl Iterator<Item = Scene<'a>> {
        let model = map.description().model();
        model.grids.indices().map(move |id| Scene::new(model, map.data(), id))
    }

    /// Its name, if there is another grid to tell it from.
    pub(super) fn name(self) -> Option<&'a str> {
        self.layout.name.as_deref().filter(|_| self.model.grids.len() > 1)
    }

    pub(super) fn layer_height(self) -> usize {
        self.grid.height / self.grid.layers.max(1)
    }

    /// Such as `1 column and 3 rows`: in the order of `--size`, and of `1x3` in a file's purpose.
    pub(crate) fn extent(self) -> String {
        let layers =
            self.layout.layers.as_ref().map(|_| counted(self.grid.layers, "layer") + " of ");
        let (rows, columns) =
            (counted(self.layer_height(), "row"), counted(self.grid.width, "column"));
        format!("{}{columns} and {rows}", layers.unwrap_or_default())
    }

    /// The case's own points, and those of its first records.
    pub(super) fn pins(self) -> Vec<Pin> {
        let (model, case, mut pins) = (self.model, self.case, Vec::new());
        let evaluator = Evaluator::new(model, case);
        for (index, point) in self.layout.points.iter().enumerate() {
            let vars = [point.row, point.column];
            let names = vars.iter().map(|&var| &model.variables[var].name).join(", ");
            let kinds = model.variables[point.row].kinds.meet(model.variables[point.column].kinds);
            let positions =
                evaluator.positions(Scope { table: point.table, kinds, ..Scope::default() });
            for at in positions.take_while(|at| at.record.max(at.element) < RECORDS_SHOWN) {
                let record = evaluator.place(point.table, at);
                let number = point.table.map(|_| format!(" #{}", record + 1)).unwrap_or_default();
                let place = vars.map(|var| case.get(var, evaluator.place(model.table_of(var), at)));
                let cell = self.grid.index_at(model.origin, place[0].into(), place[1].into());
                let name = escaped(&format!("({names}){number}"));
                pins.push((record, Pin { point: index, name, place, cell }));
            }
        }
        pins.into_iter().sorted_by_key(|(record, _)| *record).map(|(_, pin)| pin).collect()
    }
}
