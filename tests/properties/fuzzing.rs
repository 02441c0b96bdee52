//! The checks of the fuzz targets, on seeded bytes.

use std::cell::RefCell;
use std::fs;

use arbitrary::{Arbitrary, Unstructured};
use mazesmith_generator::internal::{Choices, Oracle, Probe, Seeded};
use mazesmith_generator::{ArbitraryMap, Generate, Halloween, Map, Together};
use mazesmith_solver::internal::{Backend, Grid, MapInside, Mechanics, Packed, Position, Sweep};
use proptest::collection::vec;
use proptest::prelude::{TestCaseError, any};
use proptest::sample::Index;

use crate::runner;

fn map_of<P: Generate>(bytes: &[u8]) -> Map<P> {
    ArbitraryMap::arbitrary(&mut Unstructured::new(bytes)).unwrap().0
}

fn targets_pass<P: Generate>(problem: P) {
    let oracle = RefCell::new(Oracle::<P>::default());
    let fail = |error| TestCaseError::fail(format!("{error}"));
    let probe = RefCell::new(Probe::<P>::default());
    let check = |bytes: Vec<u8>| probe.borrow_mut().check(&bytes).map_err(fail);
    runner(3000).run(&vec(any::<u8>(), 0..400), check).unwrap();

    for seed in fs::read_dir(format!("fuzz/seeds/{}_text", problem.name())).unwrap() {
        let seed = fs::read(seed.unwrap().path()).unwrap();
        let check = |edits: Vec<(Index, Index, u8)>| {
            let mut bytes = seed.clone();
            for (at, from, noise) in edits {
                let (at, byte) = (at.index(bytes.len()), *from.get(&seed));
                match noise % 4 {
                    0 => bytes[at] = noise,
                    1 => bytes[at] = byte,
                    2 => bytes.insert(at, byte),
                    _ => drop(bytes.remove(at)),
                }
            }
            oracle.borrow_mut().check_text(&bytes).map_err(fail)
        };
        runner(1000).run(&vec(any::<(Index, Index, u8)>(), 0..4), check).unwrap();
    }
}

#[test]
fn each_fuzz_target_passes() {
    targets_pass(Halloween);
    targets_pass(Together);
}

/// Of maps from random bytes with one byte changed, the percentage that keep their size and three
/// quarters of their cells.
fn similarity<P: Generate>() -> usize {
    for constant in [0, 0xFF] {
        assert!((0..300).step_by(7).all(|length| map_of::<P>(&vec![constant; length]).is_valid()));
    }
    let is_similar = |&trial: &u64| {
        let (choices, mut bytes) = (&mut Seeded::new(1, trial), [0; 64]);
        choices.fill(&mut bytes);
        let before = *map_of::<P>(&bytes).grid();
        bytes[choices.below(64)] ^= 1 << choices.below(8);
        let after = map_of::<P>(&bytes);
        assert!(after.is_valid());
        let changed = (before.open | after.grid().open) - (before.open & after.grid().open);
        (before.width, before.height) == (after.width(), after.height())
            && changed.len() * 4 <= before.width * before.height
    };
    (0..1000).filter(is_similar).count() / 10
}

#[test]
fn any_bytes_give_a_valid_map_and_near_bytes_a_similar_one() {
    assert!(similarity::<Halloween>() >= 85 && similarity::<Together>() >= 85);
}

/// The packed solver, but wasting a step where `FLAW` says. Its routes are legal and as long as its
/// answers, so only a second opinion can tell.
struct Dawdler<const FLAW: u8>(<Halloween as Mechanics>::Packed);

impl<const FLAW: u8> Packed for Dawdler<FLAW> {
    fn new(backend: Backend) -> Self {
        Dawdler(Packed::new(backend))
    }

    fn answer(&mut self, grid: &Grid) -> Option<u32> {
        self.route(grid).map(|route| route.len() as u32 - 1)
    }

    fn route(&mut self, grid: &Grid) -> Option<Vec<Position>> {
        let mut route = self.0.route(grid)?;
        let is_flawed = match FLAW {
            // On every image of a map that is too large for the reference.
            0 => grid.pieces == 3 && grid.open.region(grid.starts[0]).len() > 50,
            // In the last corner of the largest board.
            _ => grid.pieces == 3 && grid.letters().all(|cell| cell.row().min(cell.column()) > 10),
        };
        route.extend(is_flawed.then_some(grid.goals));
        Some(route)
    }

    fn sweep(&mut self, grid: &Grid, until_goals: bool) -> Sweep {
        self.0.sweep(grid, until_goals)
    }
}

#[test]
fn short_inputs_find_flaws_of_large_maps_and_of_the_last_rows() {
    for mut probe in [Probe::<Halloween>::of::<Dawdler<0>>(), Probe::of::<Dawdler<1>>()] {
        let found = (0..20_000u16).find_map(|input| probe.check(&input.to_le_bytes()).err());
        assert!(found.unwrap().what.contains("solver's answer is"));
    }
}
