//! Builds a program and runs it on an input. It knows no problem, and judges no output.

mod build;
mod family;
mod launcher;
mod monitor;
mod run;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
pub use build::{Build, CompilerWarning, Language, sources_in};
pub use launcher::SUBCOMMAND;
use launcher::{Launcher, Request};
pub use monitor::serve;
use rayon::prelude::*;
pub use run::{Ending, Run};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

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
    /// What its build needed, and has to say.
    pub build: Build,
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
        let (build, environment) = (Build::default(), Vec::new());
        Ok(Program { name, source: None, limits, build, command, environment, folder })
    }

    /// Builds a source file as a judge would, or takes an executable as it is.
    pub fn from_file(path: &Path, limits: Limits, sanitize: bool) -> Result<Program> {
        let mut program = Program::from_command(vec![path.into()], limits)?;
        build::build(&mut program, path, sanitize)?;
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

    /// A runner for one thread.
    pub fn runner(&self) -> Runner<'_> {
        Runner { program: self, launcher: None }
    }

    /// A request to run a command. What was built here also runs here, so that its files go too.
    fn request(&self, command: &[OsString], limits: Limits) -> Request {
        let folder = self.source.as_ref().map(|_| self.folder.path().as_os_str().to_owned());
        let mut environment = self.environment.clone();
        environment.extend(folder.clone().map(|folder| ("TMPDIR".into(), folder)));
        Request {
            command: command.to_vec(),
            environment,
            folder,
            input: None,
            limits,
            output_limit: 1 << 20,
            errors_kept: monitor::STDERR_KEPT,
        }
    }
}

/// One run to be made.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The standard input.
    pub input: &'a [u8],
    /// The contents of files whose paths the program gets as arguments.
    pub files: &'a [&'a [u8]],
    /// What it may use.
    pub limits: Limits,
    /// The most bytes that it may print.
    pub output_limit: usize,
}

/// Runs a program on one input after another.
pub struct Runner<'a> {
    program: &'a Program,
    launcher: Option<Launcher>,
}

impl Runner<'_> {
    /// Runs the program. If `stop` says so, it is killed, which is the error [`Interrupted`].
    pub fn run(&mut self, job: Job, stop: &dyn Fn() -> bool) -> Result<Run> {
        let write = |bytes: &[u8]| {
            tempfile::NamedTempFile::new_in(&self.program.folder)
                .and_then(|file| std::fs::write(&file, bytes).map(|()| file))
                .context("cannot write the program's input to a temporary file")
        };
        // A file rather than a pipe, as on a judge: a program may map it, or never read it.
        let input = write(job.input)?;
        let files = job.files.iter().copied().map(write).collect::<Result<Vec<_>>>()?;
        let mut request = self.program.request(&self.program.command, job.limits);
        request.command.extend(files.iter().map(|file| file.path().into()));
        (request.input, request.output_limit) = (Some(input.path().into()), job.output_limit);

        let mut launcher = self.launcher.take().map_or_else(Launcher::start, Ok)?;
        let run = launcher.run(&request, stop)?.ok_or(Interrupted)?;
        self.launcher = Some(launcher);
        Ok(run)
    }
}
