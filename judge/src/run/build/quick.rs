//! A way to start a program that is quicker than a judge's, and the plain way that it stands in for.
//!
//! A server shares the program's names and moves its memory. So the quick way may fail where
//! a judge's does not, and none of its failures counts.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, anyhow};

use super::link::Link;
use crate::run::{Limits, Program, Run};
use crate::work::interrupt;

/// The most copies of one server.
const COPIES: u64 = 256;

/// The command that starts a process which makes many runs.
pub(in crate::run) enum Server {
    /// It copies itself for each.
    Forking(Vec<OsString>),
    /// It makes them itself.
    Resident(Vec<OsString>),
}

pub(in crate::run) struct QuickBuild {
    pub(in crate::run) server: Server,
    /// The most that a plain run uses beyond what a copy does.
    start: Limits,
    /// What makes the plain build, unless the program's own command runs that.
    link: Option<Link>,
    linked: OnceLock<Result<Vec<OsString>, String>>,
    is_given_up: AtomicBool,
    copies: AtomicU64,
    /// The exit statuses that both builds have given. A checker and a validator speak through them.
    shared_statuses: Mutex<HashSet<i32>>,
}

impl QuickBuild {
    pub(super) fn new(server: Server, start: Limits, link: Option<Link>) -> QuickBuild {
        QuickBuild {
            server,
            start,
            link,
            linked: OnceLock::new(),
            is_given_up: false.into(),
            copies: 0.into(),
            shared_statuses: Mutex::default(),
        }
    }

    /// The command of the plain build, which is linked when it is first needed.
    pub(in crate::run) fn plain<'a>(&'a self, program: &'a Program) -> Result<&'a [OsString]> {
        let Some(link) = &self.link else { return Ok(&program.command) };
        let link = || anyhow::Ok(link.run(program)?.map(|_| link.binary(program))?);
        let linked = self.linked.get_or_init(|| link().map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        linked.as_deref().map_err(|cause| anyhow!("cannot build {}: {cause}", program.name))
    }

    pub(in crate::run) fn give_up(&self) {
        self.is_given_up.store(true, Ordering::Relaxed);
    }

    /// Whether it is worth trying under those limits.
    pub(in crate::run) fn suits(&self, limits: Limits) -> bool {
        !self.is_given_up.load(Ordering::Relaxed)
            && limits.time > 2 * self.start.time
            && limits.memory > 2 * self.start.memory
    }

    /// Whether a copy kept to the limits only because it was spared the start, for all we know.
    pub(in crate::run) fn was_close(&self, run: &Run, limits: Limits) -> bool {
        let is_within = run.cpu <= limits.time && run.peak_memory <= limits.memory;
        is_within
            && (limits.time - run.cpu < self.start.time
                || limits.memory - run.peak_memory < self.start.memory)
    }

    /// Counts a copy, and says how many a server that starts now should make.
    ///
    /// Its copies have the same addresses and the same order of hashes. A fault that shows with only
    /// some of those must still be found, even in few runs, so the first servers make few.
    pub(in crate::run) fn count_copy(&self) -> u64 {
        (self.copies.fetch_add(1, Ordering::Relaxed) / 3).clamp(1, COPIES)
    }

    pub(in crate::run) fn shared_statuses(&self) -> MutexGuard<'_, HashSet<i32>> {
        self.shared_statuses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
