//! A described problem through the commands that read, make and judge single files.

use crate::support::Sandbox;

/// A sandbox with the problem `maze`, and a program `never-up` that is wrong on it.
pub(crate) fn maze() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/maze", "maze");
    script(&sandbox, "never-up", "WAYS=3 exec RIGHT");
    sandbox.sh("chmod +x maze/right").exits(0);
    sandbox
}

/// Writes a shell script, in which `RIGHT` runs the right solution from any folder.
pub(crate) fn script(sandbox: &Sandbox, name: &str, body: &str) {
    let right = sandbox.path("maze/right").display().to_string();
    let body = body.replace("RIGHT", &shlex::try_quote(&right).unwrap());
    sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
    sandbox.sh(&format!("chmod +x {name}")).exits(0);
}

/// Writes `maze/NAME.toml`, which is the problem with those keys in place of its `solution`.
pub(crate) fn variant(sandbox: &Sandbox, name: &str, keys: &str) {
    let text = sandbox.read("maze/problem.toml").replace("solution = \"right\"", keys);
    sandbox.write(&format!("maze/{name}.toml"), text);
}

#[test]
fn stress_shrinks_a_failure_on_the_largest_map_and_its_commands_repeat_it() {
    let sandbox = maze();
    let ran = sandbox
        .run("stress maze never-up --seed 1 --size 30 --count 500 --shrink-time 1h")
        .exits(1);
    assert_eq!(sandbox.read("mazesmith-failures/1/input.txt"), "2 1\nB\nA\n");
    assert!(sandbox.read("mazesmith-failures/1/original.txt").starts_with("30 30\n"));
    for label in ["Reproduce:", "Test a fix:"] {
        sandbox.sh(ran.out.lines().find_map(|line| line.strip_prefix(label)).unwrap()).exits(1);
    }
    let json = sandbox
        .run("stress maze/problem.toml maze/right --seed 1 --count 60 --json")
        .exits(0)
        .json();
    assert!(json["problem"] == "maze" && json["maps"] == 60 && json["files"] == 60, "{json}");
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn further_rules_and_the_validator_hold_while_shrinking() {
    let sandbox = maze();
    script(&sandbox, "maze/walled", "grep -q '##' || { echo two walls must touch >&2; exit 1; }");
    variant(&sandbox, "walled", "solution = 'right'\nvalidator = 'walled'");
    let flags = "--where 'm >= 3' --where 'answer >= 2'";
    let ran =
        sandbox.run(&format!("stress maze/walled.toml never-up --seed 1 --shrink-time 1h {flags}"));
    ran.exits(1).says("--where 'answer >= 2'");
    let input = "mazesmith-failures/1/input.txt";
    assert!(sandbox.read(input).len() <= 16, "{}", sandbox.read(input));
    sandbox.run(&format!("validate maze/walled.toml {input} {flags}")).exits(0);

    sandbox.write("near.in", "1 3\nAB.\n");
    sandbox.run("validate maze near.in").exits(0);
    sandbox.run("validate maze near.in --where 'answer >= 2'").exits(1).says("answer >= 2");
    sandbox.run("validate maze/walled.toml near.in").exits(1).says("two walls must touch");
    sandbox
        .run("generate maze --seed 1 --where 'n, m <= 3' --where 'answer > 50'")
        .exits(2)
        .says("answer > 50");
    sandbox.run("generate maze --seed 1 --where 'k <= 3'").exits(2).says("unknown name `k`");
}

#[test]
fn a_trusted_programs_failure_is_saved_and_blamed_on_nobody_else() {
    let sandbox = maze();
    script(&sandbox, "maze/crash", "kill -SEGV $$");
    script(&sandbox, "maze/three", "echo no jury >&2; exit 3");
    script(&sandbox, "maze/never", "exit 1");
    script(&sandbox, "maze/fickle", "echo $$");
    for (number, (keys, words)) in (1..).zip([
        ("solution = 'crash'", "the trusted solution, maze/crash, was killed by signal 11"),
        ("solution = 'fickle'", "answers differently each time"),
        ("solution = 'right'\nchecker = 'three'", "no jury"),
        ("solution = 'right'\nchecker = 'never'", "refuses the trusted solution's own output"),
        ("solution = 'right'\nvalidator = 'crash'", "the validator, maze/crash, was killed"),
    ]) {
        variant(&sandbox, "bad", keys);
        let input = format!("mazesmith-failures/{number}/input.txt");
        let ran =
            sandbox.run("stress maze/bad.toml maze/right --seed 1 --count 5 --shrink-time 1ms");
        assert_eq!(ran.exits(2).says(words).says(&input).out, "");
        sandbox.run(&format!("validate maze {input}")).exits(0);
    }
    variant(&sandbox, "none", "");
    sandbox.run("generate maze/none.toml --seed 1").exits(0);
    sandbox
        .run("harden maze/none.toml --objective answer --seed 1")
        .exits(2)
        .says("names no trusted solution");
    variant(&sandbox, "lost", "solution = 'lost.cpp'");
    sandbox.run("stress maze/lost.toml never-up --seed 1").exits(2).says("maze/lost.toml:2:");
}

#[test]
fn a_trusted_solution_that_keeps_state_accuses_nobody() {
    let sandbox = maze();
    let count = |reset| {
        format!(
            "awk 'NR > 1 && NR % 2 {{ {reset} walls += gsub(/#/, 0); print \"Case \" ++k \":\", walls }}'"
        )
    };
    script(&sandbox, "stale", &count(""));
    script(&sandbox, "clean", &count("walls = 0;"));
    for (trusted, tested, status, words) in
        [("stale", "clean", 2, "keep something"), ("clean", "stale", 1, "Wrong answer")]
    {
        let template = "input = '''\nt\nt times:\n  m\n  grid(1, m)'''\nfloor = '.'\nwall = '#'";
        sandbox.write(
            "rows.toml",
            format!("solution = '{trusted}'\n{template}\nrules = ['1 <= t, m <= 9']"),
        );
        sandbox.run(&format!("stress rows.toml {tested} --seed 1")).exits(status).says(words);
    }
}

#[test]
fn outputs_are_judged_as_the_description_says() {
    let sandbox = maze();
    script(&sandbox, "maze/words", "echo Steps $(RIGHT).0");
    script(
        &sandbox,
        "maze/numbers",
        r#"[ "$(tr -dc 0-9 < "$2")" = "$(tr -dc 0-9 < "$3")" ] || { echo other digits >&2; exit 1; }"#,
    );
    script(&sandbox, "lower", "echo steps $(RIGHT).0");
    script(&sandbox, "near", "echo Steps $(RIGHT).0001");
    script(&sandbox, "broken", "echo Steps; echo $(RIGHT).0");
    let statuses = |keys: &str, flags: &str| {
        variant(&sandbox, "judged", &format!("solution = 'words'\n{keys}"));
        ["lower", "near", "broken"].map(|program| {
            sandbox
                .run(&format!(
                    "stress maze/judged.toml {program} --seed 1 --count 3 --shrink-time 1ms {flags}"
                ))
                .status
        })
    };
    assert_eq!(statuses("", ""), [1, 1, 0]);
    assert_eq!(statuses("compare = 'ignore-case'", ""), [0, 1, 0]);
    assert_eq!(statuses("compare = 'ignore-case'", "--compare lines"), [1, 1, 1]);
    assert_eq!(statuses("tolerance = 1e-3", ""), [1, 0, 0]);
    assert_eq!(statuses("checker = 'numbers'", ""), [0, 1, 0]);
    sandbox.run("stress maze/judged.toml near --seed 1").exits(1).says("other digits");
}

#[test]
fn outputs_of_many_megabytes_are_compared_to_their_end() {
    let sandbox = maze();
    script(&sandbox, "maze/long", "yes 1234567 | head -n 800000; RIGHT");
    script(&sandbox, "long-and-wrong", "yes 1234567 | head -n 800000; echo 9999");
    variant(&sandbox, "long", "solution = 'long'");
    sandbox.write("one.in", "1 2\nAB\n");
    sandbox.run("stress maze/long.toml maze/long --from one.in").exits(0);
    sandbox
        .run("stress maze/long.toml long-and-wrong --from one.in --shrink-time 1ms")
        .exits(1)
        .says("9999");
}

#[test]
fn generated_files_are_valid_and_ordinary_files_read_like_clean_ones() {
    let sandbox = maze();
    sandbox.run("generate maze --seed 1 --count 2").exits(2).says("needs --out");
    for problem in ["maze", "cf1365d", "together"] {
        sandbox
            .run(&format!("generate {problem} --seed 1 --count 120 --out {problem}-maps"))
            .exits(0);
        let valid = sandbox.run(&format!("validate {problem} {problem}-maps/*.in")).exits(0).out;
        let counts = valid.split_whitespace().filter_map(|word| word.parse::<usize>().ok());
        assert_eq!(counts.sum::<usize>(), 120, "{valid}");
    }
    sandbox
        .sh("mazesmith generate cf1365d --seed 1 --count 120 | mazesmith validate cf1365d")
        .exits(1);
    sandbox.sh("mazesmith generate cf1365d --seed 1 --count 120 | mazesmith validate cf1365d --any-count").exits(0);
    assert!(
        sandbox.run("generate maze --seed 1 --size 7x4 --profile snake").out.starts_with("4 7\n")
    );

    sandbox.write("saved.in", "\u{feff}2 3 \r\n\r\nA#B\r\n...");
    sandbox.run("validate maze saved.in").exits(1).says("`mazesmith tidy` mends");
    assert_eq!(sandbox.run("tidy maze saved.in").exits(0).out, "2 3\nA#B\n...\n");
    assert_eq!(sandbox.run("solve maze saved.in").exits(0).out, "4\n");
}

#[test]
fn harden_finds_the_longest_way() {
    let sandbox = maze();
    sandbox.run("harden maze --objective answer --seed 1 --size 5 --steps 150 > hard.in").exits(0);
    assert_eq!(sandbox.run("solve maze hard.in").out, "16\n");
    sandbox
        .run("harden maze --objective time --seed 1 --steps 3 --against never-up > slow.in")
        .exits(0);
    sandbox.run("validate maze slow.in").exits(0);
    sandbox.run("harden maze --objective time --seed 1").exits(2).says("needs --against");
}

#[test]
fn what_serves_only_the_built_in_problems_says_so() {
    let sandbox = maze();
    for command in ["faults maze", "solve maze --fault swaps"] {
        sandbox.run(command).exits(2).says("built-in problems").says("mazesmith stress maze");
    }
    sandbox.run("crosscheck maze --exhaustive 3").exits(2).says("built-in problems");
    sandbox.run("generate cess1193").exits(2).says("did you mean `cses1193`?");
}
