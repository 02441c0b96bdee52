//! Answers from an independent search, kept in `tests/data`.

use std::fs;

use mazesmith_solver::internal::{Backend, MapInside, Packed};
use mazesmith_solver::{Halloween, Map, Problem, Together, text};

fn maps<P: Problem>(name: &str) -> Vec<Map<P>> {
    let file = fs::File::open(format!("tests/data/{name}.in")).unwrap();
    text::Reader::new(file).collect::<Result<_, _>>().unwrap()
}

fn check_all<P: Problem>(problem: P) -> usize {
    let names = fs::read_dir("tests/data")
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> =
        names.filter(|name| name.starts_with(problem.name()) && name.ends_with(".in")).collect();
    for name in names.iter().map(|name| name.trim_end_matches(".in")) {
        let (maps, expected) =
            (maps::<P>(name), fs::read_to_string(format!("tests/data/{name}.ans")).unwrap());
        assert_eq!(text::output(problem, maps.iter().map(Map::solve)), expected, "{name}");
        assert_eq!(
            text::input(&maps),
            fs::read_to_string(format!("tests/data/{name}.in")).unwrap()
        );
        for map in maps.iter().filter(|map| map.state_bound() < 20_000).take(3) {
            assert_eq!(map.solve_reference(), map.solve(), "{name}");
        }
    }
    names.len()
}

#[test]
fn every_known_answer_is_given_and_every_file_written_back_exactly() {
    assert_eq!((check_all(Halloween), check_all(Together)), (8, 6));
}

#[test]
fn the_known_number_of_states_is_counted() {
    let [map] = maps::<Together>("together-many-states")[..] else { panic!() };
    assert_eq!((map.states(), map.state_bound()), (64_824, 77 * 76 * 75 / 6));
}

/// Seeds and suites are built on sweeps and routes, and must be the same on every processor.
fn back_ends_agree<P: Problem>(name: &str) {
    let mut solvers = [Backend::best(), Backend::portable()].map(P::Packed::new);
    for (index, map) in maps::<P>(name).iter().enumerate() {
        let [best, portable] = solvers.each_mut().map(|solver| {
            let sweep = index.is_multiple_of(25).then(|| solver.sweep(map.grid(), false));
            (solver.answer(map.grid()), solver.route(map.grid()), sweep)
        });
        assert_eq!(best, portable, "{map:?}");
    }
}

#[test]
fn back_ends_give_the_same_answers_routes_and_sweeps_on_the_largest_maps() {
    back_ends_agree::<Halloween>("halloween-bench");
    back_ends_agree::<Together>("together-bench");
}

/// Otherwise `scripts/check-neon` would only test the portable code twice.
#[test]
#[cfg(target_arch = "aarch64")]
fn neon_is_used_on_aarch64() {
    assert_eq!(Backend::best().name(), "neon");
}
