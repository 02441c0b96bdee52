//! Adds to the kept files of a subtask what they lack, and searches only if they lack something.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::choose::{Draft, Part, Reserve};
use super::cover::{self, Merit, WEIGHT_OF_A_KILL};
use super::solution_runs::SolutionRuns;
use super::{layout, targeted};
use crate::grade::assessment::{Depth, Trial};
use crate::problem::test_file::TestFile;
use crate::problem::{Greatest, greatest_sizes};
use crate::suite::candidates::SuiteSource;
use crate::work::{Progress, interrupt};

impl<'a, P: SuiteSource> Part<'a, P> {
    /// The kept and the hand-made files, and new ones for their gaps.
    pub(super) fn extend(
        &self,
        included: &[&[TestFile]],
        progress: &dyn Progress,
    ) -> Result<Draft<'a, P::Map>> {
        let given = self.kept.iter().chain(&self.hand_made).unique_by(|file| file.fingerprint);
        let mut files = given.cloned().collect_vec();
        // Kept files may take up all of the share, and a raised bound needs its large files anew.
        let room = (self.share + self.hand_made.len()).saturating_sub(files.len());
        let room = room.max(self.share.div_ceil(2));
        let counted = [included.concat(), files.clone()].concat();
        let mut gaps: HashSet<_> = self.strength(&counted, progress)?.gaps().collect();
        gaps.retain(|gap| !self.known_gaps.contains(&self.label(gap)));
        if gaps.is_empty() || room == 0 {
            return Ok(Draft { files, reserve: Reserve::Spare(None) });
        }
        let fresh = self.search(&counted, progress)?;
        let sets = self.merits(&fresh, &gaps, &counted, progress)?;
        let mut had = HashSet::new();
        let adds = |&place: &usize| {
            sets[place].iter().filter(|(merit, _)| had.insert(merit.clone())).count() > 0
        };
        let order = cover::greedy(sets.clone(), cover::once).take_while(adds).take(room);
        files.extend(order.sorted().map(|place| fresh[place].clone()));
        Ok(Draft { files, reserve: Reserve::Spare(Some(fresh)) })
    }

    /// Those files, and one more for each of the wrong solutions at those places that passes them.
    /// `spare` has the files of a search, if one has been made.
    pub(super) fn break_survivors(
        &self,
        mut files: Vec<TestFile>,
        mut spare: Option<Vec<TestFile>>,
        targets: &[usize],
        runs: &mut SolutionRuns,
        progress: &dyn Progress,
    ) -> Result<Vec<TestFile>> {
        let problem = self.problem;
        for &place in targets {
            if runs.survivors(problem, &[place], &files, progress)?.is_empty() {
                continue;
            }
            let spare = match &mut spare {
                Some(spare) => spare,
                none => none.insert(self.search(&files, progress)?),
            };
            let all = [&files[..], spare].concat();
            let result = runs.try_wrong(problem, &[place], &all, progress)?.remove(0);
            let program = &mut runs.solutions.wrong[place];
            files.extend(match result.failures().next() {
                Some((file, _)) => Some(all[file].clone()),
                None => {
                    targeted::breaker(problem, program, None, result.slowest, self.seed, progress)?
                }
            });
        }
        Ok(files.into_iter().unique_by(|file| file.fingerprint).collect())
    }

    /// The files that a new suite would have, but for those that are `known`.
    fn search(&self, known: &[TestFile], progress: &dyn Progress) -> Result<Vec<TestFile>> {
        progress.stage("generating candidates", None);
        let candidates = self.problem.candidates(self.seed, self.share.max(1), progress)?;
        let files = layout::lay_out(self.problem, &*candidates, &[], self.seed, progress)?;
        let mut seen: HashSet<_> = known.iter().map(|file| file.fingerprint).collect();
        Ok(files.into_iter().filter(|file| seen.insert(file.fingerprint)).collect())
    }

    /// Which of the gaps each fresh file fills. One that is clearly larger than all `known` files
    /// has a merit of its own, since coverage does not name every shape that is hard at that size.
    fn merits(
        &self,
        fresh: &[TestFile],
        gaps: &HashSet<Merit>,
        known: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<(Merit, usize)>>> {
        let problem = self.problem;
        let sizes = |file: &TestFile| -> Result<_> {
            Ok(greatest_sizes(problem, &file.read(problem.notation())?))
        };
        let mut reached = Vec::new();
        for file in known {
            sizes(file)?.into_iter().for_each(|size| size.raise(&mut reached));
        }
        let is_beyond = |size: &Greatest| {
            reached
                .iter()
                .any(|old| old.name == size.name && size.value > old.value + old.value / 10)
        };
        let rows = match gaps.iter().any(|gap| matches!(gap, Merit::Mistake(_))) {
            true => problem.mistakes(fresh, Depth::Kills, progress)?,
            false => Vec::new(),
        };
        progress.stage("choosing files for the gaps", Some(fresh.len() as u64));
        let merits = |(place, file): (usize, &TestFile)| {
            let caught = rows.iter().filter(|row| row.trials[place] == Trial::Caught);
            let caught = caught.map(|row| (Merit::Mistake(row.name.clone()), WEIGHT_OF_A_KILL));
            let mut merits = caught.chain(cover::shown(problem, file)?).collect_vec();
            merits.retain(|(merit, _)| gaps.contains(merit));
            merits.extend(sizes(file)?.iter().any(is_beyond).then_some((Merit::Size(place), 1)));
            progress.advance(1);
            interrupt::check()?;
            Ok(merits)
        };
        fresh.par_iter().enumerate().with_max_len(1).map(merits).collect()
    }
}
