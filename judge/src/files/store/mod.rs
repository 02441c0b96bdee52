//! Writes results whole or not at all, and never over anything of the user's.

mod archive;
mod aside;
mod earlier_run;
mod folder;
mod manifest;
mod page;
mod protected;
mod single;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
pub use manifest::{MANIFEST, Manifest};
pub use page::PageFile;
pub use protected::spare;
pub use single::SingleFile;

use crate::files::blob::Blob;
pub(crate) use crate::files::is_archive;
use crate::work::interrupt;

static LISTENER: OnceLock<fn(&str)> = OnceLock::new();

/// Has `listener` told of all that is replaced, removed or moved aside, whichever command does it.
pub fn report_changes_to(listener: fn(&str)) {
    LISTENER.get_or_init(|| listener);
}

fn notice(text: &str) {
    LISTENER.get().inspect(|listener| listener(text));
}

/// One file of a result.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path inside the result, with `/` between folders.
    pub path: String,
    /// What it is there for.
    pub purpose: String,
    /// Its contents.
    pub bytes: Blob,
    subtask: Option<usize>,
    name: Option<String>,
}

impl Entry {
    /// An entry.
    pub fn new(path: impl Into<String>, purpose: &str, bytes: impl Into<Blob>) -> Entry {
        Entry {
            path: path.into(),
            purpose: purpose.to_owned(),
            bytes: bytes.into(),
            subtask: None,
            name: None,
        }
    }

    /// The same entry, as the input of the test with that name, whatever a format calls its file.
    pub fn named(self, name: &str) -> Entry {
        Entry { name: Some(name.to_owned()), ..self }
    }

    /// The same entry, as a part of the subtask with that number, counted from 1.
    pub fn in_subtask(self, subtask: Option<usize>) -> Entry {
        Entry { subtask, ..self }
    }
}

/// The files of a result, and the manifest that will list them.
pub struct Bundle {
    /// The files.
    pub entries: Vec<Entry>,
    /// What made them. Its list of files is filled in on writing.
    pub manifest: Manifest,
    /// Whether an importer would trip over the manifest. It then gets a hidden name in a folder,
    /// and is left out of an archive.
    pub hides_manifest: bool,
}

impl Bundle {
    /// The paths that it takes in a folder.
    pub(crate) fn paths(&self) -> Vec<String> {
        let manifest = if self.hides_manifest { manifest::HIDDEN_MANIFEST } else { MANIFEST };
        self.entries.iter().map(|entry| entry.path.clone()).chain([manifest.to_owned()]).collect()
    }
}

/// Where a result goes: an archive if the name ends in `.zip`, and otherwise a folder.
pub struct Destination {
    path: PathBuf,
    force: bool,
    taken: Taken,
}

/// The files of a place that the run has read, by their paths in it.
#[derive(Default)]
struct Taken {
    all: Vec<String>,
    /// Those that the result has no part of.
    dropped: Vec<String>,
}

impl Destination {
    /// Checks now, before any work is done, that the place is free. With `force`, what mazesmith
    /// wrote there earlier may be replaced.
    pub fn new(path: &Path, force: bool) -> Result<Destination> {
        match is_archive(path) {
            true => archive::check(path, force)?,
            false => folder::check(path, force, &[], &[])?,
        }
        Ok(Destination { path: path.to_owned(), force, taken: Taken::default() })
    }

    /// The result takes the place of any of those files that lie there, whoever wrote them. Those
    /// that are the user's are first saved in a folder beside it.
    pub fn take_over<'a>(&mut self, files: impl IntoIterator<Item = &'a PathBuf>) {
        self.taken.all = aside::within(&self.path, files);
    }

    /// Any of those files that lie there are saved too, even if mazesmith wrote them.
    pub fn save_first<'a>(&mut self, files: impl IntoIterator<Item = &'a PathBuf>) {
        self.taken.dropped = aside::within(&self.path, files);
    }

    /// Checks now that nothing is in the way of those paths, which the result is going to have.
    pub fn expect(&self, paths: &[impl AsRef<str>]) -> Result<()> {
        let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        match is_archive(&self.path) {
            true => Ok(()),
            false => folder::check(&self.path, self.force, &paths, &self.taken.all),
        }
    }

    /// Writes the result.
    pub fn write(&self, bundle: Bundle) -> Result<()> {
        interrupt::defer();
        match is_archive(&self.path) {
            true => archive::write(&self.path, bundle, self.force, &self.taken.dropped),
            false => folder::write(&self.path, bundle, self.force, &self.taken),
        }
    }

    /// Writes the result as the first folder `1`, `2`, … that `parent` does not have yet.
    pub fn write_numbered(parent: &Path, bundle: Bundle) -> Result<PathBuf> {
        interrupt::defer();
        folder::write_numbered(parent, bundle).with_context(|| cannot_write(parent))
    }
}

/// Whether a manifest beside the file lists it.
pub(crate) fn is_listed(path: &Path) -> bool {
    let bytes = std::fs::read(path.with_file_name(MANIFEST)).unwrap_or_default();
    let manifest = Manifest::parse(&bytes).ok().flatten();
    manifest.is_some_and(|it| it.files.iter().any(|file| path.ends_with(&file.path)))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write to {}", path.display())
}

/// The nearest folder at or above the path that exists.
fn existing_ancestor(path: &Path) -> &Path {
    path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."))
}

/// The start of the names of temporary files, which no importer and no glob picks up.
const PARTIAL: &str = ".mazesmith-partial-";

/// Fails early if nothing can be created at the path.
fn probe(path: &Path) -> Result<()> {
    tempfile::tempfile_in(existing_ancestor(path))
        .map(drop)
        .map_err(bare)
        .with_context(|| cannot_write(path))
}

/// The cause alone, without the name of a temporary file that the user never asked for.
fn bare(error: std::io::Error) -> std::io::Error {
    if error.raw_os_error().is_some() { error } else { error.kind().into() }
}
