//! The tests that a suite starts from: an earlier suite in any format, or anybody's folder.

mod changes;
mod kept;
mod names;

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use changes::{ChangedAnswer, Changes, Dropped, Kept};
use itertools::Itertools;
pub(super) use kept::{Inherited, inherit};
pub(super) use names::Numbering;
use serde::{Deserialize, Serialize};

use crate::files::{self, store::Manifest};

/// What the search for a suite was allowed, and what it left. A manifest records it, so that the
/// same search is not made again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Search {
    /// The most files that were asked for.
    pub(super) files: usize,
    /// What the data does not show, and the known mistakes that it does not catch.
    pub(super) gaps: Vec<String>,
}

/// Some tests as they were found. No problem has been asked about them yet.
pub struct Earlier {
    place: PathBuf,
    /// The seed that made them, if mazesmith did.
    pub seed: Option<u64>,
    tests: Vec<OldTest>,
    /// The rules of each subtask, if they are known.
    subtasks: Option<Vec<Vec<String>>>,
    pub(super) search: Option<Search>,
}

struct OldTest {
    input: PathBuf,
    answers: Option<PathBuf>,
    /// Its path within the folder or archive.
    path: String,
    /// What a manifest calls it.
    name: Option<String>,
    /// What a manifest says that it is there for.
    purpose: Option<String>,
    /// The place of its subtask among those of that time.
    subtask: Option<usize>,
}

#[derive(Deserialize)]
struct SubtaskFields {
    rules: Vec<String>,
}

impl Earlier {
    /// Whether that place holds a suite that mazesmith wrote.
    pub fn is_suite_at(place: &Path) -> bool {
        match Manifest::at(place) {
            Ok(Some(manifest)) => manifest.kind == "suite",
            Ok(None) => !luogu_subtasks(place).is_empty(),
            Err(_) => false,
        }
    }

    /// The tests in a folder or an archive, or that one input.
    pub fn find(place: &Path) -> Result<Earlier> {
        let name = place.display();
        place.metadata().with_context(|| format!("cannot read {name}"))?;
        let inputs = files::likely_inputs_in(place)?;
        ensure!(!inputs.is_empty(), "{name} holds no input files, such as 1.in or input1.txt");
        let manifest = Manifest::at(place)?.filter(|manifest| manifest.kind == "suite");
        let listed = manifest.iter().flat_map(|manifest| &manifest.files).enumerate();
        let listed: HashMap<_, _> = listed.map(|it| (&*it.1.path, it)).collect();
        let configured = luogu_subtasks(place);
        let test = |input: PathBuf| {
            let path = input.strip_prefix(place).ok().filter(|path| *path != Path::new(""));
            let path = path.map_or(input.file_name().unwrap_or_default(), Path::as_os_str);
            let path = path.to_string_lossy().into_owned();
            let (rank, listed) = listed.get(&*path).copied().unzip();
            let number = listed.and_then(|file| file.subtask).or(configured.get(&path).copied());
            let test = OldTest {
                answers: files::answers_of(&input),
                input,
                name: listed.and_then(|file| file.name.clone()),
                purpose: listed.map(|file| match file.is_unchanged_in(place) {
                    true => file.purpose.clone(),
                    false => "edited by hand".to_owned(),
                }),
                subtask: number.or(names::subtask_in(&path)).and_then(|it| it.checked_sub(1)),
                path,
            };
            (rank.unwrap_or(usize::MAX), test)
        };
        let tests = inputs.into_iter().map(test).sorted_by_key(|&(rank, _)| rank);
        let subtasks = manifest.as_ref().and_then(|it| it.detail::<Vec<SubtaskFields>>("subtasks"));
        Ok(Earlier {
            place: place.to_owned(),
            seed: manifest.as_ref().map(|manifest| manifest.seed),
            tests: tests.map(|(_, test)| test).collect(),
            subtasks: subtasks.map(|all| all.into_iter().map(|it| it.rules).collect()),
            search: manifest.as_ref().and_then(|manifest| manifest.detail("search")),
        })
    }

    /// The files of its inputs and their answers.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.tests.iter().flat_map(OldTest::files)
    }
}

impl OldTest {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.input).chain(&self.answers)
    }
}

/// The number of each input's subtask in an archive for Luogu, which can have no manifest.
fn luogu_subtasks(place: &Path) -> HashMap<String, usize> {
    let (mut text, mut input, mut numbers) = (String::new(), "", HashMap::new());
    if let Ok((_, mut file)) = files::open_whole(&place.join("config.yml")) {
        let _ = file.read_to_string(&mut text);
    }
    for line in text.lines() {
        match line.split_once(':') {
            Some((key, number)) if key.trim() == "subtaskId" => {
                numbers.extend(number.trim().parse().ok().map(|it| (input.to_owned(), it)));
            }
            Some((key, _)) if !key.starts_with(' ') => input = key.trim_matches(['"', '\'']),
            _ => {}
        }
    }
    numbers
}
