//! Makes up the edges that a shape leaves missing. No pair is tried twice, so a complete graph costs
//! as little for each edge as a sparse one.

use foldhash::HashMap;

use super::edge_set::EdgeSet;
use super::sketch::{Edge, Fill};
use crate::choices::Choices;
use crate::dice::{pick, uniform};

/// Fills the set, unless the rules allow no graph with that many edges.
pub(super) fn complete(set: &mut EdgeSet, fill: Fill, choices: &mut dyn Choices) -> Option<()> {
    let (spec, size) = (set.spec, set.spec.vertices);
    if set.room() > 0 && spec.is_forest() {
        set.span(&random_tree(size, choices), choices);
    } else if set.room() > 0 {
        if fill == Fill::Near {
            near(set, choices);
        }
        if spec.is_simple {
            unused(set, choices);
        } else if size > 1 || spec.allows_loops() {
            any(set, fill, choices);
        }
    }
    (set.room() == 0).then_some(())
}

fn near(set: &mut EdgeSet, choices: &mut dyn Choices) {
    for gap in 1..set.spec.vertices {
        if set.room() == 0 {
            return;
        }
        let mut starts: Vec<usize> = (0..set.spec.vertices - gap).collect();
        choices.shuffle(&mut starts);
        for from in starts {
            set.offer([from, from + gap], choices);
        }
    }
}

fn unused(set: &mut EdgeSet, choices: &mut dyn Choices) {
    let is_two_way = set.spec.is_two_way();
    let mut deck = Deck::of_pairs(set.spec.vertices, is_two_way);
    while set.room() > 0
        && let Some(card) = deck.draw(choices)
    {
        set.add(pair(card, is_two_way));
    }
}

/// For a graph in which edges may repeat.
fn any(set: &mut EdgeSet, fill: Fill, choices: &mut dyn Choices) {
    let (size, has_loops) = (set.spec.vertices, set.spec.allows_loops());
    for _ in 0..set.room() {
        let edge = if fill == Fill::Repeats && !set.edges.is_empty() {
            let [from, to] = pick(choices, &set.edges);
            if has_loops && choices.chance(20) { [to, to] } else { [from, to] }
        } else {
            let from = choices.below(size);
            [from, (from + choices.between(usize::from(!has_loops), size - 1)) % size]
        };
        set.repeat(edge);
    }
}

/// The edges of any tree on so many places, in any order.
pub(super) fn random_tree(size: usize, choices: &mut dyn Choices) -> Vec<Edge> {
    let mut places: Vec<usize> = (0..size).collect();
    choices.shuffle(&mut places);
    let mut edges: Vec<Edge> =
        (1..size).map(|at| [places[choices.below(at)], places[at]]).collect();
    choices.shuffle(&mut edges);
    edges
}

/// The numbers below a bound in a random order. Only the cards that have moved are stored.
pub(super) struct Deck {
    left: u64,
    moved: HashMap<u64, u64>,
}

impl Deck {
    pub(super) fn new(cards: u64) -> Deck {
        Deck { left: cards, moved: HashMap::default() }
    }

    /// A card for each [`pair`] among so many places.
    pub(super) fn of_pairs(size: usize, is_two_way: bool) -> Deck {
        let both_ways = size as u64 * size.saturating_sub(1) as u64;
        Deck::new(if is_two_way { both_ways } else { both_ways / 2 })
    }

    pub(super) fn draw(&mut self, choices: &mut dyn Choices) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        let at = uniform(choices, 0, self.left.into()) as u64;
        let last = self.moved.get(&self.left).copied().unwrap_or(self.left);
        Some(self.moved.insert(at, last).unwrap_or(at))
    }
}

/// The edge with that number, where those among the first few places come first.
pub(super) fn pair(card: u64, is_two_way: bool) -> Edge {
    let (rank, is_turned) = if is_two_way { (card / 2, card % 2 == 1) } else { (card, false) };
    let high = (8 * rank + 1).isqrt().div_ceil(2);
    let [low, high] = [rank - high * (high - 1) / 2, high].map(|place| place as usize);
    if is_turned { [high, low] } else { [low, high] }
}
