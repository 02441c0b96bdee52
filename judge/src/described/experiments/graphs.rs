//! What a graph may have: a loop, a repeated edge, a cycle, several pieces.

use std::collections::HashSet;

use itertools::Itertools;
use mazesmith_description::internal::{Case, MapParts, Model, Var};
use mazesmith_generator::internal::Choices;
use mazesmith_solver::DescribedMap;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use super::edges::{Edge, Edges, Layout, ranks};
use super::{Measures, pick, property, valid};
use crate::stress::clues::Variation;

/// An edit adds no more edges than this.
const MOST_ADDED: usize = 1000;

type Holds = fn(&Edges, bool) -> bool;
/// Puts it in or takes it out. It is told whether the graph is directed, as `Holds` is.
type Change = fn(&mut Edges, bool, &mut dyn Choices) -> Option<()>;

pub(super) fn measures(model: &Model) -> Measures<'_> {
    let mut all = Vec::new();
    for layout in Layout::all(model) {
        let mut add = |words: &str, holds: Holds, [take_out, put_in]: [Change; 2]| {
            let is_directed = layout.graph.is_directed;
            all.push(property(
                words,
                move |case: &Case| layout.read(case).is_some_and(|it| holds(&it, is_directed)),
                move |case, wanted, choices| {
                    let mut edges = layout.read(case).filter(|it| it.vertices > 0)?;
                    (if wanted { put_in } else { take_out })(&mut edges, is_directed, choices)?;
                    *case = layout.write(case, &edges.list)?;
                    Some(())
                },
            ));
        };
        let graph = layout.graph;
        if !graph.is_simple && !graph.is_acyclic {
            add("with an edge from a vertex to itself", has_loop, [drop_loops, add_loop]);
        }
        if !graph.is_simple {
            add("with a repeated edge", has_repeat, [drop_repeats, add_repeat]);
        }
        if !graph.is_acyclic {
            add("when the graph has a cycle", has_cycle, [break_cycles, add_cycle]);
        }
        if !graph.is_connected {
            add("when the graph is in several pieces", is_in_pieces, [join, cut]);
            add("when a vertex has no edge", has_lone_vertex, [join_lone, isolate]);
        }
        let ends = graph.ends.each_ref().map(|end| end.as_shifted_variable().map(|it| it.0));
        let name = |var: Var| &model.variables[var].name;
        let (words, is_falling) = match ends {
            [Some(a), Some(b)] => (
                format!("with an edge whose `{}` is greater than its `{}`", name(a), name(b)),
                true,
            ),
            [Some(parent), None] | [None, Some(parent)] => {
                let words = format!(
                    "when some `{}` is greater than the vertex that it is given for",
                    name(parent)
                );
                (words, ends[0].is_some())
            }
            [None, None] => continue,
        };
        match is_falling {
            true => add(&words, leads::<0>, [turn::<0, false>, turn::<0, true>]),
            false => add(&words, leads::<1>, [turn::<1, false>, turn::<1, true>]),
        }
    }
    all
}

/// Each edge of an undirected graph written from the end that is nearer to the first vertex.
pub(super) fn variations(model: &Model) -> Vec<Variation<'_, DescribedMap>> {
    let has_columns =
        |it: &Layout| it.graph.ends.iter().all(|end| end.as_shifted_variable().is_some());
    let layouts = Layout::all(model).filter(|it| !it.graph.is_directed && has_columns(it));
    let words =
        format!("with each edge written from the end that is nearer to vertex {}", model.origin);
    let outwards = layouts.map(|layout| {
        Variation::new(&words, move |map: &DescribedMap| {
            let mut edges = layout.read(map.data())?;
            let ranks = ranks(&edges.by_breadth());
            edges.list.iter_mut().for_each(|edge| edge.ends.sort_by_key(|&end| ranks[end]));
            valid(map, layout.write(map.data(), &edges.list)?)
        })
    });
    outwards.collect()
}

/// Adds an edge at any place, with the other values of any edge.
fn add(edges: &mut Edges, ends: [usize; 2], choices: &mut dyn Choices) -> Option<()> {
    let record = pick(choices, &edges.list)?.record;
    edges.list.insert(choices.below(edges.list.len() + 1), Edge { ends, record });
    Some(())
}

fn key(edge: &Edge, is_directed: bool) -> [usize; 2] {
    let [from, to] = edge.ends;
    if is_directed { edge.ends } else { [from.min(to), from.max(to)] }
}

fn has_loop(edges: &Edges, _: bool) -> bool {
    edges.list.iter().any(|edge| edge.ends[0] == edge.ends[1])
}

fn add_loop(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    add(edges, [choices.below(edges.vertices); 2], choices)
}

/// A rule may fix the number of edges, so now and then they are led elsewhere instead.
fn drop_loops(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    let (vertices, is_led) = (edges.vertices, choices.chance(30));
    edges.list.retain_mut(|edge| {
        if is_led && edge.ends[0] == edge.ends[1] {
            edge.ends[1] = choices.below(vertices);
        }
        edge.ends[0] != edge.ends[1]
    });
    Some(())
}

fn has_repeat(edges: &Edges, is_directed: bool) -> bool {
    !edges.list.iter().map(|edge| key(edge, is_directed)).all_unique()
}

fn add_repeat(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    let ends = pick(choices, &edges.list)?.ends;
    if choices.chance(30) {
        let place = choices.below(edges.list.len());
        edges.list[place].ends = ends;
        return Some(());
    }
    add(edges, ends, choices)
}

fn drop_repeats(edges: &mut Edges, is_directed: bool, choices: &mut dyn Choices) -> Option<()> {
    let mut seen = HashSet::new();
    retain_in_any_order(edges, choices, |edge| seen.insert(key(edge, is_directed)));
    Some(())
}

fn retain_in_any_order(
    edges: &mut Edges,
    choices: &mut dyn Choices,
    keeps: impl FnMut(&Edge) -> bool,
) {
    choices.shuffle(&mut edges.list);
    edges.list.retain(keeps);
    edges.list.sort_by_key(|edge| edge.record);
}

/// The pieces, and how many edges it took to make them.
fn pieces(edges: &Edges) -> (UnionFind<usize>, usize) {
    let mut pieces = UnionFind::new(edges.vertices);
    let joins = edges.list.iter().filter(|edge| pieces.union(edge.ends[0], edge.ends[1])).count();
    (pieces, joins)
}

fn has_cycle(edges: &Edges, is_directed: bool) -> bool {
    if !is_directed {
        return pieces(edges).1 < edges.list.len();
    }
    let arcs = edges.list.iter().map(|edge| (edge.ends[0] as u32, edge.ends[1] as u32));
    petgraph::algo::toposort(&DiGraph::<(), ()>::from_edges(arcs), None).is_err()
}

/// Two edges that follow each other get a third, or one gets its opposite.
fn add_cycle(edges: &mut Edges, is_directed: bool, choices: &mut dyn Choices) -> Option<()> {
    let [from, middle] = pick(choices, &edges.list)?.ends;
    let next = edges.list.iter().find_map(|edge| match edge.ends {
        [own, to] if own == middle && to != from => Some(to),
        [to, own] if own == middle && to != from && !is_directed => Some(to),
        _ => None,
    });
    add(edges, [next.unwrap_or(middle), from], choices)
}

fn break_cycles(edges: &mut Edges, is_directed: bool, choices: &mut dyn Choices) -> Option<()> {
    let (mut pieces, mut ranks) =
        (UnionFind::new(edges.vertices), (0..edges.vertices).collect_vec());
    choices.shuffle(&mut ranks);
    if is_directed {
        edges.list.iter_mut().for_each(|edge| edge.ends.sort_by_key(|&end| ranks[end]));
    }
    retain_in_any_order(edges, choices, |&Edge { ends: [from, to], .. }| match is_directed {
        true => from != to,
        false => pieces.union(from, to),
    });
    Some(())
}

fn is_in_pieces(edges: &Edges, _: bool) -> bool {
    pieces(edges).1 + 1 < edges.vertices
}

fn join(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    let (mut pieces, mut order) = (pieces(edges).0, (0..edges.vertices).collect_vec());
    choices.shuffle(&mut order);
    let links = order.into_iter().tuple_windows().filter(|&(from, to)| pieces.union(from, to));
    links.take(MOST_ADDED).try_for_each(|link: (_, _)| add(edges, link.into(), choices))
}

/// Drops the edges between the vertices that a search reaches first and the others.
fn cut(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    let (ranks, last) = (ranks(&edges.by_breadth()), choices.below(edges.vertices));
    edges.list.retain(|edge| (ranks[edge.ends[0]] <= last) == (ranks[edge.ends[1]] <= last));
    Some(())
}

fn lone_vertices(edges: &Edges) -> Vec<usize> {
    let mut is_lone = vec![true; edges.vertices];
    edges.list.iter().flat_map(|edge| edge.ends).for_each(|end| is_lone[end] = false);
    is_lone.into_iter().positions(|it| it).collect()
}

fn has_lone_vertex(edges: &Edges, _: bool) -> bool {
    !lone_vertices(edges).is_empty()
}

fn isolate(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    let vertex = choices.below(edges.vertices);
    edges.list.retain(|edge| !edge.ends.contains(&vertex));
    Some(())
}

fn join_lone(edges: &mut Edges, _: bool, choices: &mut dyn Choices) -> Option<()> {
    lone_vertices(edges).into_iter().take(MOST_ADDED).try_for_each(|vertex| {
        let other = pick(choices, &edges.list)?.ends[choices.below(2)];
        add(edges, [other, vertex], choices)
    })
}

/// Whether some edge has the greater number at that side.
fn leads<const SIDE: usize>(edges: &Edges, _: bool) -> bool {
    edges.list.iter().any(|edge| edge.ends[SIDE] > edge.ends[1 - SIDE])
}

/// Gives one edge the greater number at that side, or none: by turning it round, or by moving that end.
fn turn<const SIDE: usize, const WANTED: bool>(
    edges: &mut Edges,
    _: bool,
    choices: &mut dyn Choices,
) -> Option<()> {
    let (one, is_moved) = (choices.below(edges.list.len().max(1)), choices.chance(40));
    for (place, Edge { ends, .. }) in edges.list.iter_mut().enumerate() {
        let (own, other) = (ends[SIDE], ends[1 - SIDE]);
        match if WANTED { place == one } else { own > other } {
            false => {}
            true if !is_moved => ends.reverse(),
            true if WANTED => ends[SIDE] = choices.between(other, edges.vertices - 1),
            true => ends[SIDE] = choices.below(other.max(1)),
        }
    }
    Some(())
}
