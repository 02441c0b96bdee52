//! A program together with every process that it starts.
//!
//! Only Linux lets a process adopt orphans. Elsewhere one that has left the program's process group
//! and lost its parent escapes.

use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
    waitpid,
};

use super::process_list::{ProcessList, Usage};
use crate::run::{Ending, Limits};

/// Where states cannot be seen, a program counts as running for this long after it has used
/// another step of processor time.
const BENEFIT_OF_DOUBT: Duration = Duration::from_millis(500);
const STEP: Duration = Duration::from_millis(10);

/// Makes this process the parent of any descendant whose own parent ends, so that none escapes.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// All descendants of this process, which runs one program at a time. Dropping it kills them.
pub(super) struct ProcessTree {
    leader: Option<Pid>,
    /// The one child that is no member.
    fork_server: Option<Pid>,
    process_list: ProcessList,
    /// When its processor time last rose by a step, and to what.
    progress: (Instant, Duration),
}

impl ProcessTree {
    pub(super) fn new(
        leader: Pid,
        fork_server: Option<Pid>,
        process_list: ProcessList,
        limits: Limits,
    ) -> ProcessTree {
        // Should we be killed outright, the system still ends a program that spins.
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Resource, Rlimit, prlimit};
            let seconds = Some(limits.time.as_secs().min(1 << 30) * 2 + 10);
            let _ =
                prlimit(Some(leader), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
        }
        #[cfg(not(target_os = "linux"))]
        let _ = limits;
        ProcessTree {
            leader: Some(leader),
            fork_server,
            process_list,
            progress: (Instant::now(), Duration::ZERO),
        }
    }

    /// How long to wait between samples.
    pub(super) fn period(&self) -> Duration {
        self.process_list.period()
    }

    /// Whether the program itself has ended. It is not reaped, so its id stays ours to signal.
    pub(super) fn has_ended(&self) -> bool {
        self.leader.is_none_or(|leader| !matches!(peek(WaitId::Pid(leader)), Ok(false)))
    }

    /// What the family uses now.
    pub(super) fn sample(&mut self) -> Usage {
        let Some(leader) = self.leader else { return Usage::default() };
        if self.process_list == ProcessList::Blind {
            let usage = usage_by_pausing(leader);
            if usage.cpu >= self.progress.1 + STEP {
                self.progress = (Instant::now(), usage.cpu);
            }
            return Usage { is_runnable: self.progress.0.elapsed() < BENEFIT_OF_DOUBT, ..usage };
        }
        let members = self.process_list.descendants(leader).into_iter();
        members.filter(|it| Some(it.id) != self.fork_server).fold(Usage::default(), |sum, it| {
            Usage {
                cpu: sum.cpu + it.usage.cpu,
                memory: sum.memory + it.usage.memory,
                is_runnable: sum.is_runnable || it.usage.is_runnable,
            }
        })
    }

    /// Kills and reaps them all. Returns how the program ended, with its processor time and its
    /// peak resident memory.
    pub(super) fn end(&mut self) -> (Ending, Usage) {
        let Some(leader) = self.leader.take() else { return (Ending::Exited(0), Usage::default()) };
        let _ = kill_process_group(leader, Signal::KILL);
        let _ = kill_process(leader, Signal::KILL);
        let result = reap(leader);
        // Each death hands us the next generation of those that left the group.
        while peek(WaitId::All).is_ok() {
            let mut orphans = self.process_list.children();
            orphans.retain(|&it| {
                Some(it) != self.fork_server && kill_process(it, Signal::KILL).is_ok()
            });
            if orphans.is_empty() {
                break;
            }
            orphans.into_iter().for_each(|orphan| _ = waitpid(Some(orphan), WaitOptions::empty()));
        }
        result
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}

pub(super) fn is_child(process: Pid) -> bool {
    peek(WaitId::Pid(process)).is_ok()
}

/// Whether one of those children has ended. If there are none, that is an error.
fn peek(children: WaitId) -> rustix::io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(children, options).map(|status| status.is_some())
}

/// `wait4` is the one call that gives a single child's usage, and no safe wrapper has it.
#[allow(unsafe_code)]
fn reap(child: Pid) -> (Ending, Usage) {
    let mut status = 0;
    // SAFETY: `rusage` is made of integers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to locals that outlive the call.
    while unsafe { libc::wait4(child.as_raw_nonzero().get(), &mut status, 0, &mut usage) } < 0
        && std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted
    {}
    let ending = match libc::WIFEXITED(status) {
        true => Ending::Exited(libc::WEXITSTATUS(status)),
        false => Ending::Signalled(libc::WTERMSIG(status)),
    };
    (ending, usage_from(&usage))
}

/// Linux tells a parent what a child has used when it stops, as it does when it ends.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn usage_by_pausing(child: Pid) -> Usage {
    let (id, options) =
        (child.as_raw_nonzero().get(), libc::WSTOPPED | libc::WEXITED | libc::WNOWAIT);
    let _ = kill_process(child, Signal::STOP);
    // SAFETY: zero is a value of `rusage`, and the pointer is to a local that outlives the call.
    let usage = unsafe {
        let (mut usage, info) =
            (std::mem::zeroed::<libc::rusage>(), std::ptr::null_mut::<libc::siginfo_t>());
        libc::syscall(libc::SYS_waitid, libc::P_PID, id, info, options, &raw mut usage);
        usage
    };
    let _ = kill_process(child, Signal::CONT);
    usage_from(&usage)
}

#[cfg(not(target_os = "linux"))]
fn usage_by_pausing(_: Pid) -> Usage {
    Usage::default()
}

fn usage_from(usage: &libc::rusage) -> Usage {
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (cpu, memory) =
        (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit);
    Usage { cpu, memory, is_runnable: false }
}
