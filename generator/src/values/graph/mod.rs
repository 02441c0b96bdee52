//! Trees and graphs, valid by construction and in time linear in their size.
//!
//! A shape sketches the edges that it would like, and knows nothing of the rules. An [`EdgeSet`]
//! takes first the edges that the rules demand, from the sketch where it can, then the rest of the
//! sketch, then as many more as are missing. All this is done on *places*: how places are numbered,
//! which way edges point and in what order they are listed are drawn apart from the shape.

mod arrange;
mod demands;
mod edge_set;
pub(crate) mod edits;
pub(crate) mod features;
mod fill;
mod graphs;
mod landmarks;
mod parents;
mod sketch;
mod sparse;
#[cfg(test)]
mod tests;
mod trees;
mod view;

use std::cell::OnceCell;
use std::cmp::Ordering;

use arrange::{Numbering, Turning};
use edge_set::EdgeSet;
use sketch::{Shape, Sketch};

use crate::choices::Choices;
use crate::dice::pick;

/// What the rules demand of a graph. Vertices count from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct GraphSpec {
    pub vertices: usize,
    pub edges: usize,
    pub is_directed: bool,
    pub is_simple: bool,
    pub has_no_loop: bool,
    pub is_connected: bool,
    pub is_acyclic: bool,
    /// There is a path from the first vertex to the second, or else to every vertex.
    pub reaches: Vec<(usize, Option<usize>)>,
    /// `Less` for `u <= v`, and for `u < v` together with `has_no_loop`; `Greater` for the reverse.
    pub order: Option<Ordering>,
    pub parents: Option<Parents>,
}

/// One end of edge `i` is the vertex `first + i`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parents {
    /// Which end that is: 0 or 1.
    pub fixed_end: usize,
    pub first: usize,
    /// The other end is below it.
    pub is_earlier: bool,
}

/// A graph that meets its [`GraphSpec`].
#[derive(Clone, Debug, Default)]
pub(crate) struct DrawnGraph {
    pub edges: Vec<[usize; 2]>,
    /// What it looks like, as in "a broom, numbered in reverse".
    pub phrase: String,
    pub vertices: usize,
    /// They take two searches to find, and most cases have no use for them.
    landmarks: OnceCell<Vec<usize>>,
    /// If not empty, which edges the shape wants heavy, and their ranks from the heaviest.
    pub costly: Vec<Option<usize>>,
}

impl DrawnGraph {
    /// Vertices that queries should visit: the ends of a longest path first, the deepest, the hubs.
    pub(crate) fn landmarks(&self) -> &[usize] {
        self.landmarks.get_or_init(|| landmarks::find(self.vertices, &self.edges))
    }
}

impl GraphSpec {
    fn allows_loops(&self) -> bool {
        !(self.has_no_loop || self.is_simple || self.is_acyclic)
    }

    fn is_forest(&self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    /// Whether `(u, v)` and `(v, u)` are two edges, and may both be there.
    fn is_two_way(&self) -> bool {
        self.is_directed && !self.is_acyclic && self.order.is_none()
    }

    /// Whether it has no room for more than a tree, or a tree with one cycle if it is parents.
    fn is_tree_like(&self) -> bool {
        let is_tight = self.is_spanned() && self.edges < self.vertices;
        self.is_forest() || self.parents.is_some() || is_tight
    }

    /// Whether it must be in one piece.
    fn is_spanned(&self) -> bool {
        self.is_connected || self.reaches.iter().any(|(_, to)| to.is_none())
    }
}

/// The names and descriptions of the shapes of a tree, or of any graph, the most telling first.
pub(crate) fn shapes(is_tree: bool) -> Vec<(&'static str, &'static str)> {
    let graphs = if is_tree { &[] } else { graphs::SHAPES };
    let (first_trees, other_trees) = trees::SHAPES.split_at(2);
    let all = first_trees.iter().chain(graphs).chain(other_trees);
    all.map(|shape| (shape.name, shape.description)).collect()
}

/// A graph as near to that shape as the rules allow. With no shape, or with one that the rules
/// forbid, any graph can come.
///
/// It is `None` if no graph meets the spec. With several `reaches`, or with `reaches` on parents,
/// it may also be `None` where another try would succeed.
pub(crate) fn draw(
    spec: &GraphSpec,
    shape: Option<&str>,
    choices: &mut dyn Choices,
) -> Option<DrawnGraph> {
    if spec.reaches.iter().any(|&(from, to)| from.max(to.unwrap_or(0)) >= spec.vertices) {
        return None;
    }
    if spec.vertices == 0 {
        let phrase = "no vertices".to_owned();
        return (spec.edges == 0).then(|| DrawnGraph { phrase, ..DrawnGraph::default() });
    }
    if sparse::is_sparse(spec) {
        return sparse::draw(spec, shape, choices);
    }
    let named = trees::SHAPES.iter().chain(graphs::SHAPES).find(|it| Some(it.name) == shape);
    let shape = named.filter(|it| suits(it, spec)).unwrap_or_else(|| any_shape(spec, choices));
    let sketch = Sketch::new(shape, spec, choices);
    let graph = match spec.parents {
        Some(fixed) => parents::draw(spec, fixed, &sketch, choices)?,
        None => from_sketch(spec, &sketch, choices)?,
    };
    Some(DrawnGraph { vertices: spec.vertices, ..graph })
}

/// Whether the rules leave anything of what the shape is about.
fn suits(shape: &Shape, spec: &GraphSpec) -> bool {
    match shape.name {
        name if spec.is_tree_like() => trees::SHAPES.iter().any(|tree| tree.name == name),
        "pieces" | "lone-vertices" => !spec.is_spanned(),
        "out-of-reach" => !spec.is_connected && spec.reaches.is_empty(),
        "repeated-edges" => !spec.is_simple,
        "cycle" => !spec.is_acyclic,
        _ => true,
    }
}

fn any_shape(spec: &GraphSpec, choices: &mut dyn Choices) -> &'static Shape {
    let is_tree = spec.is_tree_like() || choices.chance(25);
    let table = if is_tree { trees::SHAPES } else { graphs::SHAPES };
    let shapes: Vec<&Shape> = table.iter().filter(|shape| suits(shape, spec)).collect();
    // The last of each table is the one with no structure.
    if choices.chance(30) { shapes[shapes.len() - 1] } else { pick(choices, &shapes) }
}

fn from_sketch(spec: &GraphSpec, sketch: &Sketch, choices: &mut dyn Choices) -> Option<DrawnGraph> {
    let numbering = Numbering::draw(spec, sketch, choices);
    // Weights that mislead a search do so only along the edges.
    let turning = if sketch.has_costly_jumps { Turning::None } else { Turning::draw(choices) };
    let mut set = EdgeSet::new(spec, turning);
    demands::meet(&mut set, sketch, &numbering.places(), choices)?;
    for &edge in &sketch.edges {
        set.offer(edge, choices);
    }
    fill::complete(&mut set, sketch.fill, choices)?;

    let mut edges = set.edges;
    let strays = sketch.strays(&edges);
    turning.apply(spec, &mut edges, choices);
    let listing = arrange::list(&mut edges, choices);
    let costly = sketch.costly(&edges);
    for edge in &mut edges {
        *edge = edge.map(|place| numbering.labels[place]);
        if spec.order == Some(edge[1].cmp(&edge[0])) {
            edge.reverse();
        }
    }
    Some(DrawnGraph {
        edges,
        phrase: format!("{}, {}{listing}", sketch.phrase(strays), numbering.phrase),
        costly,
        ..DrawnGraph::default()
    })
}
