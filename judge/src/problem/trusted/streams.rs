//! Tells when the trusted solution does not use standard input and output.
//!
//! One run proves nothing: an answer may be empty, and an input may be read in a way that does not
//! show. So the first such run has the solution tried on various inputs, until it is seen to work.

use std::sync::PoisonError;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_generator::internal::{Seeded, Space};

use super::runs::OUTPUT_LIMIT;
use super::{LIMITS, Role, Trusted, gist};
use crate::problem::Problem;
use crate::problem::file_names::files_named;
use crate::problem::referee::Stop;
use crate::problem::setup::Setup;
use crate::run::{Ending, Job, Limits, Program, Run};

/// How many tiny inputs are tried, and then how many of any size.
const INPUTS: u64 = 16;
/// The time for each, and how often the solution may be stopped before the trial ends.
const TIME: Duration = Duration::from_secs(2);
const STOPS: usize = 2;

impl Trusted {
    /// Fails if that run of the solution is what it is because the streams go unused.
    pub(super) fn check_streams<P: Problem>(
        &self,
        problem: &P,
        role: Role,
        run: &Run,
        stop: Stop,
    ) -> Result<()> {
        if run.has_read_input && (has_printed(run) || !has_ended_well(run)) {
            return Ok(());
        }
        let mut known = self.misuse.lock().unwrap_or_else(PoisonError::into_inner);
        let program = self.program(role)?;
        if known.is_none() {
            // Under further rules, all answers may well be alike.
            let whole = |it: &Setup| Setup { description: it.as_written.clone(), ..it.clone() };
            let whole = problem.setup().map(|setup| problem.under(whole(setup))).transpose()?;
            *known = Some(misuse(whole.as_ref().unwrap_or(problem), program, stop)?);
        }
        match known.as_ref().and_then(Option::as_ref) {
            Some(misuse) => bail!("the {}, {}, {misuse}", role.noun(), program.name),
            None => Ok(()),
        }
    }
}

fn has_printed(run: &Run) -> bool {
    !run.output.trim_ascii().is_empty()
}

fn has_ended_well(run: &Run) -> bool {
    run.ending == Ending::Exited(0)
}

/// What is wrong with the program's use of the streams, and how to mend it.
fn misuse(problem: &impl Problem, program: &Program, stop: Stop) -> Result<Option<String>> {
    let (space, mut runner) = (problem.space(), program.runner());
    let tiny = (0..INPUTS).filter_map(|number| space.tiny_file(number));
    let any = (0..INPUTS).filter_map(|number| space.draw_file(1, &mut Seeded::new(0, number)));
    let inputs = tiny.chain(any).map(|maps| problem.notation().write(&maps)).unique();

    let (mut runs, mut reads, mut is_fickle) = (Vec::<Run>::new(), false, false);
    for input in inputs {
        let limits = Limits { time: TIME, ..LIMITS };
        let job = Job { input: &input, files: &[], limits, output_limit: OUTPUT_LIMIT };
        let run = runner.run(job, stop)?;
        reads |= run.has_read_input;
        if !reads && runs.first().is_some_and(|first| first.output != run.output) {
            is_fickle |= runner.run(job, stop)?.output != run.output;
            reads = !is_fickle;
        }
        runs.push(run);
        if reads && runs.iter().any(has_printed) {
            return Ok(None);
        }
        let is_stopped =
            |run: &&Run| !matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
        if runs.iter().filter(is_stopped).count() == STOPS {
            break;
        }
    }

    let answered = runs.iter().filter(|run| has_ended_well(run)).count();
    let source = program.source.as_ref().and_then(|path| std::fs::read(path).ok());
    let uses = files_named(&source.unwrap_or_default());
    let Some(first) = runs.first().filter(|_| answered > 0 || !reads) else { return Ok(None) };
    Ok(match uses {
        Some(uses) => {
            let ending = match has_ended_well(first) {
                true => String::new(),
                false => format!("\nAs it is, it {}. {}", first.ending, gist(&first.errors)),
            };
            Some(format!(
                "uses files in place of standard input and output: it {uses}. Remove that; in C \
                 and C++, `#ifndef ONLINE_JUDGE` around it will do too.{}",
                ending.trim_end()
            ))
        }
        // A crash and an answer that varies have their own reports.
        None if answered < 2 || is_fickle => None,
        None if reads => Some(format!(
            "prints nothing for any of {answered} inputs; it must write its answer to standard output"
        )),
        None => Some(format!(
            "does not read its input, and prints the same for each of {answered}; it must read \
             standard input, and write to standard output"
        )),
    })
}
