//! What an earlier run wrote into a folder, and what becomes of it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::manifest::{HIDDEN_MANIFEST, MANIFEST, Manifest, sha256};
use super::{Entry, notice};
use crate::files::answers_beside;

/// The most files that one notice names.
const NAMED: usize = 200;

/// The results that a folder's manifests list.
#[derive(Default)]
pub(super) struct Earlier {
    /// What they are: a suite, a failure.
    kinds: Vec<String>,
    /// The files that may go, manifests first: those that nobody has changed, and the next.
    pub(super) ours: Vec<String>,
    /// Files of the user's that the new result takes the place of.
    pub(super) taken: Vec<String>,
    /// The files that are there, and are not as they were written.
    edited: Vec<String>,
    /// Unchanged files that belong with an edited one, and so stay too.
    kept: Vec<String>,
}

impl Earlier {
    pub(super) fn in_folder(folder: &Path) -> Result<Earlier> {
        let mut earlier = Earlier::default();
        for manifest_name in [MANIFEST, HIDDEN_MANIFEST] {
            let bytes = fs::read(folder.join(manifest_name)).unwrap_or_default();
            let manifest = Manifest::parse(&bytes)
                .with_context(|| format!("cannot replace what is in {}", folder.display()))?;
            let Some(manifest) = manifest else { continue };
            earlier.kinds.push(manifest.kind);
            earlier.ours.insert(0, manifest_name.to_owned());
            for file in manifest.files {
                let path = folder.join(&file.path);
                let is_plain = !leads_through_link(folder, &file.path) && path.is_file();
                if is_plain && File::open(&path).and_then(sha256).is_ok_and(|it| it == file.sha256)
                {
                    earlier.ours.push(file.path);
                } else if path.exists() {
                    earlier.edited.push(file.path);
                }
            }
        }
        Ok(earlier)
    }

    /// Lets those files go too.
    pub(super) fn take_over(&mut self, paths: &[String]) {
        self.taken = paths.iter().filter(|path| !self.ours.contains(path)).cloned().collect();
        self.edited.retain(|path| !self.taken.contains(path));
        self.ours.extend(self.taken.iter().cloned());
        if self.kinds.is_empty() {
            self.kinds.push("tests".to_owned());
        }
    }

    /// Refuses paths that could be written only over something of the user's.
    pub(super) fn check_way_is_clear<'a>(
        &self,
        folder: &Path,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let ours: HashSet<_> = self.ours.iter().map(Path::new).collect();
        for (depth, part) in paths.into_iter().flat_map(|path| parts(path).enumerate()) {
            let path = folder.join(part);
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if !(ours.contains(part) || (depth > 0 && metadata.is_dir())) {
                bail!(
                    "{} is in the way, and is not as mazesmith wrote it; move it, or choose a new folder",
                    path.display()
                );
            }
        }
        Ok(())
    }

    /// An input and its answer go or stay together, so each edited one keeps the other.
    pub(super) fn keep_pairs(&mut self, entries: &[Entry]) {
        let answers = |input: &String, answer: &String| {
            answers_beside(Path::new(input)).iter().any(|path| path == Path::new(answer))
        };
        let stays = |path: &String| {
            self.edited.iter().any(|edited| answers(edited, path) || answers(path, edited))
                && entries.iter().all(|entry| entry.path != *path)
        };
        (self.kept, self.ours) = std::mem::take(&mut self.ours).into_iter().partition(stays);
    }

    /// Tells the user what has gone to make room for those entries, and what has not.
    pub(super) fn report(&self, folder: &Path, entries: &[Entry]) {
        report_replaced(folder, &self.kinds.iter().unique().join(" and "), &self.ours, entries);
        if !self.edited.is_empty() {
            let left = listed(self.edited.iter().chain(&self.kept).sorted());
            notice(&format!(
                "left in {} for your edits, and no part of the new result: {left}",
                folder.display()
            ));
        }
    }
}

/// Says that an earlier result of that kind, with those files, has given way to the entries.
pub(super) fn report_replaced(place: &Path, kind: &str, old: &[String], entries: &[Entry]) {
    if old.is_empty() {
        return;
    }
    let new: HashSet<_> = entries.iter().map(|entry| &entry.path).collect();
    let removed = listed(old.iter().unique().filter(|path| !new.contains(path)));
    let and = if removed.is_empty() { "" } else { ", and removed " };
    notice(&format!("--force replaced the earlier {kind} at {}{and}{removed}", place.display()));
}

fn listed<'a>(mut paths: impl Iterator<Item = &'a String>) -> String {
    let named = paths.by_ref().take(NAMED).join(", ");
    match paths.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// The path, and then each folder that it lies in.
pub(super) fn parts(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().filter(|part| *part != Path::new(""))
}

fn leads_through_link(folder: &Path, path: &str) -> bool {
    parts(path).any(|part| folder.join(part).is_symlink())
}
