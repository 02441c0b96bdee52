//! The working folder of a run, and the files that it is given.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use tempfile::TempDir;

/// How much of a script is searched for the names of files.
const SCRIPT_READ: u64 = 64 << 10;

/// Where a program runs.
pub(super) enum Place {
    /// Where the user is, so that a command's relative paths work.
    UsersFolder,
    /// In a folder that each run has to itself, with nothing in it but links to these paths.
    OwnFolder(Vec<PathBuf>),
}

impl Place {
    /// The place for an executable. A script such as `exec python3 mine.py` finds what it names.
    pub(super) fn of_executable(path: &Path) -> Place {
        let mut start = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(SCRIPT_READ).read_to_end(&mut start));
        let script = String::from_utf8_lossy(start.strip_prefix(b"#!").unwrap_or_default());
        let is_in_name = |c: char| c.is_alphanumeric() || "._-+".contains(c);
        let is_named = |name: &str| {
            script.match_indices(name).any(|(at, _)| {
                !script[..at].ends_with(is_in_name)
                    && !script[at + name.len()..].starts_with(is_in_name)
            })
        };
        let entries =
            std::env::current_dir().and_then(fs::read_dir).into_iter().flatten().flatten();
        let named = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_named));
        Place::OwnFolder(named.map(|entry| entry.path()).collect_vec())
    }

    /// Whether two runs can reach the same file by a relative path.
    pub(super) fn is_shared(&self) -> bool {
        !matches!(self, Place::OwnFolder(links) if links.is_empty())
    }
}

/// A temporary folder that serves one run after another, until one leaves something behind.
pub(super) struct WorkDir {
    root: TempDir,
    /// The working folder. The given files lie outside it.
    folder: Option<PathBuf>,
}

/// The time of change that an empty working folder is given. Whatever is put into it resets that,
/// which is far quicker to look at than its entries.
const UNTOUCHED: SystemTime = SystemTime::UNIX_EPOCH;

impl WorkDir {
    pub(super) fn new(place: &Place) -> io::Result<WorkDir> {
        let root = tempfile::Builder::new().prefix("mazesmith-").tempdir()?;
        let Place::OwnFolder(links) = place else { return Ok(WorkDir { root, folder: None }) };
        let folder = root.path().join("work");
        fs::create_dir(&folder)?;
        for target in links {
            symlink(target, folder.join(target.file_name().unwrap_or_default()))?;
        }
        Ok(WorkDir { root, folder: Some(folder) })
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether the working folder is still there, and empty.
    pub(super) fn is_clean(&self) -> bool {
        let Some(folder) = self.folder() else { return true };
        if fs::metadata(folder).and_then(|it| it.modified()).is_ok_and(|time| time == UNTOUCHED) {
            return true;
        }
        let _ = File::open(folder).and_then(|folder| folder.set_modified(UNTOUCHED));
        fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
    }

    /// Writes given file number `index` anew, whatever the last run did to it.
    pub(super) fn lay(&self, index: usize, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.root.path().join(format!("given-{index}"));
        // Some file systems hurry a file to the disk if it is emptied and then written.
        let open = || File::options().write(true).create(true).truncate(false).open(&path);
        let mut file = open().or_else(|_| fs::remove_file(&path).and_then(|()| open()))?;
        file.write_all(bytes)?;
        if file.metadata()?.len() != bytes.len() as u64 {
            file.set_len(bytes.len() as u64)?;
        }
        Ok(path)
    }
}

impl Drop for WorkDir {
    /// A folder that a program has made read-only could not be emptied.
    fn drop(&mut self) {
        let entries = walkdir::WalkDir::new(self.root.path()).into_iter().flatten();
        for folder in entries.filter(|entry| entry.file_type().is_dir()) {
            let _ = fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o700));
        }
    }
}
