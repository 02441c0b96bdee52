//! How large a case is, among those that the rules allow.

use mazesmith_description::internal::{Domains, Id, Interval};

use crate::choices::Choices;
use crate::dice::weighted;

/// How large a case is. With a grid it speaks of the sides, which other lengths follow. Without
/// one it speaks of all lengths, of which the *first* is a graph's vertices, or else the first read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scale {
    /// Mostly small, but of every size up to the largest.
    #[default]
    Any,
    /// The smallest at which a valid case is found.
    Smallest,
    /// Up to about 5, or a little above the least.
    Tiny,
    /// Up to about 12, likewise.
    Small,
    /// From 10 to 100.
    Medium,
    /// Sides from half of the largest. Lengths are mostly so, and else of any magnitude from 100.
    Large,
    /// The largest. Where sides or lengths limit each other, they are as equal as they can be.
    Largest,
    /// The width or the first length is greatest, and the others are least: a sparse graph.
    Row,
    /// The height or a later length is greatest, and the others are least: a dense graph.
    Column,
    /// As `Row`, but the others are small. Of three lengths or more, some may be large.
    Flat,
    /// As `Column`, likewise.
    Tall,
    /// The width or the first length is greatest, and then the others are.
    Widest,
    /// The height or a later length is greatest, and then the others are.
    Highest,
    /// The first length is greatest, and each other is the greatest power of two up to half of its own
    /// bound: a pattern that fits a text in many places, each slow to compare. With a grid, as `Large`.
    Halved,
    /// This width and height. It means nothing without a grid.
    Exactly(usize, usize),
}

const MIX: &[(Scale, usize)] = &[
    (Scale::Smallest, 2),
    (Scale::Tiny, 38),
    (Scale::Small, 30),
    (Scale::Medium, 16),
    (Scale::Large, 3),
    (Scale::Largest, 5),
    (Scale::Row, 1),
    (Scale::Column, 1),
    (Scale::Flat, 2),
    (Scale::Tall, 2),
];

impl Scale {
    /// The scales that are extreme in one direction only.
    pub const THIN: [Scale; 6] =
        [Scale::Row, Scale::Column, Scale::Flat, Scale::Tall, Scale::Widest, Scale::Highest];

    /// One of the others in place of [`Scale::Any`].
    pub(crate) fn resolved(self, choices: &mut dyn Choices) -> Scale {
        if self == Scale::Any { weighted(choices, MIX) } else { self }
    }

    /// Whether it asks for sizes near the rules' bounds.
    pub(crate) fn is_large(self) -> bool {
        !matches!(self, Scale::Any | Scale::Smallest | Scale::Tiny | Scale::Small | Scale::Medium)
    }
}

/// The most that all those unknowns can be at once, where one at its own bound counts as enough.
pub(crate) fn largest_for_all(domains: &mut Domains<'_>, ids: &[Id]) -> i128 {
    let bounds: Vec<_> = ids.iter().map(|&id| (id, domains.get(id).high)).collect();
    let highest = bounds.iter().map(|bound| bound.1).max().unwrap_or(0);
    let mut fits = |size: i128| {
        let moment = domains.moment();
        let fits = bounds
            .iter()
            .all(|&(id, most)| domains.narrow(id, Interval::at_least(size.min(most))).is_ok());
        domains.undo(moment);
        fits
    };
    if fits(highest) {
        return highest;
    }
    let bits = (0..=highest.max(1).ilog2()).rev();
    bits.fold(0, |size, bit| if fits(size | 1 << bit) { size | 1 << bit } else { size })
}
