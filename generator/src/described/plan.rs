//! A description's rules, sorted once into what each step of drawing needs.

use std::sync::Arc;

use mazesmith_solver::Description;
use mazesmith_solver::internal::described::{DescriptionParts, Expr, Home, Model, Place};

use super::board::{Kind, Kinds};
use super::palette::Palette;
use super::system::{Id, System};

/// A cell that a rule names: a point, or a place such as `(n, m)`.
#[derive(Debug)]
pub(super) struct Landmark {
    pub(super) place: Place,
    pub(super) row: Id,
    pub(super) column: Id,
    pub(super) allowed: Kinds,
    /// The list of which each record has one.
    pub(super) list: Option<usize>,
    pub(super) text: Arc<str>,
}

impl Landmark {
    /// The numbers that are its column and its row, where those are bare names and no sizes.
    pub(super) fn variables(&self, model: &Model) -> [Option<Id>; 2] {
        let bare = |expr: &Expr| {
            expr.as_variable()
                .filter(|&var| !model.variables[var].is_size && !model.variables[var].is_word)
        };
        [bare(&self.place.column), bare(&self.place.row)]
    }
}

/// One end of a `path`.
#[derive(Debug)]
pub(super) enum Terminal {
    Cells(Box<Kinds>),
    Landmark(usize),
    Border,
}

/// A `sum`: what this case or record adds, and what all others do.
#[derive(Debug)]
pub(super) struct Summand {
    pub(super) own: Id,
    pub(super) others: Id,
    pub(super) whole: Id,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) description: Description,
    pub(super) palette: Palette,
    pub(super) system: System,
    pub(super) width: Id,
    pub(super) height: Id,
    pub(super) area: Id,
    pub(super) weight: Id,
    pub(super) cases: Id,
    /// The length of each list.
    pub(super) lengths: Vec<Id>,
    pub(super) sums: Vec<Summand>,
    /// The count of each kind that a rule counts, and of all other cells.
    pub(super) counted: Vec<Option<Id>>,
    pub(super) uncounted: Id,
    /// Each `count` of the rules.
    pub(super) counts: Vec<(Kinds, Id)>,
    pub(super) sites: Vec<Landmark>,
    pub(super) border: Option<Kinds>,
    pub(super) connected: Vec<Kinds>,
    pub(super) no_square: Vec<Kinds>,
    pub(super) paths: Vec<[Terminal; 2]>,
    /// Whether a `path` holds for each record of a list.
    pub(super) has_record_path: bool,
    /// What must differ from record to record, with its list and its rule.
    pub(super) distinct: Vec<(usize, Vec<Expr>, Arc<str>)>,
    /// For each variable, the characters that it may hold if it is a word.
    pub(super) letters: Vec<Vec<u8>>,
    /// For each kind, the first that no rule tells from it.
    pub(super) twins: Vec<Kind>,
}

impl Plan {
    pub(super) fn model(&self) -> &Model {
        self.description.model()
    }

    /// The variables that are read once in a case or a file, or else in each record of that list.
    pub(super) fn variables(&self, list: Option<usize>) -> impl Iterator<Item = Id> + '_ {
        let variables = &self.model().variables;
        (0..variables.len()).filter(move |&var| match variables[var].home {
            Home::Record(own) => list == Some(own),
            Home::Shared | Home::Case => list.is_none(),
        })
    }
}
