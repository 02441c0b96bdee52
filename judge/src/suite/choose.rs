//! Chooses the files of one subtask, or of a suite that has none.

use std::cell::RefCell;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::assess::Strength;
use super::solution_runs::SolutionRuns;
use super::{cover, layout, targeted};
use crate::grade::assessment::Depth;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;
use crate::suite::candidates::{Candidates, SuiteSource};
use crate::work::{Prefixed, Progress};

/// About how many files it takes to catch the known mistakes and to reach the bounds.
const ESSENTIAL_FILES: usize = 3;

/// One subtask, or a suite that has none.
pub(super) struct Part<'a, P> {
    /// The problem under its rules.
    pub(super) problem: &'a P,
    /// Its place among the subtasks, if there are any.
    pub(super) subtask: Option<usize>,
    /// The places of the subtasks whose files count for it too.
    pub(super) includes: &'a [usize],
    pub(super) seed: u64,
    pub(super) hand_made: Vec<TestFile>,
    /// The most files to add to those.
    pub(super) share: usize,
    /// The places of the wrong solutions that it should break.
    pub(super) targets: Vec<usize>,
    /// Its files from earlier tests, which may be hand-made ones too.
    pub(super) kept: Vec<TestFile>,
    /// The labels of the gaps that an earlier search has left, and that are not searched for again.
    pub(super) known_gaps: &'a [String],
    pub(super) depth: Depth,
    /// The last that was measured.
    pub(super) measured: RefCell<Option<Strength>>,
}

/// A part's files before any solution has seen them.
pub(super) struct Draft<'a, M> {
    /// The kept ones come first, and then the hand-made ones.
    pub(super) files: Vec<TestFile>,
    pub(super) reserve: Reserve<'a, M>,
}

/// Where more files may come from.
pub(super) enum Reserve<'a, M> {
    /// There is no room for any.
    None,
    /// What the generated files were laid out from.
    Candidates(Box<dyn Candidates<M> + 'a>),
    /// The part has kept files. These are those of a search, if it has needed one.
    Spare(Option<Vec<TestFile>>),
}

impl<'a, P> Part<'a, P> {
    /// Tells of stages as those of this subtask.
    pub(super) fn progress<'b>(&self, progress: &'b dyn Progress) -> Prefixed<'b> {
        let prefix = self.subtask.map(|index| format!("subtask {}: ", index + 1));
        Prefixed { prefix: prefix.unwrap_or_default(), progress }
    }

    /// Whether a file of the suite counts for it.
    pub(super) fn counts(&self, file: &TestFile) -> bool {
        file.subtask == self.subtask || file.subtask.is_some_and(|it| self.includes.contains(&it))
    }

    /// Among the files of each part so far, those of the subtasks that it includes.
    pub(super) fn included<'b>(&self, of: impl Fn(usize) -> &'b [TestFile]) -> Vec<&'b [TestFile]> {
        self.includes.iter().map(|&place| of(place)).collect()
    }
}

impl<'a, P: SuiteSource> Part<'a, P> {
    /// `included` has the files of each subtask that it includes.
    pub(super) fn draft(
        &self,
        included: &[&[TestFile]],
        progress: &dyn Progress,
    ) -> Result<Draft<'a, P::Map>> {
        if !self.kept.is_empty() {
            return self.extend(included, progress);
        }
        let Part { problem, seed, share, .. } = *self;
        if share == 0 {
            return Ok(Draft { files: self.hand_made.clone(), reserve: Reserve::None });
        }
        progress.stage("generating candidates", None);
        let candidates = problem.candidates(seed, share, progress)?;
        let files = layout::lay_out(problem, &*candidates, &[], seed, progress)?;
        let files = self.after_hand_made(files);
        ensure!(!files.is_empty(), "no valid file could be made");
        Ok(Draft { files, reserve: Reserve::Candidates(candidates) })
    }

    /// Its files: the draft's, with more for the solutions that pass those, and cut to its share.
    pub(super) fn choose(
        &self,
        Draft { mut files, reserve }: Draft<P::Map>,
        included: &[&[TestFile]],
        solution_runs: &mut SolutionRuns,
        progress: &dyn Progress,
    ) -> Result<Vec<TestFile>> {
        let Part { problem, seed, share, .. } = *self;
        let mut targets = self.targets.clone();
        for files in included {
            targets = solution_runs.survivors(problem, &targets, files, progress)?;
        }
        let targets = &targets;
        let candidates = match reserve {
            Reserve::None => return Ok(files),
            Reserve::Candidates(candidates) => candidates,
            Reserve::Spare(spare) => {
                return self.break_survivors(files, spare, targets, solution_runs, progress);
            }
        };
        // Without a file to spare for each solution, they must all be broken by the same one.
        let generated = files.len() - self.hand_made.len();
        let is_tight = share < targets.len() + generated.min(ESSENTIAL_FILES);
        let mut extra = Vec::new();
        for (&place, result) in
            targets.iter().zip(solution_runs.try_wrong(problem, targets, &files, progress)?)
        {
            let failing = match result.failures().next() {
                Some((file, _)) if !is_tight || file < self.hand_made.len() => continue,
                // Its smallest failure is at the very limit, and would not fail on a judge.
                Some((file, Verdict::TimeLimit | Verdict::MemoryLimit)) => {
                    extra.push(files[file].clone());
                    continue;
                }
                failure => failure.map(|(file, _)| &files[file]),
            };
            let program = &mut solution_runs.solutions.wrong[place];
            extra.extend(targeted::breaker(
                problem,
                program,
                failing,
                result.slowest,
                seed,
                progress,
            )?);
        }
        let mut generated = files.split_off(self.hand_made.len());
        if is_tight && !extra.is_empty() {
            let maps: Vec<_> =
                extra.iter().map(|file| file.read(problem.notation())).try_collect()?;
            let first = maps.into_iter().flatten().unique().collect_vec();
            generated = layout::lay_out(problem, &*candidates, &first, seed, progress)?;
        }
        generated.extend(extra);
        let mut files = self.after_hand_made(generated);

        let mut generated = files.split_off(self.hand_made.len());
        let is_new = |file: &TestFile| {
            included.iter().copied().flatten().all(|it| it.fingerprint != file.fingerprint)
        };
        // Each subtask has a file of its own, even if it can only be a repeat.
        if !files.is_empty() || generated.iter().any(is_new) {
            generated.retain(is_new);
        }
        if generated.len() > share {
            let left = solution_runs.survivors(problem, targets, &files, progress)?;
            let against = solution_runs.try_wrong(problem, &left, &generated, progress)?;
            generated = cover::strongest(problem, generated, share, &against, progress)?;
        }
        files.extend(generated);
        Ok(files)
    }

    /// The result, with an error that names the subtask.
    pub(super) fn located<T>(&self, result: Result<T>) -> Result<T> {
        match self.subtask {
            Some(index) => result.with_context(|| format!("in subtask {}", index + 1)),
            None => result,
        }
    }

    /// The hand-made files, and then those of the others that repeat no earlier one.
    fn after_hand_made(&self, others: Vec<TestFile>) -> Vec<TestFile> {
        let is_new = |file: &TestFile| {
            self.hand_made.iter().all(|known| known.fingerprint != file.fingerprint)
        };
        let others = others.into_iter().filter(is_new).unique_by(|file| file.fingerprint);
        self.hand_made.iter().cloned().chain(others).collect()
    }
}
