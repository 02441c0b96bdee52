//! What mazesmith and its helper process say to each other: a line of JSON at a time.

use std::ffi::OsString;

use rustix::event::Timespec;
use serde::{Deserialize, Serialize};

use super::{Limits, Run};

/// The hidden first argument that makes the command call [`serve`](super::serve).
pub const SUBCOMMAND: &str = "__launch";

/// How often a waiting process looks up, at the program's resources or at Ctrl-C.
pub(super) const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// How much is kept of each end of a program's standard error.
pub(super) const STDERR_KEPT: usize = 8 << 10;

/// A run to be made. An empty line asks for the last one again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) command: Vec<OsString>,
    /// What follows the command. These may differ between the copies of one fork server.
    pub(super) arguments: Vec<OsString>,
    pub(super) environment: Vec<(OsString, OsString)>,
    pub(super) folder: Option<OsString>,
    /// The file for standard input.
    pub(super) input: Option<OsString>,
    pub(super) start: Start,
    pub(super) limits: Limits,
    pub(super) output_limit: usize,
    /// How much to keep of the beginning of standard error.
    pub(super) errors_kept: usize,
}

/// How a program's process comes to be.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Start {
    /// The system loads it.
    Plainly,
    /// A fork server copies itself. If that fails, the system loads it.
    AsCopy {
        /// The command that starts the server.
        server: Vec<OsString>,
        /// Whether to start it anew, even if the last run has left one.
        is_first: bool,
    },
}

/// What comes back. A request gets any number of outputs, and then one of the others.
#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// That many bytes of standard output follow the line.
    Output(usize),
    /// The run is over.
    Ended(Run),
    /// Why there was no run.
    Failed(String),
}
