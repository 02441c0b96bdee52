//! The language of `problem.toml`: what a contest problem's input looks like, and which rules it
//! keeps. A [`Description`] reads, checks and writes the files of its problem, whose cases are
//! [`DescribedMap`]s. `mazesmith-solver` and `mazesmith-generator` both export these types.
//!
//! Inside, `syntax` makes a `Model` of the text and `bounds` completes it. A `Case` is the data of
//! one case; `read`, `check` and `write` follow the model. It has no randomness and opens no file.
#![forbid(unsafe_code)]

mod bounds;
mod case;
mod check;
mod description;
mod hints;
mod map;
mod model;
mod notation;
mod oracle;
mod read;
mod reading;
mod settings;
mod site;
mod syntax;
mod text;
mod write;

pub use description::Description;
pub use map::DescribedMap;
pub use site::DescriptionError;
pub use text::{Diagnostic, ReadError};

/// What the other mazesmith crates build on. It is no part of the public API and may change in
/// any release.
#[doc(hidden)]
pub mod internal {
    pub use index_vec::IndexVec;

    pub use crate::bounds::{
        Constraint, Demand, Domains, Formula, Id, Leaf, Miss, Quantity, Span, System, Unknown,
        Unknowns, tags,
    };
    pub use crate::case::*;
    pub use crate::check::{Breach, Printed, Spot, Tally};
    pub use crate::description::DescriptionParts;
    pub use crate::hints::nearest;
    pub use crate::map::MapParts;
    pub use crate::model::*;
    pub use crate::notation::{Notation, Reading};
    pub use crate::oracle::check_text;
    pub use crate::read::{CaseReader, Places};
    pub use crate::reading::DescribedReading;
    pub use crate::settings::{GeneratorKey, Settings, Strictness, SubtaskKeys};
    pub use crate::site::{Provenance, Site, Written, provenance};
    pub use crate::syntax::{Bases, TWINS};
    pub use crate::text::diagnostic::{Blemish, diagnostic_at, diagnostic_of_file, reworded};
    pub use crate::text::encoding::decode;
    pub use crate::text::lines::{LONGEST_ASIDE, Lines};
    pub use crate::text::prose::{heads_answers, is_number, is_prose, resembles_row};
}
