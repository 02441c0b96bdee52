//! The setter's own solutions.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mazesmith_judge::program::{self, Limits, Program};
use mazesmith_judge::{Judge, Progress};

use super::values::{duration, memory};
use crate::terminal;

/// The setter's wrong solutions, and the limits that they run under.
#[derive(Args)]
pub(crate) struct SetterOptions {
    /// A wrong solution of your own, or a folder of them; may be repeated
    #[arg(long, value_name = "SOURCE")]
    pub(crate) against: Vec<PathBuf>,
    /// The time limit for one file [default: 10s for halloween, 3s for together]
    #[arg(long, value_name = "T", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The memory limit for one file [default: 256M]
    #[arg(long, value_name = "M", value_parser = memory)]
    memory_limit: Option<u64>,
}

impl SetterOptions {
    pub(crate) fn limits(&self, problem: &impl Judge) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(problem.limits().time),
            memory: self.memory_limit.unwrap_or(problem.limits().memory),
        }
    }

    /// Builds those sources, and the sources in those folders.
    pub(crate) fn build(
        &self,
        problem: &impl Judge,
        paths: &[PathBuf],
        progress: &dyn Progress,
    ) -> Result<Vec<Program>> {
        let sources = program::sources_in(paths)?;
        if !sources.is_empty() {
            progress.stage("building", None);
        }
        let programs = Program::from_files(&sources, self.limits(problem))?;
        programs.iter().for_each(terminal::build_notes);
        Ok(programs)
    }
}
