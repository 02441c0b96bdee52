//! The setter's own samples and tests: tidied, validated and answered.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use mazesmith_description::internal::{DescriptionParts, Written};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::subtasks::{breach, first_fit};
use crate::files::{answers_beside, ends_in, store};
use crate::problem::Problem;
use crate::problem::input::own::{self, Tidied};
use crate::problem::located::Located;
use crate::problem::setup::Setup;
use crate::problem::test_file::TestFile;
use crate::stress::INPUT;
use crate::work::{Progress, interrupt};

/// How the purposes of these files begin.
pub(super) const SAMPLE: &str = "the setter's sample";
pub(super) const TEST: &str = "the setter's test";

/// What the keys `samples` and `tests` bring.
#[derive(Default)]
pub(super) struct HandMade {
    pub(super) samples: Vec<TestFile>,
    /// Each in its subtask.
    pub(super) tests: Vec<TestFile>,
    /// What was left out, and why.
    pub(super) notes: Vec<String>,
}

/// A file that a key names.
struct OwnFile {
    path: PathBuf,
    /// Its path from the description, which is the same on any machine.
    short: PathBuf,
    /// Whether a base lists it, and not the user.
    is_inherited: bool,
    is_sample: bool,
}

/// The problem under each set of rules that a file is held to.
struct Standards<'a, P> {
    /// Without `--where`, if that is given.
    as_written: Option<P>,
    problem: &'a P,
    subtasks: &'a [P],
}

/// A test that is also a sample counts as a test only if the judge would not run it otherwise.
pub(super) fn read<P: Problem>(
    problem: &P,
    subtasks: &[P],
    judges_samples: bool,
    progress: &dyn Progress,
) -> Result<HandMade> {
    let mut made = HandMade::default();
    let Some(setup) = problem.setup() else { return Ok(made) };
    let mut listed = Vec::new();
    for (keys, is_sample) in [(&setup.settings().samples, true), (&setup.settings().tests, false)] {
        for key in keys {
            listed.extend(list(setup, key, is_sample, &mut made.notes)?);
        }
    }
    let listed = listed.into_iter().unique_by(|file| (file.path.clone(), file.is_sample));
    let listed = listed.collect_vec();
    if listed.is_empty() {
        return Ok(made);
    }
    let is_tightened = setup.description.written_rules().len() > setup.description.loaded_rules();
    let loose = || problem.under(Setup { description: setup.as_written.clone(), ..setup.clone() });
    let standards =
        Standards { as_written: is_tightened.then(loose).transpose()?, problem, subtasks };

    progress.stage("reading hand-made files", Some(listed.len() as u64));
    let take = |file| {
        let mut notes = Vec::new();
        let test = standards.take(file, &mut notes)?;
        progress.advance(1);
        Ok((test, notes))
    };
    let taken: Vec<Result<_>> = listed.par_iter().map(take).collect();
    let mut firsts = HashMap::new();
    for (file, taken) in listed.iter().zip(taken) {
        let (test, notes) = taken?;
        made.notes.extend(notes);
        let Some(test) = test else { continue };
        let key = (file.is_sample && !judges_samples, test.fingerprint);
        let first = *firsts.entry(key).or_insert(file);
        if std::ptr::eq(first, file) {
            if file.is_sample { &mut made.samples } else { &mut made.tests }.push(test);
        } else if first.path != file.path {
            let kind = if first.is_sample { "the sample " } else { "" };
            let (name, first) = (file.short.display(), first.short.display());
            made.notes
                .push(format!("{name} was left out, since it is the same input as {kind}{first}"));
        }
    }
    for (number, sample) in (1..).zip(&mut made.samples) {
        sample.name = format!("{number}");
    }
    Ok(made)
}

/// That file, or the inputs in that folder: those that end in `.in` if any do, or else all. Of a
/// saved failure, it is the smallest input.
fn list(
    setup: &Setup,
    key: &Written<String>,
    is_sample: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<OwnFile>> {
    let root = setup.path(key)?;
    let mut paths = vec![root.clone()];
    if root.is_dir() {
        let entries = WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        });
        paths = entries.map_ok(walkdir::DirEntry::into_path).try_collect()?;
        paths
            .retain(|path| path.is_file() && !ends_in(path, &["ans", "out", "md", "desc", "json"]));
        paths.retain(|path| !is_in_saved_failure(path) || path.ends_with(INPUT));
        let answers: HashSet<_> = paths.iter().flat_map(|path| answers_beside(path)).collect();
        paths.retain(|path| !answers.contains(path));
        alphanumeric_sort::sort_path_slice(&mut paths);
        if paths.iter().any(|path| ends_in(path, &["in"])) {
            let others =
                paths.extract_if(.., |path| !ends_in(path, &["in"]) && !is_in_saved_failure(path));
            notes.extend(others.map(|path| {
                format!(
                    "{} was left out, since unlike its neighbours it does not end in .in",
                    path.display()
                )
            }));
        }
        ensure!(!paths.is_empty(), "{} holds no input files", root.display());
    }
    let listed = |path: PathBuf| {
        let short = Path::new(&key.value).join(path.strip_prefix(&root)?).components().collect();
        Ok(OwnFile { path, short, is_inherited: key.site.base().is_some(), is_sample })
    };
    paths.into_iter().map(listed).collect()
}

/// Whether it is one of the files that a failure is saved as, which the user's own beside it are not.
fn is_in_saved_failure(path: &Path) -> bool {
    path.with_file_name(INPUT).is_file() && store::is_listed(path)
}

impl<P: Problem> Standards<'_, P> {
    /// The file with its answer, unless rules that are not its own exclude it.
    fn take(&self, file: &OwnFile, notes: &mut Vec<String>) -> Result<Option<TestFile>> {
        let (problem, short) = (self.problem, file.short.display());
        let own = self.as_written.as_ref().unwrap_or(problem);
        let Tidied { name, input, maps, mut defects, is_valid, .. } =
            own::tidied(own, &mut *own.referee(), &file.path)?;
        let breach = match is_valid {
            false if !file.is_inherited => {
                return Err(Located { name, diagnostic: defects.swap_remove(0) }.into());
            }
            false => Some(defects.swap_remove(0)),
            true if self.as_written.is_some() => breach(problem, &input)?,
            true => None,
        };
        let called = if file.is_inherited { format!("the base's {short}") } else { name.clone() };
        if let Some(breach) = breach {
            notes
                .push(format!("{called} was left out, since a further rule excludes it: {breach}"));
            return Ok(None);
        }
        let skipped = own::skipped_text(problem, &file.path)?;
        notes.extend(
            skipped.iter().map(|text| format!("{called} has text that was dropped: {text}")),
        );

        let mut referee = problem.referee();
        let answer = referee.answer(&input, &interrupt::requested)?;
        referee.confirm(&input, &answer)?;
        let kind = if file.is_sample { SAMPLE } else { TEST };
        let mut test = TestFile::new(&format!("{kind} {short}"), maps, &input, &answer)?;
        if let Some((answers, wrong)) =
            own::check_answers(problem, &mut *referee, &file.path, &test)?
            && let Some(first) = wrong.first()
        {
            bail!("{} disagrees with the answer to {name}: {first}", answers.display());
        }
        if file.is_sample {
            return Ok(Some(test));
        }
        match first_fit(self.subtasks, &input)? {
            Ok(subtask) => test.subtask = subtask,
            Err(_) if file.is_inherited => {
                notes.push(format!("{called} was left out, since it fits no subtask"));
                return Ok(None);
            }
            Err(breach) => bail!(
                "{name} meets the rules of no subtask; it breaks those of the last: {breach}\n\
                 Add a subtask that it fits, such as one with no rules, or take it out of `tests`."
            ),
        }
        Ok(Some(test))
    }
}

/// The inputs that `samples` and `tests` name, each with whether a base lists it.
pub(crate) fn paths(setup: &Setup) -> Result<Vec<(PathBuf, bool)>> {
    let keys = setup.settings().samples.iter().chain(&setup.settings().tests);
    let files = keys.map(|key| list(setup, key, false, &mut Vec::new())).flatten_ok();
    files.map_ok(|file| (file.path, file.is_inherited)).collect()
}
