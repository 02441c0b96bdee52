//! The solution or the brute force answers, and a checker or a comparison judges.

use std::sync::PoisonError;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;
use mazesmith_description::internal::Notation;

use super::runs::TrustedRuns;
use super::{Role, accepts, gist};
use crate::problem::Problem;
use crate::problem::referee::{Printed, Referee, Stop, TooSlow, TrustedFailure, unless_slow};
use crate::problem::verdict::Opinion;
use crate::run::{Ending, Run};
use crate::work::interrupt;

/// How long a brute force gets for a second opinion.
const SECOND_OPINION: Duration = Duration::from_secs(1);
/// A brute force that crashes on cases of up to this cost has a fault, and not just a small array.
const SMALL: u64 = 12;
/// What the languages say when a program runs out of room, or an `assert` fails.
const GIVING_UP: [&str; 9] = [
    "Assertion",
    "assertion",
    "RecursionError",
    "MemoryError",
    "StackOverflowError",
    "bad_alloc",
    "length_error",
    "memory allocation",
    "capacity overflow",
];

impl<P: Problem> Referee<P::Map> for TrustedRuns<'_, P> {
    fn answer(&mut self, input: &[u8], stop: Stop) -> Result<Vec<u8>> {
        if self.trusted.answerer().is_none() {
            let given = self.trusted.given_answers.lock().unwrap_or_else(PoisonError::into_inner);
            match given.get(input) {
                Some(answer) => return Ok(answer.clone()),
                None if self.patience.is_some() => return Err(TooSlow.into()),
                None => {}
            }
        }
        self.answer_by(self.trusted.answerer().unwrap_or(Role::Solution), input, stop)
    }

    fn hurry(&mut self, patience: Option<Duration>) {
        self.patience = patience;
    }

    fn check(
        &mut self,
        input: &[u8],
        output: &[u8],
        expected: &[u8],
        stop: Stop,
    ) -> Result<Opinion> {
        if let Some(comparison) = self.problem.comparison() {
            return Ok(comparison.opinion(output, expected));
        }
        let run = self.run(Role::Checker, &[], &[input, output, expected], stop)?;
        let failure = match accepts(&run) {
            Some(true) => return Ok(Opinion::Right),
            Some(false) if output != expected => {
                return Ok(Opinion::Wrong(gist(&run.first_errors)));
            }
            Some(false) => {
                let whose = self.trusted.answerer().map_or("sample", Role::noun);
                let what = format!("refuses the {whose}'s own output: {}", gist(&run.first_errors));
                self.failure(Role::Checker, &what, input)
            }
            None => self.crash(Role::Checker, &run, input),
        };
        Err(TrustedFailure { output: Some(output.to_vec()), ..failure }.into())
    }

    /// Fails unless a plain build gives that answer again, and so does the brute force if it can.
    fn confirm(&mut self, input: &[u8], expected: &[u8]) -> Result<()> {
        let stop = &interrupt::requested;
        // This has a checker look at the expected output itself.
        self.check(input, expected, expected, stop)?;
        let Some(role) = self.trusted.answerer() else { return Ok(()) };
        self.trusted.program(role)?.run_plainly();
        let again = self.answer(input, stop)?;
        if again != expected && self.is_wrong(input, &again, expected)? {
            return Err(self
                .failure(role, "answers differently each time on this input", input)
                .into());
        }
        match self.second_opinion(input)? {
            Some(other) if self.is_wrong(input, expected, &other)? => {
                let brute = &self.trusted.program(Role::Brute)?.name;
                let what = format!("disagrees with the brute force, {brute}, on this input");
                Err(self.failure(role, &what, input).into())
            }
            _ => Ok(()),
        }
    }

    fn generate(&mut self, generator: usize, seed: u64, stop: Stop) -> Result<Printed> {
        self.run_generator(generator, seed, stop)
    }
}

impl<P: Problem> TrustedRuns<'_, P> {
    fn answer_by(&mut self, role: Role, input: &[u8], stop: Stop) -> Result<Vec<u8>> {
        let run = self.run(role, input, &[], stop)?;
        let may_give_up = self.patience.is_some();
        match run.ending {
            Ending::Exited(0) => Ok(run.output),
            Ending::OutOfTime | Ending::Asleep if may_give_up => Err(TooSlow.into()),
            _ if may_give_up && role == Role::Brute && self.is_too_much(&run, input) => {
                Err(TooSlow.into())
            }
            _ => Err(self.crash(role, &run, input).into()),
        }
    }

    /// Whether the brute force failed since it was not written for such an input. Without a
    /// description, all inputs are the user's own choice.
    fn is_too_much(&self, run: &Run, input: &[u8]) -> bool {
        let mut cases = self.problem.notation().read(input).flatten();
        self.problem.setup().is_some()
            && (run.ending == Ending::OutOfMemory
                || GIVING_UP.iter().any(|words| run.errors.contains(words))
                || cases.any(|case| self.problem.cost(&case) > SMALL))
    }

    fn is_wrong(&mut self, input: &[u8], output: &[u8], expected: &[u8]) -> Result<bool> {
        Ok(matches!(self.check(input, output, expected, &interrupt::requested)?, Opinion::Wrong(_)))
    }

    /// The answer of a brute force that stands beside a solution, if it is quick enough.
    fn second_opinion(&mut self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let trusted = self.trusted;
        let is_beyond = (1..=input.len()).contains(&trusted.brute_reach.load(Ordering::Relaxed));
        if !trusted.has(Role::Solution) || !trusted.has(Role::Brute) || is_beyond {
            return Ok(None);
        }
        trusted.program(Role::Brute)?.run_plainly();
        let usual = self.patience.replace(SECOND_OPINION);
        let answer = unless_slow(self.answer_by(Role::Brute, input, &interrupt::requested));
        self.patience = usual;
        if let Ok(None) = answer {
            trusted.brute_reach.store(input.len().div_ceil(2), Ordering::Relaxed);
        }
        answer
    }
}
