//! What sets one problem apart from another.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::grid::{Grid, Position};
use crate::packed::Packed;
use crate::reference::Distances;
use crate::rules::Violation;

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A contest problem: [`Halloween`](crate::Halloween) or [`Together`](crate::Together).
///
/// The trait is sealed. Use it as a bound, to write code that serves both.
///
/// ```
/// use mazesmith_solver::{Problem, Together};
///
/// assert_eq!((Together.name(), Together.max_maps()), ("together", 50));
/// ```
pub trait Problem:
    sealed::Sealed + Copy + Debug + Default + Eq + Hash + Send + Sync + 'static
{
    /// The problem's name on mazesmith's command line.
    fn name(&self) -> &'static str {
        self.spec().name
    }

    /// The most maps that the judge puts in one file.
    fn max_maps(&self) -> usize {
        self.spec().max_maps
    }

    /// The packed solver, with the memory that it keeps between maps.
    #[doc(hidden)]
    type Packed: Packed;

    /// The limits, the notation and the vocabulary.
    #[doc(hidden)]
    fn spec(&self) -> &'static Spec;

    /// The broken rules of layout, among those without which a map can still be searched.
    #[doc(hidden)]
    fn layout_violations(&self, grid: &Grid) -> Vec<Violation>;

    /// Whether there is a solution, where that can be told without a search.
    #[doc(hidden)]
    fn solvable_at_sight(&self, _grid: &Grid) -> Option<bool> {
        None
    }

    /// The reference search from the starts, which ends at the first position that is `done`.
    #[doc(hidden)]
    fn reference(&self, grid: &Grid, done: &dyn Fn(&Position) -> bool) -> Distances;

    /// Why the rules forbid that step, in which each piece stays or goes to an open neighbour.
    #[doc(hidden)]
    fn check_step(&self, grid: &Grid, from: &Position, to: &Position) -> Result<(), String>;
}

/// The facts about a problem that are plain data.
#[derive(Debug)]
pub struct Spec {
    /// The name on the command line.
    pub name: &'static str,
    /// The statement's title.
    pub title: &'static str,
    /// The legal widths and heights.
    pub sides: RangeInclusive<usize>,
    /// Whether width and height are equal, so that a map's header is that one number.
    pub square: bool,
    /// The thickness of the wall around a map: 0 or 1.
    pub border: usize,
    /// The legal numbers of pieces.
    pub pieces: RangeInclusive<usize>,
    /// Whether any piece may take any goal.
    pub interchangeable: bool,
    /// Whether a step is one command to all pieces.
    pub commanded: bool,
    /// Whether every step can be taken back.
    pub reversible: bool,
    /// Whether a valid map has a solution.
    pub always_solvable: bool,
    /// The most maps in a judge's file.
    pub max_maps: usize,
    /// The line that ends a file. A file without one begins with its number of maps.
    pub terminator: Option<&'static str>,
    /// The character of an open cell without a letter.
    pub free: u8,
    /// The character of each piece's start.
    pub start_letters: [u8; 3],
    /// The character of each goal.
    pub goal_letters: [u8; 3],
    /// Whether an answer follows `Case N: `.
    pub numbered_answers: bool,
    /// The answer to a map without a solution.
    pub no_answer: &'static str,
    /// What the statement calls a piece.
    pub piece_noun: &'static str,
    /// What it calls a goal.
    pub goal_noun: &'static str,
    /// What it calls a step.
    pub step_noun: &'static str,
}

impl Spec {
    /// The name of a piece in a sentence, such as `ghost a`.
    pub fn piece_name(&self, piece: usize) -> String {
        format!("{} {}", self.piece_noun, char::from(self.start_letters[piece]))
    }

    /// One spelling for all the positions that count as the same state.
    #[inline]
    pub fn canonical(&self, mut position: Position) -> Position {
        if self.interchangeable {
            position.sort_unstable();
        }
        position
    }
}
