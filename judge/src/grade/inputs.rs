//! Finds the files of some test data.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::input;

/// Those files, and the inputs in and below those folders.
pub(crate) fn inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_input = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            || path.ends_with("input.txt")
    };
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            // A pattern such as `data/*` names the answers and the manifest too.
            let is_companion = path.ends_with("manifest.json")
                || paths.iter().any(|input| input != path && answers_beside(input).contains(path));
            inputs.extend((!is_companion).then(|| path.clone()));
            continue;
        }
        let before = inputs.len();
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            inputs.extend(Some(entry?.into_path()).filter(|path| path.is_file() && is_input(path)));
        }
        ensure!(inputs.len() > before, "{} holds no files that end in .in", path.display());
    }
    Ok(inputs.into_iter().unique().collect())
}

/// Where an input's answers may be.
pub(crate) fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let mut paths =
        ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension)).to_vec();
    paths.extend(input.ends_with("input.txt").then(|| input.with_file_name("expected.txt")));
    paths.retain(|path| path != input && !input::is_stdin(input));
    paths
}
