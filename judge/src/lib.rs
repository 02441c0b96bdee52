//! How programs and test data are judged: known mistakes, cross-checks, stress tests, suites and
//! their export.
//!
//! This crate serves the `mazesmith` command alone, and **any release may change it**. The
//! libraries for your own code are `mazesmith-solver` and `mazesmith-generator`.

#[cfg(not(unix))]
compile_error!("the mazesmith command needs a Unix system; on Windows, use WSL");

pub mod assess;
pub mod case;
mod coverage;
pub mod crosscheck;
pub mod export;
pub mod fault;
pub mod grade;
mod halloween;
pub mod harden;
pub mod input;
pub mod interrupt;
pub mod parallel;
mod problem;
pub mod program;
pub mod scope;
pub mod store;
pub mod stress;
pub mod suite;
mod together;

pub use problem::Judge;

/// Hears how far a job has come.
pub trait Progress: Sync {
    /// A new stage begins, of that many units if their number is known.
    fn stage(&self, name: &str, units: Option<u64>);

    /// That many more units are done.
    fn advance(&self, units: u64);
}

/// Hears nothing.
impl Progress for () {
    fn stage(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
}
