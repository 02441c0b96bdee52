//! A result that is a folder.
//!
//! All files are first written under a hidden name. A new folder then appears by one rename. Into
//! a folder that exists, files are renamed one by one under a lock; then the old ones go, and the
//! manifest comes last. So even a run that is killed leaves each input there, as it was or will be.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use super::earlier_run::{Earlier, parts};
use super::manifest::{HIDDEN_MANIFEST, MANIFEST};
use super::{
    Bundle, Entry, PARTIAL, Taken, aside, bare, cannot_write, existing_ancestor, probe, protected,
};

pub(super) fn check(folder: &Path, force: bool, paths: &[&str], taken: &[String]) -> Result<()> {
    if folder.symlink_metadata().is_ok() {
        replaceable(folder, force, taken)?.check_way_is_clear(folder, paths.iter().copied())?;
    }
    probe(folder)
}

pub(super) fn write(folder: &Path, bundle: Bundle, force: bool, taken: &Taken) -> Result<()> {
    let entries = with_manifest(bundle)?;
    if !folder.exists() {
        let parent = folder.parent().unwrap_or(folder);
        let staged = stage_for(parent, &entries).with_context(|| cannot_write(folder))?;
        match fs::rename(staged.path(), folder) {
            Ok(()) => return Ok(()),
            // Another run got there first.
            Err(_) if folder.is_dir() => {}
            Err(error) => return Err(error).with_context(|| cannot_write(folder)),
        }
    }
    let lock = File::open(folder).with_context(|| cannot_write(folder))?;
    // Some network file systems have no locks; the checks below still hold there.
    let _ = lock.lock();
    let mut earlier = replaceable(folder, force, &taken.all)?;
    if let Err(obstacle) = earlier.check_way_is_clear(folder, entries.iter().map(|it| &*it.path)) {
        // Not every name can be known before the work, which must not be lost for that.
        let folder = folder.canonicalize()?;
        let stem = format!("{}-new-", folder.file_name().unwrap_or_default().display());
        let spare = write_first_free(folder.parent().unwrap_or(&folder), &stem, &entries)
            .with_context(|| obstacle.to_string())?;
        bail!("{obstacle}\nThe result is in {} instead.", spare.display());
    }
    earlier.keep_pairs(&entries);
    // We hold the lock, so these were left by a run that was killed.
    for leftover in fs::read_dir(folder)?.flatten().filter(is_partial) {
        let _ = fs::remove_dir_all(leftover.path());
    }
    let staged = stage(folder, &entries).with_context(|| cannot_write(folder))?;
    aside::save(folder, &[&earlier.taken[..], &taken.dropped].concat())?;
    replace(folder, &earlier.ours, staged.path(), &entries)
        .with_context(|| cannot_write(folder))?;
    earlier.report(folder, &entries);
    Ok(())
}

pub(super) fn write_numbered(parent: &Path, bundle: Bundle) -> Result<PathBuf> {
    write_first_free(parent, "", &with_manifest(bundle)?)
}

/// Writes a new folder of `parent`, whose name is `stem` and the first number that is free.
pub(super) fn write_first_free(parent: &Path, stem: &str, entries: &[Entry]) -> Result<PathBuf> {
    let staged = stage_for(parent, entries)?;
    let folders = (1u64..).map(|number| parent.join(format!("{stem}{number}")));
    for folder in folders.filter(|folder| !folder.exists()) {
        match fs::rename(staged.path(), &folder) {
            Err(_) if folder.symlink_metadata().is_ok() => {}
            renamed => return Ok(renamed.map(|()| folder)?),
        }
    }
    unreachable!("some number is free")
}

/// The entries, with the manifest last.
fn with_manifest(Bundle { mut entries, manifest, hides_manifest }: Bundle) -> Result<Vec<Entry>> {
    entries
        .push(manifest.entry(if hides_manifest { HIDDEN_MANIFEST } else { MANIFEST }, &entries)?);
    Ok(entries)
}

/// Stages a new folder of `parent`. That is made last, so a write that fails leaves no trace.
fn stage_for(parent: &Path, entries: &[Entry]) -> io::Result<TempDir> {
    let staged = stage(existing_ancestor(parent), entries)?;
    fs::create_dir_all(parent)?;
    Ok(staged)
}

/// Writes the entries into a hidden folder, which goes away unless it has been renamed.
fn stage(parent: &Path, entries: &[Entry]) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    let staged = builder
        .prefix(PARTIAL)
        .permissions(Permissions::from_mode(0o777))
        .tempdir_in(parent)
        .map_err(bare)?;
    for entry in entries {
        let path = staged.path().join(&entry.path);
        fs::create_dir_all(path.parent().unwrap_or(staged.path()))?;
        let mut file = File::create(path)?;
        file.write_all(&entry.bytes.read()?)?;
        // Some file systems report a full disk only now.
        file.sync_data()?;
    }
    Ok(staged)
}

fn is_partial(entry: &fs::DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(PARTIAL)
}

/// What mazesmith wrote into the folder, and what is `taken` over. Without `force`, the folder
/// must be empty.
fn replaceable(folder: &Path, force: bool, taken: &[String]) -> Result<Earlier> {
    let name = folder.display();
    ensure!(folder.is_dir(), "{name} exists and is not a folder; choose another name");
    let mut contents = fs::read_dir(folder).with_context(|| cannot_write(folder))?.flatten();
    ensure!(
        force || contents.all(|entry| is_partial(&entry)),
        "{name} is not empty; choose a new folder, or add --force to replace what mazesmith wrote there"
    );
    let mut earlier = Earlier::in_folder(folder)?;
    earlier.take_over(taken);
    protected::check(earlier.ours.iter().map(|path| folder.join(path)))?;
    Ok(earlier)
}

fn replace(folder: &Path, old: &[String], staged: &Path, entries: &[Entry]) -> io::Result<()> {
    let remove = |path: &&String| {
        fs::remove_file(folder.join(path))?;
        // Only an empty folder can be removed, so the user's files keep theirs.
        parts(path).skip(1).for_each(|parent| _ = fs::remove_dir(folder.join(parent)));
        io::Result::Ok(())
    };
    let enter = |entry: &Entry| {
        let path = folder.join(&entry.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::rename(staged.join(&entry.path), path)
    };
    // Some file systems take names that differ in letter case for one.
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    let new: HashSet<_> = entries.iter().map(|entry| &entry.path).collect();
    let files: HashSet<_> = new.iter().map(|path| path.to_lowercase()).collect();
    let places: HashSet<_> = new.iter().flat_map(|path| parts(path)).map(folded).collect();
    let gone = old.iter().unique().filter(|path| !new.contains(path));
    let (in_the_way, others): (Vec<_>, Vec<_>) = gone.partition(|path| {
        places.contains(&path.to_lowercase()) || parts(path).any(|it| files.contains(&folded(it)))
    });
    let (files, manifest) = entries.split_at(entries.len() - 1);
    in_the_way.iter().try_for_each(remove)?;
    files.iter().try_for_each(enter)?;
    others.iter().try_for_each(remove)?;
    manifest.iter().try_for_each(enter)
}
