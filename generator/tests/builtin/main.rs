//! Drawing and shrinking the maps of the built-in problems. Every run is seeded.

mod drawing;
mod profiles;
#[path = "../../../tests/support/runner.rs"]
mod runner;
mod shrinking;

use runner::runner;
