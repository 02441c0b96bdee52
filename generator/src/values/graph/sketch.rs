//! What a shape would like a graph to be, before the rules have their say.

use foldhash::HashSet;

use super::GraphSpec;
use crate::choices::Choices;

/// From one place to another.
pub(super) type Edge = [usize; 2];

/// The same for an edge and its reverse.
pub(super) fn unturned([from, to]: Edge) -> Edge {
    [from.min(to), from.max(to)]
}

/// A named way to sketch.
pub(super) struct Shape {
    pub name: &'static str,
    /// What it is, as a phrase: "a path".
    pub description: &'static str,
    pub build: fn(&mut Sketch, &mut dyn Choices),
}

/// Edges in the order in which they are wanted. Place 0 is the root, or the start, and the first
/// edge between a place and an earlier one leads to its parent.
pub(super) struct Sketch {
    /// How many places the shape should use: at least 1.
    pub size: usize,
    /// How many edges the graph has. A shape may list more or fewer, but only linearly many.
    pub budget: usize,
    pub is_two_way: bool,
    pub edges: Vec<Edge>,
    /// How missing edges are made up.
    pub fill: Fill,
    /// Where a search from the start should have to go, if not to the deepest place.
    pub goal: Option<usize>,
    /// Every edge but those from one place to the next should be heavy.
    pub has_costly_jumps: bool,
    /// The parent of each place of the graph.
    pub parents: Vec<Option<usize>>,
    description: &'static str,
    is_damaged: bool,
}

impl Sketch {
    pub(super) fn new(shape: &Shape, spec: &GraphSpec, choices: &mut dyn Choices) -> Sketch {
        // With too few edges for all vertices, the shape is either smaller or in pieces.
        let is_in_pieces = spec.edges + 1 < spec.vertices && choices.chance(30);
        let mut sketch = Sketch {
            size: if is_in_pieces { spec.vertices } else { spec.vertices.min(spec.edges + 1) },
            budget: spec.edges,
            is_two_way: spec.is_two_way(),
            edges: Vec::new(),
            fill: if choices.chance(50) { Fill::Near } else { Fill::Anywhere },
            goal: None,
            has_costly_jumps: false,
            parents: vec![None; spec.vertices],
            description: shape.description,
            is_damaged: is_in_pieces,
        };
        (shape.build)(&mut sketch, choices);
        if is_in_pieces {
            choices.shuffle(&mut sketch.edges);
        } else if sketch.edges.len() > 2 && sketch.goal.is_none() && choices.chance(25) {
            sketch.damage(choices);
        }
        for [low, high] in sketch.edges.iter().rev().map(|&edge| unturned(edge)) {
            if low < high {
                sketch.parents[high] = Some(low);
            }
        }
        sketch
    }

    /// Hangs each place after the first under the earlier one that `parent` names.
    pub(super) fn tree(&mut self, mut parent: impl FnMut(usize) -> usize) {
        self.edges.extend((1..self.size).map(|place| [parent(place), place]));
    }

    /// Adds those edges, or as many as the graph has in all. There may be quadratically many.
    pub(super) fn add(&mut self, edges: impl IntoIterator<Item = Edge>) {
        self.edges.extend(edges.into_iter().take(self.budget));
    }

    fn damage(&mut self, choices: &mut dyn Choices) {
        for _ in 0..choices.between(1, 3) {
            let at = choices.below(self.edges.len());
            let [low, high] = unturned(self.edges[at]);
            let other = choices.below(high.max(1));
            self.is_damaged |= other != low;
            self.edges[at] = [other, high];
        }
    }

    /// The places from the root of its tree down to that one.
    pub(super) fn way_to(&self, place: usize) -> Vec<usize> {
        let mut way: Vec<_> = std::iter::successors(Some(place), |&at| self.parents[at]).collect();
        way.reverse();
        way
    }

    /// The goal, or else the last of the deepest places.
    pub(super) fn far_end(&self) -> usize {
        let mut depths = Vec::with_capacity(self.parents.len());
        for parent in &self.parents {
            depths.push(parent.map_or(0, |parent| depths[parent] + 1usize));
        }
        self.goal.or((0..depths.len()).max_by_key(|&place| depths[place])).unwrap_or(0)
    }

    /// How many of those edges it did not ask for. A shape that asks for none has no strays.
    pub(super) fn strays(&self, edges: &[Edge]) -> usize {
        let is_parent = |[low, high]: Edge| self.parents[high] == Some(low);
        let others = |edges: &[Edge]| -> Vec<Edge> {
            edges.iter().map(|&edge| unturned(edge)).filter(|&edge| !is_parent(edge)).collect()
        };
        if self.edges.is_empty() {
            return 0;
        }
        let asked: HashSet<Edge> = others(&self.edges).into_iter().collect();
        others(edges).iter().filter(|edge| !asked.contains(*edge)).count()
    }

    /// For each of those edges that should be heavy, its rank from the heaviest; or nothing if the shape
    /// does not care. The shorter a jump, the lighter it is.
    pub(super) fn costly(&self, edges: &[Edge]) -> Vec<Option<usize>> {
        let cared_for = if self.has_costly_jumps { edges } else { &[] };
        let rank = |jump: usize| (jump != 1).then(|| self.parents.len() - jump);
        cared_for.iter().map(|&[from, to]| rank(from.abs_diff(to))).collect()
    }

    /// The shape in words, with so many edges that it did not ask for.
    pub(super) fn phrase(&self, strays: usize) -> String {
        let damage = if self.is_damaged { ", damaged" } else { "" };
        match strays {
            0 => format!("{}{damage}", self.description),
            1 => format!("{}{damage}, with 1 other edge", self.description),
            _ => format!("{}{damage}, with {strays} other edges", self.description),
        }
    }
}

/// Where they go, as far as the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fill {
    /// Between any two places.
    Anywhere,
    /// Between places that are close, so that long ways stay long.
    Near,
    /// On the edges that are there and on their ends, so that pieces stay apart.
    Repeats,
}
