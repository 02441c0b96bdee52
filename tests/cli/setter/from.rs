//! `suite --from`: a problem is edited, and its tests are not lost.

use std::io::{BufRead, BufReader};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{by_hand, call, script};
use crate::support::{Sandbox, signal};

const AGAIN: &str = "suite . --from data --out data --force --files 8";

/// The greatest of a row. It has few inputs, so that a search is quick.
fn greatest(rules: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    describe(&sandbox, rules, keys);
    solve(&sandbox, "right", "$i > most");
    sandbox
}

fn describe(sandbox: &Sandbox, rules: &str, keys: &str) {
    let format = "solution = 'right'\ninput = \"t\\nt cases:\\n  n\\n  row(a, n)\"";
    let rules = format!("rules = ['1 <= t <= 20', '1 <= a <= 9', {rules}]");
    sandbox.write("problem.toml", format!("{format}\n{rules}\n{keys}"));
}

/// Each case that the program answers from now on adds a byte to `log/cases`.
fn solve(sandbox: &Sandbox, name: &str, condition: &str) {
    let row = format!("most = 0; for (i = 1; i <= NF; i++) if ({condition}) most = $i; print most");
    sandbox.write("log/cases", "");
    let awk = format!(r#"NR > 1 && NR % 2 {{ {row}; printf "." >> log_file }}"#);
    script(sandbox, name, &format!("exec awk -v log_file={} '{awk}'", call("log/cases")));
}

/// That field of each item in a list of the report.
fn listed(json: &Value, list: &str, field: &str) -> Vec<String> {
    let items = json["from"][list].as_array().unwrap().iter();
    items.map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_edit_keeps_the_valid_inputs_and_adds_only_what_is_missing() {
    let sandbox = greatest("'1 <= n <= 5'", "");
    solve(&sandbox, "right", "$i > most && i != 5");
    sandbox.run("suite . --out data --files 8 --seed 1").exits(0);
    let inputs =
        || sandbox.tree("data").into_iter().filter(|it| it.0.ends_with(".in")).collect_vec();
    let (first, old) = (inputs(), sandbox.tree("data"));
    let searched = sandbox.read("log/cases").len();
    sandbox.run("suite . --out data").exits(2).says("add --from data");

    solve(&sandbox, "right", "$i > most");
    let json = sandbox.run(&format!("{AGAIN} --json")).exits(0).json();
    let differing = sandbox.tree("data").into_iter().filter(|(path, bytes)| old[path] != *bytes);
    let differing = differing.filter_map(|(path, _)| Some(path.strip_suffix(".ans")?.to_owned()));
    let changed = listed(&json, "changed_answers", "file");
    assert!(!changed.is_empty() && changed == differing.collect_vec(), "{json}");
    assert_eq!((inputs(), &json["seed"]), (first.clone(), &json!(1)));
    assert!(2 * sandbox.read("log/cases").len() < searched, "nothing was missing");

    describe(&sandbox, "'1 <= n <= 5'", "tests = ['mine.in']");
    sandbox.write("mine.in", "1\n3\n7 1 7\n");
    sandbox.run(AGAIN).exits(0).says("Added 1 input: 09. 09: the setter's test mine.in No answer");

    describe(&sandbox, "'1 <= n <= 12'", "tests = ['mine.in']");
    let json = sandbox.run(&format!("{AGAIN} --json")).exits(0).json();
    assert!(inputs().starts_with(&first) && listed(&json, "kept", "file").len() == 9);
    assert!(inputs()[9..].iter().any(|(_, text)| text.windows(4).any(|it| it == b"\n12\n")));

    let wide = sandbox.tree("data");
    describe(&sandbox, "'1 <= n <= 11'", "tests = ['mine.in']");
    let json = sandbox.run(&format!("{AGAIN} --json")).exits(0).says("saved in data-old-1").json();
    let (dropped, saved) = (listed(&json, "dropped", "was"), sandbox.tree("data-old-1"));
    assert!(!dropped.is_empty() && inputs().starts_with(&first), "{json}");
    for path in dropped {
        assert!(saved[&path] == wide[&path] && !sandbox.path(&format!("data/{path}")).exists());
    }
}

#[test]
fn names_subtasks_and_samples_come_through_another_format() {
    let keys = "samples = ['s.in']\nsubtask = [{ points = 1, rules = ['n == 1'] }, { points = 9 }, \
                { points = 90, includes = [1] }]";
    let sandbox = by_hand(keys);
    sandbox.write("s.in", "1\n1 2\n#.\n");
    // Each subtask has a file of its own, and one row could as well be in the first.
    sandbox.write("old/subtask2/7.in", "1\n1 3\n...\n");
    sandbox.write("old/subtask3/9.in", "1\n3 1\n.\n#\n.\n");
    let fresh = sandbox.run("suite . --from old --out data --files 5 --json").exits(0).json();
    let data = |out: &str| {
        sandbox.tree(out).into_iter().filter(|it| it.0 != "manifest.json").collect_vec()
    };
    for format in ["polygon", "luogu"] {
        let suite = "suite . --files 5 --json";
        sandbox.run(&format!("{suite} --from data --out {format}.zip --format {format}")).exits(0);
        let json =
            sandbox.run(&format!("{suite} --from {format}.zip --out {format}")).exits(0).json();
        assert_eq!(json["subtasks"][1], fresh["subtasks"][1], "{format}");
        assert!(data("data").iter().all(|file| data(format).contains(file)), "{format}");
        // An archive for Luogu has no manifest to say which gaps are known.
        assert!(format == "luogu" || data(format) == data("data"), "{format}");
    }
}

#[test]
fn other_peoples_tests_keep_their_names_and_a_surviving_solution_gets_a_file() {
    let sandbox = greatest("'1 <= n <= 5'", "wrong = ['wrong']");
    solve(&sandbox, "wrong", "$i > most && $i != 4");
    for (name, input, answer) in [
        ("1", "\u{feff}1\r\n2\r\n3 5\r\n\r\n", "5\r\n"),
        ("2", "1\n6\n1 1 1 1 1 1\n", "1\n"),
        ("big", "1\n5\n9 9 9 9 9", "8\n"),
        ("sample-1", "1\n1\n2\n", "2\n"),
    ] {
        sandbox.write(&format!("data/{name}.in"), input);
        sandbox.write(&format!("data/{name}.out"), answer);
    }
    let theirs = sandbox.tree("data");
    sandbox.write("data/notes.md", "mine");
    let json = sandbox.run(&format!("{AGAIN} --seed 1 --json")).exits(0).json();
    assert_eq!(listed(&json, "kept", "file"), ["1", "big"]);
    assert_eq!(listed(&json, "dropped", "was"), ["2.in"]);
    assert_eq!(listed(&json, "changed_answers", "difference"), [r#"line 1: "8" is now "9""#]);
    assert_eq!((&*listed(&json, "added", "file")[0], &json["killed"]), ("3", &json!(["wrong"])));
    let kept = ["1.in", "big.ans", "sample/1.in", "notes.md"]
        .map(|it| sandbox.read(&format!("data/{it}")));
    assert_eq!(kept, ["1\n2\n3 5\n", "9\n", "1\n1\n2\n", "mine"]);
    assert!(sandbox.tree("data-old-1") == theirs);

    sandbox
        .run("suite halloween --from data --out other")
        .exits(2)
        .says("no input in data is valid");
    let json = sandbox.run("suite . --from data --out few --files 2 --json").exits(0).json();
    assert_eq!((&json["files"], &json["killed"]), (&json!(2), &json!(["wrong"])));
    assert!(listed(&json, "dropped", "reason").iter().all(|it| it == "--files allows only 2"));
}

#[test]
fn the_suites_of_earlier_releases_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/0.2", ".");
    sandbox.sh("chmod +x problem/right problem/wrong problem/checker problem/validator");
    let old = sandbox.tree("suite");
    let ran = sandbox.run("suite problem --files 2 --from suite --out suite --force");
    ran.exits(0).says("Kept 2 inputs: 01 to 02. Dropped none. Added none. No answer changed.");
    assert!(
        old.iter()
            .all(|(path, bytes)| path == "manifest.json" || sandbox.tree("suite")[path] == *bytes)
    );

    sandbox.copy("tests/fixtures/0.1/suite", "first");
    sandbox.write("hand/problem.toml", "base = 'halloween'\ntests = ['../ghosts.in']");
    let ran = sandbox.run("suite hand --files 1 --from first --out second");
    ran.exits(0).says("Kept 1 input: 01.").says("Added 1 input: 02.");
    assert_eq!(sandbox.read("first/01.in"), sandbox.read("second/01.in"));
}

#[test]
fn a_long_run_logs_what_it_does_and_its_interruption_leaves_the_old_suite_whole() {
    let sandbox = by_hand("");
    sandbox.run("suite . --out data --files 4").exits(0);
    let before = sandbox.tree("data");
    script(&sandbox, "waits", &format!("sleep 100; exec {}", call("right")));
    let mut suite = sandbox.start(
        "suite . --out data --from data --force --files 4 --accepted waits --time-limit 100s",
    );
    let mut log = BufReader::new(suite.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(log.any(|line| line.starts_with('[') && line.ends_with("] running waits: 0 of 4")));
    signal(suite, "INT").exits(130);
    assert!(sandbox.tree("data") == before);
    let ran = sandbox.run("suite . --out data --force --files 4").exits(0);
    ran.says("going to replace the inputs in data").says("add --from data");
}
