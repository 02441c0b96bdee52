//! Maps, rules and exact solvers for two grid-search contest problems: [`Halloween`] and
//! [`Together`].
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

mod backend;
mod cell;
mod cell_set;
mod described;
mod grid;
mod halloween;
mod map;
mod packed;
mod problem;
mod reference;
mod route;
mod rules;
pub mod text;
mod together;

pub use cell::{Cell, Direction};
pub use described::{DescribedMap, Description, DescriptionError};
pub use halloween::Halloween;
pub use map::Map;
pub use problem::Problem;
pub use route::{ReplayError, Route};
pub use rules::{MapError, Violation};
pub use together::Together;

/// What the other mazesmith crates build on. It is no part of the public API and may change in
/// any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::backend::Backend;
    pub use crate::cell_set::CellSet;
    pub use crate::described::parts as described;
    pub use crate::grid::{Grid, Position};
    pub use crate::packed::{Packed, Sweep, with_packed};
    pub use crate::problem::Spec;
    pub use crate::reference::Distances;
    pub use crate::text::encoding::decode;
    pub use crate::text::reader::Whereabouts;
    pub use crate::text::writer::{append_answer, append_map, file_head, file_tail};
}
