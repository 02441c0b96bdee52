//! Which experiments a shrunk failure gets, and in what order their findings are told.

use std::time::Instant;

use anyhow::Result;

use super::clues::{self, Clues, Diagnose, Evidence, ExperimentRunner, Origin, limit};
use super::failure::{Failure, Shrunk};
use super::sanitizer;
use crate::problem::verdict::Verdict;
use crate::run::{Language, Program};
use crate::work::interrupt::{self, unless_stopped};

/// The most bytes in a tiny file.
const TINY: usize = 200;
const CUT_SHORT: &str = "The experiments were cut short, so they may have missed what the mistake \
    is. A longer `--shrink-time` gives them more time.";

pub(super) struct Explainer<'a, 'f, P: Diagnose> {
    pub(super) program: &'a Program,
    pub(super) runner: ExperimentRunner<'a, P>,
    pub(super) evidence: Evidence<P::Map>,
    /// The file that failed first, and how.
    pub(super) first: (&'f [P::Map], Verdict),
    /// Whether the runner's limits tell a failure on small files.
    pub(super) can_tell: bool,
}

impl<P: Diagnose> Explainer<'_, '_, P> {
    /// Fills in the diagnosis.
    pub(super) fn explain(mut self, failure: &mut Failure<P::Map>) -> Result<()> {
        let (problem, program, mut tried) = (self.runner.problem, self.program, Clues::default());
        if self.can_tell {
            let probe = &mut |maps| self.runner.observe(maps, Origin::Edited);
            let diagnosis = problem.diagnose(&failure.smallest, &self.evidence, probe);
            failure.diagnosis = tried.unless_stopped(diagnosis)?.unwrap_or_default();
        }
        let likeness = failure.diagnosis.likeness;
        let is_named = failure.diagnosis.fault.is_some() || likeness.is_some();
        let like = |behaviour| format!("It answers like a program that {behaviour}.");
        failure.diagnosis.clues.extend(likeness.map(like));
        if is_named && failure.verdict == Verdict::WrongAnswer {
            return Ok(());
        }
        // A build takes seconds. After a crash it is worth them, and for a slow program it never is.
        let is_worth_a_build = match failure.verdict {
            Verdict::WrongAnswer => Instant::now() < self.runner.deadline,
            _ => failure.shrunk != Shrunk::UnderLimit,
        };
        let sanitize = || match is_worth_a_build && !interrupt::requested() {
            true => unless_stopped(sanitizer::finding(problem, program, &failure.smallest)),
            false => Ok(None),
        };
        let finding = std::thread::scope(|scope| {
            let finding = scope.spawn(sanitize);
            let tried = if is_named { Ok(()) } else { self.experiment(failure, &mut tried) };
            tried.and(finding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let clues = &mut failure.diagnosis.clues;
        clues.extend(finding?.flatten());
        let warnings = program.build.warnings.iter();
        clues.extend(warnings.map(|warning| format!("The compiler warns at {warning}.")));
        clues.extend(tried.sentences);
        clues.extend(tried.is_cut_short.then(|| CUT_SHORT.to_owned()));
        Ok(())
    }

    fn experiment(&mut self, failure: &Failure<P::Map>, tried: &mut Clues) -> Result<()> {
        let (runner, program, mut excess) = (&mut self.runner, self.program, None);
        if self.can_tell {
            clues::gather(runner, &failure.smallest, tried)?;
            // What fills the memory on a tiny file has run away, unless a fixed heap is too small.
            let is_runaway = program.build.language == Some(Language::Python)
                && failure.smallest.input.len() <= TINY;
            excess = is_runaway.then_some(f64::INFINITY);
        } else if failure.verdict != Verdict::Nondeterministic {
            excess = limit::gather(runner.problem, program, self.first, runner.deadline, tried)?;
            excess = excess.filter(|_| failure.verdict == self.first.1);
        }
        tried.sentences.extend(limit::allowance(program, failure.verdict, excess));
        Ok(())
    }
}
