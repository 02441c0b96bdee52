//! A result that is one file.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{PARTIAL, bare, cannot_write, existing_ancestor, probe};
use crate::interrupt;

/// No file of ours is larger, so a larger one is not read.
const LARGEST: u64 = 64 << 20;

/// A file that appears whole or not at all.
pub struct SingleFile {
    /// Where it goes.
    pub path: PathBuf,
    /// Whether a file that is there already, with those contents, may be replaced.
    pub may_replace: fn(&[u8]) -> bool,
    /// What to tell the user if not.
    pub advice: &'static str,
}

impl SingleFile {
    /// Checks that the file could be written now.
    pub fn check(&self) -> Result<()> {
        self.is_occupied()?;
        probe(self.folder())
    }

    /// Writes the file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        interrupt::defer();
        let replaces = self.is_occupied()?;
        let write = || -> std::io::Result<()> {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PARTIAL).permissions(Permissions::from_mode(0o666));
            let partial = builder.tempfile_in(existing_ancestor(self.folder())).map_err(bare)?;
            partial.as_file().write_all(bytes)?;
            partial.as_file().sync_all()?;
            fs::create_dir_all(self.folder())?;
            let persisted = if replaces {
                partial.persist(&self.path)
            } else {
                partial.persist_noclobber(&self.path)
            };
            persisted.map(drop).map_err(|failure| failure.error)
        };
        write().with_context(|| cannot_write(&self.path))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Whether something is there that may be replaced. Anything else that is there is an error.
    fn is_occupied(&self) -> Result<bool> {
        let Ok(metadata) = fs::symlink_metadata(&self.path) else { return Ok(false) };
        let is_ours = metadata.is_file()
            && metadata.len() <= LARGEST
            && fs::read(&self.path)
                .is_ok_and(|bytes| bytes.is_empty() || (self.may_replace)(&bytes));
        ensure!(
            is_ours,
            "{} exists already; choose another name ({})",
            self.path.display(),
            self.advice
        );
        Ok(true)
    }
}
