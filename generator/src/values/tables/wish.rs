//! What may be wished of numbers, words and records.

use mazesmith_description::internal::{Form, Model};

use super::kinds::MIXES;
use crate::choices::{Choices, Seeded};
use crate::dice::pick;
use crate::values::catalog::{Catalog, Entry, RANDOM};
use crate::values::graph;
use crate::values::number::Level;
use crate::values::sequence::{Band, PERMUTATIONS, POINTS, ROWS, SPANS};
use crate::values::styles::styles;
use crate::values::text::WORDS;

/// What is wished of numbers, words and records. It is met as nearly as the rules allow, and
/// whatever is left open varies from case to case.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    /// The numbers of the case, and those of each column that has no shape or band wished for.
    /// [`Level::Uniform`] asks for plain noise throughout.
    pub numbers: Option<Level>,
    /// How the records of a list are related.
    pub queries: Option<Queries>,
    /// One of `profiles`, for whatever has a shape of that name.
    pub profile: Option<&'static str>,
    /// More of them. Where several apply, the first does.
    pub shapes: Vec<&'static str>,
    /// The range of the columns' values.
    pub band: Option<Band>,
    /// The lengths of the rows and words of records.
    pub lengths: Option<Level>,
    /// Whether a few elements of each shape are changed.
    pub is_damaged: Option<bool>,
    /// Whether what is left open leans to extremes.
    pub is_extreme: bool,
}

styles! {
    /// How the records of a list are related. A span is two numbers that a rule puts in order.
    Queries {
        Random 40 "random",
        Mixed 25 "of all kinds",
        Whole 10 "spanning everything",
        Wide 10 "spanning nearly everything",
        Single 8 "spanning one cell",
        Repeated 7 "repeated",
    }
}

impl Wish {
    pub(super) fn shapes(&self) -> impl Iterator<Item = &'static str> {
        self.profile.iter().chain(&self.shapes).copied()
    }

    pub(super) fn shape<F>(&self, catalog: &Catalog<F>) -> Option<&'static Entry<F>> {
        self.shapes().find_map(|name| catalog.named(name))
    }

    /// The one of [`SPANS`] that is wished for.
    pub(super) fn spans(&self) -> Option<&'static str> {
        let of_queries = self.queries.map(|queries| match queries {
            Queries::Random | Queries::Repeated => RANDOM,
            Queries::Mixed => "mixed",
            Queries::Whole => "whole",
            Queries::Wide => "wide",
            Queries::Single => "single",
        });
        of_queries.or(self.shape(&SPANS).map(|shape| shape.name))
    }
}

/// The shapes of a model's graphs.
fn graph_shapes(model: &Model) -> Vec<(&'static str, &'static str)> {
    let is_tree = model.graphs().any(|(_, graph)| graph.is_acyclic && !graph.is_directed)
        || model
            .graphs()
            .any(|(_, graph)| graph.ends.iter().any(|end| end.as_shifted_variable().is_none()));
    if model.graphs().next().is_some() { graph::shapes(is_tree) } else { Vec::new() }
}

/// The shapes that apply to this model, as names and descriptions.
pub(crate) fn profiles(model: &Model) -> Vec<(&'static str, &'static str)> {
    let uses = super::plan::uses(model);
    let has_permutation = model.rules.iter().any(|rule| matches!(rule.form, Form::Permutation(_)));
    let catalogs = [
        (true, graph_shapes(model)),
        (uses.rows, ROWS.listed()),
        (has_permutation, PERMUTATIONS.listed()),
        (model.variables.iter().any(|variable| variable.is_word()), WORDS.listed()),
        (uses.spans, SPANS.listed()),
        (uses.points, POINTS.listed()),
        (model.tables.iter().any(|table| table.tags() > 1), MIXES.listed()),
    ];
    let mut all: Vec<(&str, &str)> = Vec::new();
    for shape in catalogs.into_iter().filter(|catalog| catalog.0).flat_map(|catalog| catalog.1) {
        if all.iter().all(|known| known.0 != shape.0) {
            all.push(shape);
        }
    }
    all
}

/// The numbers of the case, the shape of rows, their band and the shape of spans, for the first turns.
/// Overflows and short infinities need the first of them, and slow solutions the next.
const OPENING: [(Option<Level>, &str, Band, &str); 20] = {
    use Band::{Ends, Full, Length, Tiny, Top};
    let [greatest, least] = [Some(Level::Greatest), Some(Level::Least)];
    [
        (greatest, "greatest", Full, "whole"),
        (greatest, "rising", Full, "wide"),
        (None, RANDOM, Full, RANDOM),
        (greatest, "falling", Full, "wide"),
        (greatest, "least", Full, "whole"),
        (greatest, RANDOM, Top, "nested"),
        (None, "bucket-collisions", Full, "wide"),
        (least, "greatest", Full, "touching"),
        (Some(Level::Side), "all-different", Length, "wide"),
        (None, "alternating", Full, "mixed"),
        (Some(Level::Small), RANDOM, Tiny, "wide"),
        (None, "dict-collisions", Full, "sliding"),
        (least, "least", Full, "single"),
        (Some(Level::Side), "rising", Length, "wide"),
        (None, RANDOM, Ends, "swinging"),
        (Some(Level::Side), "falling", Length, "prefixes"),
        (None, "peak", Full, "wide"),
        (None, "set-collisions", Full, "short"),
        (None, "outlier", Full, "suffixes"),
        (None, "quicksort-killer", Full, "wide"),
    ]
};

/// The turns of [`extreme`] whose words and rows repeat themselves most, and then all others.
pub(crate) fn repetitive(round: u64) -> u64 {
    let names = ["one-letter", "thue-morse", "last-differs", "two-by-turns"];
    let place = |name| WORDS.0.iter().position(|shape| shape.name == name);
    names.into_iter().filter_map(place).nth(round as usize).map_or(round, |place| place as u64)
}

/// An endless series of wishes for the largest sizes, the most telling first. After an opening, each
/// kind of value goes through all its shapes, in ever new combinations with the others.
pub(crate) fn extreme(model: &Model, turn: u64) -> Wish {
    let (graphs, choices) = (graph_shapes(model), &mut Seeded::new(turn, 0) as &mut dyn Choices);
    let graph = graphs.get(turn as usize % graphs.len().max(1)).map(|shape| shape.0);
    let others = [
        WORDS.in_turn(turn),
        PERMUTATIONS.in_turn(turn),
        POINTS.in_turn(turn),
        MIXES.in_turn(turn),
    ];
    let mut wish = Wish {
        shapes: graph.into_iter().chain(others).collect(),
        is_extreme: true,
        ..Wish::default()
    };
    let has_columns =
        !model.tables.is_empty() || model.variables.iter().any(|variable| variable.is_word());
    match OPENING.get(turn as usize) {
        // Plain numbers have only a few such extremes, and then each takes its own.
        _ if !has_columns => {
            let levels = [Level::Greatest, Level::Least, Level::NearBound];
            wish.numbers = levels.get(turn as usize).copied();
        }
        Some(&(numbers, rows, band, spans)) => {
            wish.shapes.extend([rows, spans]);
            wish.lengths = (turn % 4 != 2).then_some(Level::Greatest);
            (wish.numbers, wish.band, wish.is_damaged) = (numbers, Some(band), Some(false));
        }
        None => {
            // In one turn of two, each column takes a shape of its own.
            wish.shapes.extend(turn.is_multiple_of(2).then(|| ROWS.in_turn(turn / 2)));
            wish.shapes.push(pick(choices, &["wide", "wide", "whole", SPANS.in_turn(turn)]));
            wish.shapes.retain(|_| choices.chance(70));
        }
    }
    // Every catalog has noise, so it must not stand before the shape that another is to take.
    wish.shapes.sort_by_key(|&name| name == RANDOM);
    wish
}
