//! Builds a user's program, runs it on a file, and gives a verdict.

mod build;
mod family;
mod launcher;
mod monitor;
mod verdict;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
pub(crate) use build::java_class;
pub use build::sources_in;
pub use launcher::SUBCOMMAND;
use launcher::{Launcher, Request};
use mazesmith_solver::Problem;
pub use monitor::{OUTPUT_LIMIT, serve};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
pub use verdict::{Ending, Run, Verdict};

use crate::case::{self, Case};
use crate::interrupt::{self, Interrupted};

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
    command: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    folder: TempDir,
}

impl Program {
    /// A command that runs as it is, without a shell.
    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Result<Program> {
        interrupt::defer();
        let folder = tempfile::Builder::new().prefix("mazesmith-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let name =
            command.first().map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
        Ok(Program { name, source: None, limits, command, environment: Vec::new(), folder })
    }

    /// Builds a source file as a judge would, or takes an executable as it is.
    pub fn from_file(path: &Path, limits: Limits, sanitize: bool) -> Result<Program> {
        let mut program = Program::from_command(vec![path.into()], limits)?;
        build::build(&mut program, path, sanitize)?;
        Ok(program)
    }

    /// A runner for one thread.
    pub(crate) fn runner(&self) -> Runner<'_> {
        Runner { program: self, launcher: None }
    }

    /// A request to run a command. What was built here also runs here, so that its files go too.
    fn request(&self, command: &[OsString], limits: Limits) -> Request {
        let folder = self.source.as_ref().map(|_| self.folder.path().as_os_str().to_owned());
        let mut environment = self.environment.clone();
        environment.extend(folder.clone().map(|folder| ("TMPDIR".into(), folder)));
        Request { command: command.to_vec(), environment, folder, input: None, limits }
    }
}

/// Runs a program on one file after another.
pub(crate) struct Runner<'a> {
    program: &'a Program,
    launcher: Option<Launcher>,
}

impl Runner<'_> {
    /// Runs the program under its limits. Ctrl-C is an error.
    pub(crate) fn run<P: Problem>(&mut self, cases: &[Case<P>]) -> Result<Run> {
        self.run_until(cases, self.program.limits, &interrupt::requested)
    }

    /// As [`Runner::run`], but time and memory vary from run to run, so going over a limit counts
    /// only if it happens twice.
    pub(crate) fn run_confirmed<P: Problem>(
        &mut self,
        cases: &[Case<P>],
        stop: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let run = self.run_until(cases, self.program.limits, stop)?;
        match run.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                self.run_until(cases, self.program.limits, stop)
            }
            _ => Ok(run),
        }
    }

    /// Runs the program under other limits. If `stop` says so, it is killed, which is the error
    /// [`Interrupted`].
    pub(crate) fn run_until<P: Problem>(
        &mut self,
        cases: &[Case<P>],
        limits: Limits,
        stop: &dyn Fn() -> bool,
    ) -> Result<Run> {
        // A file rather than a pipe, as on a judge: a program may map it, or never read it.
        let input = tempfile::NamedTempFile::new_in(&self.program.folder)
            .and_then(|file| std::fs::write(&file, case::input(cases)).map(|()| file))
            .context("cannot write the program's input to a temporary file")?;
        let request = self.program.request(&self.program.command, limits);
        let request = Request { input: Some(input.path().into()), ..request };

        let mut launcher = self.launcher.take().map_or_else(Launcher::start, Ok)?;
        let report = launcher.run(&request, stop)?.ok_or(Interrupted)?;
        self.launcher = Some(launcher);
        Ok(Run::judge(report, limits, &case::output(cases)))
    }
}
