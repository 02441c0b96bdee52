//! Lays the chosen maps out in files.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use mazesmith_generator::internal::{Choices, Seeded};
use mazesmith_solver::Map;
use mazesmith_solver::internal::MapInside;

use super::cover;
use super::pool::Pool;
use super::witness::Witnesses;
use crate::Judge;
use crate::case::{self, Case, Room, TestFile};

/// The most files in a suite, before any that the setter's own solutions call for.
const MOST_FILES: usize = 40;
/// The most files of maps that were not chosen for anything.
const RANDOM_FILES: usize = 6;

/// The files. The one that is strongest alone begins with the maps of `first`.
pub(super) fn lay_out<P: Judge>(
    problem: P,
    pool: &Pool<P>,
    witnesses: &Witnesses<P>,
    first: &[Case<P>],
    seed: u64,
) -> Vec<TestFile<P>> {
    let choices: &mut dyn Choices = &mut Seeded::new(Seeded::derive(seed, "layout"), 0);
    let mut layout = Layout { files: Vec::new(), used: HashSet::new() };
    let for_faults = witnesses.of_faults.concat();

    let smallest = pool
        .small
        .iter()
        .take(200)
        .copied()
        .sorted_by_key(Case::cells)
        .step_by(200 / problem.max_maps());
    layout.add("the smallest maps, in rising order of size", [smallest.collect()]);
    layout.add(
        "a few maps that together catch every known mistake",
        [cover::essentials(problem, &for_faults, &pool.records, first)],
    );

    // The maps for one mistake are dealt into different files.
    let (light, heavy): (Vec<_>, Vec<_>) =
        for_faults.into_iter().unique().partition(Case::is_light);
    layout.add(
        "small maps that catch mistakes in the rules and in the search",
        deal(&light, 3, choices),
    );
    let shown = layout.unused(witnesses.of_features.concat());
    let (corners, large): (Vec<_>, Vec<_>) = shown.into_iter().partition(Case::is_light);
    layout.add(
        "corner cases: each kind of conflict, size and short answer",
        deal(&corners, 1, choices),
    );
    layout.add("each kind of map after each other kind, and repeats", sequences(problem, pool));

    let extremes =
        heavy.into_iter().chain(large).chain(pool.records.iter().copied()).unique().collect_vec();
    layout.add("extremes: the most cells, states and steps", deal(&extremes, 3, choices));
    let mut room = Room::new(problem);
    let most_pieces = layout
        .unused(pool.largest.iter().copied())
        .into_iter()
        .filter(|case| room.admit(&case.map));
    layout.add("the largest maps of several profiles", [most_pieces.collect()]);
    let hardest = pool.records.iter().copied().max_by_key(|case| case.map.states());
    layout.add("a single map, with the most states", [hardest.into_iter().collect()]);

    let spare = MOST_FILES.saturating_sub(layout.files.len()).min(RANDOM_FILES);
    let random = case::split(layout.unused(pool.mixed.iter().copied())).into_iter().take(spare);
    for (index, mut cases) in random.enumerate() {
        let by_size = |case: &Case<P>| (case.map.starts().len(), case.cells());
        let purpose =
            ["random maps, falling in size", "random maps, rising in size", "random maps, mixed"]
                [index.min(2)];
        match index {
            0 => cases.sort_by_key(|case| Reverse(by_size(case))),
            1 => cases.sort_by_key(by_size),
            _ => {}
        }
        layout.add(purpose, [cases]);
    }
    layout.files
}

struct Layout<P: Judge> {
    files: Vec<TestFile<P>>,
    used: HashSet<Case<P>>,
}

impl<P: Judge> Layout<P> {
    fn add(&mut self, purpose: &str, files: impl IntoIterator<Item = Vec<Case<P>>>) {
        for cases in files.into_iter().flat_map(case::split) {
            self.used.extend(cases.iter().copied());
            self.files.push(TestFile { name: String::new(), purpose: purpose.to_owned(), cases });
        }
    }

    fn unused(&self, cases: impl IntoIterator<Item = Case<P>>) -> Vec<Case<P>> {
        cases.into_iter().unique().filter(|case| !self.used.contains(case)).collect()
    }
}

/// Deals the cases round the table into as few files as hold them, but at least `least`, and
/// shuffles each.
fn deal<P: Judge>(cases: &[Case<P>], least: usize, choices: &mut dyn Choices) -> Vec<Vec<Case<P>>> {
    let hands = |count: usize| {
        (0..count).map(move |hand| cases.iter().copied().skip(hand).step_by(count).collect_vec())
    };
    let fits = |hand: Vec<Case<P>>| case::split(hand).len() <= 1;
    let count = (least..).find(|&count| hands(count).all(fits)).unwrap_or(least);
    let mut files = hands(count).collect_vec();
    files.iter_mut().for_each(|file| choices.shuffle(file));
    files
}

/// Files in which each kind of map follows each kind, then a map twice, then its walls again.
fn sequences<P: Judge>(problem: P, pool: &Pool<P>) -> Vec<Vec<Case<P>>> {
    // A de Bruijn sequence: each ordered pair of kinds is adjacent exactly once.
    let kinds = problem.kinds().len();
    let words = (0..kinds).flat_map(|first| {
        [first].into_iter().chain((first + 1..kinds).flat_map(move |second| [first, second]))
    });
    let of_kind =
        |kind| pool.mixed.iter().rev().copied().filter(move |case| problem.kind(case) == kind);
    let mut supplies = (0..kinds).map(of_kind).collect_vec();
    let mut cases = words.chain([0]).filter_map(|kind| supplies[kind].next()).collect_vec();

    let turned = |case: &Case<P>| Map::from_grid(case.map.grid().reversed()).ok().map(Case::new);
    let repeated = pool.small.iter().rev().find(|case| case.answer > Some(4));
    cases.extend(
        repeated.into_iter().flat_map(|case| [Some(*case), Some(*case), turned(case)]).flatten(),
    );

    // Each file begins with the map that ended the one before, so that no pair is lost.
    let (mut files, mut rest) = (Vec::new(), &cases[..]);
    while rest.len() > 1 {
        let mut room = Room::new(problem);
        let length = rest.iter().take_while(|case| room.admit(&case.map)).count();
        files.push(rest[..length].to_vec());
        rest = &rest[length - 1..];
    }
    files
}
