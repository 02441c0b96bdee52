//! A map of a described problem, as users of the library see it.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::data::MapData;
use super::description::{Description, DescriptionParts};
use super::model::{Home, Var};

/// One case of a described problem: its grid or matrix, numbers, words and records.
///
/// `Display` and `Debug` print a judge's file that holds this case alone. Two maps are equal if
/// they hold the same, whatever their descriptions.
#[derive(Clone)]
pub struct DescribedMap {
    description: Description,
    data: MapData,
}

impl DescribedMap {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.data.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.data.height
    }

    /// The character in that cell of a grid. Rows and columns count from 0 here, whatever the
    /// description's `origin`. It is `None` off the grid, and for a matrix.
    pub fn symbol(&self, row: usize, column: usize) -> Option<char> {
        self.cell(row, column, false).map(|byte| char::from(byte as u8))
    }

    /// The number in that cell of a matrix, counted from 0. It is `None` off the matrix, and for
    /// a grid.
    pub fn entry(&self, row: usize, column: usize) -> Option<i64> {
        self.cell(row, column, true)
    }

    /// The number of that name, as the file has it. For a record's, see [`DescribedMap::numbers`].
    /// A number that only counts the file's cases is no part of a map, and is `None`.
    pub fn number(&self, name: &str) -> Option<i64> {
        let (var, None) = self.find(name, false)? else { return None };
        let model = self.description.model();
        (model.template.counter != Some(var)).then(|| self.data.get(model, var, 0))
    }

    /// The word of that name. For a record's, see [`DescribedMap::words`].
    pub fn word(&self, name: &str) -> Option<&str> {
        let (var, None) = self.find(name, true)? else { return None };
        Some(self.data.word(self.description.model(), var, 0))
    }

    /// The number of that name in each record of its list, in order.
    pub fn numbers(&self, name: &str) -> Option<Vec<i64>> {
        let (var, records) = self.find(name, false)?;
        Some((0..records?).map(|at| self.data.get(self.description.model(), var, at)).collect())
    }

    /// The word of that name in each record of its list, in order.
    pub fn words(&self, name: &str) -> Option<Vec<&str>> {
        let (var, records) = self.find(name, true)?;
        Some((0..records?).map(|at| self.data.word(self.description.model(), var, at)).collect())
    }

    fn cell(&self, row: usize, column: usize, is_matrix: bool) -> Option<i64> {
        let fits = self.description.model().template.is_matrix == is_matrix;
        (fits && row < self.height() && column < self.width())
            .then(|| self.data.cells.get(row * self.width() + column))
    }

    /// The variable, and the length of its list if it has one.
    fn find(&self, name: &str, is_word: bool) -> Option<(Var, Option<usize>)> {
        let model = self.description.model();
        let var = model.find(name).filter(|&var| model.variables[var].is_word == is_word)?;
        match model.variables[var].home {
            Home::Record(list) => Some((var, Some(self.data.lists[list].len))),
            Home::Shared | Home::Case => Some((var, None)),
        }
    }
}

/// The inside of a [`DescribedMap`], for the other mazesmith crates.
pub trait MapParts {
    /// That data as a map of that problem. Nothing is checked.
    fn from_data(description: &Description, data: MapData) -> Self;
    /// Its problem.
    fn description(&self) -> &Description;
    /// What it holds.
    fn data(&self) -> &MapData;
}

impl MapParts for DescribedMap {
    fn from_data(description: &Description, data: MapData) -> DescribedMap {
        DescribedMap { description: description.clone(), data }
    }

    fn description(&self) -> &Description {
        &self.description
    }

    fn data(&self) -> &MapData {
        &self.data
    }
}

impl PartialEq for DescribedMap {
    fn eq(&self, other: &DescribedMap) -> bool {
        self.data == other.data
    }
}

impl Eq for DescribedMap {}

impl Hash for DescribedMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data.hash(state);
    }
}

impl fmt::Display for DescribedMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description.write_maps(std::slice::from_ref(self)))
    }
}

impl fmt::Debug for DescribedMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
