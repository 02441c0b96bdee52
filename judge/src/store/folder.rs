//! A result that is a folder.
//!
//! All files are first written under a hidden name. A new folder then appears by one rename. Into
//! a folder that exists, files are renamed one by one under a lock, the manifest last.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use super::manifest::{HIDDEN_MANIFEST, MANIFEST, Manifest, sha256};
use super::{Bundle, Entry, PARTIAL, bare, cannot_write, existing_ancestor, probe};

pub(super) fn check(folder: &Path, force: bool) -> Result<()> {
    if folder.symlink_metadata().is_ok() {
        replaceable(folder, force)?;
    }
    probe(folder)
}

pub(super) fn write(folder: &Path, bundle: Bundle, force: bool) -> Result<()> {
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
    let old = replaceable(folder, force)?;
    for entry in &entries {
        check_way_is_clear(folder, &entry.path, &old)?;
    }
    replace(folder, &old, &entries).with_context(|| cannot_write(folder))
}

pub(super) fn write_numbered(parent: &Path, bundle: Bundle) -> Result<PathBuf> {
    let staged = stage_for(parent, &with_manifest(bundle)?)?;
    for folder in
        (1u64..).map(|number| parent.join(number.to_string())).filter(|folder| !folder.exists())
    {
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

/// The files in the folder that mazesmith wrote and nobody has changed, manifests first. Without
/// `force`, the folder must be empty.
fn replaceable(folder: &Path, force: bool) -> Result<Vec<String>> {
    let name = folder.display();
    ensure!(folder.is_dir(), "{name} exists and is not a folder; choose another name");
    let mut contents = fs::read_dir(folder).with_context(|| cannot_write(folder))?.flatten();
    ensure!(
        force || contents.all(|entry| is_partial(&entry)),
        "{name} is not empty; choose a new folder, or add --force to replace what mazesmith wrote there"
    );
    let mut ours = Vec::new();
    for manifest_name in [MANIFEST, HIDDEN_MANIFEST] {
        let bytes = fs::read(folder.join(manifest_name)).unwrap_or_default();
        let manifest =
            Manifest::parse(&bytes).with_context(|| format!("cannot replace what is in {name}"))?;
        let Some(manifest) = manifest else { continue };
        ours.insert(0, manifest_name.to_owned());
        for file in manifest.files {
            let path = folder.join(&file.path);
            let is_plain = !leads_through_link(folder, &file.path) && path.is_file();
            if is_plain && fs::read(&path).is_ok_and(|bytes| sha256(&bytes) == file.sha256) {
                ours.push(file.path);
            }
        }
    }
    Ok(ours)
}

fn leads_through_link(folder: &Path, path: &str) -> bool {
    Path::new(path).ancestors().any(|part| part != Path::new("") && folder.join(part).is_symlink())
}

fn check_way_is_clear(folder: &Path, path: &str, ours: &[String]) -> Result<()> {
    let is_ours = |part: &Path| ours.iter().any(|ours| Path::new(ours) == part);
    for (depth, part) in
        Path::new(path).ancestors().enumerate().filter(|(_, part)| *part != Path::new(""))
    {
        let Ok(metadata) = folder.join(part).symlink_metadata() else { continue };
        if !(is_ours(part) || (depth > 0 && metadata.is_dir())) {
            let path = folder.join(part);
            bail!(
                "{} is in the way, and is not as mazesmith wrote it; move it, or choose a new folder",
                path.display()
            );
        }
    }
    Ok(())
}

fn replace(folder: &Path, old: &[String], entries: &[Entry]) -> io::Result<()> {
    // We hold the lock, so these were left by a run that was killed.
    for leftover in fs::read_dir(folder)?.flatten().filter(is_partial) {
        let _ = fs::remove_dir_all(leftover.path());
    }
    let staged = stage(folder, entries)?;
    for path in old.iter().unique() {
        fs::remove_file(folder.join(path))?;
        // Only an empty folder can be removed, so the user's files keep theirs.
        for parent in Path::new(path).ancestors().skip(1).filter(|parent| *parent != Path::new(""))
        {
            let _ = fs::remove_dir(folder.join(parent));
        }
    }
    for entry in entries {
        let path = folder.join(&entry.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::rename(staged.path().join(&entry.path), path)?;
    }
    Ok(())
}
