//! Who says what is right.

use anyhow::Result;

use crate::compare::{Comparison, words};
use crate::verdict::Opinion;

/// Tells work in progress to give up, which it does with the error `Interrupted`.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Knows the right output for a file. Each thread has its own, since it may run programs. That
/// takes time and can fail, and such an error is never the fault of a program under test.
pub trait Referee<M> {
    /// The maps of a file that keep the rules of the notation and are invalid all the same, each
    /// by its place and with the reason.
    fn objections(&mut self, _maps: &[M], _stop: Stop) -> Result<Vec<(usize, String)>> {
        Ok(Vec::new())
    }

    /// The expected output.
    fn answer(&mut self, input: &[u8], stop: Stop) -> Result<Vec<u8>>;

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
