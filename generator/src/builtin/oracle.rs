//! The one judgement that proptest, the fuzz targets and `crosscheck` all ask for.
//!
//! The reference is the statement, so its answer is the truth. The other checks would catch a
//! mistake that both solvers share: a route that the replayer accepts proves that the answer is
//! not too low, and a symmetry changes the order in which a search meets everything, while it
//! cannot change the answer.

use std::collections::HashSet;
use std::fmt::Debug;

use mazesmith_solver::internal::{Backend, MapInside, Packed, route_through};
use mazesmith_solver::{Map, Problem, text};

use crate::builtin::symmetry::Symmetry;

/// A check that failed. It displays what happened, and the map as a judge's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what}\n{input}")]
pub struct Discrepancy {
    /// What happened.
    pub what: String,
    /// The map, as a judge's file.
    pub input: String,
}

/// Holds solvers to the reference.
pub struct Oracle<P> {
    problem: P,
    solvers: Vec<(&'static str, Box<dyn Packed>)>,
}

/// Checks the packed solver on every back end that this processor has.
impl<P: Problem> Default for Oracle<P> {
    fn default() -> Self {
        let solver = |backend: Backend| (backend.name(), Box::new(P::Packed::new(backend)) as _);
        Oracle::of(Backend::available().map(solver).collect())
    }
}

impl<P: Problem> Oracle<P> {
    /// Checks those named solvers.
    pub fn of(solvers: Vec<(&'static str, Box<dyn Packed>)>) -> Self {
        Oracle { problem: P::default(), solvers }
    }

    /// Runs the reference and every check.
    pub fn check(&mut self, map: &Map<P>) -> Result<(), Discrepancy> {
        let (expected, states) = self.reference(map);
        self.check_against(map, expected)?;
        self.check_states(map, states)
    }

    /// The reference's answer, and its count of states.
    pub(crate) fn reference(&self, map: &Map<P>) -> (Option<u32>, u64) {
        let found = self.problem.reference(map.grid(), &|position| map.is_done(position));
        let near = |position: &_| found.answer().is_none() || found.to(position) <= found.answer();
        let reached = &found.reached()[..found.reached().partition_point(near)];
        let spec = self.problem.spec();
        let states = if spec.interchangeable {
            reached.iter().map(|&position| spec.canonical(position)).collect::<HashSet<_>>().len()
        } else {
            reached.len()
        };
        (found.answer(), states as u64)
    }

    pub(crate) fn check_states(&mut self, map: &Map<P>, states: u64) -> Result<(), Discrepancy> {
        self.solvers.iter_mut().try_for_each(|(name, solver)| {
            let counted = solver.sweep(map.grid(), true).states;
            same(map, counted, states, || format!("the {name} solver's count of states"))
        })
    }

    /// Runs the checks that follow from an answer which the reference has already given.
    pub fn check_against(
        &mut self,
        map: &Map<P>,
        expected: Option<u32>,
    ) -> Result<(), Discrepancy> {
        self.check_answer(map, expected)?;
        self.check_route(map, expected)?;
        for symmetry in Symmetry::ALL {
            let Some(image) = symmetry.apply(map) else { continue };
            for (name, solver) in &mut self.solvers {
                let what = || format!("the {name} solver's answer after {symmetry:?}");
                same(map, solver.answer(image.grid()), expected, what)?;
            }
        }
        Ok(())
    }

    /// Checks that each solver's route is legal, and has the expected length.
    pub(crate) fn check_route(
        &mut self,
        map: &Map<P>,
        expected: Option<u32>,
    ) -> Result<(), Discrepancy> {
        for (name, solver) in &mut self.solvers {
            let pieces = map.grid().pieces;
            let route = solver.route(map.grid()).map(|route| route_through(pieces, route));
            let steps = route.as_ref().map(|route| route.steps() as u32);
            same(map, steps, expected, || format!("the length of the {name} solver's route"))?;
            if let Some(Err(error)) = route.map(|route| map.replay(&route)) {
                return Err(discrepancy(
                    map,
                    format!("the {name} solver's route fails at {error}"),
                ));
            }
        }
        Ok(())
    }

    /// Compares the answers alone.
    pub fn check_answer(&mut self, map: &Map<P>, expected: Option<u32>) -> Result<(), Discrepancy> {
        for (name, solver) in &mut self.solvers {
            same(map, solver.answer(map.grid()), expected, || {
                format!("the {name} solver's answer")
            })?;
        }
        let at_sight = self.problem.solvable_at_sight(map.grid()).unwrap_or(expected.is_some());
        same(map, at_sight, expected.is_some(), || "the quick test of solvability".to_owned())
    }

    /// Checks any bytes at all: what the reader accepts must survive being written and read
    /// again, and pass [`Oracle::check`].
    pub fn check_text(&mut self, bytes: &[u8]) -> Result<(), Discrepancy> {
        for map in text::Reader::<P, _>::new(bytes).map_while(Result::ok) {
            let written = text::input(&[map]);
            let mut reader = text::Reader::<P, _>::new(written.as_bytes());
            let again: Vec<_> = reader.by_ref().map_while(Result::ok).collect();
            let read = (again, reader.blemishes().count());
            same(&map, read, (vec![map], 0), || {
                "the map read back, with its blemishes,".to_owned()
            })?;
            self.check(&map)?;
        }
        Ok(())
    }
}

pub(crate) fn same<P: Problem, T: PartialEq + Debug>(
    map: &Map<P>,
    found: T,
    expected: T,
    what: impl FnOnce() -> String,
) -> Result<(), Discrepancy> {
    if found == expected {
        return Ok(());
    }
    Err(discrepancy(map, format!("{} is {found:?}, but should be {expected:?}", what())))
}

fn discrepancy<P: Problem>(map: &Map<P>, what: String) -> Discrepancy {
    Discrepancy { what, input: text::input(&[*map]) }
}
