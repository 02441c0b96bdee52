//! Runs a program on one input after another.

use std::ffi::OsString;
use std::io;
use std::sync::PoisonError;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::build::Server;
use super::launcher::Launcher;
use super::protocol::{Request, STDERR_KEPT, Start};
use super::resident::Resident;
use super::work_dir::WorkDir;
use super::{Ending, Limits, Program, Run};
use crate::work::interrupt::Interrupted;

/// A file's time comes from a clock that lags by up to this much.
const CLOCK_LAG: Duration = Duration::from_millis(20);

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

/// One thread's means to run a program.
pub struct Runner<'a> {
    program: &'a Program,
    /// These are before the folder, so that the program is dead when its files go.
    launcher: Option<Launcher>,
    resident: Resident,
    work_dir: Option<WorkDir>,
    /// How many more copies the present fork server is to make.
    copies_left: u64,
    /// Whether the last run came from a server.
    took_shortcut: bool,
    arguments: Vec<String>,
    /// When the last run began, if it may have shared the user's folder with another.
    shared_since: Option<SystemTime>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(program: &'a Program) -> Runner<'a> {
        Runner {
            program,
            launcher: None,
            resident: Resident::default(),
            work_dir: None,
            copies_left: 0,
            took_shortcut: false,
            arguments: Vec::new(),
            shared_since: None,
        }
    }

    /// Gives the program those arguments in later runs, before the paths of a job's files.
    pub(crate) fn set_arguments(&mut self, arguments: impl IntoIterator<Item = String>) {
        self.arguments = arguments.into_iter().collect();
    }

    /// As [`Runner::set_arguments`].
    pub(crate) fn with_arguments(mut self, arguments: impl IntoIterator<Item = String>) -> Self {
        self.set_arguments(arguments);
        self
    }

    /// Runs the program. If `stop` says so, it is killed, which is the error [`Interrupted`].
    pub fn run(&mut self, job: Job, stop: &dyn Fn() -> bool) -> Result<Run> {
        let program = self.program;
        let takes_turns = program.takes_turns.read().unwrap_or_else(PoisonError::into_inner);
        if *takes_turns {
            drop(takes_turns);
            return self.run_alone(job, stop);
        }
        let shares = program.place.is_shared() && rayon::current_num_threads() > 1;
        self.shared_since = shares.then(|| SystemTime::now() - CLOCK_LAG);
        self.launch(job, stop)
    }

    /// Makes all later runs those of a plain build, and says whether the last was of another.
    pub(crate) fn leave_shortcut(&self) -> bool {
        self.program.run_plainly();
        self.took_shortcut
    }

    /// Whether something wrote to the user's folder while the last run and others could use it.
    pub(crate) fn may_have_been_disturbed(&self) -> bool {
        self.shared_since.is_some_and(|since| {
            let paths = std::fs::read_dir(".").into_iter().flatten().flatten().map(|it| it.path());
            let mut times = paths.chain([".".into()]).flat_map(|path| path.metadata()?.modified());
            times.any(|time| (since..=SystemTime::now()).contains(&time))
        })
    }

    /// Runs the program while no other run of it is under way, as all later ones will be.
    pub(crate) fn run_alone(&mut self, job: Job, stop: &dyn Fn() -> bool) -> Result<Run> {
        let mut alone = self.program.takes_turns.write().unwrap_or_else(PoisonError::into_inner);
        (*alone, self.shared_since) = (true, None);
        self.launch(job, stop)
    }

    /// Runs it the quickest way. A crash, an exit status that is new, or a narrow escape from a
    /// limit is the plain way's.
    fn launch(&mut self, job: Job, stop: &dyn Fn() -> bool) -> Result<Run> {
        let program = self.program;
        self.took_shortcut = program.quick_build.as_ref().is_some_and(|it| it.suits(job.limits));
        let Some(quick_build) = &program.quick_build else {
            return self.start(&program.command, Start::Plainly, job, stop);
        };
        if !self.took_shortcut {
            return self.start(quick_build.plain(program)?, Start::Plainly, job, stop);
        }
        let server = match &quick_build.server {
            Server::Forking(server) => server.clone(),
            Server::Resident(server) => {
                let request = self.request(&program.command, Start::Plainly, job)?;
                let quick = self.resident.run(server, &request, job.input, stop);
                self.took_shortcut = quick.is_some();
                let plain = || self.start(&program.command, Start::Plainly, job, stop);
                return quick.map_or_else(plain, Ok);
            }
        };
        let (due, is_first) = (quick_build.count_copy(), self.copies_left == 0);
        self.copies_left = if is_first { due } else { self.copies_left } - 1;
        let as_copy = Start::AsCopy { server, is_first };
        let quick = self.start(&program.command, as_copy, job, stop)?;
        match quick.ending {
            Ending::Signalled(_) => {}
            Ending::Exited(status)
                if status != 0 && !quick_build.shared_statuses().contains(&status) => {}
            Ending::Exited(_) if quick_build.was_close(&quick, job.limits) => {}
            _ => return Ok(quick),
        }
        self.took_shortcut = false;
        let plain = self.start(quick_build.plain(program)?, Start::Plainly, job, stop)?;
        match plain.ending {
            Ending::Exited(status) if plain.ending == quick.ending => {
                quick_build.shared_statuses().insert(status);
            }
            _ => quick_build.give_up(),
        }
        Ok(plain)
    }

    fn start(
        &mut self,
        command: &[OsString],
        start: Start,
        job: Job,
        stop: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let request = self.request(command, start, job)?;
        let mut launcher = self.launcher.take().map_or_else(Launcher::start, Ok)?;
        let run = launcher.run(&request, stop)?.ok_or(Interrupted)?;
        self.launcher = Some(launcher);
        Ok(run)
    }

    fn request(&mut self, command: &[OsString], start: Start, job: Job) -> Result<Request> {
        let request = self.lay_out(command, start, job);
        request.context("cannot write the program's input to a temporary file")
    }

    fn lay_out(&mut self, command: &[OsString], start: Start, job: Job) -> io::Result<Request> {
        let program = self.program;
        let work_dir = self.work_dir.take().filter(WorkDir::is_clean);
        let work_dir =
            self.work_dir.insert(work_dir.map_or_else(|| WorkDir::new(&program.place), Ok)?);
        let mut environment = program.environment.clone();
        let mut arguments: Vec<OsString> = self.arguments.iter().map(Into::into).collect();
        for (index, bytes) in job.files.iter().enumerate() {
            arguments.push(work_dir.lay(index + 1, bytes)?.into());
        }
        let folder = work_dir.folder().map(|folder| folder.as_os_str().to_owned());
        environment.extend(folder.clone().map(|folder| ("TMPDIR".into(), folder)));
        Ok(Request {
            command: command.to_vec(),
            arguments,
            environment,
            folder,
            // A file rather than a pipe, as on a judge: a program may map it, or never read it.
            input: Some(work_dir.lay(0, job.input)?.into()),
            start,
            limits: job.limits,
            output_limit: job.output_limit,
            errors_kept: STDERR_KEPT,
        })
    }
}
