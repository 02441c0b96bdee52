//! Awkward programs get the same verdicts from a server as from a plain start.
//!
//! Each program has many habits, and `HABIT` chooses one. The right output is 4. A run notes in
//! `LOG` how it was started, so that a plain run in place of a quick one does not go unseen.

use std::collections::HashSet;

use crate::support::{GHOSTS, Sandbox};

const FILES: usize = 10;

const RIGHT: &str = "accepted";
const WRONG: &str = "wrong-answer";
const CRASH: &str = "runtime-error";

/// The verdict, and for each run the way that it was started and the value that it noted.
fn grade(sandbox: &Sandbox, variables: &str, program: &str) -> (String, Vec<(String, String)>) {
    sandbox.write("log", "");
    let grade = format!("mazesmith grade halloween data --against {program} --jobs 1 --json");
    let json = sandbox.sh(&format!("LOG=\"$PWD/log\" {variables} {grade}")).json();
    let log = sandbox.read("log");
    let runs = log.lines().filter_map(|line| line.split_once(' '));
    let runs = runs.map(|(way, value)| (way.to_owned(), value.to_owned()));
    (json["solutions"][0]["verdict"].as_str().unwrap().to_owned(), runs.collect())
}

fn prepared() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/habits", ".");
    (1..=FILES).for_each(|number| sandbox.write(&format!("data/{number}.in"), GHOSTS));
    sandbox
}

/// Holds the source to the executable `plain`. Returns the values that the quick runs noted.
fn compare(sandbox: &Sandbox, variables: &str, source: &str, verdict: &str) -> HashSet<String> {
    let (plain, runs) = grade(sandbox, variables, "plain");
    assert!(plain == verdict && runs.iter().all(|run| run.0 == "plain"), "{variables}: {plain}");
    let (quick, runs) = grade(sandbox, variables, source);
    assert_eq!(quick, verdict, "{variables}");
    let ways: Vec<_> = runs.iter().map(|run| &*run.0).collect();
    match verdict {
        RIGHT => assert_eq!(ways, ["quick"; FILES], "{variables}"),
        _ => assert_eq!(ways[..2], ["quick", "plain"], "{variables}"),
    }
    runs.into_iter().map(|run| run.1).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn both_ways_agree_on_cpp() {
    let sandbox = prepared();
    sandbox.sh("c++ habits.cpp -o plain").exits(0);
    let agree =
        |habit, verdict| compare(&sandbox, &format!("HABIT={habit}"), "habits.cpp", verdict);
    for habit in ["threads", "atexit", "read", "mmap", "reopen", "iostream", "child", "state"] {
        agree(habit, RIGHT);
    }
    agree("unflushed", WRONG);
    agree("late-output", WRONG);
    agree("late-abort", CRASH);
    agree("thread-throws", CRASH);
    assert_eq!(agree("rand", RIGHT).len(), 1);
    assert_eq!(agree("random-device", RIGHT).len(), FILES);
    assert!(agree("address", RIGHT).len() > FILES / 2);
}

#[test]
#[cfg(target_os = "linux")]
fn both_ways_agree_on_python() {
    let sandbox = prepared();
    // Without `site`'s additions, which may take far longer than the test.
    sandbox.sh("python3 -m venv --without-pip bare").exits(0);
    let plain = "#!/bin/sh\nunset PYTHONUNBUFFERED\n\
        exec \"${LOG%log}bare/bin/python3\" -B \"${LOG%log}habits.py\"";
    sandbox.write("plain", plain);
    sandbox.sh("chmod +x plain").exits(0);
    let agree = |habit, verdict| {
        compare(&sandbox, &format!("PYTHON=bare/bin/python3 HABIT={habit}"), "habits.py", verdict)
    };
    for habit in ["threads", "atexit", "read", "reopen", "unclosed", "exit", "state", "beside"] {
        agree(habit, RIGHT);
    }
    agree("unflushed", WRONG);
    agree("late-output", WRONG);
    agree("raises", CRASH);
    agree("exit-message", CRASH);
    assert_eq!(agree("seeded", RIGHT).len(), 1);
    assert_eq!(agree("random", RIGHT).len(), FILES);
    assert!(agree("hash", RIGHT).len() > FILES / 2);
}

/// There a quick run counts only if it is also short, which a busy machine may prevent.
#[test]
#[cfg(target_os = "linux")]
fn a_resident_java_machine_keeps_nothing_and_hides_nothing() {
    let sandbox = prepared();
    let ways = |habit, verdict| {
        let (given, runs) = grade(&sandbox, &format!("HABIT={habit}"), "Habits.java");
        assert_eq!(given, verdict, "{habit}");
        runs.into_iter().map(|run| run.0).collect::<Vec<_>>().join(" ")
    };
    // A wrong answer would have made all later runs plain.
    assert!(ways("state", RIGHT).contains("quick quick quick"));
    assert!(ways("property", RIGHT).starts_with("plain plain quick plain quick plain"));
    for (habit, verdict) in [("hook", WRONG), ("unflushed", WRONG), ("throws", CRASH)] {
        assert!(ways(habit, verdict).starts_with("plain plain quick plain"), "{habit}");
    }
}

#[test]
fn each_copy_gets_its_own_arguments() {
    let sandbox = Sandbox::new();
    let c = "#include <stdio.h>\nint main(int n, char** words) { return puts(words[n - 1]) < 0; }";
    sandbox.write("seed.c", c);
    sandbox.write("seed.py", "import sys\nprint(*sys.argv[1:])");
    sandbox.write("note.sh", "#!/bin/sh\ntee -a \"$LOG\"");
    sandbox.sh("chmod +x note.sh").exits(0);
    for generator in ["seed.c", "seed.py"] {
        sandbox.write("log", "");
        let stress =
            format!("stress note.sh --generator {generator} --seed 75 --count 30 --jobs 1");
        sandbox.sh(&format!("LOG=\"$PWD/log\" mazesmith {stress}")).exits(0);
        assert!(sandbox.read("log").lines().eq((75..105).map(|seed| seed.to_string())));
    }
}

#[test]
fn a_module_beside_a_python_source_hides_the_standard_one() {
    let sandbox = Sandbox::new();
    // `fractions` imports `numbers`, which a server must not have loaded ahead.
    sandbox.write("p.py", "import fractions\nprint(4)");
    sandbox.write("numbers.py", "print('mine')\nraise SystemExit");
    let stress = "stress halloween p.py --from ghosts.in --shrink-time 1ms";
    sandbox.run(stress).exits(1).says("mine");
}
