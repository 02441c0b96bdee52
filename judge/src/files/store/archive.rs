//! Zip archives that are the same bytes for the same contents.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use super::earlier_run::report_replaced;
use super::manifest::digest;
use super::single::{Staged, folder_of, occupant};
use super::{Bundle, Entry, MANIFEST, aside, probe};

pub(super) fn check(path: &Path, force: bool) -> Result<()> {
    replaceable(path, force)?;
    probe(folder_of(path))
}

pub(super) fn write(path: &Path, bundle: Bundle, force: bool, dropped: &[String]) -> Result<()> {
    let Bundle { mut entries, manifest, hides_manifest } = bundle;
    if !hides_manifest {
        entries.push(manifest.entry(MANIFEST, &entries)?);
    }
    let old = replaceable(path, force)?;
    let fill = |file: &File| {
        pack(file, &entries).map_err(|error| match error {
            ZipError::Io(cause) => cause,
            other => other.into(),
        })
    };
    let staged = Staged::new(path, fill)?;
    aside::save(path, dropped)?;
    staged.publish(old.is_some())?;
    report_replaced(path, "archive", &old.unwrap_or_default(), &entries);
    Ok(())
}

/// Writes the archive one entry at a time, with a seal of its contents as its comment.
fn pack(file: &File, entries: &[Entry]) -> ZipResult<()> {
    // Left alone, the clock and the host system would be stamped into every entry.
    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
    let (mut zip, mut seal) = (ZipWriter::new(BufWriter::new(file)), Seal::default());
    let mut folders = HashSet::new();
    for entry in entries {
        // DOMjudge sees a folder only if it has an entry of its own.
        for folder in entry.path.match_indices('/').map(|(end, _)| &entry.path[..=end]) {
            if folders.insert(folder) {
                zip.add_directory(folder, options.unix_permissions(0o755))?;
                seal.add(folder.as_bytes(), io::empty())?;
            }
        }
        zip.start_file(&entry.path, options.unix_permissions(0o644))?;
        let bytes = entry.bytes.read()?;
        zip.write_all(&bytes)?;
        seal.add(entry.path.as_bytes(), &*bytes)?;
    }
    zip.set_comment(seal.comment())?;
    Ok(zip.finish()?.flush()?)
}

/// The files of the archive that is there, which must be one that may be replaced.
fn replaceable(path: &Path, force: bool) -> Result<Option<Vec<String>>> {
    let advice = "--force replaces an unchanged archive that mazesmith wrote, and nothing else";
    occupant(path, advice, |file| force.then(|| files_if_ours(file))?)
}

/// Its files, if mazesmith wrote this archive and nobody has changed it since.
fn files_if_ours(file: File) -> Option<Vec<String>> {
    let (mut zip, mut seal) = (ZipArchive::new(BufReader::new(file)).ok()?, Seal::default());
    zip.comment().starts_with(b"mazesmith ").then_some(())?;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index).ok()?;
        let name = file.name_raw().to_vec();
        files.extend(file.is_file().then(|| String::from_utf8_lossy(&name).into_owned()));
        seal.add(&name, file).ok()?;
    }
    (zip.comment() == seal.comment().as_bytes()).then_some(files)
}

#[derive(Default)]
struct Seal(Sha256);

impl Seal {
    fn add(&mut self, name: &[u8], contents: impl io::Read) -> io::Result<()> {
        self.0.update(Sha256::digest(name));
        self.0.update(digest(contents)?);
        Ok(())
    }

    fn comment(self) -> String {
        format!("mazesmith {}", hex::encode(self.0.finalize()))
    }
}
