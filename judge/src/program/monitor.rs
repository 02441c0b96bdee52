//! The helper process: starts a program, watches its limits, and leaves nothing running.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::SIGCHLD;

use super::family::{self, Family};
use super::launcher::{Reply, Request, TICK};
use super::{Ending, Run};

/// How much is kept of each end of standard error.
pub(super) const STDERR_KEPT: usize = 8 << 10;
/// The stack, unless the system's hard limit is lower. Only the part in use counts as memory.
const STACK: u64 = 1 << 30;

/// Answers requests from standard input until it ends.
pub fn serve() -> io::Result<()> {
    // Limits are inherited, and setting them here lets programs start by the quick `posix_spawn`.
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(
            resource,
            Rlimit { current: Some(maximum.map_or(wanted, |hard| hard.min(wanted))), maximum },
        );
    }
    family::adopt_orphans();
    let (exits, on_exit) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, on_exit)?;

    for line in io::stdin().lines() {
        let run = run(&serde_json::from_str(&line?)?, &exits).map_err(|error| error.to_string());
        let reply: Reply = run.map(|run| {
            let length = run.output.len();
            (run, length)
        });
        let mut replies = io::stdout().lock();
        replies.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
        replies.write_all(reply.as_ref().map_or(&[], |(run, _)| &run.output))?;
        replies.flush()?;
    }
    Ok(())
}

fn run(request: &Request, mut exits: &UnixStream) -> io::Result<Run> {
    let mut command = Command::new(&request.command[0]);
    command.args(&request.command[1..]).envs(request.environment.iter().cloned()).process_group(0);
    command.stdin(
        request
            .input
            .as_ref()
            .map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?,
    );
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut family = Family::of(&child);
    let mut stdout = Stream::new(child.stdout.take().map(OwnedFd::from), request.output_limit + 1);
    let mut stderr = Stream::new(child.stderr.take().map(OwnedFd::from), request.errors_kept);

    let (mut sampled, mut idle, mut peak_memory) = (Instant::now(), Duration::ZERO, 0);
    let flooding = Ending::Flooding(request.output_limit);
    let killed_for = loop {
        let [has_exit, is_abandoned] = pump(&mut stdout, &mut stderr, Some(exits))?;
        if has_exit {
            let _signals = exits.read(&mut [0; 64])?;
            if family.has_ended() {
                break None;
            }
        }
        if is_abandoned {
            break Some(Ending::Asleep);
        }
        if stdout.head.len() > request.output_limit {
            break Some(flooding);
        }
        if sampled.elapsed().as_nanos() < TICK.tv_nsec as u128 {
            continue;
        }
        // Waiting for a core is not sleeping, so a busy machine times nobody out.
        let usage = family.sample();
        idle += if usage.is_runnable {
            Duration::ZERO
        } else {
            sampled.elapsed().min(Duration::from_millis(50))
        };
        (sampled, peak_memory) = (Instant::now(), peak_memory.max(usage.memory));
        if usage.memory > request.limits.memory {
            break Some(Ending::OutOfMemory);
        } else if usage.cpu > request.limits.time {
            break Some(Ending::OutOfTime);
        } else if idle > request.limits.time {
            break Some(Ending::Asleep);
        }
    };
    let (ending, cpu, peak) = family.end();
    // What is still in the pipes. Their writers are dead, so they end, unless one has escaped.
    let deadline = Instant::now() + Duration::from_millis(200);
    while (stdout.pipe.is_some() || stderr.pipe.is_some()) && Instant::now() < deadline {
        pump(&mut stdout, &mut stderr, None)?;
    }
    let has_flooded = stdout.head.len() > request.output_limit;
    Ok(Run {
        ending: if has_flooded { flooding } else { killed_for.unwrap_or(ending) },
        output: stdout.head,
        first_errors: String::from_utf8_lossy(&stderr.head).into_owned(),
        errors: String::from_utf8_lossy(&stderr.tail).into_owned(),
        cpu,
        peak_memory: peak.max(peak_memory),
    })
}

/// Waits a tick at most, and reads what the program has written. Says whether `exits` has news,
/// and whether our own standard input has ended.
fn pump(
    stdout: &mut Stream,
    stderr: &mut Stream,
    exits: Option<&UnixStream>,
) -> io::Result<[bool; 2]> {
    let control = io::stdin();
    let watched: [Option<BorrowedFd>; 4] = [
        stdout.pipe.as_ref().map(File::as_fd),
        stderr.pipe.as_ref().map(File::as_fd),
        exits.map(UnixStream::as_fd),
        exits.map(|_| control.as_fd()),
    ];
    let mut polled: Vec<_> =
        watched.iter().flatten().map(|&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    // A signal may cut the wait short, which is as good as a timeout.
    let _ = poll(&mut polled, Some(&TICK));
    let mut answers = polled.iter().map(|fd| !fd.revents().is_empty());
    let ready = watched.map(|fd| fd.is_some() && answers.next() == Some(true));
    for (stream, is_ready) in [stdout, stderr].into_iter().zip(ready) {
        if is_ready {
            stream.read()?;
        }
    }
    Ok([ready[2], ready[3]])
}

/// The two ends of what a program writes to a pipe.
struct Stream {
    pipe: Option<File>,
    head: Vec<u8>,
    head_limit: usize,
    tail: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<OwnedFd>, head_limit: usize) -> Stream {
        Stream { pipe: pipe.map(File::from), head: Vec::new(), head_limit, tail: Vec::new() }
    }

    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut buffer = [0; 1 << 16];
        let length = pipe.read(&mut buffer)?;
        if length == 0 {
            self.pipe = None;
        }
        self.head.extend(&buffer[..length.min(self.head_limit - self.head.len())]);
        self.tail.extend(&buffer[..length]);
        self.tail.drain(..self.tail.len().saturating_sub(STDERR_KEPT));
        Ok(())
    }
}
