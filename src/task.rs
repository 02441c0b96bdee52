//! How a subcommand is run on a problem.

use anyhow::Result;
use clap::{Args, ValueEnum};
use mazesmith_judge::builtin::{BuiltIn, Catalogued};
use mazesmith_solver::{Halloween, Together};

use crate::present::Presented;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    Finding = 1,
    Trouble = 2,
    /// `solve --fault` acted out a crash.
    Crash = 3,
}

impl Status {
    pub(crate) fn finding_if(is_finding: bool) -> Status {
        if is_finding { Status::Finding } else { Status::Fine }
    }
}

/// A subcommand's own options, and what it does with any problem.
pub(crate) trait Task: Args {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status>;
}

/// A subcommand that does another thing for each kind of problem.
pub(crate) trait TaskByKind: Args {
    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status>;
}

impl<T: Task> TaskByKind for T {
    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        self.run(problem)
    }
}

/// A task on the problem that the first argument names.
#[derive(Args)]
pub(crate) struct On<T: TaskByKind> {
    /// The problem, by name or by a judge's number such as uva1601 or lightoj1055
    #[arg(ignore_case = true)]
    problem: ProblemName,
    #[command(flatten)]
    task: T,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProblemName {
    #[value(aliases = ["uva1601", "poj3523", "aoj1281", "baekjoon3901", "boj3901"])]
    Halloween,
    #[value(aliases = ["lightoj1055", "uva11160", "beecrowd1057", "uri1057"])]
    Together,
}

impl<T: TaskByKind> On<T> {
    pub(crate) fn run(&self) -> Result<Status> {
        match self.problem {
            ProblemName::Halloween => self.task.on_built_in(&BuiltIn::<Halloween>::default()),
            ProblemName::Together => self.task.on_built_in(&BuiltIn::<Together>::default()),
        }
    }
}
