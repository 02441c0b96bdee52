//! The judge's folders import one way.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

/// Each may import only those before it.
const FOLDERS: [&str; 12] = [
    "work",
    "files",
    "run",
    "problem",
    "stress",
    "grade",
    "harden",
    "suite",
    "package",
    "described",
    "builtin",
    "undescribed",
];

/// The paths in the file at that place below `src` that lead to a later folder, or to the root of
/// the crate, where a group or a glob could hide one.
fn upward(file: &Path, text: &str) -> Vec<String> {
    let own = FOLDERS.iter().position(|folder| file.starts_with(folder));
    let allowed = &FOLDERS[..=own.unwrap_or_else(|| panic!("{file:?} is in no listed folder"))];
    let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    // One `super` more in a module of tests is counted as if it stood outside, which is stricter.
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let code = text.replace("    use super::*;", "");
    let paths = roots.iter().flat_map(|root| code.split(root.as_str()).skip(1));
    let first =
        |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    paths.map(first).filter(|folder: &String| !allowed.contains(&folder.as_str())).collect()
}

#[test]
fn no_import_runs_upward() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&src).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension() == Some("rs".as_ref())).collect_vec();
    assert!(files.len() > FOLDERS.len());
    for path in files.iter().filter(|path| **path != src.join("lib.rs")) {
        let file = path.strip_prefix(&src).unwrap();
        let found = upward(file, &fs::read_to_string(path).unwrap());
        assert!(found.is_empty(), "{file:?} imports {found:?}");
    }
}

#[test]
fn each_spelling_of_an_upward_import_is_found() {
    for (file, text, found) in [
        ("stress/mod.rs", "use crate::run::Run;\nuse crate::stress::Plan;", &[][..]),
        ("stress/mod.rs", "use crate::suite::Suite;", &["suite"]),
        ("stress/mod.rs", "let it = super::grade::grade();", &["grade"]),
        ("stress/corpus.rs", "use super::Plan;", &[]),
        ("stress/corpus.rs", "use super::super::builtin;", &["builtin"]),
        ("run/mod.rs", "use crate::{problem, work};", &[""]),
    ] {
        assert_eq!(upward(Path::new(file), text), found, "{text}");
    }
}
