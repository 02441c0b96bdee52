//! The layout of a file, as the key `input` gives it.

use super::expr::{Expr, Var};

/// A whole file: `before`, then each case, then the closing line if there is one, then `after`.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// The lines above the block of cases. There is no grid or list among them.
    pub before: Vec<Part>,
    /// How cases repeat. With `None` a file is one case, and `before` and `after` are empty.
    pub cases: Option<Repeat>,
    /// The `t` of `t times:`, if it only counts the cases. It is then derived on writing, is 1 in
    /// every map, and reads as `cases` in rules. With any other count (`3 times:`, `2 * t times:`)
    /// a file must hold just as many cases as its shared numbers say.
    pub counter: Option<Var>,
    /// One case, with exactly one [`Part::Grid`].
    pub case: Vec<Part>,
    /// The lines below the block of cases. There is no grid or list among them.
    pub after: Vec<Part>,
    /// The grid's height. It names only numbers and words' lengths that are read above the grid.
    pub rows: Expr,
    /// The grid's width, likewise.
    pub columns: Expr,
    /// Whether the grid holds numbers rather than characters.
    pub is_matrix: bool,
    /// The lists of records in a case.
    pub lists: Vec<List>,
}

/// One line of the template, or one list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Numbers and words, with one space between them. With none it is the line `blank`.
    Line(Vec<Var>),
    /// The grid or matrix.
    Grid,
    /// That one of [`Template::lists`].
    List(usize),
}

/// How often a block repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// `q times:`. It names only numbers and words' lengths that are read above the block.
    Times(Expr),
    /// `until "0 0":`. No repetition may begin with that line.
    Until(String),
    /// `until end:`.
    UntilEnd,
}

/// A block that does not hold the grid.
#[derive(Clone, Debug)]
pub struct List {
    /// How many records it has.
    pub repeat: Repeat,
    /// The lines of one record. An empty one is the line `blank`.
    pub lines: Vec<Vec<Var>>,
    /// How many numbers a record has.
    pub numbers: usize,
    /// How many words a record has.
    pub words: usize,
}
