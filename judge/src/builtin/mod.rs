//! What only the two built-in problems have: solvers, a catalogue of mistakes, a diagnosis by that
//! catalogue, records and the cross-check.

mod assess;
pub mod case;
mod catalogued;
mod conflicts;
mod coverage;
pub mod crosscheck;
pub mod diagnosis;
mod extent;
pub mod fault;
mod halloween;
mod judge;
mod package;
mod plant;
mod reach;
mod referee;
mod ruled;
mod search;
mod source;
mod space;
mod suite;
mod together;

pub use catalogued::Catalogued;
pub use judge::BuiltIn;
