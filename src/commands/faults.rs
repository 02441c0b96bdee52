use anyhow::Result;
use clap::Args;
use mazesmith_judge::builtin::fault::Fault;
use mazesmith_judge::builtin::{BuiltIn, Catalogued};
use mazesmith_judge::described::Described;

use crate::task::{Status, TaskByKind, only_built_in};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith faults halloween

A rule mistake shows on a tiny map; a search mistake on a small one, but rarely; a stale mistake \
only after another map; a capacity mistake only on an extreme map.";

#[derive(Args)]
pub(crate) struct FaultsArgs;

impl TaskByKind for FaultsArgs {
    fn on_described(&self, problem: &Described) -> Result<Status> {
        Err(only_built_in("faults", problem))
    }

    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        let line = |fault: &Fault<P>| {
            format!("{:19} {:9} {}\n", fault.name, fault.class.name(), fault.behaviour)
        };
        terminal::report(&problem.inner.faults().iter().map(line).collect::<String>())
            .map(|()| Status::Fine)
    }
}
