//! All that a C or C++ compiler reads for a source.
//!
//! Only the preprocessor can tell: a header may have appeared that hides another, and the macros
//! say which compiler is behind a wrapper, and what `-march=native` stands for.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::step::Inputs;
use super::tool::{answer, words};
use crate::run::Program;

/// Flags that have the compiler read or write files which the preprocessor does not show.
const HIDDEN_FILES: [&str; 8] =
    ["@", "-B", "-specs", "-fplugin", "-fprofile", "-fauto-profile", "-fmodule", "--coverage"];

/// Flags that name no file for the linker, and those among them that may.
const NO_LIBRARY: [&str; 11] =
    ["-O", "-D", "-U", "-I", "-W", "-w", "-f", "-m", "-g", "-std", "-pedantic"];
const WHOLE_FLAGS: [&str; 3] = ["-lm", "-pthread", "-static"];

/// The source and its expansion by that command, which lacks only what to make.
pub(super) fn inputs(program: &Program, command: &[OsString], source: &Path) -> Inputs {
    command.iter().all(|word| !starts_with_any(word, &HIDDEN_FILES)).then_some(())?;
    let file = program.folder.path().join("preprocessed");
    answer(program, &[command, &words("-E -dD -o"), &[file.clone().into()]].concat())?;
    let text = fs::read(file).ok()?;
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let parts: Vec<_> = lines.flat_map(without_folder).collect();
    Some(vec![fs::read(source).ok()?, parts.concat()])
}

/// Whether a linker with those flags of the user's reads nothing but the system's libraries.
pub(super) fn names_no_library(flags: &[OsString]) -> bool {
    flags.iter().all(|flag| {
        let is_for_compiler = starts_with_any(flag, &NO_LIBRARY)
            && !starts_with_any(flag, &["-Wl"])
            && !starts_with_any(flag, &HIDDEN_FILES);
        is_for_compiler || WHOLE_FLAGS.iter().any(|whole| flag == whole)
    })
}

pub(super) fn starts_with_any(word: &OsString, starts: &[&str]) -> bool {
    starts.iter().any(|start| word.as_encoded_bytes().starts_with(start.as_bytes()))
}

/// A line in two parts. If it is a marker such as `# 1 "/a/b.h"`, the folder is left out.
fn without_folder(line: &[u8]) -> [&[u8]; 2] {
    let is_marker = matches!(line, [b'#', b' ', b'0'..=b'9', ..]);
    let folder = || {
        let start = line.iter().position(|&byte| byte == b'"')?;
        Some((start, start + line[start..].iter().rposition(|&byte| byte == b'/')?))
    };
    match is_marker.then(folder).flatten() {
        Some((start, end)) => [&line[..start], &line[end..]],
        None => [line, &[]],
    }
}
