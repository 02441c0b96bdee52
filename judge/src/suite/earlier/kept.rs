//! Holds earlier tests to the problem as it is now, and answers the valid ones again.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use rayon::prelude::*;

use super::changes::{self, Fate, Trace};
use super::names::{self, Numbering};
use super::{Earlier, OldTest};
use crate::problem::Problem;
use crate::problem::input::own::{self, Tidied};
use crate::problem::test_file::TestFile;
use crate::suite::Recipe;
use crate::suite::hand_made::{HandMade, SAMPLE, TEST};
use crate::suite::subtasks::{Subtask, breach, counts_for, first_fit};
use crate::work::{Progress, interrupt};

/// What a suite has from earlier tests.
pub(in crate::suite) struct Inherited<'a> {
    /// In their old order, each in its subtask, and with its old name where that can be kept. Any
    /// that is a hand-made test too is here as well.
    pub(in crate::suite) tests: Vec<TestFile>,
    pub(in crate::suite) numbering: Numbering,
    pub(super) traces: Vec<Trace<'a>>,
}

/// An earlier test that keeps the problem's rules.
struct Valid {
    file: TestFile,
    /// The subtask that it belongs in now, or why it fits none.
    subtask: Result<Option<usize>, String>,
    change: Option<String>,
    notes: Vec<String>,
}

/// Sorts the earlier tests out. Their samples join those that are `made` by hand, if there are none.
pub(in crate::suite) fn inherit<'a, P: Problem>(
    problem: &P,
    (subtasks, problems): (&[Subtask], &[P]),
    earlier: &'a Earlier,
    made: &mut HandMade,
    recipe: &Recipe,
    progress: &dyn Progress,
) -> Result<Inherited<'a>> {
    progress.stage("answering the earlier inputs", Some(earlier.tests.len() as u64));
    let read = |old: &OldTest| {
        interrupt::check()?;
        let home = old.subtask.and_then(|place| successor(earlier, subtasks, place));
        read(problem, problems, old, home).inspect(|_| progress.advance(1))
    };
    let read: Vec<_> = earlier.tests.par_iter().with_max_len(1).map(read).collect();
    let read: Vec<_> = read.into_iter().try_collect()?;
    if let Some(Err(reason)) = read.first().filter(|_| read.iter().all(Result::is_err)) {
        bail!(
            "no input in {} is valid for this problem; in {}, {reason}\n\
             Name another folder, or leave out --from.",
            earlier.place.display(),
            earlier.tests[0].path
        );
    }

    let takes_samples = made.samples.is_empty() && recipe.judges_samples;
    let (mut tests, mut traces) = (Vec::<(&OldTest, TestFile)>::new(), Vec::new());
    for (old, read) in earlier.tests.iter().zip(read) {
        let mut trace = |fate, change| traces.push(Trace { old, fate, change });
        let Valid { mut file, subtask, change, notes } = match read {
            Ok(valid) => valid,
            Err(reason) => {
                trace(Fate::Dropped(reason), None);
                continue;
            }
        };
        made.notes.extend(notes);
        let is_same = |other: &TestFile| other.fingerprint == file.fingerprint;
        let was = |kind: &str| old.purpose.as_ref().is_some_and(|it| it.starts_with(kind));
        let is_drawn = old.purpose.is_some() && !was(TEST) && !old.was_sample();
        let by_hand = made.tests.iter().find(|test| is_same(test));
        if !is_drawn && let Some(place) = made.samples.iter().position(is_same) {
            if old.was_sample() || by_hand.is_none() {
                trace(Fate::Sample(place), change);
                continue;
            }
        } else if old.was_sample() && old.purpose.is_some() && !was(SAMPLE) {
            // It is a built-in problem's, which a package gets by itself.
            continue;
        } else if old.was_sample() && takes_samples && by_hand.is_none() {
            trace(Fate::Sample(made.samples.len()), change);
            file.name = (made.samples.len() + 1).to_string();
            file.purpose = old.purpose.clone().unwrap_or(format!("{SAMPLE} {}", old.path));
            made.samples.push(file);
            continue;
        }
        match (by_hand, subtask) {
            (Some(test), subtask) if !is_drawn || subtask == Ok(test.subtask) => {
                file = test.clone()
            }
            (_, Ok(subtask)) => {
                file.subtask = subtask;
                if was(TEST) || was(SAMPLE) {
                    file.purpose.insert_str(0, "formerly ");
                }
            }
            (_, Err(reason)) => {
                trace(Fate::Dropped(reason), None);
                continue;
            }
        }
        let repeats = |(_, other): &&(&OldTest, TestFile)| {
            other.fingerprint == file.fingerprint
                && file.subtask.is_none_or(|place| counts_for(subtasks, place, other))
        };
        match tests.iter().find(repeats) {
            // A format has repeated it for a subtask that includes its own.
            Some((first, _)) if first.name.is_some() && first.name == old.name => {}
            Some((first, _)) => {
                trace(Fate::Dropped(format!("it is the same input as {}", first.path)), None);
            }
            None => {
                trace(Fate::Test { fingerprint: file.fingerprint, subtask: file.subtask }, change);
                tests.push((old, file));
            }
        }
    }
    let (olds, files): (Vec<_>, Vec<_>) = tests.into_iter().unzip();
    let names = names::names(&olds, recipe.takes_name);
    let tests = files.into_iter().zip(names).map(|(file, name)| TestFile { name, ..file });
    Ok(Inherited { tests: tests.collect(), numbering: Numbering::after(&earlier.tests), traces })
}

/// The place now of the subtask that was at that one: where its rules are, or else the same place,
/// if no subtask has come or gone.
fn successor(earlier: &Earlier, subtasks: &[Subtask], place: usize) -> Option<usize> {
    let Some(old) = &earlier.subtasks else { return (place < subtasks.len()).then_some(place) };
    let rules = old.get(place)?;
    let alike = subtasks.iter().positions(|subtask| subtask.rules == *rules);
    alike.min_by_key(|it| it.abs_diff(place)).or((old.len() == subtasks.len()).then_some(place))
}

/// The test with its answer, or why it is invalid. It stays in the subtask `home` if it fits there.
fn read<P: Problem>(
    problem: &P,
    subtasks: &[P],
    old: &OldTest,
    home: Option<usize>,
) -> Result<Result<Valid, String>> {
    let mut referee = problem.referee();
    let Tidied { name, input, maps, defects, is_valid, .. } =
        own::tidied(problem, &mut *referee, &old.input)?;
    if !is_valid {
        return Ok(Err(defects[0].to_string()));
    }
    let subtask = match home {
        Some(place) if breach(&subtasks[place], &input)?.is_none() => Ok(home),
        _ => first_fit(subtasks, &input)?.map_err(|it| format!("it fits no subtask: {it}")),
    };
    let skipped =
        if defects.is_empty() { Vec::new() } else { own::skipped_text(problem, &old.input)? };
    let notes = skipped.iter().map(|text| format!("{name} has text that was dropped: {text}"));
    let answer = referee.answer(&input, &interrupt::requested);
    let answer = answer.with_context(|| format!("cannot answer {name}"))?;
    let change = old
        .answers
        .as_ref()
        .map(|path| changes::of_answer(problem, &mut *referee, path, &input, &answer));
    let purpose = old.purpose.clone().unwrap_or_else(|| format!("kept from {}", old.path));
    Ok(Ok(Valid {
        file: TestFile::new(&purpose, maps, &input, &answer)?,
        subtask,
        change: change.transpose()?.flatten(),
        notes: notes.collect(),
    }))
}
