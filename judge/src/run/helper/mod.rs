//! The helper process: starts a program, watches its limits, and leaves nothing running.

mod fork_server;
mod monitor;
mod process_list;
mod process_tree;
mod starter;
mod streams;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::SIGCHLD;

use self::process_list::ProcessList;
pub(super) use self::process_list::cpu_of;
use self::starter::Starter;
use self::streams::Replies;
use super::protocol::{Reply, Request};
use crate::work::interrupt;

/// The stack, unless the system's hard limit is lower. Only the part in use counts as memory.
const STACK: u64 = 1 << 30;

/// Answers requests from standard input until it ends.
pub fn serve() -> io::Result<()> {
    // Limits are inherited, and setting them here lets programs start by the quick `posix_spawn`.
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |hard| hard.min(wanted)));
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
    // Whoever asks us to end must wait until the program is dead.
    interrupt::defer();
    interrupt::install()?;
    process_tree::adopt_orphans();
    let (exits, on_exit) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, on_exit)?;

    let mut starter = Starter::new(ProcessList::best());
    let mut replies = Replies::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
    let mut last: Option<Request> = None;
    for line in io::stdin().lines() {
        let line = line?;
        let request = match last.take().filter(|_| line.is_empty()) {
            Some(request) => last.insert(request),
            None => last.insert(serde_json::from_str(&line)?),
        };
        let run = starter
            .start(request)
            .and_then(|started| monitor::watch(started, request, &exits, &mut replies));
        interrupt::check().map_err(io::Error::other)?;
        replies.send(&run.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Ended))?;
    }
    Ok(())
}
