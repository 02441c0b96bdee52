//! Saves the files that a run has read, and is about to replace, in a folder beside the result.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::folder::write_first_free;
use super::{Entry, is_archive, notice};
use crate::files::{self, blob::Blob};

/// The paths, from a folder or an archive, of those files that lie in it.
pub(super) fn within<'a>(
    place: &Path,
    files: impl IntoIterator<Item = &'a PathBuf>,
) -> Vec<String> {
    let Ok(place) = place.canonicalize() else { return Vec::new() };
    let inside = |file: &PathBuf| {
        let file = std::path::absolute(file).ok()?;
        let mut around = file.ancestors().skip(1);
        let real =
            around.find_map(|it| Some(it.canonicalize().ok()?.join(file.strip_prefix(it).ok()?)));
        Some(real?.strip_prefix(&place).ok()?.to_str()?.to_owned())
    };
    files.into_iter().filter_map(inside).collect()
}

/// Copies those files of a folder or an archive. The copy has no manifest, so it is never replaced.
pub(super) fn save(place: &Path, paths: &[String]) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    let copy = |path: &String| -> Result<Entry> {
        let mut bytes = Vec::new();
        files::open(&place.join(path))?.1.read_to_end(&mut bytes)?;
        Ok(Entry::new(path, "", Blob::spooled(&bytes)?))
    };
    let entries: Vec<_> = paths.iter().unique().map(copy).try_collect()?;
    let named =
        if place.file_name().is_some() { place.to_owned() } else { place.canonicalize()? };
    let name = if is_archive(place) { named.file_stem() } else { named.file_name() };
    let stem = format!("{}-old-", name.unwrap_or_default().display());
    let folder = write_first_free(named.parent().unwrap_or(&named), &stem, &entries)
        .with_context(|| format!("cannot save what would be replaced in {}", place.display()))?;
    notice(&format!(
        "the files of {} that were dropped, or were your own, are saved in {}",
        place.display(),
        folder.display()
    ));
    Ok(())
}
