use std::collections::HashSet;

use itertools::iproduct;
use mazesmith_generator::internal::Layouts;
use mazesmith_generator::{Generate, Generator, Halloween, Map, Shape, Together, strategy};
use mazesmith_solver::internal::MapInside;
use mazesmith_solver::text;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::runner;

fn maps_are_valid_and_survive_text<P: Generate>(problem: P) {
    let property = |maps: Vec<Map<P>>| {
        prop_assert!(maps.iter().all(Map::is_valid) && maps.len() <= problem.max_maps());
        let read: Result<Vec<_>, _> = text::Reader::new(text::input(&maps).as_bytes()).collect();
        prop_assert_eq!(read.unwrap(), maps);
        Ok(())
    };
    runner(200).run(&strategy::files(problem, Shape::new()), property).unwrap();
}

#[test]
fn generated_files_keep_every_rule_and_survive_text() {
    maps_are_valid_and_survive_text(Halloween);
    maps_are_valid_and_survive_text(Together);
}

#[test]
fn every_legal_header_is_honoured_and_only_the_impossible_refused() {
    for (width, height, ghosts) in iproduct!(3..=17, 3..=17, 0..=4) {
        let is_legal = [width, height].iter().all(|side| (4..=16).contains(side))
            && (1..=3).contains(&ghosts)
            && width + height >= 7 + ghosts;
        let generator = Generator::new(Halloween, Shape::new().size(width, height).pieces(ghosts));
        assert_eq!(generator.is_ok(), is_legal, "{width}x{height} with {ghosts}");
        for map in generator.iter().flat_map(|generator| generator.maps(1).take(12)) {
            assert!(map.is_valid(), "{map:?}");
            assert_eq!((map.width(), map.height(), map.starts().len()), (width, height, ghosts));
        }
    }
    let refusal = |shape| Generator::new(Together, shape).unwrap_err().to_string();
    assert!(refusal(Shape::new().size(4, 5)).contains("square"));
    assert!(refusal(Shape::new().pieces(2)).contains("exactly 3"));
    assert!(refusal(Shape::new().profile("comb")).contains("it has random, open"));
}

#[test]
fn the_default_reaches_all_125_layouts_of_5x5() {
    let all: HashSet<_> =
        Layouts::new(Halloween, 5, 5).unwrap().iter(false).map(|grid| grid.open).collect();
    assert_eq!(all.len(), 125);
    let maps = Generator::new(Halloween, Shape::new().size(5, 5)).unwrap().maps(1).take(100_000);
    assert_eq!(maps.map(|map| map.grid().open).collect::<HashSet<_>>(), all);
}

#[test]
fn the_relaxed_mode_breaks_each_rule() {
    let maps = Generator::new(Halloween, Shape::new().max_side(8).relaxed(true)).unwrap().maps(1);
    let broken: HashSet<_> =
        maps.take(300).flat_map(|map| map.violations()).map(|rule| rule.to_string()).collect();
    assert_eq!(broken.len(), 4);
}

fn fingerprint<P: Generate>(problem: P) -> String {
    let named = problem.profiles().iter().filter(|profile| RELEASED.contains(&profile.name()));
    let mut shapes: Vec<_> = named.map(|profile| Shape::new().profile(profile.name())).collect();
    let side = *problem.spec().sides.end();
    shapes.extend([
        Shape::new(),
        Shape::new().relaxed(true),
        Shape::new().size(side, side).pieces(3),
    ]);
    shapes.push(Shape::new().max_side(6));
    let mut hash = Sha256::new();
    for (shape, seed) in iproduct!(shapes, [0, 1601, u64::MAX]) {
        let maps: Vec<_> = Generator::new(problem, shape).unwrap().maps(seed).take(60).collect();
        hash.update(text::input(&maps));
    }
    hex::encode(&hash.finalize()[..12])
}

const RELEASED: [&str; 19] = [
    "random",
    "sparse",
    "dense",
    "densest",
    "corridors",
    "comb",
    "crossings",
    "thin",
    "crowded",
    "one-fork",
    "two-forks",
    "open",
    "cluttered",
    "maze",
    "row",
    "regions",
    "solvable",
    "far",
    "trapped",
];

/// Users keep seeds. Never change these hashes: a changed generator needs a new profile or flag.
#[test]
fn a_seed_gives_the_maps_that_it_always_has() {
    assert_eq!(
        [fingerprint(Halloween), fingerprint(Together)],
        ["3e06da6a226a90a725dfbea9", "1cd45966e892d606a422836f"]
    );
}
