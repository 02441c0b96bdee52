use mazesmith_generator::internal::records;
use mazesmith_generator::{Generate, Halloween, Map, Together};
use mazesmith_solver::text;

use crate::support::Sandbox;

/// Runs the command of the first record that has those words in it.
fn replay<P: Generate>(problem: P, words: &str) {
    let record =
        records(problem).into_iter().find(|record| record.command.contains(words)).unwrap();
    assert_eq!(Sandbox::new().sh(record.command).exits(0).out, text::input(&[record.map]));
}

#[test]
fn a_cheap_record_comes_again_from_its_command() {
    replay(Halloween, "--objective cells");
    replay(Together, "--size 7");
}

#[test]
fn ghosts_between_two_forks_get_the_longest_answer_that_their_cells_allow() {
    for seed in 1..=6 {
        let search =
            format!("harden halloween --objective answer --size 9 --seed {seed} --steps 3000");
        let found = Sandbox::new().run(&search).exits(0).out;
        let map: Map<Halloween> = found.trim_end_matches("0 0 0\n").parse().unwrap();
        assert_eq!(
            map.solve_reference(),
            Some(3 * map.open_cells().count() as u32 - 11),
            "{map:?}"
        );
    }
}
