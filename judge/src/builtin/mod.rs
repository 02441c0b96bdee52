//! What only the two built-in problems have: solvers, a catalogue of mistakes, a diagnosis by that
//! catalogue, records and the cross-check.

mod assess;
pub mod case;
mod catalogued;
mod coverage;
pub mod crosscheck;
pub mod diagnosis;
pub mod fault;
mod halloween;
mod judge;
mod package;
mod referee;
mod search;
mod source;
mod suite;
mod together;

pub use catalogued::Catalogued;
pub use judge::BuiltIn;
