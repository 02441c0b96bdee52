//! Makes an executable of a compiled C or C++ source.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::step::{Outcome, Step};
use crate::run::Program;

pub(super) struct Link {
    pub(super) command: Vec<OsString>,
    /// The executable's name in the program's folder.
    pub(super) product: &'static str,
    /// What it reads besides the system's libraries, if that is known.
    pub(super) files: Option<Vec<PathBuf>>,
}

impl Link {
    pub(super) fn run(&self, program: &Program) -> Result<Outcome> {
        let Link { command, product, files } = self;
        let movable_from = program.source.as_ref().and_then(|source| source.parent());
        Step { program, command, folder: None, product, movable_from }
            .run(|| files.as_ref()?.iter().map(|file| fs::read(file).ok()).collect())
    }

    /// The command that runs the executable.
    pub(super) fn binary(&self, program: &Program) -> Vec<OsString> {
        vec![program.folder.path().join(self.product).into()]
    }
}
