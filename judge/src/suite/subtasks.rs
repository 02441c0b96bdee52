//! The subtasks of a suite, and the rules that their files are held to.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use mazesmith_solver::text::Diagnostic;
use rayon::prelude::*;

use crate::problem::test_file::TestFile;
use crate::problem::{Problem, input};
use crate::work::{Progress, interrupt};

/// A part of the data that scores as a whole. Its own files name it in [`TestFile::subtask`].
#[derive(Clone, Debug)]
pub struct Subtask {
    /// What a solution gets for passing all files that count for it.
    pub points: u32,
    /// What it adds to the problem's rules, as the setter wrote it.
    pub rules: Vec<String>,
    /// The places of the earlier subtasks whose files count for it too, in order: those that it
    /// names, and all that they include.
    pub includes: Vec<usize>,
}

/// Whether the file counts for the subtask at that place.
pub(super) fn counts_for(subtasks: &[Subtask], place: usize, file: &TestFile) -> bool {
    file.subtask.is_some_and(|own| own == place || subtasks[place].includes.contains(&own))
}

/// The description's subtasks, and the problem under the rules of each.
pub(super) fn of<P: Problem>(problem: &P) -> Result<(Vec<Subtask>, Vec<P>)> {
    let (mut subtasks, mut problems) = (Vec::<Subtask>::new(), Vec::new());
    let Some(setup) = problem.setup() else { return Ok((subtasks, problems)) };
    for (index, keys) in setup.settings().subtasks.iter().enumerate() {
        let narrowed = problem.under(setup.subtask(index)?);
        problems.push(narrowed.with_context(|| format!("in subtask {}", index + 1))?);
        let named = keys.includes.iter().map(|number| number.value - 1);
        let all = named.flat_map(|place| subtasks[place].includes.iter().copied().chain([place]));
        let includes = all.sorted().dedup().collect();
        let rules = keys.rules.iter().map(|rule| rule.value.clone()).collect();
        subtasks.push(Subtask { points: keys.points.value, rules, includes });
    }
    Ok((subtasks, problems))
}

/// Fails if a file breaks the rules of a subtask that includes its own.
pub(super) fn check_included<P: Problem>(
    subtasks: &[Subtask],
    problems: &[P],
    files: &[TestFile],
    progress: &dyn Progress,
) -> Result<()> {
    let pairs = (0..subtasks.len()).cartesian_product(files).filter_map(|(place, file)| {
        Some((place, file.subtask.filter(|own| subtasks[place].includes.contains(own))?, file))
    });
    let pairs = pairs.collect_vec();
    if pairs.is_empty() {
        return Ok(());
    }
    progress.stage("checking included files", Some(pairs.len() as u64));
    let check = |&(place, own, file): &(usize, usize, &TestFile)| {
        interrupt::check()?;
        progress.advance(1);
        let Some(breach) = breach(&problems[place], &file.input.read()?)? else { return Ok(()) };
        let (number, own) = (place + 1, own + 1);
        bail!(
            "subtask {number} includes subtask {own}, whose file {} ({}) breaks its rules: \
             {breach}\nAdd that rule to subtask {own}, or do not include it.",
            file.name,
            file.purpose
        )
    };
    pairs.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
}

/// The place of the first subtask whose rules a tidy input meets, or how it breaks the last.
pub(super) fn first_fit<P: Problem>(
    problems: &[P],
    input: &[u8],
) -> Result<Result<Option<usize>, Diagnostic>> {
    let mut last = None;
    for (place, problem) in problems.iter().enumerate() {
        last = breach(problem, input)?;
        if last.is_none() {
            return Ok(Ok(Some(place)));
        }
    }
    Ok(last.map_or(Ok(None), Err))
}

/// The first rule of the problem that a tidy input breaks.
pub(super) fn breach<P: Problem>(problem: &P, input: &[u8]) -> Result<Option<Diagnostic>> {
    let mut first = None;
    let on_defect = |defect| _ = first.get_or_insert(defect);
    input::audit(problem, &mut *problem.referee(), input, false, |_| Ok(()), on_defect)?;
    Ok(first)
}
