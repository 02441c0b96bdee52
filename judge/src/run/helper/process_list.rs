//! Asks the system which processes there are, and what they use.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, getpid};

/// Names a way of counting other than the best, so that Linux can test those of other systems.
const CHOICE: &str = "MAZESMITH_CENSUS";

/// What a process, or several, use.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Whether some thread runs, or would if it had a core or its disk were quicker.
    pub(super) is_runnable: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Process {
    pub(super) id: Pid,
    parent: Option<Pid>,
    group: Option<Pid>,
    pub(super) usage: Usage,
}

/// A way to find processes, the best first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ProcessList {
    /// `/proc` lists each thread's children.
    Children,
    /// `/proc` has to be read as a whole.
    Scan,
    /// There is no `/proc`, as on macOS, but there is `ps`.
    Ps,
    /// There is neither, so only the program's first process is known.
    Blind,
}

impl ProcessList {
    pub(super) fn best() -> ProcessList {
        match std::env::var(CHOICE).as_deref() {
            Ok("scan") => ProcessList::Scan,
            Ok("ps") => ProcessList::Ps,
            Ok("blind") => ProcessList::Blind,
            _ if fs::read(own_children()).is_ok() => ProcessList::Children,
            _ if from_proc(getpid()).is_some() => ProcessList::Scan,
            _ if from_ps().iter().any(|process| process.id == getpid()) => ProcessList::Ps,
            _ => ProcessList::Blind,
        }
    }

    /// How often it is worth taking.
    pub(super) fn period(self) -> Duration {
        Duration::from_millis(if matches!(self, ProcessList::Scan | ProcessList::Ps) {
            25
        } else {
            10
        })
    }

    /// The children of this process.
    pub(super) fn children(self) -> Vec<Pid> {
        if self == ProcessList::Children {
            return ids(&fs::read_to_string(own_children()).unwrap_or_default()).collect();
        }
        let all = self.all().into_iter();
        all.filter(|process| process.parent == Some(getpid())).map(|process| process.id).collect()
    }

    /// The descendants of this process. Where it cannot adopt orphans, `group` tells them.
    pub(super) fn descendants(self, group: Pid) -> Vec<Process> {
        let mut others = self.all();
        let mut children_of = |parent: Pid| -> Vec<Process> {
            if self == ProcessList::Children {
                let lists = threads(parent).flat_map(|it| fs::read_to_string(it + "/children"));
                return ids(&lists.collect::<String>()).filter_map(from_proc).collect();
            }
            let is_ours = |it: &mut Process| it.parent == Some(parent) || it.group == Some(group);
            others.extract_if(.., is_ours).collect()
        };
        let (mut found, mut searched) = (children_of(getpid()), 0);
        while let Some(process) = found.get_mut(searched) {
            let is_runnable = |thread: String| stat(&thread).first().is_some_and(|it| runs(it));
            let id = process.id;
            process.usage.is_runnable |= self != ProcessList::Ps && threads(id).any(is_runnable);
            found.extend(children_of(id));
            searched += 1;
        }
        found
    }

    /// Every process of the system, if that is how this census works.
    fn all(self) -> Vec<Process> {
        match self {
            ProcessList::Children | ProcessList::Blind => Vec::new(),
            ProcessList::Ps => from_ps(),
            ProcessList::Scan => {
                let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
                entries.filter_map(|entry| from_proc(id(entry.file_name().to_str()?)?)).collect()
            }
        }
    }
}

/// The helper has one thread.
fn own_children() -> String {
    format!("/proc/self/task/{}/children", getpid().as_raw_nonzero())
}

fn id(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&id| id > 0)?)
}

fn ids(text: &str) -> impl Iterator<Item = Pid> {
    text.split_whitespace().filter_map(id)
}

/// Whether a process in that state runs, or waits for a disk.
fn runs(state: &str) -> bool {
    state.starts_with(['R', 'D', 'U'])
}

fn threads(process: Pid) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero()));
    entries.into_iter().flatten().flatten().map(|entry| entry.path().display().to_string())
}

/// The fields of a `stat` file that follow the program's name, which may hold anything.
fn stat(folder: &str) -> Vec<String> {
    let bytes = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit(')').next().unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

/// The processor time of a process with all its threads, where there is `/proc`.
pub(in crate::run) fn cpu_of(process: Pid) -> Option<Duration> {
    Some(from_proc(process)?.usage.cpu)
}

/// The most memory that this process has held itself, or 0 without `/proc`.
pub(super) fn own_peak_memory() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
    // The system's counters are not exact.
    kibibytes.map_or(0, |kibibytes| (kibibytes << 10) + (1 << 20))
}

fn from_proc(process: Pid) -> Option<Process> {
    let fields = stat(&format!("/proc/{}", process.as_raw_nonzero()));
    let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
    // User and system time, and the same of reaped children.
    let ticks: u64 = (11..=14).filter_map(number).sum();
    let usage = Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: number(21)? * rustix::param::page_size() as u64,
        is_runnable: runs(&fields[0]),
    };
    Some(Process { id: process, parent: id(&fields[1]), group: id(&fields[2]), usage })
}

fn from_ps() -> Vec<Process> {
    let columns = ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="];
    let mut ps = Command::new("ps");
    ps.arg("-A").args(columns.iter().flat_map(|column| ["-o", column])).env("LC_ALL", "C");
    let Ok(ps) = ps.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    else {
        return Vec::new();
    };
    let itself = Pid::from_child(&ps);
    let table = ps.wait_with_output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&table)
        .lines()
        .filter_map(ps_row)
        .filter(|it| it.id != itself)
        .collect()
}

fn ps_row(line: &str) -> Option<Process> {
    let [process, parent, group, kibibytes, time, state] =
        itertools::Itertools::collect_array(line.split_whitespace())?;
    // `1-02:03:04` on Linux, and `123:04.56` on macOS.
    let parts = time.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86400.0]);
    let seconds = parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit));
    let usage = Usage {
        cpu: Duration::try_from_secs_f64(seconds.sum::<Option<f64>>()?).ok()?,
        memory: kibibytes.parse::<u64>().ok()? << 10,
        is_runnable: runs(state),
    };
    Some(Process { id: id(process)?, parent: id(parent), group: id(group), usage })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_of_ps_are_read_on_both_systems() {
        let read = |line| {
            let Usage { cpu, memory, is_runnable } = ps_row(line)?.usage;
            Some((cpu.as_millis(), memory, is_runnable))
        };
        assert_eq!(read("  501   1  501  2048   2:03.25 R+"), Some((123_250, 2 << 20, true)));
        assert_eq!(read("7 0 7 1 1-00:00:02 S"), Some((86_402_000, 1024, false)));
        assert_eq!(read("PID PPID PGID RSS TIME S"), None);
    }
}
