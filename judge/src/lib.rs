//! How programs and test data are judged: known mistakes, cross-checks, stress tests, suites and
//! their export.
//!
//! This crate serves the `mazesmith` command alone, and **any release may change it**. The
//! libraries for your own code are `mazesmith-solver` and `mazesmith-generator`.

#[cfg(not(unix))]
compile_error!("the mazesmith command needs a Unix system; on Windows, use WSL");

pub mod assessment;
pub mod blob;
pub mod builtin;
pub mod candidates;
pub mod clues;
pub mod compare;
pub mod described;
pub mod export;
pub mod generate;
pub mod grade;
pub mod harden;
pub mod input;
pub mod interrupt;
pub mod lineup;
pub mod observation;
pub mod parallel;
mod problem;
pub mod program;
mod progress;
pub mod referee;
pub mod room;
pub mod scope;
pub mod setup;
pub mod source;
pub mod store;
pub mod stress;
pub mod submission;
pub mod suite;
pub mod test_file;
mod tester;
pub mod trusted;
pub mod verdict;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use problem::{Judge, OwnSolution, Reach};
pub use progress::Progress;

/// Stands in for a value that is too large to keep. It is the same in every run.
fn fingerprint<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
