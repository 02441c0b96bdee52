//! The subcommands.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    completions, crosscheck, explain, faults, generate, grade, harden, init, problems, profiles,
    solve, stress, suite, tidy, validate,
};
use crate::options::{Both, JudgingOptions, OwnCodeOptions, ProgramOptions, WhereOption};
use crate::task::{On, Status};

/// A tester and test-data maker for contest problems.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  mazesmith stress problem.toml mine.cpp    the smallest input that breaks your program
  mazesmith stress mine.cpp --generator gen.py --brute brute.py
  mazesmith suite halloween --out data      judge-ready test data
  mazesmith init maze --like cses1193       a problem.toml to edit

Exit status: 0 if nothing is wrong, 1 for a finding, 2 if the job could not be done, 130 after Ctrl-C."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Use this many threads; it changes the speed, not the result [default: all cores]
    #[arg(long, short, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Write judge-ready test data that known wrong solutions do not pass
    #[command(after_help = suite::EXAMPLES)]
    Suite(On<suite::SuiteArgs, OwnCodeOptions>),
    /// Find the smallest input that breaks a program, and name the mistake
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::StressCommand),
    /// Say which mistakes existing test data lets through
    #[command(after_help = grade::EXAMPLES)]
    Grade(On<grade::GradeArgs, JudgingOptions>),
    /// Start a problem.toml, from a shipped problem or from a sample input
    #[command(after_help = init::EXAMPLES)]
    Init(init::InitArgs),
    /// List the built-in and gallery problems
    #[command(after_help = problems::EXAMPLES)]
    Problems(problems::ProblemsArgs),
    /// Print random valid cases as one judge's file
    #[command(after_help = generate::EXAMPLES)]
    Generate(On<generate::GenerateArgs, WhereOption>),
    /// Print the judge's output for a file
    #[command(after_help = solve::EXAMPLES)]
    Solve(On<solve::SolveArgs>),
    /// Draw the cases with their answers; for a built-in problem, step by step
    #[command(after_help = explain::EXAMPLES)]
    Explain(On<explain::ExplainArgs>),
    /// Check files against every rule and the exact format
    #[command(after_help = validate::EXAMPLES)]
    Validate(On<validate::ValidateArgs, WhereOption>),
    /// Print a file in the exact judge's format
    #[command(after_help = tidy::EXAMPLES)]
    Tidy(On<tidy::TidyArgs>),
    /// Search for an extreme input: the largest answer, or the slowest for a program
    #[command(after_help = harden::EXAMPLES)]
    Harden(On<harden::HardenArgs, Both<WhereOption, ProgramOptions>>),
    /// Hold a solution to its brute force, or a built-in packed solver to the reference
    #[command(after_help = crosscheck::EXAMPLES)]
    Crosscheck(On<crosscheck::CrosscheckArgs, OwnCodeOptions>),
    /// List a built-in problem's known mistakes
    #[command(after_help = faults::EXAMPLES)]
    Faults(On<faults::FaultsArgs>),
    /// List the kinds of case that --profile takes
    #[command(after_help = profiles::EXAMPLES)]
    Profiles(On<profiles::ProfilesArgs>),
    /// Print a shell's completions
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub(crate) fn run(&self) -> Result<Status> {
        match self {
            Self::Suite(task) => task.run(),
            Self::Stress(task) => task.run(),
            Self::Grade(task) => task.run(),
            Self::Init(task) => task.run(),
            Self::Problems(task) => task.run(),
            Self::Generate(task) => task.run(),
            Self::Solve(task) => task.run(),
            Self::Explain(task) => task.run(),
            Self::Validate(task) => task.run(),
            Self::Tidy(task) => task.run(),
            Self::Harden(task) => task.run(),
            Self::Crosscheck(task) => task.run(),
            Self::Faults(task) => task.run(),
            Self::Profiles(task) => task.run(),
            Self::Completions(task) => task.run(Cli::command()),
        }
    }
}
