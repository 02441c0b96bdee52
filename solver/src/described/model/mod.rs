//! What a description says of its files, as plain data.

mod expr;
mod interval;
mod rule;
mod spell;
mod symbols;
mod template;

pub use expr::{Expr, Operator, Term, Undefined, Var};
pub use interval::Interval;
pub use rule::{End, Form, Place, Relation, Rule, Scope};
pub use symbols::{Alphabet, Symbols};
pub use template::{List, Part, Repeat, Template};

/// The most cells in a case.
pub const MOST_CELLS: usize = 25_000_000;
/// The most records in a file.
pub const MOST_RECORDS: usize = 10_000_000;
/// The most characters in a word.
pub const LONGEST_WORD: usize = 25_000_000;

/// A description's format and rules, with every name resolved.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The layout of a file.
    pub template: Template,
    /// Every name, in the order in which a file gives them.
    pub variables: Vec<Variable>,
    /// What cells hold.
    pub alphabet: Alphabet,
    /// The number of the first row, and of the first column.
    pub origin: i64,
    /// The rules: the base's, then the file's own, then those of each tightening.
    pub rules: Vec<Rule>,
    /// What [`Term::Sum`] refers to.
    pub sums: Vec<Sum>,
    /// The points, each once. Each lies in the grid. A name may be in several.
    pub points: Vec<Point>,
    /// What follows from the rules.
    pub bounds: Bounds,
}

/// A number or a word of the template.
#[derive(Clone, Debug)]
pub struct Variable {
    /// As the user wrote it.
    pub name: String,
    /// Whether it is a word. Its value in an expression, and its bounds, are then its length's.
    pub is_word: bool,
    /// Where it is read.
    pub home: Home,
    /// Its index among the numbers, or among the words, of a `MapData` or of one record.
    pub slot: usize,
    /// Whether the grid's height or width names it.
    pub is_size: bool,
    /// No valid file has it outside these, though it need not reach them. They fit an `i64`.
    pub bounds: Interval,
}

/// Where a variable is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// Outside the block of cases. Each map has a copy, and the maps of a file must agree.
    Shared,
    /// Once in each case.
    Case,
    /// In each record of that list.
    Record(usize),
}

impl Home {
    /// The list, for a record's variable.
    pub fn list(self) -> Option<usize> {
        if let Home::Record(list) = self { Some(list) } else { None }
    }
}

/// `sum(inner)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// What is added. Its terms are variables and counts.
    pub inner: Expr,
    /// It is added for each record of that list, or else for each case.
    pub list: Option<usize>,
}

/// Two numbers that name a cell, counted from [`Model::origin`]. Neither is a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The row.
    pub row: Var,
    /// The column.
    pub column: Var,
    /// The list of which each record has such a point, if either number is a record's.
    pub list: Option<usize>,
}

/// No valid file lies outside these, though it need not reach them.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// The grid's height, within 0 and [`MOST_CELLS`].
    pub rows: Interval,
    /// The grid's width, within 0 and [`MOST_CELLS`].
    pub columns: Interval,
    /// The cases of a file: at least 1, and perhaps with no upper bound.
    pub cases: Interval,
    /// The numbers of a matrix that no key lists, if it has weights. They fit an `i64`.
    pub weights: Interval,
    /// The records of each list in one case, within 0 and [`MOST_RECORDS`].
    pub records: Vec<Interval>,
    /// Each `count` that a rule names.
    pub counts: Vec<(Symbols, Interval)>,
    /// Each of [`Model::sums`], over a file.
    pub sums: Vec<Interval>,
}

impl Model {
    /// The variable of that name.
    pub fn find(&self, name: &str) -> Option<Var> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    /// Whether a space is a symbol of the grid.
    pub fn has_spaces(&self) -> bool {
        !self.template.is_matrix && self.alphabet.listed().any(|symbol| symbol == i64::from(b' '))
    }

    /// Whether a rule names `answer`.
    pub fn needs_answer(&self) -> bool {
        self.rules.iter().any(|rule| rule.scope.answer)
    }

    /// The bounds of a term, for [`Expr::range`].
    pub fn bounds_of(&self, term: &Term) -> Interval {
        match term {
            Term::Variable(var) => self.variables[*var].bounds,
            Term::Count(symbols) => {
                let known = self.bounds.counts.iter().find(|(counted, _)| counted == symbols);
                known.map_or(Interval::new(0, MOST_CELLS as i128), |(_, bounds)| *bounds)
            }
            Term::Cell => self.bounds.weights,
            Term::Cases => self.bounds.cases,
            Term::Sum(index) => self.bounds.sums[*index],
            Term::Answer => Interval::ALL,
        }
    }
}
