//! Chooses among the small maps that were explored.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use mazesmith_description::internal::MapParts;

use super::explore::Sample;
use crate::described::answers::Answer;
use crate::suite::cover::greedy;

/// Maps by their place among the samples, each with why it is taken.
type Choice = Vec<(usize, &'static str)>;

/// The samples, the most telling first. Several ways to tell take turns.
pub(super) fn rank(samples: &[Sample], most: usize) -> Choice {
    let mut lists = [
        labelled("a small edit changes the answer", touchy(samples, most)),
        labelled("an intricate answer", intricate(samples)),
        labelled("the longest answer found for its size", longest(samples, |it| it.peak)),
        labelled("just beyond the longest answer", beyond(samples)),
        labelled("a wall on the first or last cell decides the answer", walled(samples)),
        labelled(
            "the most output found for its size",
            longest(samples, |it| (it.length > 1).then_some(it.length as i128)).into_iter().take(3),
        ),
    ];
    let turns = [0, 1, 2, 4, 5, 0, 1, 3, 0].into_iter().cycle().take(9 * most);
    turns.filter_map(|list| lists[list].next()).unique_by(|&(index, _)| index).take(most).collect()
}

fn labelled(
    purpose: &'static str,
    indices: impl IntoIterator<Item = usize>,
) -> std::vec::IntoIter<(usize, &'static str)> {
    indices.into_iter().map(|index| (index, purpose)).collect_vec().into_iter()
}

/// Maps that between them have the most edges. An edge counts for less each time it is had.
fn touchy(samples: &[Sample], most: usize) -> Vec<usize> {
    let touchy = (0..samples.len()).rev().filter(|&index| !samples[index].edges.is_empty());
    let touchy = touchy.sorted_by_key(|&index| Reverse(samples[index].class())).collect_vec();
    let edges = touchy.iter().map(|&index| samples[index].edges.iter().map(|edge| (edge, 1)));
    greedy(edges, |times| 64 >> (2 * times).min(6)).map(|place| touchy[place]).take(most).collect()
}

/// Middling maps of irregular shapes whose answers are rare. Many decisions lead to such an answer,
/// and a mistake in any of them shows.
fn intricate(samples: &[Sample]) -> Vec<usize> {
    let frequency = samples.iter().map(|sample| &sample.answer).counts();
    let is_irregular = |sample: &Sample| {
        ["noise", "critical", "dense", "loops", "caves", "blocks", "rooms", "sparse"]
            .contains(&sample.shape)
            || sample.map.data().grids.is_empty()
    };
    let key = |&index: &usize| {
        let sample = &samples[index];
        (
            sample.class() < 6,
            !is_irregular(sample),
            frequency[&sample.answer].ilog2(),
            Reverse(sample.answer.peak),
        )
    };
    let order = (0..samples.len()).sorted_by_key(key).take(samples.len() / 8 + 1);
    in_turns(order, |index| {
        (samples[index].shape, samples[index].class() / 2, samples[index].kind())
    })
}

/// The largest answer at each size, and then the second largest.
fn longest(samples: &[Sample], measure: fn(&Answer) -> Option<i128>) -> Vec<usize> {
    let size = |index: usize| measure(&samples[index].answer);
    let numbered = (0..samples.len())
        .filter(|&index| size(index).is_some() && (3..=9).contains(&samples[index].class()));
    let order = numbered.sorted_by_key(|&index| Reverse(size(index)));
    let order = order.unique_by(|&index| (samples[index].class(), size(index)));
    in_turns(order, |index| samples[index].class())
}

/// Maps that are one edit from a long answer, and have another kind of answer.
fn beyond(samples: &[Sample]) -> Vec<usize> {
    let beyond = (0..samples.len()).filter(|&index| samples[index].beyond > Some(1));
    beyond.sorted_by_key(|&index| Reverse(samples[index].beyond)).collect()
}

/// One map for each end of the grid.
fn walled(samples: &[Sample]) -> impl Iterator<Item = usize> {
    (0..2).filter_map(|end| samples.iter().position(|sample| sample.walled_end == Some(end)))
}

/// The order, but so that each group has its turn before any has a second.
fn in_turns<G: std::hash::Hash + Eq>(
    order: impl Iterator<Item = usize>,
    group: impl Fn(usize) -> G,
) -> Vec<usize> {
    let mut turns = HashMap::new();
    let turn =
        |index| (*turns.entry(group(index)).and_modify(|turn| *turn += 1).or_insert(0), index);
    order.map(turn).sorted_by_key(|&(turn, _)| turn).map(|(_, index)| index).collect()
}
