//! Maps for the two built-in problems.

pub(crate) mod climb;
pub(crate) mod edit;
pub(crate) mod enumerate;
pub(crate) mod frame;
#[cfg(feature = "arbitrary")]
pub(crate) mod fuzz;
pub(crate) mod generator;
pub(crate) mod halloween;
pub(crate) mod oracle;
pub(crate) mod place;
#[cfg(feature = "arbitrary")]
pub(crate) mod probe;
pub(crate) mod problem;
pub(crate) mod records;
pub(crate) mod search;
pub(crate) mod space;
pub(crate) mod symmetry;
pub(crate) mod together;
