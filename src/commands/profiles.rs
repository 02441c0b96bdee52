use anyhow::Result;
use clap::Args;
use mazesmith_generator::Profile;
use mazesmith_judge::Judge;

use crate::cli::{Status, Task};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith profiles together";

#[derive(Args)]
pub(crate) struct Profiles;

impl Task for Profiles {
    fn run<P: Judge>(&self, problem: P) -> Result<Status> {
        let line = |profile: &Profile| format!("{:10} {}\n", profile.name(), profile.description());
        terminal::report(&problem.profiles().iter().map(line).collect::<String>())
            .map(|()| Status::Fine)
    }
}
