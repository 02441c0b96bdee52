//! What judging needs to know about a problem.

use mazesmith_generator::Generate;

use crate::case::Case;
use crate::coverage::Feature;
use crate::export::Materials;
use crate::fault::Fault;

/// A problem whose solutions and test data can be judged.
pub trait Judge: Generate {
    /// The most states in one file. A plain breadth-first search gets through them in time.
    fn state_budget(&self) -> u64;

    /// The catalogue of known mistakes.
    fn faults(&self) -> Vec<Fault<Self>>;

    /// The behaviour that good test data shows, besides the sizes that every problem has.
    fn features(&self) -> Vec<Feature<Self>>;

    /// The classes of map of which each should follow each other in some file.
    fn kinds(&self) -> &'static [&'static str];

    /// The place of the map's class in [`Judge::kinds`].
    fn kind(&self, case: &Case<Self>) -> usize;

    /// Why a map has no solution, as far as this problem's own rules can tell at a glance.
    fn why_unsolvable(&self, case: &Case<Self>) -> Option<String>;

    /// The statement, the programs and the limits of a problem package.
    fn materials(&self) -> &'static Materials;
}
