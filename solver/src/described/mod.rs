//! Problems that a `problem.toml` describes: the language, and their files.
//!
//! A `Description` holds a `Model`, which says what a file looks like and which rules it keeps. A
//! `DescribedMap` holds a `MapData`, which is one case. The traits `DescriptionParts` and `MapParts`
//! open them. `parse` makes the model and `bounds` completes it; `read`, `check` and `write` follow it.

mod bounds;
mod check;
mod data;
mod description;
mod hints;
mod map;
mod model;
mod notation;
mod oracle;
mod parse;
mod read;
mod settings;
mod site;
mod write;

pub use description::Description;
pub use map::DescribedMap;
pub use site::DescriptionError;

/// What the other mazesmith crates need of described problems.
pub mod parts {
    pub use super::check::{Breach, Printed, Spot, Tally};
    pub use super::data::{Cells, MapData, Records};
    pub use super::description::DescriptionParts;
    pub use super::hints::nearest;
    pub use super::map::MapParts;
    pub use super::model::*;
    pub use super::notation::DescribedReading;
    pub use super::oracle::check_text;
    pub use super::parse::{Bases, TWINS};
    pub use super::read::{CaseReader, Places};
    pub use super::settings::{Settings, Strictness, SubtaskKeys};
    pub use super::site::{Provenance, Site, Written, provenance};
}
