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
        let width = problem.profiles().iter().map(|(name, _)| name.len()).fold(10, usize::max);
        let line = |(name, description)| format!("{name:width$} {description}\n");
        terminal::report(&problem.profiles().into_iter().map(line).collect::<String>())
            .map(|()| Status::Fine)
    }
}
