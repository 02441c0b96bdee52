//! The solvers under the oracle, and the oracle under broken solvers.

use std::cell::RefCell;

use mazesmith_generator::internal::{Oracle, Seeded, records, vary};
use mazesmith_generator::{Generate, Halloween, Map, Shape, Together, strategy};
use mazesmith_solver::internal::{Backend, Grid, Mechanics, Packed, Position, Sweep};
use proptest::prelude::*;

use crate::runner;

fn solvers_agree<P: Generate>(problem: P, shape: Shape, cases: u32) {
    let oracle = RefCell::new(Oracle::default());
    let check =
        |map| oracle.borrow_mut().check(&map).map_err(|error| TestCaseError::fail(error.what));
    runner(cases).run(&strategy::maps(problem, shape), check).unwrap();
}

#[test]
fn halloween_solvers_agree_on_small_maps() {
    solvers_agree(Halloween, Shape::new().max_side(9), 1500);
}

#[test]
fn halloween_solvers_agree_on_relaxed_maps() {
    solvers_agree(Halloween, Shape::new().max_side(8).relaxed(true), 1000);
}

#[test]
fn halloween_solvers_agree_at_any_size() {
    solvers_agree(Halloween, Shape::new(), 100);
}

#[test]
fn together_solvers_agree() {
    solvers_agree(Together, Shape::new(), 500);
}

fn record_values<P: Generate>(problem: P) -> [u64; 3] {
    let (mut oracle, records) = (Oracle::default(), records(problem));
    for record in &records {
        assert!(record.command.starts_with(&format!("mazesmith harden {}", problem.name())));
        assert!(record.map.is_valid() && vary(&record.map, &mut Seeded::new(1, 0)).is_valid());
        oracle.check(&record.map).unwrap();
    }
    let most =
        |value: fn(&Map<P>) -> u64| records.iter().map(|record| value(&record.map)).max().unwrap();
    [
        most(|map| map.solve().unwrap_or(0).into()),
        most(Map::states),
        most(|map| map.open_cells().count() as u64),
    ]
}

#[test]
fn the_records_hold_under_the_reference() {
    assert_eq!(record_values(Halloween), [322, 1_330_890, 111]);
    assert_eq!(record_values(Together)[..2], [197, 75_043]);
}

/// The packed solver with one of its results spoilt.
struct Broken(<Halloween as Mechanics>::Packed, &'static str);

impl Packed for Broken {
    fn new(backend: Backend) -> Self {
        Broken(Packed::new(backend), "")
    }

    fn answer(&mut self, grid: &Grid) -> Option<u32> {
        let is_wrong =
            self.1 == "answer is" || (self.1 == "after Transpose" && grid.width < grid.height);
        self.0.answer(grid).map(|steps| steps + u32::from(is_wrong))
    }

    fn route(&mut self, grid: &Grid) -> Option<Vec<Position>> {
        let mut route = self.0.route(grid)?;
        match self.1 {
            "length" => route.push(grid.goals),
            "route fails" => route[1] = grid.goals,
            _ => {}
        }
        Some(route)
    }

    fn sweep(&mut self, grid: &Grid, until_goals: bool) -> Sweep {
        let sweep = self.0.sweep(grid, until_goals);
        Sweep { states: sweep.states + u64::from(self.1 == "count of states"), ..sweep }
    }
}

#[test]
fn each_check_of_the_oracle_can_fail_and_prints_the_map() {
    let input = "6 4 2\n######\n##  B#\n#ba#A#\n######\n0 0 0\n";
    let check = |flaw| {
        let solver = Broken(Broken::new(Backend::best()).0, flaw);
        Oracle::<Halloween>::of(vec![("broken", Box::new(solver))]).check_text(input.as_bytes())
    };
    assert_eq!(check("none"), Ok(()));
    for flaw in ["answer is", "after Transpose", "length", "route fails", "count of states"] {
        let message = check(flaw).unwrap_err().to_string();
        assert!(message.contains(flaw) && message.ends_with(input), "{message}");
    }
}
