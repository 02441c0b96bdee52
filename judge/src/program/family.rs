//! A program together with every process that it starts.
//!
//! Only Linux has `/proc`, and lets a process adopt orphans. Elsewhere a sample is empty, so the
//! time limit is one of wall time, memory is judged at the end, and only the process group dies.

use std::fs;
use std::process::Child;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, kill_process_group,
    wait, waitid,
};

use super::Ending;

/// Makes this process the parent of any descendant whose own parent ends, so that none escapes.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// What the family uses at one moment.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Whether some thread runs, or would if it had a core or its disk were quicker.
    pub(super) is_runnable: bool,
}

/// All descendants of this process, which runs one program at a time. Dropping it kills them.
pub(super) struct Family {
    leader: Option<Pid>,
}

impl Family {
    pub(super) fn of(child: &Child) -> Family {
        Family { leader: Some(Pid::from_child(child)) }
    }

    /// Whether the program itself has ended. It is not reaped, so its id stays ours to signal.
    pub(super) fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.leader.is_none_or(|leader| !matches!(waitid(WaitId::Pid(leader), options), Ok(None)))
    }

    pub(super) fn sample(&self) -> Usage {
        let (mut usage, mut ticks) = (Usage::default(), 0);
        let mut processes = children(getpid());
        while let Some(process) = processes.pop() {
            processes.extend(children(process));
            // After the state: user, system, and the same of reaped children; later, resident pages.
            let fields = stat(&format!("/proc/{}", process.as_raw_nonzero()));
            let number = |index: usize| {
                fields.get(index).and_then(|field| field.parse().ok()).unwrap_or(0u64)
            };
            ticks += (11..=14).map(number).sum::<u64>();
            usage.memory += number(21) * rustix::param::page_size() as u64;
            let is_runnable = |thread: String| {
                stat(&thread).first().is_some_and(|state| state == "R" || state == "D")
            };
            usage.is_runnable |= threads(process).any(is_runnable);
        }
        Usage {
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            ..usage
        }
    }

    /// Kills and reaps them all. Returns how the program ended, its processor time and its peak
    /// resident memory.
    pub(super) fn end(&mut self) -> (Ending, Duration, u64) {
        let Some(leader) = self.leader.take() else {
            return (Ending::Exited(0), Duration::ZERO, 0);
        };
        let _ = kill_process_group(leader, Signal::KILL);
        let _ = kill_process(leader, Signal::KILL);
        let result = reap(leader);
        // Each death hands us the next generation of those that left the group.
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            let orphans = if reaped.is_none() { children(getpid()) } else { continue };
            if orphans.iter().filter(|&&orphan| kill_process(orphan, Signal::KILL).is_ok()).count()
                == 0
            {
                break;
            }
            let _ = wait(WaitOptions::empty());
        }
        result
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

/// `wait4` is the one call that gives a single child's usage, and no safe wrapper has it.
#[allow(unsafe_code)]
fn reap(child: Pid) -> (Ending, Duration, u64) {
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
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    (ending, time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit)
}

fn threads(process: Pid) -> impl Iterator<Item = String> {
    let entries =
        fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero())).into_iter().flatten();
    entries.flatten().map(|entry| entry.path().display().to_string())
}

fn children(process: Pid) -> Vec<Pid> {
    let lists: String = threads(process)
        .filter_map(|thread| fs::read_to_string(thread + "/children").ok())
        .collect();
    lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// The fields of a `stat` file that follow the program's name, which may hold anything.
fn stat(folder: &str) -> Vec<String> {
    let bytes = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit(')').next().unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}
