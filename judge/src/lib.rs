//! How programs and test data are judged: known mistakes, cross-checks, stress tests, suites and
//! their export.
//!
//! This crate serves the `mazesmith` command alone, and **any release may change it**. The
//! libraries for your own code are `mazesmith-solver` and `mazesmith-generator`.

#[cfg(not(unix))]
compile_error!("the mazesmith command needs a Unix system; on Windows, use WSL");

pub mod builtin;
pub mod described;
pub mod files;
pub mod grade;
pub mod harden;
pub mod package;
pub mod problem;
pub mod run;
pub mod stress;
pub mod suite;
pub mod undescribed;
pub mod work;
