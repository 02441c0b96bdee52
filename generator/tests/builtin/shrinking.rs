use mazesmith_generator::{Generator, Halloween, Map, Shape, Together, shrink, strategy};
use proptest::prelude::*;
use proptest::test_runner::TestError;

use crate::runner;

#[test]
fn an_input_that_passes_is_refused() {
    assert!(shrink(&[Generator::<Halloween>::default().map(1, 0)], |_| false).is_err());
}

#[test]
fn every_step_is_valid_and_the_result_cannot_be_shrunk_again() {
    let large =
        Generator::new(Halloween, Shape::new().size(16, 16).pieces(3).profile("dense")).unwrap();
    let fails = |maps: &[Map<Halloween>]| {
        assert!(!maps.is_empty() && maps.iter().all(Map::is_valid));
        maps.iter().any(|map| map.starts().len() >= 2 && map.solve() >= Some(6))
    };
    for seed in 0..10 {
        let small = shrink(&large.maps(seed).take(10).collect::<Vec<_>>(), fails).unwrap();
        assert!(
            fails(&small) && small.len() == 1 && small[0].open_cells().count() <= 8,
            "{small:?}"
        );
        assert_eq!(shrink(&small, fails).unwrap(), small);
    }
}

#[test]
fn a_relaxed_map_shrinks_and_keeps_its_defect() {
    let relaxed = Generator::new(Halloween, Shape::new().size(10, 10).relaxed(true)).unwrap();
    let stuck = relaxed.maps(1).find(|map| map.solve().is_none()).unwrap();
    let small = shrink(&[stuck], |maps| maps[0].solve().is_none()).unwrap();
    assert!(small[0].open_cells().count() <= 6, "{small:?}");
}

#[test]
fn proptest_shrinks_to_small_valid_maps() {
    let ghosts = strategy::maps(Halloween, Shape::new().size(16, 16));
    let is_short = |steps: Option<u32>| {
        if steps < Some(4) { Ok(()) } else { Err(TestCaseError::fail("long")) }
    };
    let Err(TestError::Fail(_, map)) = runner(256).run(&ghosts, |map| is_short(map.solve())) else {
        panic!()
    };
    assert!(map.is_valid() && map.solve() >= Some(4) && map.open_cells().count() <= 6, "{map:?}");

    let files = strategy::files(Together, Shape::new().size(9, 9));
    let property = |maps: Vec<Map<Together>>| maps.iter().try_for_each(|map| is_short(map.solve()));
    let Err(TestError::Fail(_, maps)) = runner(256).run(&files, property) else { panic!() };
    assert!(maps.len() == 1 && maps[0].open_cells().count() <= 9, "{maps:?}");
}

#[test]
fn proptest_shrinks_within_the_shape() {
    let shrunk = |shape: Shape| {
        let fails = |_| Err(TestCaseError::fail("always"));
        match runner(256).run(&strategy::maps(Halloween, shape), fails) {
            Err(TestError::Fail(_, map)) => map,
            other => panic!("{other:?}"),
        }
    };
    let three = shrunk(Shape::new().pieces(3));
    assert!(three.is_valid() && three.starts().len() == 3, "{three:?}");
    assert_eq!(three.open_cells().count(), 6);

    let sized = shrunk(Shape::new().size(12, 7));
    assert_eq!((sized.width(), sized.height(), sized.open_cells().count()), (12, 7, 2));
}

/// Strategies never start afresh, so only the edits can get there.
#[test]
fn edits_alone_drop_ghosts_cut_the_map_and_gather_the_letters() {
    let fails_if = |shape: Shape, fails: fn(&Map<Halloween>) -> bool| {
        let property = |map| if fails(&map) { Err(TestCaseError::fail("it does")) } else { Ok(()) };
        match runner(256).run(&strategy::maps(Halloween, shape), property) {
            Err(TestError::Fail(_, map)) => map,
            other => panic!("{other:?}"),
        }
    };
    let least = fails_if(Shape::new().profile("two-forks"), |_| true);
    assert_eq!((least.starts().len(), least.width(), least.height()), (1, 4, 4), "{least:?}");
    let roomy = fails_if(Shape::new().profile("two-forks"), |map| map.open_cells().count() >= 12);
    assert!(roomy.solve() == Some(1) && roomy.width() * roomy.height() <= 56, "{roomy:?}");
}
