//! Finds the files of some test data.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::files::{self, answers_beside};

/// Those files, and the inputs in and below those folders and archives.
pub(crate) fn inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let answers: HashSet<_> = paths.iter().flat_map(|path| answers_beside(path)).collect();
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() || files::is_archive(path) {
            let found = files::inputs_in(path)?;
            ensure!(!found.is_empty(), "{} holds no files that end in .in", path.display());
            inputs.extend(found);
        // A pattern such as `data/*` names the answers and the manifest too.
        } else if !(path.ends_with("manifest.json") || answers.contains(path)) {
            inputs.push(path.clone());
        }
    }
    Ok(inputs.into_iter().unique().collect())
}
