//! Makes small runs of a Java or Kotlin program in one virtual machine; see `build/Resident.java`.
//!
//! A virtual machine cannot be forked, and a run inside one cannot be measured or stopped alone. So
//! only a run that is short and ends well comes from here. Any other is made again, plainly.

use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::Pid;

use super::helper::cpu_of;
use super::protocol::{Request, TICK};
use super::{Ending, Run};

/// The longest input that is tried.
const INPUT: usize = 16 << 10;

/// The most processor time of a run that counts, and of one that is waited for.
const SHORT: Duration = Duration::from_millis(100);
const LONG: Duration = Duration::from_millis(600);

/// How long the machine is waited for, on the clock.
const PATIENCE: Duration = Duration::from_secs(15);

/// What it says when it has started, and before each answer.
const GREETING: u32 = u32::from_be_bytes(*b"maze");

/// One thread's machine, and whether it has been worth asking.
pub(super) struct Resident {
    machine: Option<Machine>,
    /// How many runs are to be plain before it is asked again.
    rest: u32,
    misses: u32,
}

impl Default for Resident {
    /// The first runs are plain: they show the time and memory of a start, and may be the only ones.
    fn default() -> Resident {
        Resident { machine: None, rest: 2, misses: 0 }
    }
}

impl Resident {
    /// The run, unless it has to be made plainly. `server` is the command that starts the machine.
    pub(super) fn run(
        &mut self,
        server: &[OsString],
        request: &Request,
        input: &[u8],
        stop: &dyn Fn() -> bool,
    ) -> Option<Run> {
        if self.rest > 0 || input.len() > INPUT {
            self.rest = self.rest.saturating_sub(1);
            return None;
        }
        let kept = self.machine.take().filter(|machine| machine.folder == request.folder);
        let answer = kept.map_or_else(|| Machine::start(server, request, stop), Ok).and_then(
            |mut machine| {
                let run = machine.run(request, input, stop)?;
                self.machine = Some(machine);
                Ok(run)
            },
        );
        let run = answer.ok().flatten();
        // A miss is paid for on top of the plain run, so each doubles the rest.
        self.misses = if run.is_some() { self.misses / 2 } else { (self.misses + 1).min(9) };
        self.rest = if run.is_some() { 0 } else { (1 << self.misses) - 2 };
        run
    }
}

struct Machine {
    process: Child,
    socket: BufReader<UnixStream>,
    folder: Option<OsString>,
}

impl Machine {
    fn start(server: &[OsString], request: &Request, stop: &dyn Fn() -> bool) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut command = Command::new(&server[0]);
        command.args(&server[1..]).envs(request.environment.iter().cloned()).process_group(0);
        command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs));
        if let Some(folder) = &request.folder {
            command.current_dir(folder);
        }
        let process = command.stderr(Stdio::null()).spawn()?;
        drop(command);
        let mut machine =
            Machine { process, socket: BufReader::new(socket), folder: request.folder.clone() };
        let started = Instant::now();
        machine.await_greeting(&|| stop() || started.elapsed() > PATIENCE).map(|()| machine)
    }

    /// `None` if the run has ended well, but was not short. After an error the machine is of no use.
    fn run(
        &mut self,
        request: &Request,
        input: &[u8],
        stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<Run>> {
        let number = |number: usize| (number as u32).to_be_bytes();
        let mut message = [&number(input.len()), input, &number(request.arguments.len())].concat();
        for word in &request.arguments {
            message.extend(number(word.len()).iter().chain(word.as_encoded_bytes()));
        }
        let id = Pid::from_child(&self.process);
        let (started, before) = (Instant::now(), cpu_of(id).ok_or(io::ErrorKind::NotFound)?);
        let used = || cpu_of(id).map_or(Duration::MAX, |cpu| cpu.saturating_sub(before));
        // It may be asleep, which counts against the limit too.
        let is_late = || started.elapsed() > PATIENCE.min(request.limits.time);
        self.socket.get_mut().write_all(&message)?;
        self.await_greeting(&|| stop() || is_late() || used() > LONG)?;
        let (output, errors, cpu) = (self.bytes()?, self.bytes()?, used());
        let errors = String::from_utf8_lossy(&errors);
        let counts = cpu <= SHORT
            && !is_late()
            && output.len() <= request.output_limit
            && errors.len() <= request.errors_kept;
        Ok(counts.then(|| Run {
            ending: Ending::Exited(0),
            output,
            first_errors: errors.to_string(),
            errors: errors.to_string(),
            has_read_input: !input.is_empty(),
            cpu,
            // It is not known, but the machine's heap is far below the limit.
            peak_memory: 0,
        }))
    }

    fn await_greeting(&mut self, gives_up: &dyn Fn() -> bool) -> io::Result<()> {
        while self.socket.buffer().is_empty() {
            let mut socket = [PollFd::new(self.socket.get_ref(), PollFlags::IN)];
            if matches!(poll(&mut socket, Some(&TICK)), Ok(1..)) {
                break;
            }
            if gives_up() {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        if self.number()? == GREETING { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn number(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.socket.read_exact(&mut bytes).map(|()| u32::from_be_bytes(bytes))
    }

    fn bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.number()? as usize];
        self.socket.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
