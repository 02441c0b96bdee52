//! Writes results whole or not at all, and never over anything of the user's.

mod archive;
mod folder;
mod manifest;
mod single;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use manifest::{MANIFEST, Manifest};
pub use single::SingleFile;

use crate::blob::Blob;
use crate::interrupt;

/// One file of a result.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path inside the result, with `/` between folders.
    pub path: String,
    /// What it is there for.
    pub purpose: String,
    /// Its contents.
    pub bytes: Blob,
}

impl Entry {
    /// An entry.
    pub fn new(path: impl Into<String>, purpose: &str, bytes: impl Into<Blob>) -> Entry {
        Entry { path: path.into(), purpose: purpose.to_owned(), bytes: bytes.into() }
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

/// Where a result goes: an archive if the name ends in `.zip`, and otherwise a folder.
pub struct Destination {
    path: PathBuf,
    force: bool,
}

impl Destination {
    /// Checks now, before any work is done, that the place is free. With `force`, what mazesmith
    /// wrote there earlier may be replaced.
    pub fn new(path: &Path, force: bool) -> Result<Destination> {
        let destination = Destination { path: path.to_owned(), force };
        match destination.archive() {
            Some(archive) => archive.check()?,
            None => folder::check(path, force)?,
        }
        Ok(destination)
    }

    /// Writes the result.
    pub fn write(&self, bundle: Bundle) -> Result<()> {
        interrupt::defer();
        match self.archive() {
            Some(archive) => archive.write(&archive::pack(bundle)?),
            None => folder::write(&self.path, bundle, self.force),
        }
    }

    /// Writes the result as the first folder `1`, `2`, … that `parent` does not have yet.
    pub fn write_numbered(parent: &Path, bundle: Bundle) -> Result<PathBuf> {
        interrupt::defer();
        folder::write_numbered(parent, bundle).with_context(|| cannot_write(parent))
    }

    fn archive(&self) -> Option<SingleFile> {
        let may_replace = if self.force { archive::is_ours } else { |_: &[u8]| false };
        let advice = "--force replaces an unchanged archive that mazesmith wrote, and nothing else";
        is_archive(&self.path).then(|| SingleFile { path: self.path.clone(), may_replace, advice })
    }
}

/// Whether a result at that path is an archive, and not a folder.
pub(crate) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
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
