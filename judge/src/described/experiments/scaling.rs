//! Makes a case smaller and keeps its shape.

use itertools::Itertools;
use mazesmith_description::internal::{AxisId, Case, Keep, MapParts, Member, Model, Symbols, Var};
use mazesmith_solver::DescribedMap;

use super::edges::{Layout, ranks};
use super::roles::{Role, is_index, name, with_role};
use super::{shapes, valid};
use crate::described::{Described, bounds};
use crate::stress::clues::{Dimension, DimensionKind, Part, Sizing};

/// A list keeps the beginning of each of so many stretches, and with that both its course as a whole
/// and how neighbours relate.
const STRETCHES: usize = 16;
/// In a graph that can have this many vertices, the edges go with them.
const MANY_VERTICES: i128 = 64;

/// The dimensions of a problem: its lengths, and then its other numbers.
pub(super) struct Sizes<'a> {
    problem: &'a Described,
    axes: Vec<AxisId>,
    numbers: Vec<Var>,
    graphs: Vec<Layout<'a>>,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(problem: &'a Described) -> Self {
        let model = problem.model();
        let named = bounds::sizes(model, &Case::empty(model));
        let axes = model.axes.iter_enumerated().filter(|(_, axis)| {
            axis.lengths.high > axis.lengths.low && named.iter().any(|it| it.0 == axis.name)
        });
        let is_free = |&var: &Var| !is_index(model, var) && model.variables[var].digits() == 0;
        let is_large = |it: &Layout| model.axes[it.vertex_axis].lengths.high >= MANY_VERTICES;
        Sizes {
            problem,
            axes: axes.map(|(id, _)| id).collect(),
            numbers: with_role(model, Role::Plain).filter(is_free).collect(),
            graphs: Layout::all(model).filter(is_large).unique_by(|it| it.vertex_axis).collect(),
        }
    }

    /// What to keep of that axis. Indices of dropped places are `spread` over the kept ones, or else
    /// keep their order.
    fn keeps(&self, case: &Case, id: AxisId, share: f64, spread: bool) -> Option<Vec<Keep>> {
        let (model, axis) = (self.problem.model(), &self.problem.model().axes[id]);
        let old = case.measure(model, axis);
        let new = ((old as f64 * share).round() as usize).max(axis.lengths.low.max(1) as usize);
        if new >= old {
            return Some(Vec::new());
        } else if let Some(graph) = self.graphs.iter().find(|graph| graph.vertex_axis == id) {
            return nearest_vertices(graph, case, new);
        }
        let has = |test: fn(&Member) -> bool| axis.members.iter().any(test);
        let places = if has(|it| matches!(it, Member::Rows(_) | Member::Columns(_))) {
            // The borders stay, and so does what alternates from line to line.
            let gap = (old - new).next_multiple_of(2).min(old - 1);
            let head = (old - gap).div_ceil(2);
            (0..head).chain(head + gap..old).collect_vec()
        } else if axis.within.is_some()
            || new < 4 * STRETCHES
            || has(|it| matches!(it, Member::Letters(_)))
        {
            (0..new).collect()
        } else {
            let stretch = |it: usize| {
                let length = new * (it + 1) / STRETCHES - new * it / STRETCHES;
                (old * it / STRETCHES..old * (it + 1) / STRETCHES).take(length)
            };
            (0..STRETCHES).flat_map(stretch).collect()
        };
        let heirs = if spread && axis.within.is_none() { heirs(old, &places) } else { Vec::new() };
        Some(vec![Keep { heirs, ..Keep::new(id, places) }])
    }
}

impl Sizing<DescribedMap> for Sizes<'_> {
    fn dimensions(&self) -> Vec<Dimension> {
        let model = self.problem.model();
        let of_axis = |&id: &AxisId| {
            let graph = self.graphs.iter().find(|it| it.edge_axis == id && it.vertex_axis != id);
            let leader = graph.and_then(|it| self.axes.iter().position(|&id| id == it.vertex_axis));
            let kind = leader.map_or(DimensionKind::Length, DimensionKind::Follows);
            let axis = &model.axes[id];
            Dimension { name: format!("`{}`", axis.name), kind, most: bounds::high(axis.lengths) }
        };
        let of_number = |&var: &Var| Dimension {
            name: format!(
                "{}{}",
                model.table_of(var).map_or("", |_| "the greatest "),
                name(model, var)
            ),
            kind: DimensionKind::Value,
            most: bounds::high(model.variables[var].bounds),
        };
        self.axes.iter().map(of_axis).chain(self.numbers.iter().map(of_number)).collect()
    }

    fn values(&self, map: &DescribedMap) -> Vec<u64> {
        let (model, case) = (self.problem.model(), map.data());
        let lengths = self.axes.iter().map(|&id| case.measure(model, &model.axes[id]) as u64);
        let greatest = |&var: &Var| case.numbers(var).iter().map(|it| it.unsigned_abs()).max();
        lengths.chain(self.numbers.iter().map(|var| greatest(var).unwrap_or(0))).collect()
    }

    fn scaled(&self, map: &DescribedMap, shares: &[f64]) -> Option<DescribedMap> {
        let (model, old) = (self.problem.model(), map.data());
        let (of_axes, of_numbers) = shares.split_at(self.axes.len());
        [true, false].into_iter().find_map(|spread| {
            let keeps =
                self.axes.iter().zip(of_axes).map(|(&id, &it)| self.keeps(old, id, it, spread));
            let mut case = old.keep(model, &keeps.collect::<Option<Vec<_>>>()?.concat())?;
            for (&var, &share) in self.numbers.iter().zip(of_numbers).filter(|it| *it.1 < 1.0) {
                let bounds = model.variables[var].bounds;
                for value in case.numbers_mut(var) {
                    let new = (*value as f64 * share).round() as i128;
                    *value = new.clamp(bounds.low, bounds.high) as i64;
                }
            }
            carry_marks(model, old, &mut case);
            valid(map, case)
        })
    }

    fn plain(&self, file: &[DescribedMap]) -> Option<Vec<DescribedMap>> {
        shapes::plain(self.problem, file)
    }

    fn parts(&self, file: &[DescribedMap], plain: &[DescribedMap]) -> Vec<Part<DescribedMap>> {
        shapes::parts(self.problem, file, plain)
    }
}

/// For each of so many old places: its new one, or else one of the last kept ones before it in turn.
fn heirs(old: usize, kept: &[usize]) -> Vec<usize> {
    let (mut count, mut run) = (0, 0);
    let heir = |place: usize| {
        if kept.get(count) == Some(&place) {
            run = if count > 0 && kept[count - 1] + 1 == place { run + 1 } else { 1 };
            count += 1;
            return count - 1;
        }
        count - run + place % run.max(1)
    };
    (0..old).map(heir).collect()
}

/// Keeps so many vertices around the first, in the order of their numbers, and the edges among them.
fn nearest_vertices(graph: &Layout, case: &Case, count: usize) -> Option<Vec<Keep>> {
    let edges = graph.read(case)?;
    let ranks = ranks(&edges.by_breadth());
    let kept = (0..edges.vertices).filter(|&vertex| ranks[vertex] < count).collect_vec();
    let mut heirs = (0..edges.vertices).map(|vertex| vertex % count).collect_vec();
    kept.iter().enumerate().for_each(|(new, &old)| heirs[old] = new);
    let inside = edges.list.iter().filter(|edge| edge.ends.iter().all(|&end| ranks[end] < count));
    let of_edges = Keep::new(graph.edge_axis, inside.map(|edge| edge.record));
    let of_edges = (graph.edge_axis != graph.vertex_axis).then_some(of_edges);
    Some(
        of_edges
            .into_iter()
            .chain([Keep { heirs, ..Keep::new(graph.vertex_axis, kept) }])
            .collect(),
    )
}

/// Puts back each mark that a grid has lost, such as its start, near the like place.
fn carry_marks(model: &Model, old: &Case, new: &mut Case) {
    for ((layout, old), new) in model.grids.iter().zip(&old.grids).zip(&mut new.grids) {
        for &mark in &layout.alphabet.marks {
            let is_lost = new.cells.count(&Symbols::of([mark])) == 0;
            let Some(was) = (0..old.cells.len()).find(|&at| is_lost && old.cells.get(at) == mark)
            else {
                continue;
            };
            let row = was / old.width * new.height / old.height;
            let like = row * new.width + was % old.width * new.width / old.width;
            let is_floor = |&at: &usize| layout.alphabet.floor.contains(&new.cells.get(at));
            if let Some(at) = (like..new.cells.len()).chain(0..like).find(is_floor) {
                new.cells.set(at, mark);
            }
        }
    }
}
