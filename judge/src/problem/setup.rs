//! A problem as the user named it: its description, and where the files that it names are.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use mazesmith_description::internal::{
    DescriptionParts, Provenance, Settings, Written, provenance,
};
use mazesmith_solver::{Description, DescriptionError};
use tempfile::TempDir;

use crate::problem::compare::Comparison;
use crate::problem::located::Located;
use crate::run::Limits;
use crate::work::interrupt;

/// A problem with all that was said about it. A built-in problem is a description with only a `base`.
#[derive(Clone)]
pub struct Setup {
    /// What JSON and manifests call it.
    pub name: String,
    /// The words that name it on a command line, with the flags that change it.
    pub arguments: Vec<String>,
    /// What messages call the description's file.
    pub file: String,
    /// The text of that file.
    pub text: Arc<str>,
    /// The description, with every further rule.
    pub description: Description,
    /// The description without `--where`.
    pub as_written: Description,
    /// The subtask whose rules are among those, counted from 0.
    pub subtask: Option<usize>,
    /// The folder of that file.
    pub folder: PathBuf,
    /// The files of the gallery problem that it starts from, if any.
    pub shipped: Arc<Shipped>,
    /// The key `time-limit`, unless it is only a built-in problem's.
    pub time_limit: Option<TimeLimit>,
    /// The key `memory-limit`, likewise.
    pub memory_limit: Option<u64>,
}

/// A time limit as a setter gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    /// That long.
    Fixed(Duration),
    /// What the right solutions' times suggest.
    Auto,
}

impl Setup {
    /// The description's keys besides its format and rules.
    pub fn settings(&self) -> &Settings {
        self.description.settings()
    }

    /// Those limits, but for what the description sets.
    pub fn limits(&self, default: Limits) -> Limits {
        Limits {
            time: if let Some(TimeLimit::Fixed(time)) = self.time_limit {
                time
            } else {
                default.time
            },
            memory: self.memory_limit.unwrap_or(default.memory),
        }
    }

    /// How outputs are compared, unless there is a checker.
    pub fn comparison(&self) -> Option<Comparison> {
        Comparison::of(self.settings())
    }

    /// Whether `--where` or a subtask adds to the rules as they were written.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.subtask.is_some()
            || self.description.written_rules().len() > self.description.loaded_rules()
    }

    /// The file or folder that a key names, which exists.
    pub fn path(&self, key: &Written<String>) -> Result<PathBuf> {
        let path = match key.site.base() {
            Some(_) => self.shipped.folder()?.join(&key.value),
            None => self.folder_of(key).join(&key.value),
        };
        match fs::metadata(&path) {
            Ok(_) => Ok(path),
            Err(cause) => {
                let message = format!("cannot read {}: {cause}", path.display());
                Err(self.error(&key.site.error(message, "a path is relative to this description")))
            }
        }
    }

    /// The user's files and folders that the description names, each with its key.
    pub fn named_paths(&self) -> Vec<(&'static str, PathBuf)> {
        let keys = self.settings();
        let lists = [
            ("solution", keys.solution.as_slice()),
            ("brute", keys.brute.as_slice()),
            ("checker", keys.checker.as_slice()),
            ("validator", keys.validator.as_slice()),
            ("repair", keys.repair.as_slice()),
            ("statement", keys.statement.as_slice()),
            ("samples", &keys.samples),
            ("tests", &keys.tests),
            ("accepted", &keys.accepted),
            ("wrong", &keys.wrong),
        ];
        let passes = keys.subtasks.iter().map(|subtask| ("passes", &*subtask.passes));
        let generators =
            keys.generators.iter().map(|key| ("generators", std::slice::from_ref(&key.program)));
        let all = lists.into_iter().chain(passes).chain(generators);
        all.flat_map(|(name, keys)| keys.iter().map(move |key| (name, key)))
            .filter(|(_, key)| key.site.base().is_none())
            .map(|(name, key)| (name, self.folder_of(key).join(&key.value)))
            .collect()
    }

    /// What reports call the file that a key names.
    pub fn name_of(&self, key: &Written<String>) -> String {
        let path = self.folder_of(key).join(&key.value);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }

    /// What the key's path is relative to. A base stands for its files.
    fn folder_of<'a>(&'a self, key: &'a Written<String>) -> &'a Path {
        match key.site.provenance() {
            Provenance::File => &self.folder,
            Provenance::Base(base) => Path::new(base),
            Provenance::Rule => Path::new(""),
        }
    }

    /// The error, with the name of the text that it points into.
    pub fn error(&self, error: &DescriptionError) -> anyhow::Error {
        locate(&self.file, error)
    }

    /// The same problem under the rules of that subtask, counted from 0.
    pub fn subtask(&self, index: usize) -> Result<Setup> {
        let description = self.description.subtask(index).map_err(|error| self.error(&error))?;
        Ok(Setup { description, subtask: Some(index), ..self.clone() })
    }
}

/// An error in the description in that file, in its base, or in a further rule.
pub fn locate(file: &str, error: &DescriptionError) -> anyhow::Error {
    let name = match provenance(error) {
        Provenance::File => file.to_owned(),
        Provenance::Base(base) => format!("{base}/problem.toml"),
        Provenance::Rule => "--where".to_owned(),
    };
    Located { name, diagnostic: error.diagnostic().clone() }.into()
}

/// Files that are part of the command. They are written out when one is first needed.
#[derive(Default)]
pub struct Shipped {
    files: Vec<(&'static Path, &'static [u8])>,
    unpacked: OnceLock<TempDir>,
}

impl Shipped {
    /// Those names with those contents.
    pub fn new(files: Vec<(&'static Path, &'static [u8])>) -> Shipped {
        Shipped { files, unpacked: OnceLock::new() }
    }

    fn folder(&self) -> Result<&Path> {
        if let Some(folder) = self.unpacked.get() {
            return Ok(folder.path());
        }
        interrupt::defer();
        let unpack = || -> std::io::Result<TempDir> {
            let folder = tempfile::Builder::new().prefix("mazesmith-").tempdir()?;
            self.files
                .iter()
                .try_for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes))?;
            Ok(folder)
        };
        let folder = unpack().context("cannot write to a temporary folder")?;
        Ok(self.unpacked.get_or_init(|| folder).path())
    }
}
