use anyhow::Result;
use clap::Args;

use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith profiles together";

#[derive(Args)]
pub(crate) struct ProfilesArgs;

impl Task for ProfilesArgs {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status> {
        let line = |(name, description)| format!("{name:10} {description}\n");
        terminal::report(&problem.profiles().into_iter().map(line).collect::<String>())
            .map(|()| Status::Fine)
    }
}
