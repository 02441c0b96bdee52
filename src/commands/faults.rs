use anyhow::Result;
use clap::Args;
use mazesmith_judge::Judge;
use mazesmith_judge::fault::Fault;

use crate::cli::{Status, Task};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith faults halloween

A rule mistake shows on a tiny map; a search mistake on a small one, but rarely; a stale mistake \
only after another map; a capacity mistake only on an extreme map.";

#[derive(Args)]
pub(crate) struct Faults;

impl Task for Faults {
    fn run<P: Judge>(&self, problem: P) -> Result<Status> {
        let line = |fault: &Fault<P>| {
            format!("{:19} {:9} {}\n", fault.name, fault.class.name(), fault.behaviour)
        };
        terminal::report(&problem.faults().iter().map(line).collect::<String>())
            .map(|()| Status::Fine)
    }
}
