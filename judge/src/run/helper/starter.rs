//! Starts a program, by the quickest way that it has.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::Pid;

use super::fork_server::ForkServer;
use super::process_list::ProcessList;
use super::process_tree::ProcessTree;
use crate::run::protocol::{Request, Start};

/// A program that has begun to run.
pub(super) struct Started {
    pub(super) process_tree: ProcessTree,
    /// Its standard output and standard error.
    pub(super) pipes: [PipeReader; 2],
    /// Its standard input, whose position it shares.
    pub(super) input: File,
}

pub(super) struct Starter {
    process_list: ProcessList,
    /// With the request that it was started for.
    server: Option<(ForkServer, Request)>,
    may_fork: bool,
}

impl Starter {
    pub(super) fn new(process_list: ProcessList) -> Starter {
        // Beside a server, only a list of children tells quickly that a run has left no process.
        Starter { process_list, server: None, may_fork: process_list == ProcessList::Children }
    }

    pub(super) fn start(&mut self, request: &Request) -> io::Result<Started> {
        let input = File::open(request.input.as_deref().unwrap_or(OsStr::new("/dev/null")))?;
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let streams = [input.as_fd(), to_stdout.as_fd(), to_stderr.as_fd()];
        let copy = match &request.start {
            Start::AsCopy { server, is_first } if self.may_fork => {
                self.server.take_if(|_| *is_first);
                Some(self.copy(server, request, streams))
            }
            _ => None,
        };
        let leader = match copy {
            Some(Ok(leader)) => leader,
            failed => {
                (self.server, self.may_fork) = (None, self.may_fork && failed.is_none());
                let mut command = command(&request.command, request);
                command
                    .stdin(input.try_clone()?)
                    .stdout(to_stdout)
                    .stderr(to_stderr)
                    .process_group(0);
                Pid::from_child(&spawn(&mut command)?)
            }
        };
        let server = self.server.as_ref().map(|(server, _)| server.id());
        let process_tree = ProcessTree::new(leader, server, self.process_list, request.limits);
        Ok(Started { process_tree, pipes: [stdout, stderr], input })
    }

    fn copy(
        &mut self,
        server: &[OsString],
        request: &Request,
        streams: [BorrowedFd; 3],
    ) -> io::Result<Pid> {
        let fits = |(_, first): &(_, Request)| {
            (&first.command, &first.environment) == (&request.command, &request.environment)
                && first.arguments.len() == request.arguments.len()
        };
        let (server, _) = match self.server.take().filter(fits) {
            Some(server) => self.server.insert(server),
            None => {
                let server = ForkServer::start(command(server, request), streams[0])?;
                self.server.insert((server, request.clone()))
            }
        };
        let folder = File::open(request.folder.as_deref().unwrap_or(OsStr::new(".")))?;
        server.copy(&request.arguments, streams, folder.as_fd())
    }
}

/// An executable that has just come from the cache may still be open for writing, in a process that
/// another thread was starting at that moment.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    for _ in 0..200 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
    command.spawn()
}

fn command(words: &[OsString], request: &Request) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).args(&request.arguments).envs(request.environment.iter().cloned());
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    command
}
