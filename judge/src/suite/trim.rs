//! Cuts kept files down to the number that a judge takes.

use anyhow::Result;
use itertools::Itertools;

use super::choose::Part;
use super::cover;
use super::solution_runs::SolutionRuns;
use crate::problem::test_file::TestFile;
use crate::suite::candidates::SuiteSource;
use crate::work::Progress;

/// Leaves the hand-made files of each part and its strongest others, `most` in all.
pub(super) fn trim<P: SuiteSource>(
    parts: &[Part<P>],
    chosen: &mut [Vec<TestFile>],
    most: usize,
    runs: &mut SolutionRuns,
    progress: &dyn Progress,
) -> Result<()> {
    let least = parts.iter().map(|part| part.hand_made.len().max(1)).collect_vec();
    let counts = levelled(chosen.iter().map(Vec::len).collect(), &least, most);
    for ((part, files), count) in parts.iter().zip(chosen).zip(counts) {
        if files.len() <= count {
            continue;
        }
        let is_in = |some: &[TestFile], file: &TestFile| {
            some.iter().any(|other| other.fingerprint == file.fingerprint)
        };
        let (own, others): (Vec<_>, Vec<_>) =
            files.iter().cloned().partition(|file| is_in(&part.hand_made, file));
        let left = runs.survivors(part.problem, &part.targets, &own, progress)?;
        let against = runs.try_wrong(part.problem, &left, &others, progress)?;
        let best = cover::strongest(part.problem, others, count - own.len(), &against, progress)?;
        files.retain(|file| is_in(&own, file) || is_in(&best, file));
    }
    Ok(())
}

/// The counts, with the greatest lowered until they add up to `most`, but none below its least.
fn levelled(mut counts: Vec<usize>, least: &[usize], most: usize) -> Vec<usize> {
    for _ in most..counts.iter().sum() {
        let open = (0..counts.len()).rev().filter(|&place| counts[place] > least[place]);
        let Some(place) = open.max_by_key(|&place| counts[place]) else { break };
        counts[place] -= 1;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_parts_give_way_first() {
        assert_eq!(levelled(vec![2, 20, 30], &[1, 1, 1], 15), [2, 6, 7]);
        assert_eq!(levelled(vec![9, 9], &[8, 1], 10), [8, 2]);
        assert_eq!(levelled(vec![3, 4], &[1, 1], 60), [3, 4]);
    }
}
