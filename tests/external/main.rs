//! Tests that need more than Rust: compilers for C, C++, Go, Java and Kotlin, Python, and GNU Parallel.
//! `.ci/run` installs those, and runs `cargo test --test external`.

mod building;
mod cache;
mod checked;
#[path = "../support/damage.rs"]
mod damage;
mod described_validators;
mod diagnosis;
mod docs;
mod gallery;
mod packages;
mod programs;
mod quick_starts;
#[path = "../support/mod.rs"]
mod support;
mod validators;
