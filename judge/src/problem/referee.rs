//! Who says what is right.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::problem::compare::{Comparison, words};
use crate::problem::verdict::Opinion;
use crate::run::{Ending, Limits};

/// Tells work in progress to give up, which it does with the error `Interrupted`.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Knows the right output for a file. Each thread has its own, since it may run programs. That
/// takes time and can fail, and such an error is never the fault of a program under test.
pub trait Referee<M> {
    /// Whether it ever has [`Referee::objections`].
    fn may_object(&self) -> bool {
        false
    }

    /// Whether it has to answer maps to find them.
    fn objects_by_answering(&self) -> bool {
        false
    }

    /// The maps of a file that keep the rules of the notation and are invalid all the same, each
    /// by its place and with the reason.
    fn objections(&mut self, _maps: &[M], _stop: Stop) -> Result<Vec<(usize, String)>> {
        Ok(Vec::new())
    }

    /// The expected output.
    fn answer(&mut self, input: &[u8], stop: Stop) -> Result<Vec<u8>>;

    /// From now on, an answer that takes longer than that is the error [`TooSlow`]. A trusted
    /// solution may be a brute force, and a generated map that is too much for it can be left out.
    fn hurry(&mut self, _patience: Option<Duration>) {}

    /// Whether an output is right.
    fn check(
        &mut self,
        input: &[u8],
        output: &[u8],
        expected: &[u8],
        stop: Stop,
    ) -> Result<Opinion>;

    /// Gets a second opinion on an expected output. Nothing is published, and nobody blamed,
    /// without this.
    fn confirm(&mut self, input: &[u8], expected: &[u8]) -> Result<()>;

    /// Runs that one of the problem's generators with that seed.
    fn generate(&mut self, _generator: usize, _seed: u64, _stop: Stop) -> Result<Printed> {
        bail!("the problem has no generators")
    }
}

/// What one of the user's generators has printed.
pub struct Printed {
    /// The generator's name and its arguments.
    pub command: String,
    /// Its output.
    pub bytes: Vec<u8>,
}

/// How long a referee is given for a map that could as well be left out, under those limits of a
/// solution.
pub(crate) fn allowance(limits: Limits) -> Duration {
    limits.time.max(Duration::from_secs(5))
}

/// A referee that was told to hurry has given up.
#[derive(Debug, thiserror::Error)]
#[error("the trusted solution is too slow for these inputs; make them smaller with --where")]
pub struct TooSlow;

/// `None` in place of the error [`TooSlow`].
pub(crate) fn unless_slow<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<TooSlow>() => Ok(None),
        other => other.map(Some),
    }
}

/// What a trusted program is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It gives the expected output.
    Solution,
    /// It judges an output.
    Checker,
    /// It judges an input.
    Validator,
    /// It makes an input keep a promise, and so judges it too.
    Repair,
    /// It gives the expected output where it can, and a solution is held to it.
    Brute,
}

/// A program that the description trusts has failed.
#[derive(Debug, thiserror::Error)]
#[error("{what}")]
pub struct TrustedFailure {
    /// Which program, and how.
    pub what: String,
    /// The input on which it did.
    pub input: Vec<u8>,
    /// The output that a checker was looking at.
    pub output: Option<Vec<u8>>,
    /// Which program it was and how it ended, if it crashed on the input alone.
    pub crash: Option<(Role, Ending)>,
}

/// An input that the trusted solution was too slow for.
#[derive(Clone, Debug)]
pub struct Unanswered {
    /// The input.
    pub input: Vec<u8>,
    /// How long the solution was given.
    pub time: Duration,
}

impl Comparison {
    /// [`Referee::check`] for a problem without a checker.
    pub fn opinion(self, output: &[u8], expected: &[u8]) -> Opinion {
        match output == expected {
            true => Opinion::Right,
            false if !self.accepts(expected, output) => Opinion::Wrong(String::new()),
            false if words(output).eq(words(expected)) => Opinion::Untidy,
            false => Opinion::Right,
        }
    }
}
