//! The maps and files of grid contest problems. A [`Description`] reads and checks those of any
//! problem that a `problem.toml` describes. [`Halloween`] and [`Together`] are built in, and have
//! exact solvers:
//!
//! ```
//! use mazesmith_solver::{Halloween, Map};
//!
//! let map: Map<Halloween> = "6 4 2\n######\n##  B#\n#ba#A#\n######\n".parse()?;
//! assert!(map.is_valid());
//! assert_eq!(map.solve(), Some(4));
//! assert_eq!(map.solve_reference(), Some(4));
//!
//! let route = map.route().expect("the map has an answer");
//! assert_eq!(route.steps(), 4);
//! map.replay(&route)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The ghosts of one problem and the robots of the other are both called *pieces* here.
#![forbid(unsafe_code)]

mod builtin;
mod described;
mod notation;
pub mod text;

pub use builtin::cell::{Cell, Direction};
pub use builtin::halloween::Halloween;
pub use builtin::map::Map;
pub use builtin::problem::Problem;
pub use builtin::route::{ReplayError, Route};
pub use builtin::rules::{MapError, Violation};
pub use builtin::together::Together;
pub use described::{DescribedMap, Description, DescriptionError};

/// What the other mazesmith crates build on. It is no part of the public API and may change in
/// any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::builtin::backend::Backend;
    pub use crate::builtin::cell::CellInside;
    pub use crate::builtin::cell_set::CellSet;
    pub use crate::builtin::grid::{Grid, Position};
    pub use crate::builtin::map::MapInside;
    pub use crate::builtin::packed::{Packed, Sweep, with_packed};
    pub use crate::builtin::problem::Mechanics;
    pub use crate::builtin::reference::Distances;
    pub use crate::builtin::route::route_through;
    pub use crate::builtin::spec::Spec;
    pub use crate::builtin::text::further::FurtherRules;
    pub use crate::builtin::text::notation::{BuiltInNotation, BuiltInReading};
    pub use crate::builtin::text::whereabouts::Whereabouts;
    pub use crate::builtin::text::writer::append_answer;
    pub use crate::described::parts as described;
    pub use crate::notation::{Notation, Reading};
    pub use crate::text::diagnostic::reworded;
    pub use crate::text::encoding::decode;
}
