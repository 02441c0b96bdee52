//! Greedy set cover: few maps, or few files, that catch the most.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::Submission;
use crate::case::{Case, Room, TestFile};
use crate::fault::Class;
use crate::program::Verdict;
use crate::{Judge, Progress, coverage, interrupt};

/// Catching a wrong solution counts for more than any amount of coverage.
const WEIGHT_OF_A_KILL: usize = 1000;

/// The order in which to take sets so that each adds the most weight. Of equals, the first goes
/// first. Each set has, for each element, its weight or 0.
fn greedy(sets: &[Vec<usize>]) -> impl Iterator<Item = usize> {
    let mut left = (0..sets.len()).collect_vec();
    let mut covered = vec![false; sets.first().map_or(0, Vec::len)];
    let gain = |set: usize, covered: &[bool]| -> usize {
        sets[set].iter().zip(covered).map(|(&weight, &done)| if done { 0 } else { weight }).sum()
    };
    std::iter::from_fn(move || {
        if left.iter().all(|&set| gain(set, &covered) == 0) {
            // Everything is covered once, so go for a second time.
            covered.fill(false);
        }
        let best =
            left.remove(left.iter().position_min_by_key(|&&set| Reverse(gain(set, &covered)))?);
        covered.iter_mut().zip(&sets[best]).for_each(|(done, &weight)| *done |= weight > 0);
        Some(best)
    })
}

/// One file that catches as many faults as can be, after the maps of `first` in their order.
pub(super) fn essentials<P: Judge>(
    problem: P,
    witnesses: &[Case<P>],
    records: &[Case<P>],
    first: &[Case<P>],
) -> Vec<Case<P>> {
    let faults = problem.faults();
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
    let mut file = first.iter().copied().filter(|case| room.admit(&case.map)).collect_vec();
    // Many pieces and a large size come first, so that there is something to be left over.
    let chosen = greedy(&sets).map(|index| candidates[index]).filter(|case| room.admit(&case.map));
    file.extend(chosen.sorted_by_key(|case| Reverse((case.map.starts().len(), case.cells()))));
    file
}

/// The `most` strongest files, in their old order.
pub(super) fn strongest<P: Judge>(
    problem: P,
    mut files: Vec<TestFile<P>>,
    most: usize,
    against: &[Submission],
    progress: &dyn Progress,
) -> Result<Vec<TestFile<P>>> {
    let (faults, features, patterns) =
        (problem.faults(), coverage::features(problem), coverage::patterns(problem));
    progress.stage("ranking files", Some(files.len() as u64));
    // Large maps are not searched here. What they catch besides shows in the final assessment.
    let strengths = |(index, file): (usize, &TestFile<P>)| {
        let light = file.cases.iter().copied().filter(Case::is_light).collect_vec();
        let quick = |is_quick: bool| if is_quick { &file.cases } else { &light };
        let caught = faults.iter().map(|fault| {
            fault.failure(quick(matches!(fault.class, Class::Capacity | Class::Stale))).is_some()
        });
        let broken = against.iter().map(|source| {
            source.verdicts[index].is_some_and(|verdict| verdict != Verdict::Accepted)
        });
        let shown = features.iter().map(|feature| file.cases.iter().any(&feature.test));
        let shown = shown.chain(patterns.iter().map(|pattern| (pattern.test)(&file.cases)));
        let weights = caught
            .chain(broken)
            .map(|kill| usize::from(kill) * WEIGHT_OF_A_KILL)
            .chain(shown.map(usize::from));
        let weights = weights.collect_vec();
        progress.advance(1);
        interrupt::check().map(|()| weights)
    };
    let sets: Vec<_> =
        files.par_iter().enumerate().with_max_len(1).map(strengths).collect::<Result<_, _>>()?;
    let kept = greedy(&sets).take(most).collect_vec();
    let mut index = 0..;
    files.retain(|_| index.next().is_some_and(|index| kept.contains(&index)));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greedy_takes_what_adds_most_and_not_what_is_largest() {
        let sets = [vec![1, 1, 1, 0, 0], vec![1, 1, 1, 1, 0], vec![0, 0, 0, 0, 1]];
        assert_eq!(greedy(&sets).collect_vec(), [1, 2, 0]);
    }
}
