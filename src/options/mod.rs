//! The options that several subcommands share.

mod scope;
mod setter;
mod values;

pub(crate) use scope::{ScopeOptions, SeedOption, ShapeOptions};
pub(crate) use setter::SetterOptions;
pub(crate) use values::{count, duration, flag, memory, size};
