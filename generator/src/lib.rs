//! Valid random maps for [`Halloween`] and [`Together`], and a shrinker for those that fail a test.
//!
//! ```
//! use mazesmith_generator::{Generator, Halloween, Shape};
//!
//! let generator = Generator::new(Halloween, Shape::new().size(16, 16).pieces(3))?;
//! for map in generator.maps(7).take(10) {
//!     assert!(map.is_valid());
//!     println!("{map}takes {:?} steps", map.solve());
//! }
//! # Ok::<(), mazesmith_generator::ShapeError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `proptest` | The module `strategy`, whose maps shrink to small valid ones. |
//! | `arbitrary` | `ArbitraryMap` and `RelaxedMap`, for cargo-fuzz. |
#![forbid(unsafe_code)]

mod choices;
mod edit;
mod enumerate;
#[cfg(feature = "arbitrary")]
mod fuzz;
mod generator;
mod halloween;
mod harden;
mod oracle;
mod place;
mod problem;
mod records;
mod shape;
mod shrink;
#[cfg(feature = "proptest")]
pub mod strategy;
mod symmetry;
mod together;

#[cfg(feature = "arbitrary")]
pub use fuzz::{ArbitraryMap, RelaxedMap};
pub use generator::Generator;
/// The solver crate, with all that can be asked of a [`Map`].
pub use mazesmith_solver as solver;
pub use mazesmith_solver::{Halloween, Map, Together};
pub use problem::{Generate, Profile};
pub use shape::{Shape, ShapeError};
pub use shrink::{DoesNotFail, shrink};

/// What the other mazesmith crates build on. It is no part of the public API and may change in
/// any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::choices::{Choices, Seeded};
    pub use crate::enumerate::{Layouts, placements};
    pub use crate::harden::{Find, Objective, Search};
    pub use crate::oracle::{Discrepancy, Oracle};
    pub use crate::place::place_farthest;
    pub use crate::records::{Record, records, vary};
    pub use crate::symmetry::Symmetry;
}
