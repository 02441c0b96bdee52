//! What the report says of the user's wrong solutions. `tests/browser` looks at the page itself.

use crate::support::Sandbox;

/// Each case is a number, which is also its answer.
fn echoes(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let input = "input = \"t\\nt cases:\\n  x\"\nrules = ['1 <= t <= 9', '0 <= x <= 99']";
    sandbox.write("problem.toml", format!("solution = 'right'\n{input}\n{keys}"));
    for (name, code) in [
        ("right", "{ print $1 }"),
        ("wraps", "{ print $1 % 50 }"),
        ("stale", "{ print $1 + carry; carry = $1 == 99 }"),
        ("stuck", "{ while ($1 > 49) ; print $1 }"),
    ] {
        sandbox.write(name, format!("#!/bin/sh\nexec awk 'NR > 1 {code}'\n"));
    }
    sandbox.sh("chmod +x right wraps stale stuck").exits(0);
    sandbox
}

/// The words of the report, without its tags.
fn words(sandbox: &Sandbox) -> String {
    let page = sandbox.read("report.html");
    let (_, main) = page.split_once("<main>").unwrap();
    let texts = main.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_breaking_case_is_named_and_shrunk() {
    let sandbox = echoes("");
    sandbox.write("a.in", "7\n1\n2\n3\n4\n99\n6\n70\n");
    sandbox.run("grade . a.in --against wraps --against stale --html report.html").exits(0);
    let text = words(&sandbox);
    for said in [
        "wraps: wrong answer It fails file a.in, on case 5 . Shrinking leads to: Input 1 50 Expected 50 It prints 0",
        "stale: wrong answer It fails file a.in, on case 6, after those before it . Shrinking leads to: Input 2 99 0 ",
        "Case 5 99 Answer 99 ✕ wraps Case 6 6 Answer 6 ✕ stale",
    ] {
        assert!(text.contains(said), "no {said:?} in {text}");
    }
}

#[test]
fn a_partial_solution_has_the_margin_of_the_subtasks_that_it_must_pass() {
    let sandbox = echoes(
        "tests = ['a.in', 'b.in']\nwrong = ['stuck']\ntime-limit = '100ms'\n\
         [[subtask]]\npoints = 30\nrules = ['x <= 49']\npasses = ['stuck']\n[[subtask]]\npoints = 70",
    );
    sandbox.write("a.in", "1\n7\n");
    sandbox.write("b.in", "2\n1\n50\n");
    sandbox.run("suite . --seed 1 --files 2 --out data --html report.html").exits(0);
    let text = words(&sandbox);
    let margin = text.split_once("stuck wrong ").and_then(|(_, row)| row.split(' ').next());
    assert!(margin.is_some_and(|margin| margin.ends_with('x')), "{text}");
    assert!(text.contains("stuck: time limit It fails file 02, on case 2"), "{text}");
}
