//! What `stress` says of a failure, on a described problem whose programs are in awk.

use crate::support::{Ran, Sandbox};

const PROBLEM: &str = r##"
solution = "solution.sh"
input = """
t
t times:
  n m
  grid(n, m)
"""
floor = "."
wall = "#"
marks = "F"
rules = ["1 <= t <= 20", "1 <= n, m <= 12"]
"##;

/// Prints the number of free cells of each map, or `NONE`. `MISTAKE` may change `answer`.
const PROGRAM: &str = r#"#!/bin/sh
exec awk 'NR > 1 && !left { left = n = $1; m = $2; free = fires = edge = 0; next }
NR > 1 { edge += /^F/; free += gsub(/\./, ""); fires += gsub(/F/, "")
  if (!--left) { answer = free ? free : "NONE"; MISTAKE; print answer; last = free } }'
"#;

fn problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", PROBLEM);
    sandbox.write("solution.sh", PROGRAM.replace("MISTAKE", ""));
    sandbox.sh("chmod +x solution.sh").exits(0);
    sandbox
}

fn stress(sandbox: &Sandbox, mistake: &str, flags: &str) -> Ran {
    sandbox.write("mine.sh", PROGRAM.replace("MISTAKE", mistake));
    let usual = "--seed 1 --count 3000 --shrink-time 5m --out out --force";
    sandbox.run(&format!("stress problem.toml {usual} {flags} -- sh mine.sh")).exits(1)
}

#[test]
fn each_kind_of_clue_is_found_and_no_other_is_given() {
    let sandbox = problem();
    let cases: [(&str, &[&str]); 9] = [
        ("if (free && n != m) answer++", &["too high", "only when the map is not square,"]),
        ("if (free && n == 1) answer--", &["too low", "only when the map has a single row,"]),
        (
            "if (fires > 1) answer = 0",
            &["too low, or gives a number", "only with at least 2 cells of 'F',"],
        ),
        ("if (edge) exit 3", &["only when the first column has 'F',"]),
        (
            "if (!free) answer = 0",
            &["a number where the answer is `NONE`", "only when the answer is `NONE`,"],
        ),
        ("answer = tolower(answer)", &["letter case", "only when the answer is `NONE`,"]),
        (
            "if (free > 31) answer -= 32",
            &["too low", "answer is at least 32 (the nearest pass had 31)"],
        ),
        ("if (free && last > free) answer = last", &["only after another map", "too high"]),
        // Nothing true can be said of this one.
        ("if (free % 5 == 2) answer += n % 2 ? 1 : -1", &[]),
    ];
    for (mistake, expected) in cases {
        let json = stress(&sandbox, mistake, "--json").json();
        let clues = json["clues"].as_array().unwrap();
        let agree =
            clues.iter().zip(expected).all(|(clue, words)| clue.as_str().unwrap().contains(words));
        assert!(agree && clues.len() == expected.len(), "{mistake}: {json}");
    }
}

/// The clues to a mistake in a program whose `RULE` prints the answer to each case.
fn clues_on(format: &str, rules: &str, program: &str, [right, wrong]: [&str; 2]) -> String {
    let sandbox = Sandbox::new();
    let input = format!("input = \"t\\nt cases:\\n{format}\"\nrules = ['1 <= t <= 20', {rules}]");
    sandbox.write("problem.toml", format!("solution = 'solution.sh'\n{input}"));
    for (name, rule) in [("solution.sh", right), ("mine.sh", wrong)] {
        sandbox.write(name, format!("#!/bin/sh\nexec awk '{}'\n", program.replace("RULE", rule)));
    }
    sandbox.sh("chmod +x *.sh").exits(0);
    let flags = "--seed 1 --count 3000 --shrink-time 5m --json";
    sandbox.run(&format!("stress problem.toml mine.sh {flags}")).exits(1).json()["clues"]
        .to_string()
}

#[test]
fn a_property_of_numbers_is_named_only_if_it_is_the_cause() {
    let rules = "'1 <= n <= 12', 'abs(a) <= 10^9'";
    let program = r#"NR > 1 && NR % 2 { split("", seen); sum = 0
        for (i = 1; i <= NF; i++) { RULE }; printf "%.0f\n", sum }"#;
    for (wrong, expected) in [
        ("if (!seen[$i]++) sum += $i", Some("only when two elements of `a` are equal")),
        ("sum += $i < 0 ? -$i : $i", Some("only with a negative number in `a`")),
        ("sum += $i; if (i == NF && sum >= 2^31) sum -= 2^32", Some("the answer passes 2³¹")),
        // Its smallest failure is three zeros, which are equal, and neither fact is the cause.
        ("sum += $i + (i == 3 && NF % 3 == 0)", None),
    ] {
        let clues = clues_on("  n\\n  row(a, n)", rules, program, ["sum += $i", wrong]);
        assert_eq!(clues.contains("failed only"), expected.is_some(), "{wrong}: {clues}");
        assert!(expected.is_none_or(|words| clues.contains(words)), "{wrong}: {clues}");
    }
}

#[test]
fn a_repeated_edge_is_named_for_a_crash() {
    let rules = "'1 <= n, m <= 9', 'graph(n, u, v, directed)'";
    let program = r#"NR > 1 && !left { left = $2; split("", seen); print 0; next }
        NR > 1 { left--; RULE }"#;
    let format = "  n m\\n  m times:\\n    u v";
    let clues = clues_on(format, rules, program, ["", "if (seen[$0]++) exit 3"]);
    assert!(clues.contains("only with a repeated edge,"), "{clues}");
}

#[test]
fn experiments_that_run_out_of_time_say_so() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.sh", "sleep 0.2; echo 0");
    let flags = "--from ghosts.in --shrink-time 1ms";
    sandbox.run(&format!("stress halloween {flags} -- sh slow.sh")).exits(1).says("were cut short");
}

#[test]
fn a_clue_must_hold_of_both_of_two_mistakes() {
    let mistakes = "if (free && n * m == 1) answer--; if (free && n > 7) answer++";
    assert_eq!(stress(&problem(), mistakes, "--json").json()["clues"], serde_json::json!([]));
}

#[test]
fn a_late_line_that_differs_is_shown_and_marked() {
    let sandbox = problem();
    let ran = stress(&sandbox, "if (++maps == 17) answer = \"oops\"", "");
    ran.says("oops ^^^^ line 17").says("The smallest input found");
    assert!(sandbox.read("out/failure.html").contains("oops</mark>"));
}

#[test]
fn a_flaky_program_is_shrunk_and_both_outputs_are_saved() {
    let sandbox = Sandbox::new();
    // It is wrong in two runs of three, on a map with a long answer.
    let filter = r#"awk -v runs=$(wc -l < "$1") '$1 > 3 && runs % 3 { $1 = 0 } 1'"#;
    sandbox.write("flaky.sh", format!("echo >> \"$1\"; mazesmith solve halloween | {filter}"));
    let flags = "--seed 1 --jobs 1 --count 900 --shrink-time 5m --out out";
    let ran = sandbox.run(&format!("stress halloween {flags} -- sh flaky.sh \"$PWD/runs\""));
    ran.exits(1).says("Nondeterministic").says("Next run:");
    let saved =
        ["expected", "actual", "actual-again"].map(|name| sandbox.read(&format!("out/{name}.txt")));
    let steps: u32 = saved[0].trim().parse().unwrap();
    assert!((4..8).contains(&steps) && saved[1] == "0\n" && saved[2] == saved[0], "{saved:?}");
}

#[test]
fn a_run_that_was_cut_off_is_no_sign_of_nondeterminism() {
    let sandbox = Sandbox::new();
    sandbox.write("once.sh", r#"if [ -s "$1" ]; then yes; else echo > "$1"; echo 0; fi"#);
    // With more jobs, a failure beside a fresh file is run again, in case runs disturbed each other.
    let ran = sandbox.run("stress halloween --from ghosts.in --jobs 1 --json -- sh once.sh ran");
    assert_eq!(ran.exits(1).json()["verdict"], "wrong-answer");
}

#[test]
fn outputs_that_differ_in_what_a_checker_allows_are_no_sign_of_it_either() {
    let sandbox = problem();
    sandbox.write("problem.toml", format!("checker = \"check.sh\"\n{PROBLEM}"));
    let compare =
        r#"[ "$(cut -d' ' -f1 "$2")" = "$(cat "$3")" ] || { echo "a count is off" >&2; exit 1; }"#;
    sandbox.write("check.sh", format!("#!/bin/sh\n{compare}\n"));
    sandbox.sh("chmod +x check.sh").exits(0);
    let ran = stress(&sandbox, "answer = (free == 1 ? 2 : answer) \" '$$'\"", "");
    ran.says("Wrong answer").says("The checker says: a count is off");
}

#[test]
fn a_stuck_program_is_shrunk_to_a_tiny_input() {
    let sandbox = problem();
    let ran = stress(&sandbox, "while (fires > 1) {}", "--time-limit 300ms");
    ran.says("Time limit").says("only with at least 2 cells of 'F'");
    assert_eq!(sandbox.read("out/input.txt").matches(['F', '.', '#']).collect::<String>(), "FF");
}

#[test]
fn accepted_says_if_the_largest_maps_were_never_reached() {
    let sandbox = Sandbox::new();
    for (count, is_warned) in [(5, true), (300, false)] {
        let ran = sandbox.run(&format!(
            "stress halloween --seed 1 --count {count} -- mazesmith solve halloween"
        ));
        assert_eq!(ran.exits(0).out.contains("never"), is_warned);
    }
}
