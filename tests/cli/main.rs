//! The command, used as outside scripts use it. These tests need only Rust and `sh`.

mod any_input;
mod checked;
mod clues;
mod columns;
mod crosscheck;
mod described;
mod described_suite;
mod explain;
mod exports;
mod files;
mod grade;
mod harden;
mod init;
mod json;
mod own_code;
mod records;
mod releases;
mod repair;
mod report;
mod rules;
mod running;
mod setter;
mod stress;
mod suite;
#[path = "../support/mod.rs"]
mod support;
mod writing;
