//! Problems that a `problem.toml` describes: the language, and their files.
//!
//! A `Description` holds a `Model`, which says what a file looks like and which rules it keeps. A
//! `DescribedMap` holds a `MapData`, which is one case. The traits `DescriptionParts` and `MapParts`
//! open them. The model's methods check (`check`) and write (`write`) such data.

mod check;
mod data;
mod description;
mod map;
mod model;
mod write;

pub use description::{Description, DescriptionError};
pub use map::DescribedMap;

/// What the other mazesmith crates need of described problems.
pub mod parts {
    pub use super::check::{Breach, Spot};
    pub use super::data::{Cells, MapData, Records};
    pub use super::description::DescriptionParts;
    pub use super::map::MapParts;
    pub use super::model::*;
}
