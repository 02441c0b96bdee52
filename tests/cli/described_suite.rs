//! `suite` and `grade` on a described problem.

use crate::described::{maze, script};

#[test]
fn a_suite_is_strong_covers_all_and_repeats() {
    let sandbox = maze();
    sandbox.write(
        "small.toml",
        sandbox.read("maze/problem.toml").replace("\"right\"", "\"maze/right\""),
    );
    let suite = |out, jobs| {
        sandbox
            .run(&format!("suite small.toml --seed 1 --files 20 --out {out} --jobs {jobs} --json"))
            .exits(0)
            .json()
    };
    let json = suite("data", 2);
    assert!(json["files"].as_u64() <= Some(20), "{json}");
    sandbox.run("validate maze data/*.in").exits(0);
    suite("again", 3);
    let inputs = |folder| {
        sandbox
            .tree(folder)
            .into_iter()
            .filter(|(name, _)| name.ends_with(".in"))
            .collect::<Vec<_>>()
    };
    assert!(inputs("data") == inputs("again"));

    // The suite has not seen these.
    script(&sandbox, "one-byte", "echo $(($(RIGHT) % 256))");
    script(&sandbox, "always-a-way", "RIGHT | sed 's/-1/0/'");
    script(&sandbox, "narrow", "sed 's/^\\(.\\{29\\}\\).$/\\1#/' | RIGHT");
    let against = "--against never-up --against one-byte --against always-a-way --against narrow";
    let grade = sandbox.run(&format!("grade maze data {against} --json")).exits(0).json();
    assert_eq!((grade["killed"].as_array().unwrap().len(), &grade["gaps"]), (4, &json["gaps"]));
}

#[test]
fn grade_counts_a_far_end_only_if_the_answer_depends_on_it() {
    let sandbox = maze();
    let gaps = |row: String| {
        sandbox.write("row.in", format!("1 30\n{row}\n"));
        sandbox.run("grade maze row.in --json").json()["gaps"].to_string()
    };
    let near = gaps(format!("AB{}", ".".repeat(28)));
    assert!(
        near.contains("column 30") && near.contains("n = 30") && !near.contains("m = 30"),
        "{near}"
    );
    assert!(near.contains("a kind of answer: -1") && !near.contains("'A' never"), "{near}");
    assert!(!gaps(format!("A{}B", ".".repeat(28))).contains("column 30"));
}
