//! The shapes of graphs that are not trees.

use std::ops::Range;

use super::fill::{Deck, pair};
use super::sketch::{Edge, Fill, Shape, Sketch};
use crate::choices::Choices;
use crate::dice::{any_length, pick};

/// The most telling first.
pub(super) const SHAPES: &[Shape] = &[
    Shape { name: "cycle", description: "one long cycle", build: cycle },
    Shape { name: "complete", description: "a complete graph", build: complete },
    Shape { name: "pieces", description: "several pieces", build: pieces },
    Shape { name: "diamonds", description: "a ladder of diamonds", build: diamonds },
    Shape { name: "shortcuts", description: "a path with costly shortcuts", build: shortcuts },
    Shape { name: "funnel", description: "a hub that is reached ever more cheaply", build: funnel },
    Shape { name: "lattice", description: "a lattice", build: lattice },
    Shape { name: "out-of-reach", description: "a far end that is cut off", build: out_of_reach },
    Shape { name: "repeated-edges", description: "a few edges, repeated", build: repeats },
    Shape { name: "layers", description: "layers, each joined to the next", build: layers },
    Shape { name: "bipartite", description: "a bipartite graph", build: bipartite },
    Shape { name: "cliques", description: "cliques on a string", build: cliques },
    Shape { name: "lone-vertices", description: "a graph with lone vertices", build: lone },
    Shape { name: "random-graph", description: "a random graph", build: random },
];

/// Every edge among those places, those of the first few first.
fn clique(places: Range<usize>, is_two_way: bool) -> impl Iterator<Item = Edge> {
    let first = places.start;
    let edges = places.flat_map(move |high| (first..high).map(move |low| [low, high]));
    edges.flat_map(move |[low, high]| [[low, high], [high, low]].into_iter().take(ways(is_two_way)))
}

fn ways(is_two_way: bool) -> usize {
    1 + usize::from(is_two_way)
}

/// A random tree on those places, and about `count` edges in all among them.
fn piece(sketch: &mut Sketch, places: Range<usize>, count: usize, choices: &mut dyn Choices) {
    let (first, size) = (places.start, places.len());
    sketch.add((1..size).map(|at| [first + choices.below(at), first + at]));
    let mut deck = Deck::of_pairs(size, sketch.is_two_way);
    let drawn = std::iter::from_fn(|| deck.draw(choices)).take(count);
    let is_two_way = sketch.is_two_way;
    sketch.add(drawn.map(|card| pair(card, is_two_way).map(|at| first + at)));
}

fn cycle(sketch: &mut Sketch, _: &mut dyn Choices) {
    sketch.size = sketch.size.min(sketch.budget).max(1);
    sketch.tree(|place| place - 1);
    sketch.add([[sketch.size - 1, 0]]);
}

fn complete(sketch: &mut Sketch, _: &mut dyn Choices) {
    sketch.add(clique(0..sketch.size, sketch.is_two_way));
}

fn pieces(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let all = sketch.parents.len();
    let size = all.div_ceil(any_length(choices, 2, all / 2));
    let starts = (0..all).step_by(size);
    let share = sketch.budget.div_ceil(starts.len());
    for first in starts {
        piece(sketch, first..all.min(first + size), share, choices);
    }
    (sketch.goal, sketch.fill) = (Some(all - 1), Fill::Repeats);
}

/// The number of shortest paths doubles at every third place.
fn diamonds(sketch: &mut Sketch, _: &mut dyn Choices) {
    let sides = |top: usize| [[0, 1], [0, 2], [1, 3], [2, 3]].map(|edge| edge.map(|at| top + at));
    let size = sketch.size;
    sketch.add((0..size).step_by(3).flat_map(sides).filter(|edge| edge[1] < size));
    sketch.fill = Fill::Near;
}

/// The path is the cheapest way and has the most edges, so a search that goes by the number of
/// edges improves each vertex again and again.
fn shortcuts(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let size = sketch.size.min(sketch.budget / 2 + 2);
    sketch.add((1..size).map(|place| [place - 1, place]));
    let is_fan = choices.chance(50);
    sketch.add((2..size).rev().map(|place| [if is_fan { 0 } else { place - 2 }, place]));
    sketch.has_costly_jumps = true;
}

/// Each place of a path has a cheaper way to the hub than the one before, and the hub has many edges.
/// A search that does not pass over outdated entries of its queue goes through those each time.
fn funnel(sketch: &mut Sketch, _: &mut dyn Choices) {
    let (size, hub) = (sketch.size, sketch.size.min(sketch.budget * 2 / 3) / 2);
    sketch.add((1..=hub).map(|place| [place - 1, place]));
    sketch.add((2..=hub).map(|jump| [hub - jump, hub]));
    sketch.add((hub + 1..size).map(|place| [hub, place]));
    (sketch.fill, sketch.has_costly_jumps) = (Fill::Repeats, true);
}

/// Square, or long and narrow.
fn lattice(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let root = sketch.size.min(sketch.budget / 2 + 2).isqrt();
    let width = pick(choices, &[root, root, 2, 10.min(root)]).max(2);
    let left = |place: usize| (!place.is_multiple_of(width)).then(|| place - 1);
    let before = |place: usize| [left(place), place.checked_sub(width)].into_iter().flatten();
    sketch.add((1..sketch.size).flat_map(|place| before(place).map(move |from| [from, place])));
    sketch.fill = Fill::Near;
}

/// Only the last place is apart, so a search sees all the rest before it gives up.
fn out_of_reach(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let last = sketch.parents.len() - 1;
    piece(sketch, 0..last.min(sketch.size), sketch.budget, choices);
    (sketch.goal, sketch.fill) = (Some(last), Fill::Repeats);
}

fn repeats(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let size = any_length(choices, 2, sketch.budget / 2).min(sketch.size);
    piece(sketch, 0..size, 0, choices);
    sketch.fill = Fill::Repeats;
}

/// The start is a layer by itself. The others are as wide as uses up the edges.
fn layers(sketch: &mut Sketch, _: &mut dyn Choices) {
    let width = sketch.budget.div_ceil(sketch.size).max(2);
    let above = |place: usize| match (place - 1) / width {
        0 => 0..1,
        layer => (layer - 1) * width + 1..layer * width + 1,
    };
    sketch.add((1..sketch.size).flat_map(|place| above(place).map(move |from| [from, place])));
    sketch.fill = Fill::Near;
}

/// The even places are one side, and the odd places the other.
fn bipartite(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let (even, odd) = (sketch.size.div_ceil(2), sketch.size / 2);
    sketch.tree(|place| place - 1 - 2 * choices.below(place.div_ceil(2)));
    let mut deck = Deck::new(even as u64 * odd as u64);
    let cards = std::iter::from_fn(|| deck.draw(choices));
    let across =
        |card: u64| [(card / odd as u64) as usize * 2, (card % odd as u64) as usize * 2 + 1];
    sketch.add(cards.map(across));
    sketch.fill = Fill::Repeats;
}

/// A bridge joins each clique to the next.
fn cliques(sketch: &mut Sketch, _: &mut dyn Choices) {
    let (size, is_two_way) = (sketch.size, sketch.is_two_way);
    let width = ((2 * sketch.budget / ways(is_two_way)).div_ceil(size) + 1).max(3);
    sketch.add((0..size).step_by(width).flat_map(|first| {
        let bridge = first.checked_sub(1).map(|last| [last, first]);
        bridge.into_iter().chain(clique(first..size.min(first + width), is_two_way))
    }));
    sketch.fill = Fill::Near;
}

fn lone(sketch: &mut Sketch, choices: &mut dyn Choices) {
    let fewest = (2 * sketch.budget).isqrt() + 2;
    let size = any_length(choices, fewest, sketch.size / 2).min(sketch.size);
    piece(sketch, 0..size, sketch.budget, choices);
    sketch.fill = Fill::Repeats;
}

fn random(sketch: &mut Sketch, _: &mut dyn Choices) {
    sketch.fill = Fill::Anywhere;
}
