use std::io::{BufRead, BufReader};

use crate::support::{PROBLEMS, Sandbox, signal};

#[test]
fn steps_make_a_search_repeatable_and_it_beats_random_maps() {
    let sandbox = Sandbox::new();
    for (problem, size) in PROBLEMS.into_iter().zip(["8x7", "5"]) {
        let search = |jobs| {
            sandbox.run(&format!("harden {problem} --objective answer --size {size} --seed 1 --steps 45000 --jobs {jobs}")).exits(0).out
        };
        assert_eq!(search(1), search(3));
        sandbox.write("hard.in", search(2));
        sandbox.run(&format!("validate {problem} hard.in")).exits(0);
        let longest = |script: String| {
            sandbox
                .sh(&script)
                .out
                .split_whitespace()
                .filter_map(|word| word.parse::<u32>().ok())
                .max()
        };
        let random = format!(
            "mazesmith generate {problem} --seed 1 --size {size} --profile random --count 2000 | mazesmith solve {problem}"
        );
        assert!(longest(format!("mazesmith solve {problem} hard.in")) > longest(random));
    }
}

#[test]
fn a_search_ends_at_a_proven_limit() {
    Sandbox::new()
        .run("harden halloween --objective states --seed 9 --time 1h")
        .exits(0)
        .says("states 1,330,890");
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let sandbox = Sandbox::new();
    let mut search =
        sandbox.start("harden together --objective answer --size 4 --seed 1 --time 1h");
    let mut progress = BufReader::new(search.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().starts_with("answer "));
    sandbox.write("best.in", signal(search, "INT").exits(130).out);
    sandbox.run("validate together best.in").exits(0);
}
