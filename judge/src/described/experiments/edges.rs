//! A case's columns as a list of edges, and back. Vertices count from 0.

use std::collections::VecDeque;

use mazesmith_description::internal::{
    AxisId, Case, Evaluator, Form, Graph, Keep, Kinds, Member, Model, Rule, TableId,
};

/// A graph with more vertices than this is not looked at.
const MOST_VERTICES: usize = 2_000_000;

/// Where a model keeps a graph whose edges are a whole list.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    model: &'a Model,
    rule: &'a Rule,
    pub(super) graph: &'a Graph,
    pub(super) vertex_axis: AxisId,
    pub(super) edge_axis: AxisId,
}

/// Its ends, and the record that has its other values.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [usize; 2],
    pub(super) record: usize,
}

pub(super) struct Edges {
    pub(super) vertices: usize,
    pub(super) list: Vec<Edge>,
}

impl<'a> Layout<'a> {
    pub(super) fn all(model: &'a Model) -> impl Iterator<Item = Layout<'a>> {
        let axis = |member| model.axes.position(|axis| axis.members.contains(&member));
        model.rules.iter().enumerate().filter_map(move |(index, rule)| {
            let Form::Graph(graph) = &rule.form else { return None };
            let is_whole =
                |&it: &TableId| model.tables[it].parent.is_none() && rule.scope.kinds == Kinds::ALL;
            let edge_axis = axis(Member::Table(rule.scope.table.filter(is_whole)?))?;
            let vertex_axis = axis(Member::Vertices(index))?;
            Some(Layout { model, rule, graph, vertex_axis, edge_axis })
        })
    }

    pub(super) fn read(&self, case: &Case) -> Option<Edges> {
        let evaluator = Evaluator::new(self.model, case);
        let vertices = case.measure(self.model, &self.model.axes[self.vertex_axis]);
        let edges = evaluator.positions(self.rule.scope).enumerate().map(|(record, at)| {
            let end = |end| evaluator.offset(evaluator.value(&self.graph.ends[end], at).ok()?);
            Some(Edge { ends: [end(0usize)?, end(1)?], record })
        });
        (vertices <= MOST_VERTICES)
            .then(|| Some(Edges { vertices, list: edges.collect::<Option<_>>()? }))?
    }

    /// The case with those edges. An end that no column gives stays as it is.
    pub(super) fn write(&self, case: &Case, edges: &[Edge]) -> Option<Case> {
        let keep = Keep::new(self.edge_axis, edges.iter().map(|edge| edge.record));
        let mut case = case.keep(self.model, &[keep])?;
        for (side, end) in self.graph.ends.iter().enumerate() {
            let Some((var, by)) = end.as_shifted_variable() else { continue };
            for (value, edge) in case.numbers_mut(var).iter_mut().zip(edges) {
                *value = self.model.origin + edge.ends[side] as i64 - i64::try_from(by).ok()?;
            }
        }
        Some(case)
    }
}

impl Edges {
    /// The vertices as a search by breadth reaches them, whatever the directions: from the first,
    /// and then from each that is left.
    pub(super) fn by_breadth(&self) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &Edge { ends: [from, to], .. } in &self.list {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let (mut order, mut is_reached) = (Vec::new(), vec![false; self.vertices]);
        for root in 0..self.vertices {
            let mut open = VecDeque::from([root]);
            while let Some(vertex) = open.pop_front() {
                if !std::mem::replace(&mut is_reached[vertex], true) {
                    order.push(vertex);
                    open.extend(&neighbours[vertex]);
                }
            }
        }
        order
    }
}

/// The place of each vertex in an order of them all.
pub(super) fn ranks(order: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank);
    ranks
}
