//! Asks the compiler whether a source would build in a judge's dialect of C++ or Rust.

use std::path::Path;

use anyhow::Result;

use super::tool::{compile, setting, words};
use crate::run::{Limits, Program};

/// The compiler's objections to the first of those named files under that value of `-std`, if it
/// has any. The others are its headers.
pub fn objections_as(
    dialect: &str,
    files: &[(&str, &[u8])],
    limits: Limits,
) -> Result<Option<String>> {
    let program = Program::from_command(Vec::new(), limits)?;
    let folder = program.folder.path();
    files.iter().try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))?;
    let command = [
        setting("CXX", "c++")?,
        setting("CPPFLAGS", "")?,
        setting("CXXFLAGS", "")?,
        words(&format!("-fsyntax-only -w -DONLINE_JUDGE -std={dialect}")),
        files.iter().take(1).map(|(name, _)| folder.join(name).into()).collect(),
    ];
    let refusal = compile(&program, &command.concat(), None)?.err();
    Ok(refusal.map(|refusal| refusal.messages.replace(&format!("{}/", folder.display()), "")))
}

/// The compiler's objections to that source under that edition of Rust, if it has any.
pub fn rust_objections_as(edition: &str, source: &Path, limits: Limits) -> Result<Option<String>> {
    let program = Program::from_command(Vec::new(), limits)?;
    let command = [
        setting("RUSTC", "rustc")?,
        words(&format!("--emit=metadata -Awarnings --edition={edition} --crate-name=main")),
        setting("RUSTFLAGS", "")?,
        vec![std::path::absolute(source)?.into(), "--out-dir".into(), program.folder.path().into()],
    ];
    Ok(compile(&program, &command.concat(), None)?.err().map(|refusal| refusal.messages))
}
