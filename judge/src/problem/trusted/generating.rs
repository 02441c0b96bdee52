//! Runs the user's generators.

use std::collections::hash_map::Entry;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::LIMITS;
use super::runs::{OUTPUT_LIMIT, TrustedRuns, said};
use crate::problem::Problem;
use crate::problem::referee::{Printed, Stop};
use crate::run::{Ending, Job, Limits};

/// A generator that takes longer than this for one file is stuck.
const TIME: Duration = Duration::from_secs(20);

impl<P: Problem> TrustedRuns<'_, P> {
    /// What the generator at that place prints for that seed, which is not nothing.
    pub(super) fn run_generator(&mut self, index: usize, seed: u64, stop: Stop) -> Result<Printed> {
        self.trusted.last_seed.fetch_max(seed, Ordering::Relaxed);
        let program = self.trusted.generator(index)?;
        let runner = match self.generators.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(program.runner()),
        };
        let first = self.trusted.keys.generators[index].arguments.iter().cloned();
        let arguments = first.chain([seed.to_string()]).collect_vec();
        let command = format!("{} {}", program.name, arguments.join(" "));
        runner.set_arguments(arguments);
        let limits = Limits { time: TIME, ..LIMITS };
        let job = Job { input: &[], files: &[], limits, output_limit: OUTPUT_LIMIT };
        let run = runner.run(job, stop)?;
        let what = match run.ending {
            Ending::Exited(0) if !run.output.trim_ascii().is_empty() => {
                return Ok(Printed { command, bytes: run.output });
            }
            Ending::Exited(0) => {
                "printed nothing; it must print an input to standard output".into()
            }
            ending => format!("{ending}{}", said(&run)),
        };
        bail!("the generator, run as `{command}`, {what}\nNo other program is to blame.")
    }
}
