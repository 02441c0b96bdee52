//! Graphs in which nearly all vertices have no edge, such as 100 edges on 10⁹ vertices. They are
//! drawn on a few of the vertices, so time and memory go with the edges.

use std::collections::BTreeSet;

use super::fill::Deck;
use super::{DrawnGraph, GraphSpec, Parents};
use crate::choices::Choices;

/// Enough vertices for every edge and path to have ends of its own, besides the first and last.
fn enough(spec: &GraphSpec) -> usize {
    2 * (spec.edges + spec.reaches.len() + 1)
}

pub(super) fn is_sparse(spec: &GraphSpec) -> bool {
    spec.vertices > 2 * enough(spec) + 1000
}

/// The chosen vertices keep their order, so whatever holds among them holds in the whole.
pub(super) fn draw(
    spec: &GraphSpec,
    shape: Option<&str>,
    choices: &mut dyn Choices,
) -> Option<DrawnGraph> {
    let children = spec.parents.map_or(0..0, |fixed| fixed.first..fixed.first + spec.edges);
    if spec.is_spanned() || children.end > spec.vertices {
        return None;
    }
    let named = spec.reaches.iter().flat_map(|&(from, to)| [from].into_iter().chain(to));
    let mut chosen: BTreeSet<usize> = named.chain(children).chain([0, spec.vertices - 1]).collect();
    let mut deck = Deck::new(spec.vertices as u64);
    while chosen.len() < enough(spec) {
        chosen.insert(deck.draw(choices)? as usize);
    }
    let chosen = Vec::from_iter(chosen);
    let rank = |vertex: usize| chosen.partition_point(|&other| other < vertex);
    let small = GraphSpec {
        vertices: chosen.len(),
        reaches: spec.reaches.iter().map(|&(from, to)| (rank(from), to.map(rank))).collect(),
        parents: spec.parents.map(|fixed| Parents { first: rank(fixed.first), ..fixed }),
        ..*spec
    };
    let mut graph = super::draw(&small, shape, choices)?;
    let landmarks: Vec<_> = graph.landmarks().iter().map(|&vertex| chosen[vertex]).collect();
    graph.edges.as_flattened_mut().iter_mut().for_each(|vertex| *vertex = chosen[*vertex]);
    Some(DrawnGraph { vertices: spec.vertices, landmarks: landmarks.into(), ..graph })
}
