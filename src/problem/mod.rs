//! Finds the problem that a command is about, and reads its description.

pub(crate) mod gallery;
pub(crate) mod name;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use mazesmith_description::internal::decode;
use mazesmith_description::internal::{Bases, DescriptionParts, Written};
use mazesmith_judge::problem::located::Located;
use mazesmith_judge::problem::setup::{self, Setup, Shipped};
use mazesmith_solver::Description;
use name::Named;

use crate::options::{self, Additions};
use crate::terminal;

/// The name of a description in its folder.
pub(crate) const DESCRIPTION: &str = "problem.toml";
/// The most bytes that are read of a description: twice its limit, for UTF-16.
const LONGEST: u64 = 2 << 20;

/// The problem that `word` names, with what the flags add to it.
pub(crate) fn load(word: &Path, additions: &impl Additions) -> Result<Setup> {
    let (name, argument, path, text) = match name::resolve(word)? {
        Named::Shipped(name) => {
            (name.to_owned(), name.to_owned(), PathBuf::from(name), format!("base = \"{name}\"\n"))
        }
        Named::File(path) => {
            (name_of(&path), word.display().to_string(), path.clone(), read(&path)?)
        }
    };
    let file = path.display().to_string();
    let bases = Bases {
        names: &gallery::names(),
        text: &|name| gallery::description(name).map(str::to_owned),
    };
    let loaded = Description::load(&text, bases).map_err(|error| setup::locate(&file, &error))?;
    let (mut keys, rules) = (loaded.settings().clone(), additions.rules());
    additions.overlay(&mut keys)?;
    let as_written = loaded.with_settings(keys);
    let mut description = as_written.clone();
    if !rules.is_empty() {
        description =
            description.tightened(&rules).map_err(|error| setup::locate(&file, &error))?;
    }
    for warning in description.warnings() {
        if let Some(Located { name, diagnostic }) = setup::locate(&file, warning).downcast_ref() {
            terminal::warning_at(name, diagnostic);
        }
    }
    let settings = description.settings();

    // A built-in problem's own limits are defaults, which its setter has not chosen.
    let is_given =
        |key: &&Written<String>| key.site.base().is_none() || settings.built_in.is_none();
    let misspelled = |key: &Written<String>, help: &str| {
        setup::locate(&file, &key.site.error("this is not a limit", help))
    };
    let time_limit = settings.time_limit.as_ref().filter(is_given);
    let time_limit =
        time_limit.map(|key| options::time_limit(&key.value).map_err(|help| misspelled(key, help)));
    let memory_limit = settings.memory_limit.as_ref().filter(is_given);
    let memory_limit =
        memory_limit.map(|key| options::memory(&key.value).map_err(|help| misspelled(key, help)));
    let shipped = settings.base.as_ref().map(|base| gallery::files(&base.value));

    Ok(Setup {
        name: settings.built_in.map_or(name, str::to_owned),
        arguments: [vec![argument], additions.flags()].concat(),
        text: text.into(),
        folder: path.parent().unwrap_or(Path::new("")).to_owned(),
        shipped: Arc::new(Shipped::new(shipped.unwrap_or_default())),
        time_limit: time_limit.transpose()?,
        memory_limit: memory_limit.transpose()?,
        file,
        description,
        as_written,
        subtask: None,
    })
}

fn read(path: &Path) -> Result<String> {
    let text = File::open(path).and_then(|file| decode(file.take(LONGEST + 1)));
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    let is_short = text.len() as u64 <= LONGEST / 2;
    ensure!(
        is_short,
        "{} is not a description: it has more than {} KiB",
        path.display(),
        LONGEST >> 11
    );
    Ok(text)
}

/// The folder's name for a `problem.toml`, and the file's own for any other.
fn name_of(path: &Path) -> String {
    let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().and_then(Path::file_name).filter(|_| path.ends_with(DESCRIPTION));
    folder.or(path.file_stem()).unwrap_or_default().to_string_lossy().into_owned()
}
