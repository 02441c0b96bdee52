//! The options that several subcommands share.

mod problem;
mod scope;
mod setter;
mod values;

pub(crate) use problem::{
    Additions, Both, JudgingOptions, NoAdditions, OutputOptions, OwnCodeOptions, ProgramOptions,
    WhereOption,
};
pub(crate) use scope::{ScopeOptions, SeedOption, ShapeOptions};
pub(crate) use setter::SetterOptions;
pub(crate) use values::{
    count, duration, flag, memory, size, spelled_memory, spelled_time, time_limit,
};
