//! Takes files from the user's generators, and holds them to the problem.

use std::fmt::Display;

use anyhow::Result;
use mazesmith_description::internal::{Notation, Reading};
use mazesmith_solver::text::ReadError;

use crate::problem::Problem;
use crate::problem::file_budget::{self, FileBudget};
use crate::problem::referee::{Printed, Referee, Stop, TrustedFailure};

/// The seed of a generator's run with that number. It fits the `int` of any language.
pub(crate) fn seed(first: u64, run: u64) -> u64 {
    first.wrapping_add(run) % (1 << 31)
}

/// The valid file that the generator prints for that seed. Cases that only a further rule excludes
/// are left out, which may leave none; any other defect is the generator's [`TrustedFailure`].
pub(crate) fn file<P: Problem>(
    problem: &P,
    referee: &mut dyn Referee<P::Map>,
    generator: usize,
    seed: u64,
    stop: Stop,
) -> Result<Vec<P::Map>> {
    let printed = referee.generate(generator, seed, stop)?;
    let Some(setup) = problem.setup().filter(|setup| setup.is_narrowed()) else {
        let maps = read(problem.notation(), &printed)?;
        return match referee.objections(&maps, stop)?.first() {
            Some((_, reason)) => Err(invalid(&printed, reason)),
            None => Ok(maps),
        };
    };
    read(&setup.as_written, &printed)?;
    let (mut reading, mut maps) = (problem.notation().read(&*printed.bytes), Vec::new());
    let mut budget = FileBudget::new(problem);
    while let Some(Ok(map)) = reading.next() {
        maps.extend((reading.defects(&map).is_empty() && budget.admit(&map)).then_some(map));
    }
    match file_budget::complete(problem, maps) {
        Some(maps) if referee.objections(&maps, stop)?.is_empty() => Ok(maps),
        _ => Ok(Vec::new()),
    }
}

/// The cases, which keep every rule of the notation.
fn read<N: Notation>(notation: &N, printed: &Printed) -> Result<Vec<N::Map>> {
    let (mut reading, mut maps) = (notation.read(&*printed.bytes), Vec::new());
    while let Some(map) = reading.next() {
        let map = map.map_err(|error: ReadError| invalid(printed, error))?;
        if let Some(defect) = reading.defects(&map).first() {
            return Err(invalid(printed, defect));
        }
        maps.push(map);
    }
    match reading.file_defects(false).first() {
        Some(defect) => Err(invalid(printed, defect)),
        None => Ok(maps),
    }
}

fn invalid(Printed { command, bytes }: &Printed, defect: impl Display) -> anyhow::Error {
    let what = format!(
        "the generator, run as `{command}`, printed an invalid file: {defect}\nMend the generator, or the description if that is too strict."
    );
    TrustedFailure { what, input: bytes.clone(), output: None, crash: None }.into()
}
