//! Builds a program and runs it on an input. It knows no problem, and judges no output.

mod build;
mod helper;
mod launcher;
mod outcome;
mod protocol;
mod resident;
mod runner;
mod work_dir;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Context, Result};
pub use build::{Build, CompilerWarning, Language, objections_as, rust_objections_as, sources_in};
use build::{Checks, QuickBuild};
pub use helper::serve;
pub use outcome::{Ending, Run};
pub use protocol::SUBCOMMAND;
use rayon::prelude::*;
pub use runner::{Job, Runner};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use work_dir::Place;

use crate::work::interrupt;

/// What a program may use for one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Of processor time, and separately of time spent asleep or blocked.
    pub time: Duration,
    /// Of resident memory, in bytes.
    pub memory: u64,
}

/// A program that is ready to run. Dropping it removes its temporary files.
pub struct Program {
    /// What reports call it.
    pub name: String,
    /// Its source file, if it was built here.
    pub source: Option<PathBuf>,
    /// Its limits.
    pub limits: Limits,
    /// What its build needed, and has to say.
    pub build: Build,
    command: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    place: Place,
    /// If it has a quicker way to start.
    quick_build: Option<QuickBuild>,
    /// Whether its runs have to take turns. A run holds this lock, and alone if they do.
    takes_turns: RwLock<bool>,
    /// Holds what was built.
    folder: TempDir,
}

impl Program {
    /// A command that runs as it is, without a shell, in the current folder.
    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Result<Program> {
        interrupt::defer();
        let folder = tempfile::Builder::new().prefix("mazesmith-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let name =
            command.first().map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
        Ok(Program {
            name,
            source: None,
            limits,
            build: Build::default(),
            command,
            environment: Vec::new(),
            place: Place::UsersFolder,
            quick_build: None,
            takes_turns: RwLock::default(),
            folder,
        })
    }

    /// Builds a source file as a judge would, or takes an executable as it is.
    pub fn from_file(path: &Path, limits: Limits, sanitize: bool) -> Result<Program> {
        Program::built(path, limits, if sanitize { Checks::Sanitizers } else { Checks::None })
    }

    fn built(path: &Path, limits: Limits, checks: Checks) -> Result<Program> {
        let mut program = Program::from_command(vec![path.into()], limits)?;
        build::build(&mut program, path, checks)?;
        Ok(program)
    }

    /// Builds those files side by side. Of several errors, it is the first file's.
    pub fn from_files(paths: &[PathBuf], limits: Limits) -> Result<Vec<Program>> {
        let build = |path: &PathBuf| Program::from_file(path, limits, false);
        paths.par_iter().map(build).collect::<Vec<_>>().into_iter().collect()
    }

    /// The same source built with sanitizers, under wider limits, if [`Build::can_sanitize`].
    pub fn sanitized(&self) -> Option<Result<Program>> {
        let source = self.source.as_ref().filter(|_| self.build.can_sanitize())?;
        let program = Program::from_file(source, self.limits, true);
        Some(program.map(|program| Program { name: self.name.clone(), ..program }))
    }

    /// The same source, if it is C or C++, built with sanitizers and the library's own checks, and
    /// not optimised. It is only quick enough for a tiny input.
    pub fn for_debugging(&self) -> Option<Result<Program>> {
        let is_possible = self.build.can_sanitize() || self.build.is_sanitized;
        let source = self.source.as_ref().filter(|_| is_possible)?;
        let program = Program::built(source, self.limits, Checks::Debugging);
        Some(program.map(|program| Program { name: self.name.clone(), ..program }))
    }

    /// Makes all later runs those of a plain build, such as a judge makes.
    pub fn run_plainly(&self) {
        self.quick_build.iter().for_each(QuickBuild::give_up);
    }

    /// A runner for one thread.
    pub fn runner(&self) -> Runner<'_> {
        Runner::new(self)
    }
}
