//! Runs the description's `repair`, for the generator and as a judge of inputs.

use std::sync::{Arc, PoisonError};

use anyhow::Result;
use mazesmith_generator::internal::described::Repair;

use super::runs::{OUTPUT_LIMIT, TrustedRuns};
use super::{LIMITS, Role, Trusted};
use crate::problem::Problem;
use crate::problem::compare::words;
use crate::problem::referee::Stop;
use crate::run::{Ending, Job};
use crate::work::interrupt;

impl Trusted {
    /// What the generator calls after each drawing and each edit, if the description has a `repair`.
    pub(crate) fn repair(self: &Arc<Self>) -> Option<Repair> {
        let trusted = self.has(Role::Repair).then(|| Arc::clone(self))?;
        Some(Repair::new(move |input| {
            trusted.run_repair(input).map_err(|error| format!("{error:#}"))
        }))
    }

    fn run_repair(&self, input: &str) -> Result<String> {
        let program = self.program(Role::Repair)?;
        let job =
            Job { input: input.as_bytes(), files: &[], limits: LIMITS, output_limit: OUTPUT_LIMIT };
        let run = program.runner().run(job, &interrupt::requested)?;
        if gives_up(run.ending, &run.errors) {
            anyhow::bail!("found no file that {} does not give up", program.name);
        }
        if run.ending != Ending::Exited(0) {
            // A generator would only try another file, so the next referee reports this one.
            self.unrepaired
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert_with(|| input.into());
            anyhow::bail!(
                "the {}, {}, {}:\n{}",
                Role::Repair.noun(),
                program.name,
                run.ending,
                super::gist(&run.errors)
            );
        }
        Ok(String::from_utf8_lossy(&run.output).into_owned())
    }
}

/// Python and Java exit with 1 too when an exception ends them.
fn gives_up(ending: Ending, errors: &str) -> bool {
    let has_thrown = ["Traceback (most recent call last)", "Exception in thread"]
        .iter()
        .any(|it| errors.contains(it));
    ending == Ending::Exited(1) && !has_thrown
}

impl<P: Problem> TrustedRuns<'_, P> {
    /// How the input breaks the promise that `repair` keeps.
    pub(super) fn broken_promise(&mut self, input: &[u8], stop: Stop) -> Result<Option<String>> {
        let unrepaired =
            self.trusted.unrepaired.lock().unwrap_or_else(PoisonError::into_inner).take();
        unrepaired.map(|input| self.broken_promise(&input, stop)).transpose()?;
        let run = self.run(Role::Repair, input, &[], stop)?;
        if gives_up(run.ending, &run.errors) {
            return Ok(Some("`repair` gives this input up".to_owned()));
        }
        if run.ending != Ending::Exited(0) {
            return Err(self.crash(Role::Repair, &run, input).into());
        }
        let changed = "`repair` changes this input, so it breaks the promise that `repair` keeps";
        Ok((!words(&run.output).eq(words(input))).then(|| changed.to_owned()))
    }
}
