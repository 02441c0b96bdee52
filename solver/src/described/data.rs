//! One case, as plain data that may be edited at will. `Model::first_breach` tells if it is valid.

use super::model::{Expr, Home, List, Model, Place, Symbols, Term, Undefined, Var, Variable};

/// One case of a described problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapData {
    /// The number of columns. It must agree with the sizes among `numbers`.
    pub width: usize,
    /// The number of rows, likewise.
    pub height: usize,
    /// Row after row.
    pub cells: Cells,
    /// The case's numbers and the file's shared ones, by `Variable::slot`.
    pub numbers: Vec<i64>,
    /// The case's words and the file's shared ones, by `Variable::slot`.
    pub words: Vec<String>,
    /// One for each of `Template::lists`.
    pub lists: Vec<Records>,
}

/// The cells of a map, row after row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cells {
    /// Characters.
    Grid(Vec<u8>),
    /// Numbers.
    Matrix(Vec<i64>),
}

/// The records of one list, stored flat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Records {
    /// How many there are. With `q times:` it must agree with `q`.
    pub len: usize,
    /// A record's number is at `record * List::numbers + Variable::slot`.
    pub numbers: Vec<i64>,
    /// A record's word is at `record * List::words + Variable::slot`.
    pub words: Vec<String>,
}

impl Cells {
    /// How many there are.
    pub fn len(&self) -> usize {
        match self {
            Cells::Grid(bytes) => bytes.len(),
            Cells::Matrix(numbers) => numbers.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value at `row * width + column`.
    #[inline]
    pub fn get(&self, index: usize) -> i64 {
        match self {
            Cells::Grid(bytes) => bytes[index].into(),
            Cells::Matrix(numbers) => numbers[index],
        }
    }

    /// Sets the value at `row * width + column`.
    #[inline]
    pub fn set(&mut self, index: usize, value: i64) {
        match self {
            Cells::Grid(bytes) => bytes[index] = value as u8,
            Cells::Matrix(numbers) => numbers[index] = value,
        }
    }

    /// How many hold one of the symbols.
    pub fn count(&self, symbols: &Symbols) -> usize {
        let of = |&value: &i64| match self {
            Cells::Grid(bytes) => {
                u8::try_from(value).map_or(0, |byte| memchr::memchr_iter(byte, bytes).count())
            }
            Cells::Matrix(numbers) => numbers.iter().filter(|&&number| number == value).count(),
        };
        let listed = symbols.listed().iter().map(of).sum();
        if symbols.is_inverted() { self.len() - listed } else { listed }
    }
}

impl Records {
    /// Cuts the list short, or adds records of zeros and empty words.
    pub fn resize(&mut self, list: &List, len: usize) {
        self.len = len;
        self.numbers.resize(len * list.numbers, 0);
        self.words.resize(len * list.words, String::new());
    }
}

impl MapData {
    /// A map with no cells and no records, whose numbers are 0 (the counter is 1) and whose words
    /// are empty.
    pub fn empty(model: &Model) -> MapData {
        let template = &model.template;
        let own = || model.variables.iter().filter(|v| !matches!(v.home, Home::Record(_)));
        let words = own().filter(|variable| variable.is_word).count();
        let mut map = MapData {
            width: 0,
            height: 0,
            cells: if template.is_matrix {
                Cells::Matrix(Vec::new())
            } else {
                Cells::Grid(Vec::new())
            },
            numbers: vec![0; own().count() - words],
            words: vec![String::new(); words],
            lists: vec![Records::default(); template.lists.len()],
        };
        if let Some(counter) = template.counter {
            *map.number_mut(model, counter, 0) = 1;
        }
        map
    }

    /// A number, or a word's length. Here and below, `record` matters only to a record's variable.
    #[inline]
    pub fn get(&self, model: &Model, var: Var, record: usize) -> i64 {
        let variable = &model.variables[var];
        if variable.is_word {
            return self.word(model, var, record).chars().count() as i64;
        }
        match locate(model, variable, record) {
            (Some(list), index) => self.lists[list].numbers[index],
            (None, index) => self.numbers[index],
        }
    }

    /// A number, to change.
    pub fn number_mut(&mut self, model: &Model, var: Var, record: usize) -> &mut i64 {
        match locate(model, &model.variables[var], record) {
            (Some(list), index) => &mut self.lists[list].numbers[index],
            (None, index) => &mut self.numbers[index],
        }
    }

    /// A word.
    pub fn word(&self, model: &Model, var: Var, record: usize) -> &str {
        match locate(model, &model.variables[var], record) {
            (Some(list), index) => &self.lists[list].words[index],
            (None, index) => &self.words[index],
        }
    }

    /// A word, to change.
    pub fn word_mut(&mut self, model: &Model, var: Var, record: usize) -> &mut String {
        match locate(model, &model.variables[var], record) {
            (Some(list), index) => &mut self.lists[list].words[index],
            (None, index) => &mut self.words[index],
        }
    }

    /// The value of an expression over variables and counts; other terms read as 0. Each `count`
    /// is a pass over the grid.
    pub fn value(&self, model: &Model, expr: &Expr, record: usize) -> Result<i128, Undefined> {
        expr.value(&|term| match term {
            Term::Variable(var) => self.get(model, *var, record).into(),
            Term::Count(symbols) => self.cells.count(symbols) as i128,
            _ => 0,
        })
    }

    /// The index among `cells` of the cell at that place, if it is in the grid.
    pub fn index_of(&self, model: &Model, place: &Place, record: usize) -> Option<usize> {
        let [row, column] = [&place.row, &place.column].map(|e| self.value(model, e, record).ok());
        self.index_at(model, row?, column?)
    }

    /// The index among `cells` of a row and a column that count from the origin.
    pub fn index_at(&self, model: &Model, row: i128, column: i128) -> Option<usize> {
        let within = |value: i128, size: usize| {
            usize::try_from(value.checked_sub(model.origin.into())?).ok().filter(|&n| n < size)
        };
        Some(within(row, self.height)? * self.width + within(column, self.width)?)
    }
}

#[inline]
fn locate(model: &Model, variable: &Variable, record: usize) -> (Option<usize>, usize) {
    let Home::Record(index) = variable.home else { return (None, variable.slot) };
    let list = &model.template.lists[index];
    (Some(index), record * if variable.is_word { list.words } else { list.numbers } + variable.slot)
}
