//! Tells inputs from answers in anybody's test data, by the names that judges and setters use.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::{is_archive, is_file, is_stdin, unzip};

/// What a folder of inputs, or the start of an input's name, is called; and the same for answers.
const MIRRORS: [(&str, &str); 3] = [("inputs", "outputs"), ("input", "output"), ("in", "out")];
/// Folders of a package whose inputs are there to try its validators, and an archiver's own.
const NO_TESTS: [&str; 7] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_answer",
    "valid_output",
    "bad",
    "__MACOSX",
];

/// The files in and below a folder or an archive that may be tests, in the order of their numbers.
fn files_in(place: &Path) -> Result<Vec<PathBuf>> {
    let is_passed_over = |name: &OsStr| {
        name.as_encoded_bytes().starts_with(b".") || NO_TESTS.iter().any(|it| name == *it)
    };
    let mut files = if is_archive(place) && !place.is_dir() {
        let mut files = unzip::members(place)?;
        files
            .retain(|file| !file.strip_prefix(place).is_ok_and(|it| it.iter().any(is_passed_over)));
        files
    } else {
        let entries = WalkDir::new(place).follow_links(true).into_iter();
        let entries = entries.filter_entry(|it| it.depth() == 0 || !is_passed_over(it.file_name()));
        entries.map_ok(DirEntry::into_path).filter_ok(|path| path.is_file()).try_collect()?
    };
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

/// The files there that are named like inputs, or that have answers beside them.
pub(crate) fn inputs_in(place: &Path) -> Result<Vec<PathBuf>> {
    let files = files_in(place)?;
    let answers: HashSet<_> = files.iter().flat_map(|file| answers_beside(file)).collect();
    let is_input = |file: &&PathBuf| {
        let is_data = file.extension().is_none() || ends_in(file, &["txt", "dat"]);
        let is_in = |folders: &[&str]| folders.contains(&name(file.parent().unwrap_or(file)));
        let is_number = name(file).bytes().all(|byte| byte.is_ascii_digit());
        ends_in(file, &["in"])
            || file.ends_with("input.txt")
            || name(file).rsplit_once(".in.").is_some_and(|(_, rest)| starts_with_digit(rest))
            || is_data && (is_in(&MIRRORS.map(|it| it.0)) || mirrored_name(name(file)).is_some())
            || is_number && (is_in(&["tests"]) || is_file(&file.with_extension("a")))
    };
    Ok(files.iter().filter(is_input).filter(|file| !answers.contains(*file)).cloned().collect())
}

/// The same; or, if nothing there is named so, all text files but the answers.
pub(crate) fn likely_inputs_in(place: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = inputs_in(place)?;
    if inputs.is_empty() {
        inputs = files_in(place)?;
        let answers: HashSet<_> = inputs.iter().flat_map(|file| answers_beside(file)).collect();
        let is_data = |file: &Path| file.extension().is_none() || ends_in(file, &["txt", "dat"]);
        inputs.retain(|file| file == place || is_data(file) && !answers.contains(file));
    }
    Ok(inputs)
}

/// Where an input's answers may be.
pub fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let mut paths =
        ["ans", "out", "ANS", "OUT", "a"].map(|extension| input.with_extension(extension)).to_vec();
    paths.extend(input.ends_with("input.txt").then(|| input.with_file_name("expected.txt")));
    let own = mirrored_name(name(input));
    paths.extend(own.iter().map(|own| input.with_file_name(own)));
    if let Some(folder) = input.parent()
        && let Some((_, other)) = MIRRORS.iter().find(|it| it.0 == name(folder))
    {
        let twin = folder.with_file_name(other).join(own.as_deref().unwrap_or(name(input)));
        paths.extend([twin.with_extension("out"), twin.with_extension("ans"), twin]);
    }
    paths.retain(|path| path != input && !is_stdin(input));
    paths
}

/// The file of an input's answers, if there is one.
pub(crate) fn answers_of(input: &Path) -> Option<PathBuf> {
    answers_beside(input).into_iter().find(|path| is_file(path))
}

/// `output7.txt` for `input7.txt`, and `maze.out.7` for `maze.in.7`.
fn mirrored_name(name: &str) -> Option<String> {
    let numbered = MIRRORS.iter().find_map(|(input, output)| {
        let rest = name.strip_prefix(input)?;
        starts_with_digit(rest.trim_start_matches(['_', '-', '.']))
            .then(|| format!("{output}{rest}"))
    });
    numbered.or_else(|| name.rsplit_once(".in.").map(|(stem, rest)| format!("{stem}.out.{rest}")))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or("?")
}

/// Whether the path has one of those extensions, in any letter case.
pub(crate) fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_is_paired_with_its_answers_in_the_usual_layouts() {
        for (pairs, others) in [
            ("2.in 2.out 10.in 10.ans", "1.cpp 1 notes.txt .3.in invalid_input/1.in"),
            ("input/input0.txt output/output0.txt", "task.yaml input.cpp"),
            ("in/a_1.txt out/a_1.txt", "info.txt"),
            ("tests/01 tests/01.a", "problem.xml"),
            ("maze.in.1a maze.out.1a", "maze.in.swp"),
            ("in1.txt out1.txt", "index.txt"),
            ("big.txt big.ans", "solution.py"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let paths =
                |names: &str| names.split(' ').map(|it| folder.path().join(it)).collect_vec();
            for path in [paths(pairs), paths(others)].concat() {
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, "").unwrap();
            }
            let inputs = likely_inputs_in(folder.path()).unwrap().into_iter();
            let found = inputs.flat_map(|input| [input.clone(), answers_of(&input).unwrap()]);
            assert_eq!(found.collect_vec(), paths(pairs));
        }
    }
}
