use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use super::{DrawnGraph, GraphSpec, Parents, draw, shapes};
use crate::choices::{Choices, Seeded};
use crate::dice::pick;

type Edges = Vec<[usize; 2]>;

/// The vertices that `from` reaches, found by going over the edges until nothing is new.
fn reached(edges: &[[usize; 2]], is_directed: bool, from: usize) -> Vec<usize> {
    let mut found = vec![from];
    let arcs = edges.iter().flat_map(|&[u, v]| [[u, v], if is_directed { [u, v] } else { [v, u] }]);
    while let Some([_, new]) = arcs.clone().find(|[u, v]| found.contains(u) && !found.contains(v)) {
        found.push(new);
    }
    found
}

fn is_valid(spec: &GraphSpec, edges: &[[usize; 2]]) -> bool {
    let edge_fits = |(at, &[u, v]): (usize, &[usize; 2])| {
        let others = [&edges[..at], &edges[at + 1..]].concat();
        let is_twice = others.contains(&[u, v]) || (!spec.is_directed && others.contains(&[v, u]));
        let fits_row = |row: Parents| {
            let [own, other] = if row.fixed_end == 0 { [u, v] } else { [v, u] };
            own == row.first + at && (!row.is_earlier || other < own)
        };
        u.max(v) < spec.vertices
            && spec.parents.is_none_or(fits_row)
            && spec.order != Some(v.cmp(&u))
            && !(spec.has_no_loop && u == v)
            && !(spec.is_simple && (u == v || is_twice))
            && !(spec.is_acyclic && reached(&others, spec.is_directed, v).contains(&u))
    };
    let has_path = |&(from, to): &(usize, Option<usize>)| {
        let found = reached(edges, spec.is_directed, from);
        to.map_or(found.len() == spec.vertices, |to| found.contains(&to))
    };
    edges.len() == spec.edges
        && edges.iter().enumerate().all(edge_fits)
        && (!spec.is_connected || reached(edges, false, 0).len() == spec.vertices)
        && spec.reaches.iter().all(has_path)
}

/// Every valid list of edges.
fn all_graphs(spec: &GraphSpec) -> impl Iterator<Item = Edges> {
    let size = spec.vertices;
    let list = move |code: usize| -> Edges {
        let end = |at: usize| code / size.pow(at as u32) % size;
        (0..spec.edges).map(|at| [end(2 * at), end(2 * at + 1)]).collect()
    };
    (0..size.pow(2 * spec.edges as u32)).map(list).filter(|edges| is_valid(spec, edges))
}

/// Every combination of the five properties.
fn combinations(vertices: usize, edges: usize) -> impl Iterator<Item = GraphSpec> {
    (0..32).map(move |bits| GraphSpec {
        vertices,
        edges,
        is_directed: bits & 1 != 0,
        is_simple: bits & 2 != 0,
        has_no_loop: bits & 4 != 0,
        is_connected: bits & 8 != 0,
        is_acyclic: bits & 16 != 0,
        ..GraphSpec::default()
    })
}

fn any_order(choices: &mut dyn Choices) -> Option<Ordering> {
    pick(choices, &[None, None, Some(Ordering::Less), Some(Ordering::Greater)])
}

fn any_reaches(
    size: usize,
    count: usize,
    choices: &mut dyn Choices,
) -> Vec<(usize, Option<usize>)> {
    (0..count)
        .map(|_| (choices.below(size), choices.chance(60).then(|| choices.below(size))))
        .collect()
}

fn any_parents(spec: &GraphSpec, choices: &mut dyn Choices) -> Option<Parents> {
    let first = choices.between(0, spec.vertices.checked_sub(spec.edges)?);
    let is_earlier = spec.order.is_none() && choices.chance(30);
    Some(Parents { fixed_end: choices.below(2), first, is_earlier })
}

fn tree(vertices: usize) -> GraphSpec {
    let edges = vertices - 1;
    GraphSpec { vertices, edges, is_connected: true, is_acyclic: true, ..GraphSpec::default() }
}

/// The first graph of that shape that is not damaged.
fn plain(spec: &GraphSpec, shape: &str) -> DrawnGraph {
    let mut graphs = (0..).map(|seed| draw(spec, Some(shape), &mut Seeded::new(seed, 0)).unwrap());
    graphs.find(|graph| !graph.phrase.contains("damaged")).unwrap()
}

fn degrees(vertices: usize, edges: &[[usize; 2]]) -> Vec<usize> {
    let mut degrees = vec![0; vertices];
    edges.as_flattened().iter().for_each(|&vertex| degrees[vertex] += 1);
    degrees
}

#[test]
fn the_naive_checker_counts_known_families() {
    // Cayley's 16 trees, each in 3! orders with 2³ turnings; 6 orders of the 6 full DAGs.
    assert_eq!(all_graphs(&tree(4)).count(), 16 * 6 * 8);
    let full = GraphSpec { edges: 3, is_directed: true, is_simple: true, ..tree(3) };
    assert_eq!(all_graphs(&full).count(), 6 * 6);
}

#[test]
fn every_shape_meets_every_combination_of_properties() {
    let choices = &mut Seeded::new(1, 0);
    for (shape, _) in shapes(false) {
        let mut drawn = 0;
        for round in 0..24 {
            let size = choices.between(1, 8);
            let counts = [0, size / 2, size - 1, size - 1, size, size + 3, size * (size - 1) / 2];
            for mut spec in combinations(size, pick(choices, &counts)) {
                spec.order = any_order(choices);
                spec.reaches = any_reaches(size, pick(choices, &[0, 0, 1, 1, 2, 3]), choices);
                spec.parents = any_parents(&spec, choices).filter(|_| round % 3 == 0);
                let Some(graph) = draw(&spec, Some(shape), choices) else { continue };
                assert!(is_valid(&spec, &graph.edges), "{shape}: {spec:?} gave {graph:?}");
                assert!(graph.landmarks().iter().all(|&vertex| vertex < size));
                assert!([0, spec.edges].contains(&graph.costly.len()));
                drawn += 1;
            }
        }
        assert!(drawn > 200, "{shape} gave only {drawn} graphs");
    }
}

#[test]
fn it_gives_up_only_where_no_graph_exists() {
    let choices = &mut Seeded::new(2, 0);
    for (size, edges) in
        [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2), (3, 3), (4, 2)]
    {
        for (round, mut spec) in (0..6).flat_map(|_| combinations(size, edges)).enumerate() {
            spec.order = any_order(choices);
            match round / 32 % 3 {
                0 => spec.parents = any_parents(&spec, choices),
                count => spec.reaches = any_reaches(size, count - 1, choices),
            }
            let exists = all_graphs(&spec).next().is_some();
            for _ in 0..4 {
                assert_eq!(draw(&spec, None, choices).is_some(), exists, "{spec:?}");
            }
        }
    }
}

#[test]
fn with_no_shape_every_small_graph_comes() {
    let choices = &mut Seeded::new(3, 0);
    let row = |first, is_earlier| Some(Parents { fixed_end: 1, first, is_earlier });
    let directed = GraphSpec { vertices: 3, edges: 3, is_directed: true, ..GraphSpec::default() };
    let special = [
        tree(4),
        GraphSpec { parents: row(1, true), ..tree(4) },
        GraphSpec { parents: row(1, false), ..tree(4) },
        GraphSpec { parents: row(0, false), ..directed.clone() },
        GraphSpec { reaches: vec![(0, None)], ..directed.clone() },
        GraphSpec { reaches: vec![(1, Some(2))], is_acyclic: true, ..directed },
    ];
    let sorted = |mut edges: Edges| {
        edges.sort_unstable();
        edges
    };
    for spec in combinations(3, 2).chain(special) {
        let mut missing: BTreeSet<Edges> = all_graphs(&spec).map(sorted).collect();
        let has_all = (0..20_000).any(|_| {
            missing.remove(&sorted(draw(&spec, None, choices).unwrap().edges));
            missing.is_empty()
        });
        assert!(has_all, "{spec:?} never gave {missing:?}");
    }
}

#[test]
fn tight_graphs_use_every_pair() {
    let choices = &mut Seeded::new(4, 0);
    for (shape, _) in shapes(false) {
        for (is_directed, is_acyclic, edges) in
            [(false, false, 190), (true, true, 190), (true, false, 380)]
        {
            let reaches = vec![(3, None)];
            let spec =
                GraphSpec { edges, is_directed, is_acyclic, is_simple: true, reaches, ..tree(20) };
            let graph = draw(&spec, Some(shape), choices).unwrap();
            let key =
                |&[u, v]: &[usize; 2]| if edges == 380 { [u, v] } else { [u.min(v), u.max(v)] };
            assert_eq!(graph.edges.iter().map(key).collect::<HashSet<_>>().len(), edges);
            assert!(draw(&GraphSpec { edges: edges + 1, ..spec }, Some(shape), choices).is_none());
        }
    }
}

#[test]
fn shapes_are_what_they_say() {
    let loose = |edges| GraphSpec { vertices: 100, edges, is_simple: true, ..GraphSpec::default() };
    let degrees_of = |spec: &GraphSpec, shape| degrees(100, &plain(spec, shape).edges);
    for (shape, most) in [("path", 2), ("star", 99), ("broom", 50), ("binary-tree", 3)] {
        assert_eq!(degrees_of(&tree(100), shape).iter().max(), Some(&most), "{shape}");
    }
    assert_eq!(degrees_of(&tree(100), "double-star").iter().filter(|&&it| it > 30).count(), 2);
    assert_eq!(degrees_of(&loose(100), "cycle"), [2; 100]);
    assert_eq!(degrees_of(&loose(45), "complete").iter().filter(|&&it| it == 9).count(), 10);
    let whole = GraphSpec { is_connected: true, ..loose(120) };
    assert!(!plain(&whole, "pieces").phrase.contains("pieces"));
    assert!(degrees_of(&loose(300), "out-of-reach").contains(&0));
    assert!(reached(&plain(&loose(120), "pieces").edges, false, 0).len() <= 50);
    assert_eq!(plain(&loose(197), "shortcuts").costly.iter().filter(|it| it.is_none()).count(), 99);
    assert!(degrees_of(&loose(150), "funnel").iter().max() > Some(&90));
}

#[test]
fn the_longest_path_has_its_ends_as_landmarks() {
    let graph = plain(&tree(200_000), "path");
    let degrees = degrees(200_000, &graph.edges);
    assert_eq!([0, 1].map(|at| degrees[graph.landmarks()[at]]), [1, 1]);
}

#[test]
fn vertices_without_edges_cost_nothing() {
    let (choices, vertices) = (&mut Seeded::new(5, 0), usize::MAX / 2);
    for mut spec in combinations(vertices, 6) {
        (spec.order, spec.reaches) = (Some(Ordering::Less), vec![(7, Some(vertices - 9))]);
        let graph = draw(&spec, None, choices);
        assert_eq!(graph.is_some_and(|graph| is_valid(&spec, &graph.edges)), !spec.is_connected);
        let parents = Some(Parents { fixed_end: 1, first: 1 << 30, is_earlier: true });
        let spec = GraphSpec { parents, reaches: Vec::new(), is_connected: false, ..spec };
        assert!(is_valid(&spec, &draw(&spec, None, choices).unwrap().edges));
    }
}
