//! Edges: what the rules on them come to in this case, and where the drawn graph goes.

use std::cmp::Ordering;

use mazesmith_description::internal::{Expr, Miss};

use super::Filler;
use super::plan::Edges;
use super::step::Draft;
use crate::values::catalog::RANDOM;
use crate::values::graph::{self, GraphSpec, Parents};

impl Filler<'_, '_> {
    pub(super) fn draw_edges(&mut self, edges: &Edges, drafts: &mut [Draft]) -> Result<(), Miss> {
        let miss = || Miss(edges.text.clone());
        let ends = || (0..2).filter_map(|end| Some((end, edges.ends[end].0?, edges.ends[end].1)));
        let vars: Vec<_> = ends().map(|(_, lane, _)| drafts[lane].lane.var).collect();
        let count = ends().map(|(_, lane, _)| drafts[lane].len()).min().unwrap_or(0);
        if self
            .old
            .is_some_and(|old| old.columns[vars[0]].len() == self.case.columns[vars[0]].len())
        {
            ends().for_each(|(_, lane, _)| _ = self.keep_old(&mut drafts[lane]));
            return Ok(());
        }
        if ends().any(|(_, lane, _)| drafts[lane].len() != count) {
            return Err(miss());
        }
        let spec = self.spec(edges, count).ok_or_else(miss)?;
        let noise = if spec.edges < spec.vertices { "random-tree" } else { "random-graph" };
        let wished = self
            .wish
            .shapes()
            .find(|&name| graph::shapes(false).iter().any(|shape| shape.0 == name));
        let wished =
            wished.or((self.is_noise() || self.wish.profile == Some(RANDOM)).then_some(noise));
        let mut drawn = graph::draw(&spec, wished, self.choices).ok_or_else(miss)?;
        for (end, lane, by) in ends() {
            let first = (i128::from(self.model.origin) - by) as i64;
            drafts[lane].values = drawn.edges.iter().map(|edge| first + edge[end] as i64).collect();
        }
        self.say(&vars, &[&drawn.phrase]);
        let costly = std::mem::take(&mut drawn.costly);
        self.costly = Some((vars[0], costly)).filter(|(_, costly)| !costly.is_empty());
        self.graphs.extend(edges.axis.filter(|_| spec.vertices > 0).map(|axis| (axis, drawn)));
        Ok(())
    }

    fn spec(&self, Edges { graph, ends, ties, .. }: &Edges, edges: usize) -> Option<GraphSpec> {
        let value = |expr: &Expr| self.case.value(self.model, expr).ok();
        let vertices = usize::try_from(value(&graph.vertices)?).ok()?;
        let vertex = |expr: &Expr| {
            usize::try_from(value(expr)? - i128::from(self.model.origin))
                .ok()
                .filter(|&it| it < vertices)
        };
        let path = |(from, to): &(Expr, Option<Expr>)| {
            Some((vertex(from)?, to.as_ref().map_or(Some(None), |to| vertex(to).map(Some))?))
        };
        let parents = match (0..2).find(|&end| ends[end].0.is_none()) {
            Some(fixed_end) => {
                let is_earlier = ties[1 - fixed_end].gap.is_some();
                Some(Parents {
                    fixed_end,
                    first: usize::try_from(ends[fixed_end].1).ok()?,
                    is_earlier,
                })
            }
            None => None,
        };
        Some(GraphSpec {
            vertices,
            edges,
            is_directed: graph.is_directed,
            is_simple: graph.is_simple,
            has_no_loop: ties.iter().any(|tie| tie.is_unequal),
            is_connected: graph.is_connected,
            is_acyclic: graph.is_acyclic,
            reaches: graph.reaches.iter().map(path).collect::<Option<_>>()?,
            order: ties
                .iter()
                .zip([Ordering::Less, Ordering::Greater])
                .find_map(|(tie, order)| tie.gap.and(Some(order))),
            parents,
        })
    }
}
