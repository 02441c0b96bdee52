//! Keeps what compilers have made, in the user's cache folder.
//!
//! An entry is one zip archive, named after its key. It appears by a rename and is read through its
//! checksums, so several commands may share the folder, and a damaged entry is only a miss. Nothing
//! that goes wrong here fails a build.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The variable with the most that is kept, and its usual value.
const SIZE: (&str, u64) = ("MAZESMITH_CACHE_MIB", 512);

/// Every file of ours is named so, be it an entry or the start of one.
const PREFIX: &str = "build-";

/// The member of an entry that is no product.
const NOTE: &str = "note.json";

pub(super) struct Cache {
    folder: PathBuf,
    /// In bytes.
    capacity: u64,
}

impl Cache {
    /// The user's, unless it is turned off or there is no place for it.
    pub(super) fn of_user() -> Result<Option<Cache>> {
        let size = std::env::var(SIZE.0).ok().filter(|size| !size.trim().is_empty());
        let size = size.map_or(Ok(SIZE.1), |size| {
            let number = size.trim().parse::<u64>().ok();
            number.with_context(|| format!("{} is {size:?}, and not a number of MiB", SIZE.0))
        })?;
        let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let homes = chosen.into_iter().chain(std::env::home_dir().map(|home| home.join(usual)));
        let home = homes.into_iter().find(|home| home.is_absolute()).filter(|_| size > 0);
        Ok(home.and_then(|home| Cache::at(home.join("mazesmith"), size.saturating_mul(1 << 20))))
    }

    fn at(folder: PathBuf, capacity: u64) -> Option<Cache> {
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
        // What is found there gets run, so nobody else may be able to put it there.
        let status = folder.metadata().ok()?;
        let is_ours = status.uid() == rustix::process::geteuid().as_raw();
        (is_ours && status.mode() & 0o022 == 0).then_some(Cache { folder, capacity })
    }

    /// Unpacks an entry's product into that folder, and returns its note.
    pub(super) fn fetch(&self, key: &str, into: &Path) -> Option<String> {
        let file = File::open(self.entry(key)).ok()?;
        let _ = file.set_modified(SystemTime::now());
        let mut archive = ZipArchive::new(BufReader::new(file)).ok()?;
        let note = io::read_to_string(archive.by_name(NOTE).ok()?).ok()?;
        archive.extract(into).ok().map(|()| note)
    }

    /// Keeps a note, with a file or a folder that lies in `from`.
    pub(super) fn keep(&self, key: &str, note: &str, from: &Path, product: Option<&str>) {
        let _ = self.write(key, note, from, product);
        self.trim();
    }

    fn write(&self, key: &str, note: &str, from: &Path, product: Option<&str>) -> Result<()> {
        let part = tempfile::Builder::new().prefix(PREFIX).tempfile_in(&self.folder)?;
        let mut archive = ZipWriter::new(BufWriter::new(part.as_file()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        archive.start_file(NOTE, stored)?;
        archive.write_all(note.as_bytes())?;
        for entry in product.into_iter().flat_map(|name| WalkDir::new(from.join(name))) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(from)?.to_str().context("not Unicode")?;
                archive.start_file(name, stored.unix_permissions(entry.metadata()?.mode()))?;
                io::copy(&mut File::open(entry.path())?, &mut archive)?;
            }
        }
        archive.finish()?.flush()?;
        part.persist(self.entry(key))?;
        Ok(())
    }

    /// Removes what was used longest ago, until the rest fits.
    fn trim(&self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours = files.filter(|file| file.file_name().to_string_lossy().starts_with(PREFIX));
        let known = ours.filter_map(|file| Some((file.metadata().ok()?, file.path())));
        let mut total = 0;
        for (status, path) in known.sorted_by_key(|(status, _)| Reverse(status.modified().ok())) {
            total += status.len().next_multiple_of(4096);
            if total > self.capacity {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn entry(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{PREFIX}{key}.zip"))
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;

    use super::*;

    /// A cache with room for two entries, and a folder with a product.
    fn setting() -> (Cache, tempfile::TempDir) {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("program"), [7; 5000]).unwrap();
        (Cache::at(root.path().join("cache"), 20_000).unwrap(), root)
    }

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let (cache, root) = setting();
        let into = root.path().join("into");
        cache.keep("a", "said", root.path(), Some("program"));
        assert_eq!(cache.fetch("a", &into).as_deref(), Some("said"));
        assert_eq!(fs::read(into.join("program")).unwrap(), [7; 5000]);

        let mut bytes = fs::read(cache.entry("a")).unwrap();
        bytes[2500] = 8;
        for damaged in [&bytes[..], &bytes[..2000], &[]] {
            fs::write(cache.entry("a"), damaged).unwrap();
            assert_eq!(cache.fetch("a", &into), None);
        }
    }

    #[test]
    fn what_was_used_longest_ago_goes_and_nothing_of_the_users() {
        let (cache, root) = setting();
        fs::write(cache.folder.join("mine"), [0; 50_000]).unwrap();
        for (key, age) in [("a", 200), ("b", 100)] {
            cache.keep(key, "", root.path(), Some("program"));
            let then = SystemTime::now() - Duration::from_secs(age);
            File::open(cache.entry(key)).unwrap().set_modified(then).unwrap();
        }
        cache.fetch("a", root.path()).unwrap();
        cache.keep("c", "", root.path(), Some("program"));
        assert_eq!(["a", "b", "c"].map(|key| cache.entry(key).exists()), [true, false, true]);
        assert!(cache.folder.join("mine").exists());
    }

    #[test]
    fn a_folder_that_others_can_write_to_is_not_used() {
        let (cache, _root) = setting();
        fs::set_permissions(&cache.folder, fs::Permissions::from_mode(0o777)).unwrap();
        assert!(Cache::at(cache.folder, 1).is_none());
    }
}
