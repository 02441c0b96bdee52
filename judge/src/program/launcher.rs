//! Talks to the small helper process through which programs are started.
//!
//! A child inherits its parent's peak memory, so a large parent cannot measure a small child. The
//! helper also outlives us by a moment however we end, and kills what is still running.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::{Deserialize, Serialize};

use super::{Limits, Run};

/// The hidden first argument that makes the command call [`serve`](super::serve).
pub const SUBCOMMAND: &str = "__launch";

/// How often a waiting process looks up, at the program's resources or at Ctrl-C.
pub(super) const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// One line to the helper.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) command: Vec<OsString>,
    pub(super) environment: Vec<(OsString, OsString)>,
    pub(super) folder: Option<OsString>,
    /// The file for standard input.
    pub(super) input: Option<OsString>,
    pub(super) limits: Limits,
    pub(super) output_limit: usize,
    /// How much to keep of the beginning of standard error.
    pub(super) errors_kept: usize,
}

/// One line back: a run and the length of its output, which follows, or why there was no run.
pub(super) type Reply = Result<(Run, usize), String>;

pub(super) struct Launcher {
    helper: Child,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    pub(super) fn start() -> Result<Launcher> {
        let mut command = Command::new(std::env::current_exe()?);
        // In a group of its own, it does not get the terminal's Ctrl-C, and can clean up.
        command.arg(SUBCOMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut helper = command.spawn().context("cannot start mazesmith's helper process")?;
        let replies = BufReader::new(helper.stdout.take().expect("it was piped"));
        Ok(Launcher { helper, replies })
    }

    /// The run, or `None` if `stop` said so first. The launcher must then be dropped.
    pub(super) fn run(
        &mut self,
        request: &Request,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Run>> {
        let mut line = serde_json::to_string(request)? + "\n";
        let requests = self.helper.stdin.as_mut().expect("it was piped");
        requests.write_all(line.as_bytes()).map_err(|_| helper_gone())?;
        while !matches!(
            poll(&mut [PollFd::new(self.replies.get_ref(), PollFlags::IN)], Some(&TICK)),
            Ok(1..)
        ) {
            if stop() {
                return Ok(None);
            }
        }
        line.clear();
        self.replies.read_line(&mut line)?;
        let reply: Reply = serde_json::from_str(&line).map_err(|_| helper_gone())?;
        let (mut run, length) = reply
            .map_err(|cause| anyhow!("cannot run {}: {cause}", request.command[0].display()))?;
        run.output.resize(length, 0);
        self.replies.read_exact(&mut run.output).map_err(|_| helper_gone())?;
        Ok(Some(run))
    }
}

fn helper_gone() -> anyhow::Error {
    anyhow!("mazesmith's helper process was killed")
}

impl Drop for Launcher {
    /// The end of its input tells the helper to kill the program and leave.
    fn drop(&mut self) {
        drop(self.helper.stdin.take());
        let _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        let _ = self.helper.wait();
    }
}
