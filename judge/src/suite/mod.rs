//! Builds test data that wrong solutions do not pass.
//!
//! For each subtask the problem chooses maps, which are laid out in files here, tried on the
//! setter's solutions, checked, and assessed. Every choice follows from the seed alone. A subtask
//! that has files from [`Earlier`] tests keeps them, and gets only what they lack.

mod answers;
mod assess;
pub mod candidates;
mod choose;
pub(crate) mod cover;
mod earlier;
mod extend;
mod hand_made;
mod layout;
mod margins;
mod rejected;
mod solution_runs;
mod subtask_shares;
mod subtasks;
mod targeted;
mod trim;

use std::time::Duration;

use anyhow::{Result, ensure};
use choose::{Draft, Part};
use earlier::Numbering;
pub use earlier::{ChangedAnswer, Changes, Dropped, Earlier, Kept, Search};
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
pub struct Recipe<'a> {
    /// The tests to start from.
    pub earlier: Option<&'a Earlier>,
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
    /// Whether the judge takes a test with that name.
    pub takes_name: fn(&str) -> bool,
    /// Whether every fault runs on every file.
    pub whole_matrix: bool,
}

impl Recipe<'_> {
    fn wanted_files(&self) -> usize {
        self.files.unwrap_or(MOST_FILES)
    }

    fn earlier_search(&self) -> Option<&Search> {
        self.earlier?.search.as_ref()
    }

    /// The number of files to which even kept ones give way, and why: the judge's, or the setter's
    /// if that is lower than it was.
    fn hard_limit(&self) -> Option<(usize, String)> {
        let lowered =
            self.files.filter(|&files| self.earlier_search().is_some_and(|it| files < it.files));
        let limits = [
            self.most_files.map(|most| (most, format!("the judge takes only {most}"))),
            lowered.map(|most| (most, format!("--files allows only {most}"))),
        ];
        limits.into_iter().flatten().min()
    }
}

/// Finished test data.
pub struct Suite {
    /// The seed that it came from.
    pub seed: u64,
    /// The files, named `01`, `02`, … unless they have kept a name. If there are subtasks, each file
    /// belongs to one, each subtask has a file, and the files are in the order of their subtasks.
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
    /// What its search was allowed, and has left.
    pub search: Search,
    /// How it differs from the tests that it started from, if it did.
    pub changes: Option<Changes>,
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
    let mut made = hand_made::read(problem, &problems, recipe.judges_samples, progress)?;
    let inherited = recipe.earlier.map(|earlier| {
        earlier::inherit(problem, (&subtasks, &problems), earlier, &mut made, recipe, progress)
    });
    let inherited = inherited.transpose()?;
    let (kept, numbering) =
        inherited.as_ref().map_or((&[][..], Numbering::FRESH), |it| (&it.tests, it.numbering));
    let HandMade { samples, tests, mut notes } = made;
    let parts =
        parts(problem, &subtasks, &problems, [&tests, kept], solutions, recipe, &mut notes)?;
    let mut solution_runs = SolutionRuns::new(problem, &subtasks, solutions, recipe, &mut notes)?;
    let shown =
        |sample: &TestFile| TestFile { name: format!("sample {}", sample.name), ..sample.clone() };
    solution_runs.accept(problem, &samples.iter().map(shown).collect_vec(), progress)?;

    let mut drafts = Vec::<Draft<_>>::new();
    for part in &parts {
        let included = part.included(|place| &drafts[place].files);
        drafts.push(part.located(part.draft(&included, &part.progress(progress)))?);
    }
    let drafted = numbered(&parts, drafts.iter().map(|draft| draft.files.clone()), numbering);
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
        let (included, progress) =
            (part.included(|place| &chosen[place]), &part.progress(progress));
        chosen.push(part.located(part.choose(draft, &included, &mut solution_runs, progress))?);
    }
    let (most, surplus) = recipe.hard_limit().unwrap_or((usize::MAX, String::new()));
    trim::trim(&parts, &mut chosen, most, &mut solution_runs, progress)?;
    for (part, files) in parts.iter().zip(&chosen) {
        part.located(certify(part.problem, files, &part.progress(progress)))?;
    }
    let files = numbered(&parts, chosen, numbering);
    let most = recipe.wanted_files();
    if !kept.is_empty() && files.len() > most.max(kept.len()) {
        notes.push(format!(
            "there are more than {most} files, since kept ones do not make room for new ones"
        ));
    }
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
    let (assessment, gaps) = assess::assess(&parts, &files, &against, progress)?;
    let limits = solution_runs.limits;
    Ok(Suite {
        seed: recipe.seed,
        assessment,
        search: Search { files: recipe.wanted_files(), gaps },
        changes: inherited.map(|inherited| inherited.changes(&files, &surplus)),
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
    [tests, kept]: [&[TestFile]; 2],
    solutions: &Solutions,
    recipe: &'a Recipe,
    notes: &mut Vec<String>,
) -> Result<Vec<Part<'a, P>>> {
    let problems = if subtasks.is_empty() { std::slice::from_ref(problem) } else { problems };
    let own = |files: &[TestFile], index| {
        let own = files.iter().filter(|file| file.subtask.unwrap_or(0) == index);
        own.map(|file| TestFile { subtask: None, ..file.clone() }).collect_vec()
    };
    let counts = (0..problems.len()).map(|index| own(tests, index).len()).collect_vec();
    let taken = recipe.most_files.unwrap_or(usize::MAX);
    let most = recipe.wanted_files().min(taken);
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
    // With more room than before, it is worth looking for the old gaps again.
    let settled = recipe.earlier_search().filter(|search| search.files >= recipe.wanted_files());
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
            hand_made: own(tests, index),
            kept: own(kept, index),
            known_gaps: settled.map_or(&[], |search| &search.gaps),
            depth: if recipe.whole_matrix { Depth::Whole } else { Depth::Kills },
            measured: Default::default(),
            share,
            targets: (0..solutions.wrong.len()).filter(|place| !is_spared(place)).collect(),
        }
    };
    Ok(problems.iter().zip(shares).enumerate().map(part).collect())
}

/// The files of each part in turn, marked with their subtask, and named if they are not yet.
fn numbered<P>(
    parts: &[Part<P>],
    files: impl IntoIterator<Item = Vec<TestFile>>,
    numbering: Numbering,
) -> Vec<TestFile> {
    let files = parts.iter().zip(files).flat_map(|(part, files)| {
        files.into_iter().map(|file| TestFile { subtask: part.subtask, ..file })
    });
    let mut files = files.collect_vec();
    let digits = numbering.digits.unwrap_or(files.len().to_string().len().max(2));
    for (file, number) in files.iter_mut().filter(|it| it.name.is_empty()).zip(numbering.first..) {
        file.name = format!("{number:0digits$}");
    }
    files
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
