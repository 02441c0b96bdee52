//! Reads a zip archive as if it were a folder: `data.zip/01.in` is a file in `data.zip`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

/// The most files in an archive, and the most bytes that they unpack to together.
const MOST_FILES: usize = 100_000;
const MOST_UNPACKED: u64 = 4 << 30;

/// The archive that was read last, so that its directory is read once for all of its files.
static LAST: Mutex<Option<Archive>> = Mutex::new(None);

struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    /// The index of each file, by its path through the archive.
    files: BTreeMap<PathBuf, usize>,
}

/// Whether what is at that path is taken for an archive, and not for a folder.
pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The paths of the files in an archive, in order.
pub(super) fn members(path: &Path) -> Result<Vec<PathBuf>> {
    with_archive(path, |archive| Ok(archive.files.keys().cloned().collect()))
        .with_context(|| format!("cannot read {}", path.display()))
}

/// If the path leads to a file in an archive, its size when unpacked.
pub(super) fn size(path: &Path) -> Option<u64> {
    let size = with_archive(archive_around(path)?, |archive| {
        let Some(&index) = archive.files.get(path) else { return Ok(None) };
        Ok(Some(archive.zip.by_index_raw(index)?.size()))
    });
    size.ok()?
}

/// If the path leads into an archive, a temporary copy of that file.
pub(super) fn extract(path: &Path) -> Option<Result<File>> {
    Some(with_archive(archive_around(path)?, |archive| {
        let index = archive.files.get(path).context("the archive has no such file")?;
        let (packed, mut copy) = (archive.zip.by_index(*index)?, tempfile::tempfile()?);
        let size = packed.size();
        let copied = io::copy(&mut packed.take(size + 1), &mut copy)?;
        ensure!(copied == size, "the archive is damaged");
        copy.rewind()?;
        Ok(copy)
    }))
}

fn archive_around(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|around| is_archive(around) && around.is_file())
}

fn with_archive<T>(path: &Path, work: impl FnOnce(&mut Archive) -> Result<T>) -> Result<T> {
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let archive = last.take().filter(|archive| archive.path == path);
    work(last.insert(archive.map_or_else(|| Archive::open(path), Ok)?))
}

impl Archive {
    fn open(path: &Path) -> Result<Archive> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        ensure!(zip.len() <= MOST_FILES, "it has more than {MOST_FILES} files, which is the limit");
        let (mut files, mut unpacked) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            unpacked = unpacked.saturating_add(file.size());
            let name = file.enclosed_name().filter(|_| file.is_file());
            files.extend(name.map(|name| (path.join(name), index)));
        }
        ensure!(
            unpacked <= MOST_UNPACKED,
            "it unpacks to more than {} GiB, which is the limit; unpack it, and name the folder",
            MOST_UNPACKED >> 30
        );
        Ok(Archive { path: path.to_owned(), zip, files })
    }
}
