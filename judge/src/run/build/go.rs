//! Builds Go.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::step::Step;
use super::tool::{answer, setting, words};
use crate::run::Program;

/// What decides a build besides the source.
const SETTINGS: &str = "env GOVERSION GOFLAGS GOOS GOARCH GOAMD64 GOEXPERIMENT GO111MODULE GOMOD";

pub(super) fn build(program: &Program, source: &Path) -> Result<Vec<OsString>> {
    let (folder, bytes, go) = (program.folder.path(), fs::read(source)?, setting("GO", "go")?);
    // Go would pass over a file with a name such as `a_test.go` or `max_windows.go`.
    fs::write(folder.join("main.go"), &bytes)?;
    let command = &[&go[..], &words("build -o program main.go")].concat();
    let inputs = || {
        let settings = answer(program, &[&go[..], &words(SETTINGS)].concat())?;
        // Without modules an import may come from the user's own folders, as it may for C.
        let text = String::from_utf8_lossy(&settings);
        let is_open = text.lines().any(|line| ["off", "auto"].contains(&line))
            || String::from_utf8_lossy(&bytes).contains("import \"C\"");
        (!is_open).then(|| vec![settings.clone(), bytes.clone()])
    };
    Step { program, command, folder: Some(folder), product: "program", movable_from: None }
        .run(inputs)??;
    let binary = folder.join("program");
    ensure!(!fs::read(&binary)?.starts_with(b"!<arch>"), "it must begin with `package main`");
    Ok(vec![binary.into()])
}
