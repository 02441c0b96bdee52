//! Builds Rust, in whichever edition the source was written for.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::step::{Inputs, Step};
use super::tool::{Refusal, answer, setting, words};
use crate::run::Program;

/// The usual one first.
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];

/// With one of these in the flags, a build depends on more than its sources.
const HIDDEN_INPUTS: [&str; 7] = ["-L", "-l", "--extern", "@", "link", "native", "profile"];

pub(super) fn build(program: &mut Program, source: &Path) -> Result<Vec<OsString>> {
    let binary = program.folder.path().join("program");
    let (compiler, flags) = (setting("RUSTC", "rustc")?, setting("RUSTFLAGS", "")?);
    let hides =
        |flag: &OsString| HIDDEN_INPUTS.iter().any(|it| flag.to_string_lossy().contains(it));
    let is_whole = !compiler[1..].iter().chain(&flags).any(hides);
    let mut refusals = Vec::new();
    for edition in EDITIONS {
        let usual = words(&format!("-O --edition={edition} --crate-name=main"));
        let start = [&compiler[..], &usual, &flags, &[source.into()]].concat();
        let command = &[&start[..], &["-o".into(), binary.clone().into()]].concat();
        let step = Step { program, command, folder: None, product: "program", movable_from: None };
        match step.run(|| is_whole.then(|| inputs(program, &compiler, &start))?)? {
            Err(refusal) => refusals.push(refusal),
            Ok(_) => {
                if !refusals.is_empty() {
                    let name = |edition| format!("Rust {edition}");
                    program.build.needs_dialect(edition, &name(edition), &name(EDITIONS[0]));
                }
                return Ok(vec![binary.into()]);
            }
        }
    }
    // An old edition stops at the first new keyword, so its few errors would be the wrong ones.
    refusals.truncate(2);
    Err(Refusal::mildest(refusals).into())
}

/// The compiler's version, and the files and variables that it says the source reads.
fn inputs(program: &Program, compiler: &[OsString], start: &[OsString]) -> Inputs {
    let list = program.folder.path().join("inputs");
    answer(program, &[start, &words("--emit=dep-info -o"), &[list.clone().into()]].concat())?;
    let mut inputs = vec![answer(program, &[compiler, &words("-vV")].concat())?];
    for line in fs::read_to_string(list).ok()?.lines() {
        if line.starts_with('#') {
            inputs.push(line.into());
        } else if let Some(path) = line.strip_suffix(':') {
            inputs.push(fs::read(path.replace("\\ ", " ")).ok()?);
        }
    }
    (inputs.len() > 1).then_some(inputs)
}
