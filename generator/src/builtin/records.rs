//! The most extreme maps that `harden` has found, and fresh maps derived from them.

use mazesmith_solver::Map;
use mazesmith_solver::internal::MapInside;

use crate::Generate;
use crate::builtin::edit::nudge_letter;
use crate::builtin::symmetry::Symmetry;
use crate::choices::Choices;

/// A stored map.
#[derive(Clone, Debug)]
pub struct Record<P: Generate> {
    /// The command that found it.
    pub command: &'static str,
    /// The map.
    pub map: Map<P>,
}

/// The problem's stored maps.
pub fn records<P: Generate>(problem: P) -> Vec<Record<P>> {
    let record = |entry: &'static str| {
        let (command, map) = entry.split_once('\n')?;
        Some(Record { command, map: map.parse().ok()? })
    };
    let entries = problem.records().split("$ ").skip(1);
    entries.map(|entry| record(entry).expect("a record is a command and a map")).collect()
}

/// A valid map nearly as extreme as this one: turned, renamed, and with a few letters moved.
pub fn vary<P: Generate>(map: &Map<P>, choices: &mut dyn Choices) -> Map<P> {
    let mut varied = Symmetry::scramble(map, choices);
    let answer = map.solve();
    let is_as_long = |other: Option<u32>| match (other, answer) {
        (Some(other), Some(answer)) => other * 20 >= answer * 19,
        (other, answer) => other == answer,
    };
    for _ in 0..4 {
        let edited = nudge_letter(varied.grid(), 2 * map.grid().pieces, choices);
        let edited = edited.and_then(|grid| Map::<P>::from_grid(grid).ok());
        varied = edited.filter(|edited| is_as_long(edited.solve())).unwrap_or(varied);
    }
    varied
}
