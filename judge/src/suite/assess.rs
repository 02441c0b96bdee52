//! How strong a finished suite is, in each subtask by that subtask's rules.

use anyhow::Result;
use itertools::Itertools;

use super::choose::Part;
use crate::grade::assessment::{Assess, Assessment, Coverage, Depth, Row, SubtaskSurvivor, Trial};
use crate::grade::submission::Submission;
use crate::problem::test_file::TestFile;
use crate::work::Progress;

pub(super) fn assess<P: Assess>(
    parts: &[Part<P>],
    files: &[TestFile],
    against: &[Submission],
    depth: Depth,
    progress: &dyn Progress,
) -> Result<Assessment> {
    let (mut rows, mut features, mut survivors) = (Vec::<Row>::new(), Vec::new(), Vec::new());
    for part in parts {
        let (subtask, counts) = (part.subtask, |file: &TestFile| part.counts(file));
        let places = files.iter().positions(counts).collect_vec();
        let own = &places.iter().map(|&place| files[place].clone()).collect_vec();
        let survivor =
            |name: &str| Some(SubtaskSurvivor { name: name.to_owned(), subtask: subtask? });
        // A mistake that cannot show under a subtask's rules has no row there.
        for found in part.problem.mistakes(own, depth, progress)? {
            survivors.extend(survivor(&found.name).filter(|_| found.kills() == 0));
            let place = rows.iter().position(|row| row.name == found.name).unwrap_or_else(|| {
                rows.push(Row { trials: vec![Trial::Skipped; files.len()], ..found.clone() });
                rows.len() - 1
            });
            let tried = places.iter().zip(found.trials).filter(|it| it.1 != Trial::Skipped);
            tried.for_each(|(&file, trial)| rows[place].trials[file] = trial);
        }
        for solution in part.targets.iter().map(|&place| &against[place]) {
            survivors.extend(survivor(&solution.name).filter(|_| solution.passes(files, counts)));
        }
        let place = subtask.map(|index| format!(" in subtask {}", index + 1)).unwrap_or_default();
        let coverage = part.problem.coverage(own, progress)?;
        let found = coverage.iter().flat_map(Coverage::features);
        features.extend(found.map(|((group, name), is_held)| ((group, name + &place), is_held)));
    }
    rows.extend(against.iter().map(Submission::row));
    Ok(Assessment { rows, coverage: Coverage::of(features), subtask_survivors: survivors })
}
