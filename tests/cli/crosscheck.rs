use crate::support::{PROBLEMS, Sandbox};

fn counts(sandbox: &Sandbox, arguments: &str) -> [u64; 3] {
    let json = sandbox.run(&format!("crosscheck {arguments} --json")).exits(0).json();
    assert_eq!(json["discrepancies"], 0);
    ["layouts", "maps", "solvable"].map(|field| json[field].as_u64().unwrap_or(0))
}

#[test]
fn exhaustive_runs_match_the_independent_counts() {
    let sandbox = Sandbox::new();
    assert_eq!(counts(&sandbox, "halloween --exhaustive 4"), [8, 32, 32]);
    assert_eq!(counts(&sandbox, "halloween --exhaustive 5x5"), [125, 63_660, 33_612]);
    assert_eq!(
        counts(&sandbox, "halloween --exhaustive 4x5"),
        counts(&sandbox, "halloween --exhaustive 5x4")
    );
    assert_eq!(counts(&sandbox, "halloween --exhaustive 4x5 --relaxed")[0], 64 - 7);
    assert_eq!(counts(&sandbox, "together --exhaustive 3")[1], 80_640);
}

#[test]
fn shards_add_up_to_the_whole_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for run in [
        "halloween --exhaustive 5",
        "halloween --seed 3 --count 400",
        "together --seed 3 --count 200 --size 5",
    ] {
        let shards = [1, 2, 3]
            .map(|part| counts(&sandbox, &format!("{run} --shard {part}/3 --jobs {part}")));
        let sums = [0, 1, 2].map(|field| shards.iter().map(|shard| shard[field]).sum::<u64>());
        assert_eq!(sums, counts(&sandbox, run));
        assert!(shards.iter().all(|shard| shard[1] > 0) && [63_660, 400, 200].contains(&sums[1]));
    }
}

#[test]
fn a_discrepancy_is_shrunk_and_its_command_finds_it_again() {
    let sandbox = Sandbox::new();
    for (problem, fault) in PROBLEMS.into_iter().zip(["stale-ghosts", "single-pass-undo"]) {
        let found = sandbox
            .run(&format!("crosscheck {problem} --fault {fault} --seed 1 --size 6 --json"))
            .exits(1)
            .json();
        let again = sandbox
            .sh(&format!("{} --json --jobs 1", found["reproduce"].as_str().unwrap()))
            .exits(1)
            .json();
        assert_eq!((&found, &found["discrepancies"]), (&again, &1.into()));
        sandbox.write("found.in", found["input"].as_str().unwrap());
        let solve = |flags| sandbox.run(&format!("solve {problem} found.in {flags}")).out;
        assert_ne!(solve(""), solve(&format!("--fault {fault}")));
    }
    sandbox.run("crosscheck halloween --fault swaps --exhaustive 5").exits(1).says("`swaps` gives");
}
