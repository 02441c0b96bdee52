//! What may be asked of a described case. Whatever is left open varies from case to case.

use std::fmt;

use mazesmith_description::DescribedMap;
use mazesmith_description::internal::{Model, Quantity};

use super::split::Split;
use crate::choices::Choices;
use crate::shape::{Shape, ShapeError};
use crate::values::grid::{GridRecipe, GridWish, PATTERNS, Pattern, extremes};
use crate::values::number::Level;
use crate::values::scale::Scale;
use crate::values::styles::styles;
use crate::values::tables::{self, Wish};

/// What is asked of one case. An exact size, the two limits and `bound` are demands. The rest are
/// wishes, which are met as nearly as the rules allow.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How large the case is.
    pub scale: Scale,
    /// No grid is wider or higher than this. Without one, no row, list or word is longer, unless the
    /// template fixes its length, and no graph has more vertices.
    pub max_side: Option<usize>,
    /// No grid has more cells than this. Without one, the tables have about so many records at most.
    pub max_cells: Option<usize>,
    /// The lengths of lists and words beside a grid. If this is open, they go with its size.
    pub lengths: Option<Level>,
    /// A case whose lengths and vertices it is to have, whatever the scale.
    pub sized_like: Option<DescribedMap>,
    /// How the cases share the sums of a file, if this is for its first. If it is open, small cases
    /// share evenly, and large ones in any way.
    pub split: Option<Split>,
    /// What is wished of grids.
    pub grid: GridWish,
    /// What is wished of numbers, words and records.
    pub values: Wish,
    /// One quantity at one of its bounds, as far as an exact size, the two limits above and the
    /// file allow. Any other `scale` gives way to it. A column is so in every record if it can be.
    pub bound: Option<(Quantity, Extreme)>,
    /// Fewer tries than usual, for a caller that has other ways to get a case.
    pub most_tries: Option<usize>,
}

styles! {
    /// One of two bounds.
    Extreme {
        Least 1 "least",
        Greatest 1 "greatest",
    }
}

/// The names that [`Shape::profile`] takes for a problem, each with what its cases are like.
pub fn profiles(model: &Model) -> Vec<(&'static str, &'static str)> {
    if model.grids.is_empty() {
        return tables::profiles(model);
    }
    PATTERNS.iter().map(|pattern| (pattern.name, pattern.description)).collect()
}

impl Request {
    /// What a [`Shape`] asks of a described problem.
    pub fn of_shape(model: &Model, shape: &Shape) -> Result<Request, ShapeError> {
        let refusal = |reason: &str| Err(ShapeError(reason.to_owned()));
        let mut request = Request { max_side: shape.max_side, ..Request::default() };
        match (shape.size, shape.max_side) {
            _ if shape.pieces.is_some() => {
                return refusal("a described problem has no pieces; write a rule on a count");
            }
            _ if shape.relaxed => {
                return refusal("a described problem cannot be relaxed; leave out a rule");
            }
            (None, _) => {}
            (Some((width, height)), most) if model.grids.is_empty() => {
                if width != height {
                    return refusal(
                        "it has no grid, so its size is one number: the greatest length",
                    );
                }
                request.max_side = Some(width.min(most.unwrap_or(width)));
            }
            (Some((width, height)), Some(side)) if width.max(height) > side => {
                return refusal(&format!("a {width}x{height} map has a side above {side}"));
            }
            (Some((width, height)), _) => request.scale = Scale::Exactly(width, height),
        }
        let Some(wanted) = &shape.profile else { return Ok(request) };
        let names: Vec<_> = profiles(model).into_iter().map(|(name, _)| name).collect();
        match names.iter().find(|&name| name == wanted) {
            Some(name) if model.grids.is_empty() => request.values.profile = Some(name),
            Some(name) => request.grid.pattern = Pattern::named(name),
            None => {
                let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                return refusal(&format!("this problem has no profile {wanted:?}; it has {names}"));
            }
        }
        Ok(request)
    }

    /// The profile that it asks for.
    pub fn profile(&self) -> Option<&'static str> {
        self.grid.pattern.map(|pattern| pattern.name).or(self.values.profile)
    }

    /// The largest size, with the longest lists, and an even share of each sum.
    pub fn largest() -> Request {
        let (lengths, split) = (Some(Level::Greatest), Some(Split::Even));
        Request { scale: Scale::Largest, lengths, split, ..Request::default() }
    }

    fn largest_with((grid, values): (GridWish, Wish)) -> Request {
        Request { grid, values, ..Request::largest() }
    }

    /// The large maps that most searches of a grid find hardest.
    pub fn staples() -> impl Iterator<Item = Request> {
        extremes::staples().map(Request::largest_with)
    }

    /// The large maps with the longest ways.
    pub fn corridors() -> impl Iterator<Item = Request> {
        extremes::corridors().map(Request::largest_with)
    }

    /// One of an endless series of large cases, the most telling first.
    pub fn extreme(model: &Model, turn: u64, choices: &mut dyn Choices) -> Request {
        if !model.grids.is_empty() {
            return match extremes::extreme(turn, choices) {
                (Scale::Largest, wishes) => Request::largest_with(wishes),
                (scale, _) => Request { scale, ..Request::default() },
            };
        }
        // Every wish comes at the largest size, and again where only one length is.
        use Scale::{Column, Flat, Highest, Large, Row, Tall, Widest};
        let is_halving = has_only_sequences(model) && !has_one_size(model);
        let halved = (is_halving && turn % 8 == 5).then_some(turn / 8);
        let turn = if is_halving { turn - (turn + 3) / 8 } else { turn };
        let (scale, wish) = match turn % 4 {
            _ if halved.is_some() => (Scale::Halved, tables::repetitive(halved.unwrap_or(0))),
            _ if has_one_size(model) && turn % 8 == 7 => (Large, 2 * turn + 13),
            _ if has_one_size(model) => (Scale::Largest, turn - turn / 8),
            3 => (
                [Tall, Flat, Column, Row, Highest, Widest, Large][(turn / 4 % 7) as usize],
                turn / 4,
            ),
            _ => (Scale::Largest, turn - turn / 4),
        };
        Request { scale, values: tables::extreme(model, wish), ..Request::default() }
    }
}

/// Whether a case has rows and words, and no list.
fn has_only_sequences(model: &Model) -> bool {
    model.tables.iter().all(|table| table.element().is_some()) && model.graphs().next().is_none()
}

/// Whether all lengths of a case follow from one number, so that none is large while another is small.
fn has_one_size(model: &Model) -> bool {
    let mut sizes = model.axes.iter().flat_map(|axis| match &axis.length {
        Some(length) => length.variables().map(Ok).collect(),
        None => vec![Err(&axis.name)],
    });
    sizes.next().is_none_or(|first| sizes.all(|size| size == first))
}

/// How a case was made. It displays as a phrase in the problem's own names: "n = 200000, a: all
/// equal", or "9x9 snake, thick, marks farthest apart".
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The name of its first grid's shape, or else the profile that was asked for, if any.
    pub pattern: &'static str,
    pub(super) grids: Vec<GridRecipe>,
    /// The sizes, and then the values.
    pub(super) phrases: Vec<String>,
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grids = self.grids.iter().map(GridRecipe::to_string);
        let all: Vec<_> = grids.chain(self.phrases.iter().cloned()).collect();
        f.write_str(&if all.is_empty() { "at random".to_owned() } else { all.join(", ") })
    }
}
