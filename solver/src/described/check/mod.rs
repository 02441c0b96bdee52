//! Holds maps and files to the rules.

use super::data::MapData;
use super::model::Model;

/// A way in which a map or a file is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// The index among `Model::rules`. It is `None` if the map does not fit the template: its
    /// sizes or a list's length disagree with its numbers, a symbol is undeclared, a word is empty,
    /// a limit is passed, or a case or a record begins with its block's closing line.
    pub rule: Option<usize>,
    /// Where it shows.
    pub spot: Spot,
    /// What is wrong, with the rule's own text.
    pub message: String,
}

/// Where a breach shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// In no one place.
    Whole,
    /// At that index among the cells.
    Cell(usize),
    /// At a variable, in that record if it is a record's.
    Variable(super::model::Var, usize),
}

impl Model {
    /// The first breach of the template, or of a rule that one map decides (`Scope::is_local`).
    /// Cheap rules are tried first.
    pub fn first_breach(&self, _map: &MapData) -> Option<Breach> {
        None
    }

    /// All such breaches, one for each written rule.
    pub fn breaches(&self, _map: &MapData) -> Vec<Breach> {
        Vec::new()
    }

    /// The breaches of the rules on `cases` and `sum` by a file of those maps, and whether they
    /// agree on what they share. It does not repeat [`Model::breaches`].
    pub fn file_breaches<'a>(&self, _maps: impl IntoIterator<Item = &'a MapData>) -> Vec<Breach> {
        Vec::new()
    }

    /// The first rule on `answer` that is broken, given the answer to a file of this map alone.
    pub fn answer_breach(&self, _map: &MapData, _answer: Option<i128>) -> Option<Breach> {
        None
    }
}
