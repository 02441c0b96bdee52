//! What there is to see in a described map. The terminal and the pages both draw from it.

use itertools::Itertools;
use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{Alphabet, DescriptionParts, MapParts, Model};

use crate::terminal::{counted, escaped, grouped};

/// How many records of a list have their points shown.
pub(super) const RECORDS_SHOWN: usize = 10;
/// How many characters of a word a caption quotes.
const WORD_SHOWN: usize = 24;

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
pub(super) fn spelled(model: &Model, value: i64) -> String {
    match model.template.is_matrix {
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
    /// The map's own points, and those of its first records.
    pub(super) fn all(map: &DescribedMap) -> Vec<Pin> {
        let (model, data) = (map.description().model(), map.data());
        let mut pins = Vec::new();
        for (index, point) in model.points.iter().enumerate() {
            let vars = [point.row, point.column];
            let names = vars.iter().map(|&var| &model.variables[var].name).join(", ");
            let records = point.list.map_or(1, |list| data.lists[list].len.min(RECORDS_SHOWN));
            for record in 0..records {
                let number = point.list.map(|_| format!(" #{}", record + 1)).unwrap_or_default();
                let place = vars.map(|var| data.get(model, var, record));
                let cell = data.index_at(model, place[0].into(), place[1].into());
                let name = escaped(&format!("({names}){number}"));
                pins.push((record, Pin { point: index, name, place, cell }));
            }
        }
        pins.into_iter().sorted_by_key(|(record, _)| *record).map(|(_, pin)| pin).collect()
    }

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

/// Such as `3 rows and 1 column`.
pub(super) fn extent(map: &DescribedMap) -> String {
    format!("{} and {}", counted(map.height(), "row"), counted(map.width(), "column"))
}

/// What a picture does not show: the other numbers and words, and the lengths of the lists.
pub(super) fn particulars(map: &DescribedMap) -> Vec<String> {
    let (model, data) = (map.description().model(), map.data());
    let is_shown = |var| {
        model.template.counter == Some(var)
            || model.points.iter().any(|point| point.row == var || point.column == var)
    };
    let others = model.variables.iter().enumerate().filter(|&(var, variable)| {
        variable.home.list().is_none() && (variable.is_word || !variable.is_size) && !is_shown(var)
    });
    let values = others.map(|(var, variable)| match variable.is_word {
        true => format!("{} = {}", variable.name, clipped(data.word(model, var, 0), WORD_SHOWN)),
        false => format!("{} = {}", variable.name, data.get(model, var, 0)),
    });
    let lists = data.lists.iter().enumerate().map(|(index, list)| {
        let has_points = model.points.iter().any(|point| point.list == Some(index));
        match has_points && list.len > RECORDS_SHOWN {
            true => format!("{} records, the first {RECORDS_SHOWN} drawn", grouped(list.len)),
            false => counted(list.len, "record"),
        }
    });
    values.chain(lists).collect()
}

/// One line, safe to show, in at most that many characters.
pub(super) fn clipped(line: &str, most: usize) -> String {
    let start = escaped(&line.chars().take(most + 1).collect::<String>());
    match start.chars().count() > most {
        true => start.chars().take(most.saturating_sub(3)).chain("...".chars()).collect(),
        false => start,
    }
}
