//! Builds test data that wrong solutions do not pass.
//!
//! For each subtask the problem chooses maps, which are laid out in files here, tried on the
//! setter's solutions, checked, and assessed. Every choice follows from the seed alone.

mod answers;
mod assess;
pub mod candidates;
mod choose;
pub(crate) mod cover;
mod hand_made;
mod layout;
mod rejected;
mod solution_runs;
mod subtask_shares;
mod subtasks;
mod targeted;

use std::time::Duration;

use anyhow::{Result, ensure};
use choose::Part;
use hand_made::HandMade;
pub(crate) use hand_made::paths as hand_made_paths;
use itertools::Itertools;
use mazesmith_generator::internal::Seeded;
use rayon::prelude::*;
pub use rejected::Rejected;
use solution_runs::{Right, SolutionRuns};
pub use subtasks::Subtask;

use crate::grade::assessment::{Assessment, Depth};
use crate::grade::solutions::Solutions;
use crate::grade::submission::Submission;
use crate::problem::test_file::TestFile;
use crate::problem::trusted::checker;
use crate::problem::{Problem, input};
use crate::run::Limits;
use crate::suite::candidates::SuiteSource;
use crate::work::{Progress, interrupt};

/// The most files in a suite, unless the setter asks for another number.
pub const MOST_FILES: usize = 60;

/// What a suite is built from, besides the setter's solutions.
pub struct Recipe {
    /// The seed.
    pub seed: u64,
    /// The most files that the setter wants, if not [`MOST_FILES`].
    pub files: Option<usize>,
    /// The most that the judge takes.
    pub most_files: Option<usize>,
    /// The limits of a solution.
    pub limits: Limits,
    /// Whether the time limit is only the least, and is to follow from the right solutions' times.
    pub is_time_auto: bool,
    /// Whether the package will hold the problem's own solutions.
    pub packs_solutions: bool,
    /// Whether the judge runs a solution on the samples too.
    pub judges_samples: bool,
    /// Whether every fault runs on every file.
    pub whole_matrix: bool,
}

/// Finished test data.
pub struct Suite {
    /// The seed that it came from.
    pub seed: u64,
    /// The files, named `01`, `02`, …. If there are subtasks, each file belongs to one, each
    /// subtask has a file, and the files are in the order of their subtasks.
    pub files: Vec<TestFile>,
    /// The subtasks, if there are any.
    pub subtasks: Vec<Subtask>,
    /// The setter's samples, which score nothing and are not among the files. If there are any,
    /// a package has them in place of the problem's own.
    pub samples: Vec<TestFile>,
    /// How strong they are.
    pub assessment: Assessment,
    /// The setter's wrong solutions on these files.
    pub against: Vec<Submission>,
    /// The setter's right solutions on these files.
    pub accepted: Vec<Submission>,
    /// The problem's own right solution on these files, if it was timed. It is held to the limits only
    /// where there is no accepted one.
    pub trusted: Option<Submission>,
    /// The limits that the solutions were judged by.
    pub limits: Limits,
    /// The time limit that the right solutions' times suggest, if any were timed.
    pub suggested_limit: Option<Duration>,
    /// What the setter should know, such as a file of theirs that was left out.
    pub notes: Vec<String>,
}

impl Suite {
    /// The trusted solution, if it was timed, and the accepted ones, each once.
    pub fn right_solutions(&self) -> Vec<&Submission> {
        self.trusted.iter().chain(&self.accepted).unique_by(|solution| &solution.name).collect()
    }

    /// The files that count for the subtask at that place: those that it includes, and its own.
    pub fn files_for(&self, place: usize) -> impl Iterator<Item = &TestFile> {
        self.files.iter().filter(move |file| subtasks::counts_for(&self.subtasks, place, file))
    }

    /// The places of the subtasks that a solution passes.
    pub fn passed_by(&self, solution: &Submission) -> Vec<usize> {
        let passes = |&place: &usize| {
            solution.passes(&self.files, |file| subtasks::counts_for(&self.subtasks, place, file))
        };
        (0..self.subtasks.len()).filter(passes).collect()
    }

    /// What a solution scores, if there are subtasks.
    pub fn points(&self, solution: &Submission) -> Option<u64> {
        let points = |index: usize| u64::from(self.subtasks[index].points);
        (!self.subtasks.is_empty()).then(|| self.passed_by(solution).into_iter().map(points).sum())
    }
}

/// Builds a suite. If a solution fails what it must pass, the error is [`Rejected`].
pub fn build<P: SuiteSource>(
    problem: &P,
    solutions: &mut Solutions,
    recipe: &Recipe,
    progress: &dyn Progress,
) -> Result<Suite> {
    let (subtasks, problems) = subtasks::of(problem)?;
    let HandMade { samples, tests, mut notes } =
        hand_made::read(problem, &problems, recipe.judges_samples, progress)?;
    let parts = parts(problem, &subtasks, &problems, &tests, solutions, recipe, &mut notes)?;
    let mut solution_runs = SolutionRuns::new(problem, &subtasks, solutions, recipe, &mut notes)?;
    let shown =
        |sample: &TestFile| TestFile { name: format!("sample {}", sample.name), ..sample.clone() };
    solution_runs.accept(problem, &samples.iter().map(shown).collect_vec(), progress)?;

    let drafts = parts.iter().map(|part| part.located(part.draft(progress)));
    let drafts: Vec<_> = drafts.try_collect()?;
    let drafted = numbered(&parts, drafts.iter().map(|draft| draft.files.clone()));
    // A hunt can take minutes, so what would stop the run is looked for first.
    subtasks::check_included(&subtasks, &problems, &drafted, progress)?;
    solution_runs.face_unanswered(problem, &mut notes, progress)?;
    let checker = checker::examine(problem, &drafted, progress)?;
    if parts.iter().any(|part| !part.targets.is_empty())
        && let Err(error) = solution_runs.screen(problem, &drafted, progress)
    {
        if let Some(&Rejected { file, .. }) = error.downcast_ref() {
            certify(problem, &drafted[file..=file], progress)?;
        }
        return Err(error);
    }

    let mut chosen = Vec::<Vec<TestFile>>::new();
    for (part, draft) in parts.iter().zip(drafts) {
        let included = part.includes.iter().map(|&place| &chosen[place][..]).collect_vec();
        let files = part.located(part.choose(draft, &included, &mut solution_runs, progress))?;
        part.located(certify(part.problem, &files, progress))?;
        chosen.push(files);
    }
    let files = numbered(&parts, chosen);
    let is_late = |file: &&TestFile| {
        drafted.iter().all(|it| (it.fingerprint, it.subtask) != (file.fingerprint, file.subtask))
    };
    let late = files.iter().filter(is_late).cloned().collect_vec();
    subtasks::check_included(&subtasks, &problems, &late, progress)?;
    if !checker.takes_other_answers {
        notes.extend(answers::check_variety(problem, &files, &drafted)?);
    }
    notes.extend(checker.notes);
    notes.extend(answers::doubt_tolerance(problem.comparison(), &files)?);

    let Right { accepted, own, suggested_limit } =
        solution_runs.measure(problem, &files, progress)?;
    solution_runs.hold_to_passes(problem, &files, progress)?;
    let all = (0..solution_runs.solutions.wrong.len()).collect_vec();
    let against = solution_runs.try_wrong(problem, &all, &files, progress)?;
    let depth = if recipe.whole_matrix { Depth::Whole } else { Depth::Kills };
    let limits = solution_runs.limits;
    Ok(Suite {
        seed: recipe.seed,
        assessment: assess::assess(&parts, &files, &against, depth, progress)?,
        files,
        subtasks,
        samples,
        against,
        accepted,
        trusted: own,
        limits,
        suggested_limit,
        notes,
    })
}

/// One part for each subtask, or one for the whole problem.
fn parts<'a, P: SuiteSource>(
    problem: &'a P,
    subtasks: &'a [Subtask],
    problems: &'a [P],
    tests: &[TestFile],
    solutions: &Solutions,
    recipe: &Recipe,
    notes: &mut Vec<String>,
) -> Result<Vec<Part<'a, P>>> {
    let problems = if subtasks.is_empty() { std::slice::from_ref(problem) } else { problems };
    let own = |index| tests.iter().filter(move |test| test.subtask.unwrap_or(0) == index);
    let counts = (0..problems.len()).map(|index| own(index).count()).collect_vec();
    let taken = recipe.most_files.unwrap_or(usize::MAX);
    let most = recipe.files.unwrap_or(MOST_FILES).min(taken);
    let shares = subtask_shares::shares(&counts, most);

    let least = tests.len() + counts.iter().filter(|&&count| count == 0).count();
    let need = format!("the subtasks and hand-made tests need {least} files");
    ensure!(
        least <= taken,
        "{need}, but the judge takes {taken} at most; a lower --time-limit may allow more"
    );
    if least > most {
        notes.push(format!("{need}, so there are more than {most}; --files sets that number"));
    } else if shares.contains(&0) {
        notes.push(
            "hand-made tests have taken the place of generated ones; --files allows more"
                .to_owned(),
        );
    }
    let part = |(index, (problem, share)): (usize, (&'a P, usize))| {
        // A solution that must pass a subtask must pass what that includes.
        let is_spared = |place: &usize| {
            let mut lists = subtasks.iter().zip(&solutions.passes).enumerate();
            lists.any(|(other, (subtask, passes))| {
                passes.contains(place) && (other == index || subtask.includes.contains(&index))
            })
        };
        Part {
            problem,
            subtask: (!subtasks.is_empty()).then_some(index),
            includes: subtasks.get(index).map_or(&[], |subtask| &subtask.includes),
            seed: match subtasks {
                [] => recipe.seed,
                _ => Seeded::derive(recipe.seed, &format!("subtask {}", index + 1)),
            },
            hand_made: own(index).map(|test| TestFile { subtask: None, ..test.clone() }).collect(),
            share,
            targets: (0..solutions.wrong.len()).filter(|place| !is_spared(place)).collect(),
        }
    };
    Ok(problems.iter().zip(shares).enumerate().map(part).collect())
}

/// The files of each part in turn, named and marked with their subtask.
fn numbered<P>(parts: &[Part<P>], files: impl IntoIterator<Item = Vec<TestFile>>) -> Vec<TestFile> {
    let files = parts.iter().zip(files).flat_map(|(part, files)| {
        files.into_iter().map(|file| TestFile { subtask: part.subtask, ..file })
    });
    let files = files.collect_vec();
    let digits = files.len().to_string().len().max(2);
    let named = |(number, file)| TestFile { name: format!("{number:0digits$}"), ..file };
    (1..).zip(files).map(named).collect()
}

fn certify<P: Problem>(problem: &P, files: &[TestFile], progress: &dyn Progress) -> Result<()> {
    progress.stage("checking answers", Some(files.len() as u64));
    files.par_iter().with_max_len(1).try_for_each_init(
        || problem.referee(),
        |referee, file| {
            interrupt::check()?;
            input::certify(problem, &mut **referee, &file.input.read()?, &file.answer.read()?)
                .inspect(|()| progress.advance(1))
        },
    )
}
