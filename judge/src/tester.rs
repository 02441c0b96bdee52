//! Runs a program on a file, and has a referee judge it.

use anyhow::Result;
use mazesmith_solver::internal::Notation;

use crate::Judge;
use crate::observation::Observation;
use crate::program::{Job, Limits, Program, Run, Runner};
use crate::referee::{Referee, Stop};
use crate::verdict::{Opinion, Ruling, Verdict};

/// The least that a program may print, without and with a checker. Only the latter accepts an
/// output that is far longer than the expected one.
const OUTPUT_LIMITS: [usize; 2] = [1 << 20, 64 << 20];

/// One thread's means to test a program.
pub(crate) struct Tester<'a, J: Judge> {
    problem: &'a J,
    runner: Runner<'a>,
    pub(crate) referee: Box<dyn Referee<J::Map> + 'a>,
    /// At first, the program's own.
    pub(crate) limits: Limits,
}

impl<'a, J: Judge> Tester<'a, J> {
    pub(crate) fn new(problem: &'a J, program: &'a Program) -> Self {
        Tester {
            problem,
            runner: program.runner(),
            referee: problem.referee(),
            limits: program.limits,
        }
    }

    /// Runs the program once, or twice if another run may have spoilt its files.
    pub(crate) fn judge(&mut self, input: &[u8], expected: &[u8], stop: Stop) -> Result<Ruling> {
        let least = OUTPUT_LIMITS[usize::from(self.problem.comparison().is_none())];
        let output_limit =
            (8 * (input.len() + expected.len())).next_multiple_of(1 << 20).max(least);
        let job = Job { input, files: &[], limits: self.limits, output_limit };
        let run = self.runner.run(job, stop)?;
        let mut ruling = self.rule(run, input, expected, stop)?;
        if ruling.verdict != Verdict::Accepted {
            // The next run tells whether this one repeats, so the two must have nothing in common.
            self.runner.start_afresh();
            if self.runner.may_have_been_disturbed() {
                let run = self.runner.run_alone(job, stop)?;
                ruling = self.rule(run, input, expected, stop)?;
            }
        }
        Ok(ruling)
    }

    fn rule(&mut self, run: Run, input: &[u8], expected: &[u8], stop: Stop) -> Result<Ruling> {
        if let Some(verdict) = Verdict::of_ending(&run, self.limits) {
            return Ok(Ruling { verdict, opinion: None, run });
        }
        let opinion = self.referee.check(input, &run.output, expected, stop)?;
        let verdict = match opinion {
            Opinion::Wrong(_) => Verdict::WrongAnswer,
            Opinion::Right | Opinion::Untidy => Verdict::Accepted,
        };
        Ok(Ruling { verdict, opinion: Some(opinion), run })
    }

    /// As [`Tester::judge`], but time and memory vary from run to run, so going over a limit
    /// counts only if it happens twice.
    pub(crate) fn judge_confirmed(
        &mut self,
        input: &[u8],
        expected: &[u8],
        stop: Stop,
    ) -> Result<Ruling> {
        let ruling = self.judge(input, expected, stop)?;
        match ruling.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => self.judge(input, expected, stop),
            _ => Ok(ruling),
        }
    }

    /// Runs the program once on those maps, unless they are no valid file.
    pub(crate) fn observe(
        &mut self,
        maps: Vec<J::Map>,
        stop: Stop,
    ) -> Result<Option<Observation<J::Map>>> {
        let notation = self.problem.notation();
        if !notation.is_file(&maps) || !self.referee.objections(&maps, stop)?.is_empty() {
            return Ok(None);
        }
        let input = notation.write(&maps);
        let expected = self.referee.answer(&input, stop)?;
        let ruling = self.judge(&input, &expected, stop)?;
        Ok(Some(Observation { maps, input, expected, ruling }))
    }
}
