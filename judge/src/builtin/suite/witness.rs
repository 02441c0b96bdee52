//! Picks from the pool the maps that catch each mistake and show each feature.

use itertools::Itertools;
use rayon::prelude::*;

use super::pool::Pool;
use crate::assessment::KILLS;
use crate::builtin::case::Case;
use crate::builtin::fault::{Class, Fault};
use crate::builtin::{Catalogued, coverage};
use crate::{Progress, interrupt};

pub(super) struct Witnesses<P: Catalogued> {
    /// For each variant of each fault that a single map can catch, its maps.
    pub(super) of_faults: Vec<Vec<Case<P>>>,
    /// For each feature, its maps.
    pub(super) of_features: Vec<Vec<Case<P>>>,
}

pub(super) fn find<P: Catalogued>(
    problem: P,
    pool: &Pool<P>,
    progress: &dyn Progress,
) -> Witnesses<P> {
    let (faults, features) = (problem.faults(), coverage::features(problem));
    progress.stage("choosing maps", Some((faults.len() + features.len()) as u64));
    let first = |count: usize, light: bool, test: &dyn Fn(&Case<P>) -> bool| {
        let candidates = pool.iter(light).take_while(|_| !interrupt::requested());
        candidates.filter(|case| test(case)).unique().take(count).copied().collect_vec()
    };
    let for_fault = |fault: &Fault<P>| {
        // Whether a map catches an inexact search depends on details that no catalogue has all of,
        // so such maps are taken in numbers.
        let count = match fault.class {
            Class::Stale => 0,
            Class::Search => 3 * KILLS,
            Class::Rule | Class::Capacity => KILLS,
        };
        let light = fault.class != Class::Capacity;
        let maps = fault
            .variants
            .iter()
            .map(|variant| first(count, light, &|case| variant.fails_on(case)));
        let maps = maps.collect_vec();
        progress.advance(1);
        maps
    };
    let for_feature = |feature: &coverage::Feature<P>| {
        let maps = first(1 + usize::from(feature.searches), false, &feature.test);
        progress.advance(1);
        maps
    };
    Witnesses {
        of_faults: faults.par_iter().with_max_len(1).flat_map_iter(for_fault).collect(),
        of_features: features.par_iter().with_max_len(1).map(for_feature).collect(),
    }
}
