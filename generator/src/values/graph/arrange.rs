//! How a graph is written down: the numbers of its vertices, the way its edges point, and their order.

use std::cmp::Ordering;

use super::GraphSpec;
use super::sketch::{Edge, Sketch};
use crate::choices::Choices;
use crate::dice::{pick, weighted};

/// Which vertex stands at each place.
pub(super) struct Numbering {
    pub labels: Vec<usize>,
    pub phrase: &'static str,
}

impl Numbering {
    /// In order, or in reverse.
    pub(super) fn straight(labels: impl Iterator<Item = usize>, is_reversed: bool) -> Numbering {
        let mut labels: Vec<usize> = labels.collect();
        if is_reversed {
            labels.reverse();
        }
        let phrase = if is_reversed { "numbered in reverse" } else { "numbered in order" };
        Numbering { labels, phrase }
    }

    /// In order, in reverse or at random.
    pub(super) fn any(labels: impl Iterator<Item = usize>, choices: &mut dyn Choices) -> Numbering {
        let mut numbering = Numbering::straight(labels, choices.chance(40));
        if choices.chance(60) {
            choices.shuffle(&mut numbering.labels);
            numbering.phrase = AT_RANDOM;
        }
        numbering
    }

    /// One under which the paths that the rules demand can lead from earlier places to later ones.
    pub(super) fn draw(spec: &GraphSpec, sketch: &Sketch, choices: &mut dyn Choices) -> Numbering {
        let vertices = 0..spec.vertices;
        if let Some(order) = spec.order.filter(|_| spec.is_directed && !spec.reaches.is_empty()) {
            return Numbering::straight(vertices, order == Ordering::Greater);
        }
        let mut numbering = Numbering::any(vertices, choices);
        let root = spec.reaches.iter().find(|(_, to)| to.is_none());
        let (start, goal) = *root.or(spec.reaches.first()).unwrap_or(&(0, None));
        let is_free = numbering.phrase == AT_RANDOM;
        // Programs start at the first vertex and look for the last, unless the rules name others.
        if sketch.has_costly_jumps || ((is_free || !spec.reaches.is_empty()) && choices.chance(70))
        {
            let way = sketch.way_to(sketch.far_end());
            let is_midway =
                spec.reaches.is_empty() && !sketch.has_costly_jumps && choices.chance(30);
            numbering.put(goal.unwrap_or(spec.vertices - 1), way[way.len() - 1]);
            numbering.put(start, if is_midway { way[way.len() / 2] } else { 0 });
        }
        if root.is_some() {
            numbering.put(start, 0);
        }
        if spec.is_directed && (spec.is_acyclic || root.is_some()) {
            numbering.put_starts_first(spec);
        }
        numbering
    }

    /// The place of each vertex.
    pub(super) fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.labels.len()];
        for (place, &vertex) in self.labels.iter().enumerate() {
            places[vertex] = place;
        }
        places
    }

    fn put(&mut self, vertex: usize, place: usize) {
        let old = self.labels.iter().position(|&label| label == vertex).unwrap_or(place);
        self.labels.swap(old, place);
    }

    /// Each swap undoes an inversion, if any order suits all paths. A root stays where it is.
    fn put_starts_first(&mut self, spec: &GraphSpec) {
        let has_root = spec.reaches.iter().any(|(_, to)| to.is_none());
        let mut places = self.places();
        for _ in 0..2 * spec.reaches.len().pow(2) {
            for (from, to) in spec.reaches.iter().filter_map(|&(from, to)| Some((from, to?))) {
                if places[from] > places[to] && !(has_root && places[to] == 0) {
                    self.labels.swap(places[from], places[to]);
                    places.swap(from, to);
                }
            }
        }
    }
}

const AT_RANDOM: &str = "numbered at random";

/// Which edges point against the way that the shape has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turning {
    None,
    All,
    Some,
}

impl Turning {
    pub(super) fn draw(choices: &mut dyn Choices) -> Turning {
        weighted(choices, &[(Turning::None, 2), (Turning::All, 1), (Turning::Some, 2)])
    }

    /// Whether the next edge is turned.
    pub(super) fn turns(self, choices: &mut dyn Choices) -> bool {
        self == Turning::All || (self == Turning::Some && choices.chance(50))
    }

    /// Turns finished edges. Those of a two-way graph were turned as they came, since there it
    /// decides whether an edge is new.
    pub(super) fn apply(self, spec: &GraphSpec, edges: &mut [Edge], choices: &mut dyn Choices) {
        if !spec.is_directed {
            edges.iter_mut().filter(|_| self.turns(choices)).for_each(|edge| edge.reverse());
        } else if spec.is_acyclic && spec.reaches.is_empty() && self != Turning::None {
            // Edges that all go up some ranking close no cycle.
            let mut ranks: Vec<usize> = (0..spec.vertices).rev().collect();
            if self == Turning::Some {
                choices.shuffle(&mut ranks);
            }
            edges.iter_mut().for_each(|edge| edge.sort_by_key(|&place| ranks[place]));
        }
    }
}

/// Puts the edges in some order, and returns the end of a phrase that tells it.
pub(super) fn list(edges: &mut [Edge], choices: &mut dyn Choices) -> &'static str {
    match pick(choices, &[Some(false), Some(true), None, None]) {
        Some(false) => "",
        Some(true) => {
            edges.reverse();
            ", last edge first"
        }
        None => {
            choices.shuffle(edges);
            ", edges shuffled"
        }
    }
}
