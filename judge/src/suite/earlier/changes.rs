//! How a suite differs from the tests that it started from.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mazesmith_description::internal::decode;

use super::{Inherited, OldTest};
use crate::files;
use crate::problem::Problem;
use crate::problem::referee::{Referee, TrustedFailure};
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Opinion;
use crate::work::interrupt;

/// The most characters of a word that are quoted.
const QUOTED: usize = 30;

/// What became of the earlier tests, and what is new. Files go by their places in the suite.
#[derive(Debug, Default)]
pub struct Changes {
    /// The files that were there before.
    pub kept: Vec<Kept>,
    /// The earlier inputs that the suite lacks.
    pub dropped: Vec<Dropped>,
    /// The files that are new.
    pub added: Vec<usize>,
    /// The kept files and samples that have another answer now.
    pub changed_answers: Vec<ChangedAnswer>,
}

/// An earlier input that is in the suite.
#[derive(Debug)]
pub struct Kept {
    /// Its place in the suite.
    pub file: usize,
    /// Its path among the earlier tests.
    pub was: String,
}

/// An earlier input that is not.
#[derive(Debug)]
pub struct Dropped {
    /// Its path among the earlier tests.
    pub was: String,
    /// Why.
    pub reason: String,
    /// Its file, and that of its answers.
    pub files: Vec<PathBuf>,
}

/// An answer that is not as it was.
#[derive(Debug)]
pub struct ChangedAnswer {
    /// The name of its file, or such as `sample 1`.
    pub name: String,
    /// Where it first differs.
    pub difference: String,
}

/// An earlier test on its way into a suite.
pub(super) struct Trace<'a> {
    pub(super) old: &'a OldTest,
    pub(super) fate: Fate,
    /// How its answer has changed.
    pub(super) change: Option<String>,
}

pub(super) enum Fate {
    Dropped(String),
    /// It is the sample at that place.
    Sample(usize),
    /// It is this test, unless there are too many.
    Test {
        fingerprint: u64,
        subtask: Option<usize>,
    },
}

impl Inherited<'_> {
    /// How the finished files differ. Any valid test that they lack has gone for that reason.
    pub(in crate::suite) fn changes(self, files: &[TestFile], surplus: &str) -> Changes {
        let mut changes = Changes::default();
        for Trace { old, fate, change } in self.traces {
            let name = match fate {
                Fate::Dropped(reason) => Err(reason),
                Fate::Sample(place) => Ok(format!("sample {}", place + 1)),
                Fate::Test { fingerprint, subtask } => {
                    let is_it =
                        |it: &TestFile| it.fingerprint == fingerprint && it.subtask == subtask;
                    let place = files.iter().position(is_it);
                    changes.kept.extend(place.map(|file| Kept { file, was: old.path.clone() }));
                    place.map(|place| files[place].name.clone()).ok_or(surplus.to_owned())
                }
            };
            match name {
                Ok(name) => changes
                    .changed_answers
                    .extend(change.map(|difference| ChangedAnswer { name, difference })),
                Err(reason) => {
                    let (was, files) = (old.path.clone(), old.files().cloned().collect());
                    changes.dropped.push(Dropped { was, reason, files });
                }
            }
        }
        changes.kept.sort_by_key(|kept| kept.file);
        let is_new = |&file: &usize| changes.kept.iter().all(|kept| kept.file != file);
        changes.added = (0..files.len()).filter(is_new).collect();
        changes
    }
}

/// How the answer to an input differs from the one in that file, in more than is ever ignored.
pub(super) fn of_answer<P: Problem>(
    problem: &P,
    referee: &mut dyn Referee<P::Map>,
    path: &Path,
    input: &[u8],
    answer: &[u8],
) -> Result<Option<String>> {
    // What is so much longer differs early enough.
    let most = (64 << 20) + 8 * answer.len() as u64;
    let old = decode(files::open(path)?.1.take(most));
    let old = old.with_context(|| format!("cannot read {}", path.display()))?;
    let old = old.replace(|c: char| c == '\u{1a}' || (c.is_whitespace() && !c.is_ascii()), " ");
    let comparison = problem.comparison();
    let Some(first) = comparison.unwrap_or_default().differences(answer, old.as_bytes()).next()
    else {
        return Ok(None);
    };
    let [was, is] =
        [&first.found, &first.expected].map(|line| match line.split_whitespace().nth(first.word) {
            Some(word) if word.chars().count() > QUOTED => {
                format!("{:?}...", word.chars().take(QUOTED).collect::<String>())
            }
            Some(word) => format!("{word:?}"),
            None => "nothing".to_owned(),
        });
    let word = if first.word > 0 { format!(", word {}", first.word + 1) } else { String::new() };
    let mut text = format!("line {}{word}: {was} is now {is}", first.line + 1);
    if comparison.is_none() {
        text += &match referee.check(input, old.as_bytes(), answer, &interrupt::requested) {
            Ok(Opinion::Wrong(_)) => String::new(),
            Ok(_) => "; the checker accepts both".to_owned(),
            // It may well say that the old answer is the better one.
            Err(error) => {
                format!("; given the old one, {}", error.downcast::<TrustedFailure>()?.what)
            }
        };
    }
    Ok(Some(text))
}
