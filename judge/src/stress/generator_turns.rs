//! Which files of a stress test come from the user's generators.

use anyhow::Result;

use crate::problem::referee::{Referee, Stop, allowance, unless_slow};
use crate::problem::{Problem, generators};
use crate::work::interrupt;

/// Beside drawn files, one in so many is a generator's.
const PERIOD: u64 = 4;
/// A generator whose files cost more than this gets fewer turns, after its first few.
const SMALL: u64 = 1000;
const FIRST_ROUNDS: u64 = 2;
const LONGEST_PAUSE: u64 = 64;

pub(super) struct GeneratorTurns {
    first_seed: u64,
    /// Whether there are no other files.
    is_alone: bool,
    /// For each generator: it takes one of so many turns.
    pauses: Vec<u64>,
}

impl GeneratorTurns {
    pub(super) fn new<P: Problem>(problem: &P, first_seed: u64, is_alone: bool) -> Result<Self> {
        let mut referee = problem.referee();
        referee.hurry(Some(allowance(problem.limits())));
        let mut pause = |index| {
            let (seed, stop) = (generators::seed(first_seed, 0), &interrupt::requested);
            let file = unless_slow(generators::file(problem, &mut *referee, index, seed, stop))?;
            let cost = file.map_or(u64::MAX, |file| file.iter().map(|it| problem.cost(it)).sum());
            Ok((cost / SMALL).clamp(1, LONGEST_PAUSE))
        };
        let pauses = (0..problem.generators()).map(|it| if is_alone { Ok(1) } else { pause(it) });
        Ok(GeneratorTurns { first_seed, is_alone, pauses: pauses.collect::<Result<_>>()? })
    }

    /// The generator and the seed for the file with that number, if it is to be theirs. It
    /// `is_spare` if it would otherwise be small.
    pub(super) fn of(&self, file: u64, is_spare: bool) -> Option<Turn> {
        let is_due = is_spare && file % PERIOD == PERIOD - 1;
        let turn = if self.is_alone { file } else { is_due.then_some(file / PERIOD)? };
        let count = self.pauses.len() as u64;
        let (round, index) = (turn.checked_div(count)?, (turn % count) as usize);
        (round < FIRST_ROUNDS || round.is_multiple_of(self.pauses[index]))
            .then(|| Turn { index, seed: generators::seed(self.first_seed, round) })
    }
}

/// One run of a generator.
pub(super) struct Turn {
    index: usize,
    seed: u64,
}

impl Turn {
    pub(super) fn file<P: Problem>(
        &self,
        problem: &P,
        referee: &mut dyn Referee<P::Map>,
        stop: Stop,
    ) -> Result<Vec<P::Map>> {
        generators::file(problem, referee, self.index, self.seed, stop)
    }
}
