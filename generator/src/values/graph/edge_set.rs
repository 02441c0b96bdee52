//! The edges so far, and which others the rules allow.

use foldhash::HashSet;
use petgraph::unionfind::UnionFind;

use super::GraphSpec;
use super::arrange::Turning;
use super::sketch::{Edge, unturned};
use crate::choices::Choices;

/// Unless the graph is two-way, each edge leads to the later place, so there is no directed cycle.
pub(super) struct EdgeSet<'a> {
    pub spec: &'a GraphSpec,
    pub edges: Vec<Edge>,
    turning: Turning,
    taken: HashSet<[u32; 2]>,
    pieces: UnionFind<u32>,
}

impl<'a> EdgeSet<'a> {
    pub(super) fn new(spec: &'a GraphSpec, turning: Turning) -> EdgeSet<'a> {
        let pieces = UnionFind::new(spec.vertices);
        let mut taken = HashSet::default();
        taken.reserve(if spec.is_forest() { 0 } else { spec.edges });
        EdgeSet { spec, edges: Vec::with_capacity(spec.edges), turning, taken, pieces }
    }

    /// How many edges are missing.
    pub(super) fn room(&self) -> usize {
        self.spec.edges - self.edges.len()
    }

    /// Whether the two are in one piece, whatever the directions.
    pub(super) fn are_joined(&self, [from, to]: Edge) -> bool {
        self.pieces.equiv(from as u32, to as u32)
    }

    /// Adds the edge if there is room and the rules allow it, even if it is there already.
    pub(super) fn repeat(&mut self, edge: Edge) -> bool {
        self.insert(edge, !self.spec.is_simple)
    }

    /// Likewise, but only if it is new.
    pub(super) fn add(&mut self, edge: Edge) -> bool {
        self.insert(edge, false)
    }

    /// Adds an edge whose direction no rule needs, if it is new.
    pub(super) fn offer(&mut self, [from, to]: Edge, choices: &mut dyn Choices) -> bool {
        let is_turned = self.spec.is_two_way() && self.turning.turns(choices);
        self.add(if is_turned { [to, from] } else { [from, to] })
    }

    /// Offers the edges that join two pieces.
    pub(super) fn span(&mut self, edges: &[Edge], choices: &mut dyn Choices) {
        for &edge in edges {
            if self.room() > 0 && !self.are_joined(edge) {
                self.offer(edge, choices);
            }
        }
    }

    fn insert(&mut self, edge: Edge, may_repeat: bool) -> bool {
        let edge = if self.spec.is_two_way() { edge } else { unturned(edge) };
        if self.room() == 0 || (edge[0] == edge[1] && !self.spec.allows_loops()) {
            return false;
        }
        let ends = edge.map(|place| place as u32);
        let joins = self.pieces.union(ends[0], ends[1]);
        let fits =
            if self.spec.is_forest() { joins } else { self.taken.insert(ends) || may_repeat };
        if fits {
            self.edges.push(edge);
        }
        fits
    }
}
