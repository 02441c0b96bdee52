//! What the fuzz targets do with an input: as much of the oracle as it can afford.
//!
//! Under a fuzzer's instrumentation the reference needs seconds for a large map. So each input has
//! an allowance of work, which is twice as large half as often, and its map is made to fit. The
//! allowance comes from a hash of all the bytes, because a fuzzer drifts to costly inputs if it can.

use std::collections::HashMap;

use arbitrary::Unstructured;
use mazesmith_solver::internal::{Backend, CellSet, Grid, MapInside, Packed};

use crate::builtin::frame::Frame;
use crate::builtin::oracle::{Discrepancy, Oracle, same};
use crate::builtin::symmetry::{Symmetry, moved};
use crate::choices::{Choices, Seeded, mix};
use crate::{Generate, Generator, Map, Shape};

/// The bytes that choose the kind of check, the size and a first map. The rest edit that map.
const HEADER: usize = 4;
/// The least allowance, in states that the reference may have to visit.
const LEAST_ALLOWANCE: u64 = 64;
/// The fastest back end is the users', and takes all but one input in this many.
const OTHER_BACKEND_EVERY: u64 = 16;

/// Where the answer that the solver is held to comes from.
#[derive(Clone, Copy)]
enum Source {
    /// The reference. The map is then also moved across the largest board.
    Reference,
    /// A sweep, with the goals put on its farthest position. It has no bounds and no second side.
    Sweep,
    /// The solver itself, on an image of the map.
    Image,
}

impl Source {
    /// How many states it deals with in the time that the reference takes for one.
    fn pace(self) -> u64 {
        match self {
            Source::Reference => 1,
            Source::Sweep => 16,
            Source::Image => 128,
        }
    }
}

/// Checks the packed solvers on the maps that a fuzzer's bytes describe.
pub struct Probe<P: Generate> {
    problem: P,
    /// For each solver, the fastest first: an oracle that holds it, and one more like it.
    solvers: Vec<(Oracle<P>, Box<dyn Packed>)>,
    generators: HashMap<(usize, usize, usize, bool), Generator<P>>,
}

/// Checks the packed solver on every back end that this processor has.
impl<P: Generate> Default for Probe<P> {
    fn default() -> Self {
        Probe::of::<P::Packed>()
    }
}

impl<P: Generate> Probe<P> {
    /// Checks that solver on every back end that this processor has.
    pub fn of<S: Packed>() -> Self {
        let both = |backend: Backend| {
            let solver = || Box::new(S::new(backend)) as Box<dyn Packed>;
            (Oracle::of(vec![(backend.name(), solver())]), solver())
        };
        let solvers = Backend::available().map(both).collect();
        Probe { problem: P::default(), solvers, generators: HashMap::new() }
    }

    /// Checks the map that the bytes describe. Any bytes will do.
    pub fn check(&mut self, bytes: &[u8]) -> Result<(), Discrepancy> {
        let (header, edits) = bytes.split_at(bytes.len().min(HEADER));
        let (choices, luck) = (&mut Seeded::new(hash(header), 0), hash(bytes));
        let source = [Source::Reference, Source::Sweep, Source::Image][choices.below(3)];
        let (mut allowance, mut backend) = (LEAST_ALLOWANCE << luck.trailing_zeros().min(16), 0);
        if (luck >> 32).is_multiple_of(OTHER_BACKEND_EVERY) {
            (allowance, backend) = (allowance / 4, self.solvers.len() - 1);
        }
        let frame = self.frame(choices, allowance * source.pace());
        let map = self.map(frame, choices, edits)?;
        let symmetry = Symmetry::ALL[choices.below(Symmetry::ALL.len())];
        // The answer comes from the fastest solver, so that any other is checked against that one.
        let witness = &mut self.solvers[0].1;
        let (map, expected) = match source {
            Source::Reference => {
                let oracle = &mut self.solvers[backend].0;
                let (expected, states) = oracle.reference(&map);
                oracle.check_states(&map, states)?;
                oracle.check_answer(&map, expected)?;
                (transplanted(&map, choices), expected)
            }
            Source::Sweep => {
                let Some((goals, steps)) = witness.sweep(map.grid(), false).farthest else {
                    return Ok(());
                };
                let far = Map::from_grid(Grid { goals, ..*map.grid() });
                same(&map, far.as_ref().err(), None, || {
                    "the fault of the farthest position".into()
                })?;
                (far.unwrap_or(map), Some(steps))
            }
            Source::Image => {
                let image = symmetry.apply(&map).or_else(|| Symmetry::Transpose.apply(&map));
                (map, witness.answer(image.unwrap_or(map).grid()))
            }
        };
        let oracle = &mut self.solvers[backend].0;
        oracle.check_answer(&map, expected)?;
        oracle.check_route(&map, expected)
    }

    /// Any header, often the largest, cut down until its maps have at most that many states.
    fn frame(&self, choices: &mut dyn Choices, most_states: u64) -> Frame {
        let spec = self.problem.spec();
        let (low, high) = (*spec.sides.start(), *spec.sides.end());
        let mut side = || choices.between(low, high + (high - low) / 2).min(high);
        let (mut width, mut height) = (side(), side());
        if spec.square {
            height = width;
        }
        let mut pieces =
            choices.between(*spec.pieces.start(), spec.pieces.end() + 2).min(*spec.pieces.end());
        let orders = if spec.interchangeable { 6 } else { 1 };
        loop {
            let cells = self.problem.most_cells(width, height);
            let long = width.max(height);
            if long == low || (cells as u64).pow(pieces as u32) <= most_states * orders {
                pieces = pieces.min(cells / 2);
                return Frame { width, height, pieces };
            }
            (width, height) = (width.min(long - 1), height.min(long - 1));
        }
    }

    /// A map with that header, of any profile. One in four is relaxed.
    fn map(
        &mut self,
        frame: Frame,
        choices: &mut dyn Choices,
        edits: &[u8],
    ) -> Result<Map<P>, Discrepancy> {
        let (Frame { width, height, pieces }, is_relaxed) = (frame, choices.chance(25));
        let generator =
            self.generators.entry((width, height, pieces, is_relaxed)).or_insert_with(|| {
                let shape = Shape::new().size(width, height).pieces(pieces).relaxed(is_relaxed);
                Generator::new(self.problem, shape).expect("there is room for the letters")
            });
        let mut bytes = vec![0; edits.len().max(2 * width * height)];
        choices.fill(&mut bytes);
        bytes.iter_mut().zip(edits).for_each(|(byte, edit)| *byte ^= edit);
        let map = generator.map_from_bytes(&mut Unstructured::new(&bytes));
        same(&map, is_relaxed || map.is_valid(), true, || "the generated map's validity".into())?;
        Ok(map)
    }
}

fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(mix(0), |hash, &byte| mix(hash ^ u64::from(byte)))
}

/// The map somewhere on the largest board, often against its last row or column. The rest of the
/// board is wall, or is open but walled off.
fn transplanted<P: Generate>(map: &Map<P>, choices: &mut dyn Choices) -> Map<P> {
    let (spec, grid) = (P::default().spec(), map.grid());
    let side = *spec.sides.end();
    let mut offset = |length: usize| choices.between(0, 3 * (side - length) / 2).min(side - length);
    let (down, across) = (offset(grid.height), offset(grid.width));
    let mut large = moved(grid, side, side, |row, column| (row + down, column + across));
    if choices.chance(50) {
        large.open |= CellSet::rectangle(side, side, spec.border) - large.open.neighbours();
    }
    Map::from_grid(large).expect("a move keeps a map well formed")
}
