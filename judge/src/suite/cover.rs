//! Greedy set cover: few maps, or few files, that catch the most.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use crate::grade::assessment::{Assess, Coverage, Depth, Feature};
use crate::grade::submission::Submission;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;
use crate::work::{Progress, interrupt};

/// Catching a wrong solution counts for more than any amount of coverage.
pub(crate) const WEIGHT_OF_A_KILL: usize = 1000;
/// The largest file counts for this much coverage, since it tries a solution's speed.
const WEIGHT_OF_SIZE: usize = 10;

/// The order in which to take sets so that each adds the most. Of equals, the first goes first. An
/// element adds its weight, times its `worth` for how often it has been had. When no set adds
/// anything, all counts begin again.
pub(crate) fn greedy<E: Eq + Hash>(
    sets: impl IntoIterator<Item = impl IntoIterator<Item = (E, usize)>>,
    worth: fn(u32) -> usize,
) -> impl Iterator<Item = usize> {
    let mut numbers = HashMap::new();
    let mut number = |(element, weight)| {
        let next = numbers.len();
        (*numbers.entry(element).or_insert(next), weight)
    };
    let sets = sets.into_iter().map(|set| {
        set.into_iter().filter(|&(_, weight)| weight > 0).map(&mut number).unique().collect_vec()
    });
    let mut left = sets.enumerate().collect_vec();
    let mut had = vec![0; numbers.len()];
    let gain = move |set: &[(usize, usize)], had: &[u32]| -> usize {
        set.iter().map(|&(element, weight)| weight * worth(had[element])).sum()
    };
    std::iter::from_fn(move || {
        if left.iter().all(|(_, set)| gain(set, &had) == 0) {
            had.fill(0);
        }
        let best = left.iter().position_min_by_key(|(_, set)| Reverse(gain(set, &had)))?;
        let (best, set) = left.remove(best);
        set.iter().for_each(|&(element, _)| had[element] += 1);
        Some(best)
    })
}

/// The worth of an element that counts only the first time.
pub(crate) fn once(times: u32) -> usize {
    usize::from(times == 0)
}

/// What a file may be kept for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Merit {
    /// It catches the known mistake of that name.
    Mistake(String),
    /// It breaks the setter's wrong solution with that number.
    Breaks(usize),
    Shows(Feature),
    /// It is the file at that place, which is large.
    Size(usize),
}

/// All that the file alone shows, with its weight.
pub(super) fn shown<P: Assess>(problem: &P, file: &TestFile) -> Result<Vec<(Merit, usize)>> {
    let coverage = problem.coverage(std::slice::from_ref(file), &())?;
    let held = coverage.iter().flat_map(Coverage::features).filter(|&(_, is_held)| is_held);
    Ok(held.map(|(feature, _)| (Merit::Shows(feature), 1)).collect())
}

/// The `most` strongest files, in their old order.
pub(super) fn strongest<P: Assess>(
    problem: &P,
    mut files: Vec<TestFile>,
    most: usize,
    against: &[Submission],
    progress: &dyn Progress,
) -> Result<Vec<TestFile>> {
    progress.stage("ranking files", Some(files.len() as u64));
    let largest = files.iter().position_max_by_key(|file| file.input.size());
    let strengths = |(index, file): (usize, &TestFile)| {
        let rows = problem.mistakes(std::slice::from_ref(file), Depth::Glance, &())?.into_iter();
        let caught = rows.filter(|row| row.kills() > 0).map(|row| Merit::Mistake(row.name));
        let broken = against.iter().positions(|source| {
            source.verdicts[index].is_some_and(|verdict| verdict != Verdict::Accepted)
        });
        let kills = caught.chain(broken.map(Merit::Breaks)).map(|kill| (kill, WEIGHT_OF_A_KILL));
        let shown = shown(problem, file)?;
        let size = (largest == Some(index)).then_some((Merit::Size(index), WEIGHT_OF_SIZE));
        progress.advance(1);
        interrupt::check()?;
        Ok(kills.chain(shown).chain(size).collect_vec())
    };
    let sets: Vec<_> =
        files.par_iter().enumerate().with_max_len(1).map(strengths).collect::<Result<_>>()?;
    let kept = greedy(sets, once).take(most).collect_vec();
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
        let sets = || sets.clone().map(|set| set.into_iter().enumerate());
        assert_eq!(greedy(sets(), once).collect_vec(), [1, 2, 0]);
        assert_eq!(greedy(sets(), |times| 64 >> times).collect_vec(), [1, 0, 2]);
    }
}
