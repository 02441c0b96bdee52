//! How strong a suite is, in each subtask by that subtask's rules.

use anyhow::Result;
use itertools::Itertools;

use super::choose::Part;
use super::cover::Merit;
use crate::grade::assessment::{Assess, Assessment, Coverage, Row, SubtaskSurvivor, Trial};
use crate::grade::submission::Submission;
use crate::problem::test_file::TestFile;
use crate::work::Progress;

/// What some files of one part catch and show.
#[derive(Clone)]
pub(super) struct Strength {
    /// The fingerprints of the files.
    files: Vec<u64>,
    /// A mistake that cannot show under a subtask's rules has no row there.
    mistakes: Vec<Row>,
    coverage: Vec<Coverage>,
}

impl Strength {
    /// The merits that no file has.
    pub(super) fn gaps(&self) -> impl Iterator<Item = Merit> {
        let survivors = self.mistakes.iter().filter(|row| row.kills() == 0);
        let missing = self.coverage.iter().flat_map(Coverage::features).filter(|it| !it.1);
        let survivors = survivors.map(|row| Merit::Mistake(row.name.clone()));
        survivors.chain(missing.map(|(feature, _)| Merit::Shows(feature)))
    }
}

impl<P: Assess> Part<'_, P> {
    /// That of those files, which is measured only if they are not the last that were.
    pub(super) fn strength(&self, files: &[TestFile], progress: &dyn Progress) -> Result<Strength> {
        let prints = files.iter().map(|file| file.fingerprint).collect_vec();
        let strength = match self.measured.take().filter(|it| it.files == prints) {
            Some(strength) => strength,
            None => Strength {
                files: prints,
                mistakes: self.problem.mistakes(files, self.depth, progress)?,
                coverage: self.problem.coverage(files, progress)?,
            },
        };
        *self.measured.borrow_mut() = Some(strength.clone());
        Ok(strength)
    }

    /// What a manifest calls a gap of this part.
    pub(super) fn label(&self, gap: &Merit) -> String {
        match gap {
            Merit::Shows((group, name)) => format!("{group}: {name}{}", self.place()),
            Merit::Mistake(name) => format!("a known mistake: {name}{}", self.place()),
            Merit::Breaks(_) | Merit::Size(_) => unreachable!("only a file has these"),
        }
    }

    fn place(&self) -> String {
        self.subtask.map(|index| format!(" in subtask {}", index + 1)).unwrap_or_default()
    }
}

/// The strength of the finished files, and the labels of their gaps.
pub(super) fn assess<P: Assess>(
    parts: &[Part<P>],
    files: &[TestFile],
    against: &[Submission],
    progress: &dyn Progress,
) -> Result<(Assessment, Vec<String>)> {
    let (mut rows, mut features, mut survivors) = (Vec::<Row>::new(), Vec::new(), Vec::new());
    let mut gaps = Vec::new();
    for part in parts {
        let counts = |file: &TestFile| part.counts(file);
        let places = files.iter().positions(counts).collect_vec();
        let own = places.iter().map(|&place| files[place].clone()).collect_vec();
        let strength = part.strength(&own, &part.progress(progress))?;
        gaps.extend(strength.gaps().map(|gap| part.label(&gap)));
        let survivor =
            |name: &str| Some(SubtaskSurvivor { name: name.to_owned(), subtask: part.subtask? });
        for found in strength.mistakes {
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
        let found = strength.coverage.iter().flat_map(Coverage::features);
        features
            .extend(found.map(|((group, name), is_held)| ((group, name + &part.place()), is_held)));
    }
    rows.extend(against.iter().map(Submission::row));
    Ok((Assessment { rows, coverage: Coverage::of(features), subtask_survivors: survivors }, gaps))
}
