//! Chooses a suite's maps: those that catch each known mistake and show each kind of behaviour.

mod pool;
mod witness;

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_solver::Map;
use mazesmith_solver::internal::MapInside;
use pool::Pool;
use rayon::prelude::*;
use witness::Witnesses;

use crate::Progress;
use crate::builtin::case::{Case, maps_of};
use crate::builtin::fault::Class;
use crate::builtin::{BuiltIn, Catalogued};
use crate::candidates::Packing::{Chained, Dealt, InOrder};
use crate::candidates::{Candidates, Layout};
use crate::room::{self, Room};
use crate::suite::cover::{WEIGHT_OF_A_KILL, greedy};

/// The most files, before any that the setter's own solutions call for.
const MOST_FILES: usize = 40;
/// The most files of maps that were not chosen for anything.
const RANDOM_FILES: usize = 6;

pub(super) struct Chosen<'a, P: Catalogued> {
    problem: &'a BuiltIn<P>,
    pool: Pool<P>,
    witnesses: Witnesses<P>,
}

impl<'a, P: Catalogued> Chosen<'a, P> {
    pub(super) fn new(problem: &'a BuiltIn<P>, seed: u64, progress: &dyn Progress) -> Self {
        let pool = Pool::new(problem.inner, seed);
        Chosen { problem, witnesses: witness::find(problem.inner, &pool, progress), pool }
    }
}

impl<P: Catalogued> Candidates<Map<P>> for Chosen<'_, P> {
    fn lay_out(&self, layout: &mut dyn Layout<Map<P>>, first: &[Map<P>]) -> Result<()> {
        let Chosen { problem, pool, witnesses } = self;
        let for_faults = witnesses.of_faults.concat();

        let smallest = pool.small.iter().take(200).sorted_by_key(|case| case.cells());
        let smallest = smallest.step_by(200 / problem.inner.max_maps()).map(|case| case.map);
        layout.add("the smallest maps, in rising order of size", InOrder, smallest.collect())?;
        let essentials = essentials(problem, &for_faults, &pool.records, first);
        layout.add("a few maps that together catch every known mistake", InOrder, essentials)?;

        // The maps for one mistake are dealt into different files.
        let (light, heavy): (Vec<_>, Vec<_>) =
            for_faults.into_iter().unique().partition(Case::is_light);
        let purpose = "small maps that catch mistakes in the rules and in the search";
        layout.add(purpose, Dealt(3), maps_of(&light))?;
        let shown = unused(layout, &witnesses.of_features.concat());
        let (corners, large): (Vec<_>, Vec<_>) = shown.into_iter().partition(Case::is_light);
        let purpose = "corner cases: each kind of conflict, size and short answer";
        layout.add(purpose, Dealt(1), maps_of(&corners))?;
        let purpose = "each kind of map after each other kind, and repeats";
        layout.add(purpose, Chained, sequence(problem.inner, pool))?;

        let extremes = maps_of(&[heavy, large, pool.records.clone()].concat()).into_iter().unique();
        layout.add("extremes: the most cells, states and steps", Dealt(3), extremes.collect())?;
        let (mut room, mut largest) =
            (Room::new(*problem), maps_of(&unused(layout, &pool.largest)));
        largest.retain(|map| room.admit(map));
        layout.add("the largest maps of several profiles", InOrder, largest)?;
        let hardest = maps_of(&pool.records).into_iter().max_by_key(Map::states);
        layout.add("a single map, with the most states", InOrder, Vec::from_iter(hardest))?;

        let spare = MOST_FILES.saturating_sub(layout.files()).min(RANDOM_FILES);
        let random = room::split(*problem, maps_of(&unused(layout, &pool.mixed)));
        let by_size = |map: &Map<P>| (map.starts().len(), map.grid().open.len());
        for (index, mut maps) in random.into_iter().take(spare).enumerate() {
            match index {
                0 => maps.sort_by_key(|map| Reverse(by_size(map))),
                1 => maps.sort_by_key(by_size),
                _ => {}
            }
            let order = ["falling in size", "rising in size", "mixed"][index.min(2)];
            layout.add(&format!("random maps, {order}"), InOrder, maps)?;
        }
        Ok(())
    }
}

fn unused<P: Catalogued>(layout: &dyn Layout<Map<P>>, cases: &[Case<P>]) -> Vec<Case<P>> {
    cases.iter().copied().unique().filter(|case| !layout.has(&case.map)).collect()
}

/// One file that catches as many faults as can be, after the maps of `first` in their order.
fn essentials<P: Catalogued>(
    problem: &BuiltIn<P>,
    witnesses: &[Case<P>],
    records: &[Case<P>],
    first: &[Map<P>],
) -> Vec<Map<P>> {
    let faults = problem.inner.faults();
    let light = witnesses.iter().filter(|case| case.is_light());
    let candidates = records.iter().chain(light).copied().unique().collect_vec();
    let kills = |case: &Case<P>| {
        let weights = faults.iter().flat_map(|fault| {
            let is_cheap =
                fault.class == Class::Capacity || (case.is_light() && fault.class != Class::Stale);
            fault.variants.iter().enumerate().map(move |(index, variant)| {
                match is_cheap && variant.fails_on(case) {
                    true if index == 0 => WEIGHT_OF_A_KILL,
                    caught => usize::from(caught),
                }
            })
        });
        weights.collect_vec()
    };
    let sets: Vec<_> = candidates.par_iter().map(kills).collect();
    let mut room = Room::new(problem);
    let mut file = first.iter().copied().filter(|map| room.admit(map)).collect_vec();
    // Many pieces and a large size come first, so that there is something to be left over.
    let chosen = greedy(&sets).map(|index| candidates[index]).filter(|case| room.admit(&case.map));
    file.extend(
        chosen
            .sorted_by_key(|case| Reverse((case.map.starts().len(), case.cells())))
            .map(|case| case.map),
    );
    file
}

/// Maps among which each kind follows each kind, then a map twice, then its walls again.
fn sequence<P: Catalogued>(problem: P, pool: &Pool<P>) -> Vec<Map<P>> {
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
    maps_of(&cases)
}
