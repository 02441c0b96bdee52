use serde_json::json;

use super::{by_hand, call, inputs, problem, script, solution};
use crate::support::Sandbox;

const SUBTASKS: &str = r#"
accepted = ["also-right"]
wrong = ["one-row", "narrow"]

[[subtask]]
points = 20
rules = ["n == 1"]
passes = ["one-row"]

[[subtask]]
points = 80
"#;

/// The most rows, and the most columns, in those files.
fn reach(inputs: &[String]) -> [u32; 2] {
    let sizes =
        || inputs.iter().flat_map(|input| input.lines()).filter_map(|it| it.split_once(' '));
    [sizes().map(|(rows, _)| rows).max(), sizes().map(|(_, columns)| columns).max()]
        .map(|most| most.unwrap().parse().unwrap())
}

#[test]
fn each_subtask_reaches_its_own_bounds_and_scores_as_listed() {
    let sandbox = problem(SUBTASKS);
    let json = sandbox.run("suite . --out data --files 8 --strict --json").exits(0).json();
    assert_eq!((&json["files"], &json["seed"]), (&json!(8), &json!(5)));
    let reaches = [0, 1].map(|subtask| reach(&inputs(&sandbox, "data", &json, subtask)));
    assert_eq!(reaches, [[1, 6], [6, 6]]);
    let points = ["also-right", "one-row", "narrow"].map(|name| &solution(&json, name)["points"]);
    assert_eq!(points, [100, 20, 0]);

    sandbox
        .run("suite . --out again --files 8 --jobs 3")
        .exits(0)
        .says("1 20 points, files 01 to 04: n == 1")
        .says("one-row gets the verdict wrong-answer on file")
        .says(": 20 points, for subtask 1.");
    let data = |out| sandbox.tree(out).into_iter().filter(|(path, _)| path != "manifest.json");
    assert!(data("data").eq(data("again")));
}

#[test]
fn a_solution_that_passes_a_subtask_unlisted_survives_there() {
    let sandbox = by_hand(&SUBTASKS.replace("passes = [\"one-row\"]\n", ""));
    let json = sandbox.run("suite . --out data --files 4 --json").exits(1).json();
    let survived = [0, 1].map(|subtask| json["subtasks"][subtask]["survived"].clone());
    assert_eq!(survived, [json!(["one-row"]), json!([])]);
    assert_eq!(json["survived"], json!(["one-row"]));
}

#[test]
fn a_solution_that_fails_a_subtask_that_lists_it_is_a_finding() {
    let sandbox = by_hand(&SUBTASKS.replace("[\"one-row\"]", "[\"narrow\"]"));
    let ran = sandbox.run("suite . --out data --files 4 --json").exits(1);
    let json = ran.says("narrow should pass subtask 1, but gets the verdict wrong-answer").json();
    assert!(!sandbox.path("data").exists());
    let stress = json["reproduce"].as_str().unwrap();
    assert!(stress.contains("--where 'n == 1'"), "{stress}");
    sandbox.sh(stress).exits(1).says("Wrong answer");

    by_hand(&SUBTASKS.replace("[\"one-row\"]", "[\"right\"]"))
        .run("suite . --out data")
        .exits(2)
        .says("`right` is not one of the wrong solutions");
}

#[test]
fn a_solution_that_fails_what_it_must_pass_is_found_before_any_hunt() {
    let mistakes = [
        (SUBTASKS.replace("[\"one-row\"]", "[\"narrow\"]"), "should pass subtask 1"),
        ("accepted = ['narrow']".to_owned(), "should be accepted"),
    ];
    for (keys, finding) in mistakes {
        let sandbox = problem(&keys);
        sandbox.write("log/runs", "");
        let logged = format!("echo >> {}; exec {}", call("log/runs"), call("right"));
        script(&sandbox, "survives", &logged);
        let ran = sandbox.run("suite . --out data --files 8 --against survives");
        ran.exits(1).says(&format!("narrow {finding}"));
        assert_eq!(sandbox.read("log/runs"), "");
    }
}

#[test]
fn no_program_sees_a_file_twice_or_goes_on_after_a_time_out() {
    let sandbox = by_hand("subtask = [{ points = 1, rules = ['n == 1'] }, { points = 2 }]");
    // A failing run is repeated if something was written to the current folder itself.
    sandbox.write("log/runs", "");
    let log = format!("input=$(cat); echo $input >> {}", call("log/runs"));
    script(&sandbox, "logs", &format!("{log}; echo \"$input\" | {}", call("narrow")));
    script(&sandbox, "hangs", "exec sleep 100");
    let suite = "suite . --json --out";
    sandbox.run(&format!("{suite} a --files 12 --against logs")).exits(0);
    let runs = sandbox.read("log/runs");
    let distinct: std::collections::HashSet<_> = runs.lines().collect();
    assert!(distinct.len() >= 5 && distinct.len() == runs.lines().count(), "{runs}");

    let json =
        sandbox.run(&format!("{suite} b --files 4 --against hangs --time-limit 200ms")).json();
    let runs = solution(&json, "hangs")["files"].as_array().unwrap();
    assert!(runs.len() == 2 && runs.iter().all(|run| run["verdict"] == "time-limit"), "{json}");
}

#[test]
fn known_mistakes_that_cannot_show_do_not_count_against_a_subtask() {
    let sandbox = Sandbox::new();
    script(&sandbox, "swaps", "exec mazesmith solve halloween --fault swaps");
    let description = r#"
        base = "halloween"
        rules = ["w, h <= 6"]
        wrong = ["swaps"]
        subtask = [{ points = 40, rules = ["n == 1"], passes = ["swaps"] }, { points = 60 }]
    "#;
    sandbox.write("problem.toml", description);
    let json = sandbox.run("suite . --out data --seed 1 --files 12 --json").exits(0).json();
    assert_eq!(json["subtasks"][0]["survived"], json!([]));
    assert_eq!(solution(&json, "swaps")["points"], 40);
    for input in inputs(&sandbox, "data", &json, 0) {
        sandbox.write("one.in", input);
        sandbox.run("validate . one.in --where 'n == 1'").exits(0);
    }
}

#[test]
fn a_file_counts_for_each_subtask_that_includes_its_own() {
    let keys = |last: &str| {
        format!(
            "wrong = ['narrow']\nsubtask = [{{ points = 1, rules = ['n == 1', 'm >= 2'] }}, \
             {{ points = 2, rules = ['n == 1'], includes = [1] }}, \
             {{ points = 4, rules = ['m == 1'], passes = ['narrow'] }}, {{ points = 8, {last} }}]"
        )
    };
    // Only the file of subtask 1 breaks `narrow`.
    let suite = |last: &str| {
        let sandbox = by_hand(&keys(last));
        sandbox.write("hand/3.in", "1\n2 2\n#.\n..\n");
        (sandbox.run("suite . --out data --files 4 --json"), sandbox)
    };
    let (ran, sandbox) = suite("includes = [2]");
    let json = ran.exits(0).json();
    assert_eq!(solution(&json, "narrow")["points"], 4);
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("data/manifest.json")).unwrap();
    assert_eq!([&json, &manifest].map(|it| &it["subtasks"][3]["includes"]), [&json!([1, 2]); 2]);

    assert_eq!(solution(&suite("includes = [3]").0.exits(1).json(), "narrow")["points"], 12);
    suite("includes = [2], passes = ['narrow']").0.exits(1).says("narrow should pass subtask 4");
    let (ran, sandbox) = suite("includes = [2], rules = ['m <= 4']");
    ran.exits(2).says("subtask 4 includes subtask 1, whose file 01 (the setter's test hand/1.in)");
    assert!(!sandbox.path("data").exists());
}
