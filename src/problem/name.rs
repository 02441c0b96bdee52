//! What the first argument of a command names.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use mazesmith_description::internal::nearest;

use super::{DESCRIPTION, gallery};
use crate::terminal;

/// Each built-in problem's name, and then the numbers that judges have for it.
pub(crate) const BUILT_IN: [&[&str]; 2] = [
    &["halloween", "uva1601", "poj3523", "aoj1281", "baekjoon3901", "boj3901"],
    &["together", "lightoj1055", "uva11160", "beecrowd1057", "uri1057"],
];

pub(crate) enum Named {
    /// A built-in or gallery problem.
    Shipped(&'static str),
    /// A description's file.
    File(PathBuf),
}

/// The built-in or gallery problem that goes by that name.
pub(crate) fn shipped(name: &str) -> Option<&'static str> {
    let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
    let built_in = BUILT_IN.iter().find(|names| names.iter().any(is_it)).map(|names| names[0]);
    built_in.or_else(|| gallery::names().into_iter().find(is_it))
}

/// What to try in place of a name that no problem has.
pub(crate) fn advice(name: &str) -> String {
    let known = BUILT_IN.iter().flat_map(|names| names.iter().copied()).chain(gallery::names());
    match nearest(name, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`mazesmith problems` lists the names".to_owned(),
    }
}

/// Whether the word is meant for a problem, and not for a program.
pub(crate) fn is_problem(word: &Path) -> bool {
    is_toml(word) || word.is_dir() || (!word.exists() && word.to_str().and_then(shipped).is_some())
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(super) fn resolve(word: &Path) -> Result<Named> {
    let (inside, shown) = (word.join(DESCRIPTION), word.display());
    if let Some(name) = word.to_str().and_then(shipped) {
        if inside.is_file() {
            terminal::warning(&format!(
                "{shown} means the problem that mazesmith ships; for the folder, write ./{shown}"
            ));
        }
        return Ok(Named::Shipped(name));
    }
    match word.is_dir() {
        true if inside.exists() => Ok(Named::File(inside)),
        true => bail!("the folder {shown} has no {DESCRIPTION}; `mazesmith init` writes one"),
        false if is_toml(word) => Ok(Named::File(word.to_owned())),
        false if word.exists() => bail!(
            "{shown} is not a problem: first give a name, a .toml file, or a folder with {DESCRIPTION}"
        ),
        false => bail!("there is no problem {shown}; {}", advice(&word.to_string_lossy())),
    }
}

/// Takes any word, and offers the shipped names to a shell's completion.
#[derive(Clone)]
pub(crate) struct NameParser;

impl TypedValueParser for NameParser {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        Ok(word.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = BUILT_IN.iter().map(|names| names[0]).chain(gallery::names());
        Some(Box::new(names.map(PossibleValue::new)))
    }
}
