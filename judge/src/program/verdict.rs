//! What a judge would say of one run.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Limits;
use super::launcher::Report;
use super::monitor::OUTPUT_LIMIT;

/// A judge's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The output is right.
    Accepted,
    /// It is not.
    WrongAnswer,
    /// The program crashed, or exited with a status other than 0.
    RuntimeError,
    /// It computed or slept for too long.
    TimeLimit,
    /// It held too much memory.
    MemoryLimit,
    /// It wrote too much.
    OutputLimit,
    /// It does not do the same each time on the same input.
    Nondeterministic,
}

impl Verdict {
    /// The name in JSON and in manifests.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Nondeterministic => "nondeterministic",
        }
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// By itself, with that status.
    Exited(i32),
    /// By that signal, which was not ours.
    Signalled(i32),
    /// We killed it for its processor time.
    OutOfTime,
    /// We killed it for the time that it slept.
    Asleep,
    /// We killed it for its memory.
    OutOfMemory,
    /// We killed it for its output.
    Flooding,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Signalled(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unknown");
                write!(f, "was killed by signal {signal} ({name})")
            }
            Self::OutOfTime => write!(f, "was stopped for using too much processor time"),
            Self::Asleep => write!(f, "was stopped for sleeping or waiting too long"),
            Self::OutOfMemory => write!(f, "was stopped for using too much memory"),
            Self::Flooding => {
                write!(f, "was stopped for writing more than {} MiB", OUTPUT_LIMIT >> 20)
            }
        }
    }
}

/// A program's run on one file.
#[derive(Clone, Debug)]
pub struct Run {
    /// The verdict.
    pub verdict: Verdict,
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    /// Its processor time.
    pub cpu: Duration,
    /// Its peak resident memory, in bytes.
    pub peak_memory: u64,
    /// Whether it was accepted although its white space is not the judge's.
    pub differs_in_white_space: bool,
}

impl Run {
    pub(super) fn judge(report: Report, limits: Limits, expected: &str) -> Run {
        let Report { ending, stdout: output, stderr_tail: errors, cpu, peak_memory, .. } = report;
        let is_heap_full =
            || String::from_utf8_lossy(&errors).contains("java.lang.OutOfMemoryError");
        let verdict = match ending {
            _ if output.len() > OUTPUT_LIMIT => Verdict::OutputLimit,
            _ if peak_memory > limits.memory => Verdict::MemoryLimit,
            Ending::OutOfTime | Ending::Asleep => Verdict::TimeLimit,
            _ if cpu > limits.time => Verdict::TimeLimit,
            Ending::Exited(0) if tokens(&output).eq(tokens(expected.as_bytes())) => {
                Verdict::Accepted
            }
            Ending::Exited(0) => Verdict::WrongAnswer,
            _ if is_heap_full() => Verdict::MemoryLimit,
            _ => Verdict::RuntimeError,
        };
        let differs_in_white_space = verdict == Verdict::Accepted && output != expected.as_bytes();
        Run { verdict, ending, output, errors, cpu, peak_memory, differs_in_white_space }
    }

    /// The words of its output.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &[u8]> {
        tokens(&self.output)
    }

    /// Whether two runs on one file did the same. Output that was cut off does not count.
    pub(crate) fn repeats(&self, other: &Run) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer || self.tokens().eq(other.tokens()))
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
