//! Holds a running program to its limits.

use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::process_list::own_peak_memory;
use super::starter::Started;
use super::streams::{Replies, Streams};
use crate::run::protocol::{Request, TICK};
use crate::run::{Ending, Run};
use crate::work::interrupt;

/// How long a program runs before its output is first read.
const HEAD_START: Timespec = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };

/// Follows the program to its end. `exits` has news whenever a child has ended. The output goes to
/// `replies`, and not into the run.
pub(super) fn watch(
    Started { mut process_tree, pipes, mut input }: Started,
    request: &Request,
    mut exits: &UnixStream,
    replies: &mut Replies,
) -> io::Result<Run> {
    let (mut streams, period) = (Streams::new(pipes, request, replies), process_tree.period());
    let (mut sampled, mut idle, mut peak_memory) = (Instant::now(), Duration::ZERO, 0);
    // Most runs are over at once, and to be woken for each thing that they write would cost more.
    let _ = poll(&mut [PollFd::new(exits, PollFlags::IN)], Some(&HEAD_START));
    let killed_for = loop {
        let [has_exit, is_abandoned] = pump(&mut streams, Some(exits))?;
        if has_exit {
            let _signals = exits.read(&mut [0; 64])?;
            if process_tree.has_ended() {
                break None;
            }
        }
        if is_abandoned || interrupt::requested() {
            break Some(Ending::Asleep);
        }
        if streams.has_flooded() {
            break None;
        }
        if sampled.elapsed() < period {
            continue;
        }
        // Waiting for a core is not sleeping, so a busy machine times nobody out.
        let usage = process_tree.sample();
        if !usage.is_runnable {
            idle += sampled.elapsed().min(5 * period);
        }
        (sampled, peak_memory) = (Instant::now(), peak_memory.max(usage.memory));
        if usage.memory > request.limits.memory {
            break Some(Ending::OutOfMemory);
        } else if usage.cpu > request.limits.time {
            break Some(Ending::OutOfTime);
        } else if idle > request.limits.time {
            break Some(Ending::Asleep);
        }
    };
    let (ending, mut usage) = process_tree.end();
    // A program that the system loads inherits the helper's peak, which must not count against it. But
    // no process is smaller than a mebibyte.
    if usage.memory > request.limits.memory && usage.memory <= own_peak_memory() {
        usage.memory = request.limits.memory.max(1 << 20);
    }
    // What is still in the pipes. Their writers are dead, so they end, unless one has escaped.
    let deadline = Instant::now() + Duration::from_millis(200);
    while streams.pipes.iter().any(Option::is_some) {
        let is_last_look = Instant::now() > deadline;
        pump(&mut streams, None)?;
        if is_last_look {
            break;
        }
    }
    let flooding = streams.has_flooded().then_some(Ending::Flooding(request.output_limit));
    Ok(Run {
        ending: flooding.or(killed_for).unwrap_or(ending),
        output: Vec::new(),
        first_errors: String::from_utf8_lossy(&streams.first_errors).into_owned(),
        errors: String::from_utf8_lossy(&streams.last_errors).into_owned(),
        has_read_input: input.stream_position().is_ok_and(|position| position > 0),
        cpu: usage.cpu,
        peak_memory: usage.memory.max(peak_memory),
    })
}

/// Waits a tick at most, and reads what the program has written. Says whether `exits` has news,
/// and whether our own standard input has ended.
fn pump(streams: &mut Streams, exits: Option<&UnixStream>) -> io::Result<[bool; 2]> {
    let control = io::stdin();
    let [stdout, stderr] = streams.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
    let watched = [stdout, stderr, exits.map(AsFd::as_fd), exits.map(|_| control.as_fd())];
    let mut polled: Vec<_> =
        watched.iter().flatten().map(|&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    // A signal may cut the wait short, which is as good as a timeout.
    let _ = poll(&mut polled, Some(&TICK));
    let mut answers = polled.iter().map(|fd| !fd.revents().is_empty());
    let ready = watched.map(|fd| fd.is_some() && answers.next() == Some(true));
    (0..2).filter(|&index| ready[index]).try_for_each(|index| streams.read(index))?;
    Ok([ready[2], ready[3]])
}
