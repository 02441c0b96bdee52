//! Rules, taken apart.

use std::sync::Arc;

use super::expr::{Expr, Var};
use super::symbols::Symbols;

/// One demand. A written rule with a chain or a list makes several, which share its `text`:
/// `1 <= n, m <= 9` makes four.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The rule as the user wrote it.
    pub text: Arc<str>,
    /// Which written rule it comes from, counted from 0 over the base, the file and tightenings.
    pub written: usize,
    /// What it demands.
    pub form: Form,
    /// What it ranges over.
    pub scope: Scope,
}

/// What a rule demands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// `a <= b`. `>` and `>=` are turned round.
    Compare(Expr, Relation, Expr),
    /// `cell(r, c) in '.'`. A point that is paired only in `distinct` gets one with all symbols.
    CellIn(Place, Symbols),
    /// `border in '#'`.
    Border(Symbols),
    /// `distinct(a, b)` or `distinct((a, b), (x, y))`: two or more arguments, each of one
    /// expression or each of two.
    Distinct(Vec<Vec<Expr>>),
    /// `distinct(a)` or `distinct((a, b))`: from record to record of the list in the scope.
    DistinctRecords(Vec<Expr>),
    /// `connected('.')`.
    Connected(Symbols),
    /// `path(from, to)`. A first cell that is a wall, or a place off the grid, breaks it.
    Path(End, End),
    /// `no_square('.')`.
    NoSquare(Symbols),
    /// `s in 'LRUD'`. The symbols are ASCII codes.
    WordIn(Var, Symbols),
}

/// How two values compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `==`.
    Equal,
    /// `!=`.
    Unequal,
}

impl Relation {
    /// Whether `a` stands so to `b`.
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
        }
    }

    /// As it is written, in a rule and in C++.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
        }
    }
}

/// A cell's row and column, which count from `Model::origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The row.
    pub row: Expr,
    /// The column.
    pub column: Expr,
}

/// One end of a `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The cells that hold these.
    Symbols(Symbols),
    /// One cell.
    Place(Place),
    /// The outermost cells.
    Border,
}

/// What a rule ranges over. With nothing set, it holds once for each case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// It holds for each record of that list.
    pub list: Option<usize>,
    /// It names `cell`, and holds for each number of the matrix that no key lists. Never with `list`.
    pub weights: bool,
    /// It names `cases` or `sum`, so one map alone neither meets nor breaks it.
    pub file: bool,
    /// It names `answer`, so only the solution can tell.
    pub answer: bool,
}

impl Scope {
    /// Whether one map alone decides the rule.
    pub fn is_local(self) -> bool {
        !self.file && !self.answer
    }
}

impl Form {
    /// Its expressions, those of its places among them.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Form::Compare(a, _, b) => vec![a, b],
            Form::CellIn(place, _) => vec![&place.row, &place.column],
            Form::Distinct(arguments) => arguments.iter().flatten().collect(),
            Form::DistinctRecords(argument) => argument.iter().collect(),
            Form::Path(from, to) => [from, to]
                .into_iter()
                .flat_map(|end| match end {
                    End::Place(place) => vec![&place.row, &place.column],
                    _ => Vec::new(),
                })
                .collect(),
            Form::Border(_) | Form::Connected(_) | Form::NoSquare(_) | Form::WordIn(..) => {
                Vec::new()
            }
        }
    }
}
