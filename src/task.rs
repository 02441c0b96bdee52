//! How a subcommand is run on a problem.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use mazesmith_judge::builtin::{BuiltIn, Catalogued};
use mazesmith_judge::described::Described;
use mazesmith_judge::files::store;
use mazesmith_solver::{Halloween, Problem, Together};

use crate::options::{Additions, NoAdditions};
use crate::present::{Presented, Shown};
use crate::problem::name::NameParser;
use crate::{failures, problem, terminal};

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

    fn on_described(&self, problem: &Described) -> Result<Status>;
}

impl<T: Task> TaskByKind for T {
    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        self.run(problem)
    }

    fn on_described(&self, problem: &Described) -> Result<Status> {
        self.run(problem)
    }
}

/// A task on the problem that the first argument names.
#[derive(Args)]
pub(crate) struct On<T: TaskByKind, A: Additions = NoAdditions> {
    /// A name that `mazesmith problems` lists, a .toml file, or a folder with problem.toml
    #[arg(value_parser = NameParser, hide_possible_values = true)]
    problem: PathBuf,
    #[command(flatten)]
    task: T,
    #[command(flatten)]
    additions: A,
}

impl<T: TaskByKind, A: Additions> On<T, A> {
    pub(crate) fn run(&self) -> Result<Status> {
        run_on(&self.problem, &self.task, &self.additions)
    }
}

/// Runs the task on the problem that the word names.
pub(crate) fn run_on(
    word: &Path,
    task: &impl TaskByKind,
    additions: &impl Additions,
) -> Result<Status> {
    let setup = problem::load(word, additions)?;
    for (key, path) in setup.named_paths() {
        store::spare(path, format!("`{key}` in {}", setup.file));
    }
    match setup.settings().built_in {
        Some(name) if name == Halloween.name() => {
            task.on_built_in(&BuiltIn::<Halloween>::of(setup))
        }
        Some(_) => task.on_built_in(&BuiltIn::<Together>::of(setup)),
        None => {
            let problem = Described::new(setup)?;
            task.on_described(&problem).map_err(|error| failures::save_input(&problem, error))
        }
    }
}

/// The error of a subcommand that has nothing to offer a described problem.
pub(crate) fn only_built_in(command: &str, problem: &Described) -> anyhow::Error {
    let stress =
        [vec!["stress".to_owned()], problem.arguments(), vec!["SOURCE".to_owned()]].concat();
    anyhow::anyhow!(
        "`{command}` serves the built-in problems, halloween and together; to test a program on this one, run: {}",
        terminal::command_line(&stress)
    )
}
