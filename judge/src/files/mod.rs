//! Reads the user's files and writes results. It knows no problem.

pub mod blob;
mod open;
pub mod store;
mod test_data;
mod unzip;

pub(crate) use open::is_file;
pub use open::{check_count, is_stdin, open, open_whole};
pub use test_data::answers_beside;
pub(crate) use test_data::{answers_of, ends_in, inputs_in, likely_inputs_in};
pub use unzip::is_archive;
