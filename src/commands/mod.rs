//! One file for each subcommand.

pub(crate) mod completions;
pub(crate) mod crosscheck;
mod disagreement;
pub(crate) mod explain;
pub(crate) mod faults;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod harden;
pub(crate) mod init;
pub(crate) mod problems;
pub(crate) mod profiles;
mod recorded;
pub(crate) mod solve;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod tidy;
pub(crate) mod validate;
