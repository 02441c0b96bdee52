//! Properties that take several crates to test. Every run is seeded.

mod allocation;
#[path = "../support/damage.rs"]
mod damage;
mod faults;
mod fuzzing;
mod guess;
mod language;
mod oracle;
#[path = "../support/runner.rs"]
mod runner;
mod search;
mod statement;
mod twins;

use runner::runner;
