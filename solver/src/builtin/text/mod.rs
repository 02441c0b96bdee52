//! The built-in problems' files.

mod framing;
pub(crate) mod further;
pub(crate) mod notation;
pub(crate) mod reader;
mod rows;
pub(crate) mod whereabouts;
pub(crate) mod writer;
