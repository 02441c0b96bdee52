//! The user's generators and brute force, with a description and without one.

use crate::support::Sandbox;

/// The answer is the greatest element of a row.
const RULES: &str = "input = '''n\nrow(a, n)'''\nrules = ['1 <= n <= 30', '-50 <= a <= 50']\n";

/// Each program's name, and the awk that prints its output from the row.
const PROGRAMS: [(&str, &str); 7] = [
    ("right", "m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m"),
    ("from-zero", "m = 0; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m"),
    ("nearly", "m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m + 0.001"),
    (
        "crashes",
        "if (NF == 3) exit 7; m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m",
    ),
    (
        "asserts",
        r#"if (NF > 4) { print "Assertion failed" > "/dev/stderr"; exit 1 } m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m"#,
    ),
    (
        "hates-key",
        r#"if ($0 ~ /41 -42 43/) $0 = 0; m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m"#,
    ),
    ("fails-long", "if (NF == 30) exit 7; print 0"),
];

/// Each generator's name, and its shell.
const GENERATORS: [(&str, &str); 6] = [
    ("gen", "n=$((6 - $1 % 5)); echo $n; seq $(($1 % 19 - 12)) $(($1 % 19 - 13 + n)) | xargs"),
    ("key", "echo 5; echo $(($2 % 50)) $1 -42 43 7"),
    ("too-large", "echo 1; echo 51"),
    ("constant", "echo 1; echo 5"),
    ("silent", ":"),
    ("broken", "[ $1 != 3 ] || { echo oops >&2; exit 9; }; echo 1; echo $1"),
];

fn sandbox(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", format!("{keys}\n{RULES}"));
    let programs = PROGRAMS.map(|(name, awk)| (name, format!("exec awk 'NR == 2 {{ {awk} }}'")));
    for (name, code) in programs.into_iter().chain(GENERATORS.map(|(name, sh)| (name, sh.into()))) {
        sandbox.write(name, format!("#!/bin/sh\n{code}\n"));
    }
    sandbox.sh("chmod +x *").exits(0);
    sandbox
}

#[test]
fn the_classic_loop_reports_the_shortest_failure_unedited_and_leads_to_a_description() {
    let sandbox = sandbox("");
    let classic = "--generator gen --brute right";
    let ran = sandbox.run(&format!("stress from-zero {classic} --shrink-time 3s")).exits(1);
    assert_eq!(sandbox.read("mazesmith-failures/1/original.txt"), "5\n-11 -10 -9 -8 -7\n");
    let input = sandbox.read("mazesmith-failures/1/input.txt");
    assert!(input.starts_with("2\n-") && input.len() == 8, "{input}");

    sandbox.sh(ran.out.lines().last().unwrap()).exits(0);
    let shrunk = sandbox.run("stress problem from-zero --seed 1 --json").exits(1).json();
    assert_eq!(shrunk["input"], "1\n-1\n");

    let passed = sandbox.run(&format!("stress right {classic} --count 20 --json")).exits(0).json();
    assert!(passed["verdict"] == "accepted" && passed["maps"] == 20, "{passed}");
    sandbox.run(&format!("stress {classic} --count 5 -- ./right")).exits(0);
    sandbox.write("saved.in", "\u{feff}1\r-4\r\n");
    sandbox.run(&format!("stress from-zero {classic} --from saved.in --shrink-time 1ms")).exits(1);
    sandbox
        .run(&format!("stress right {classic} --from /dev/null"))
        .exits(2)
        .says("holds no cases");
    sandbox.run(&format!("stress nearly {classic} --count 5 --shrink-time 1ms")).exits(1);
    sandbox.run(&format!("stress nearly {classic} --count 5 --tolerance 0.01")).exits(0);
    sandbox.write("any", "#!/bin/sh\n");
    sandbox
        .sh(&format!("chmod +x any; mazesmith stress from-zero {classic} --count 5 --checker any"))
        .exits(0);
}

#[test]
fn the_classic_loop_blames_the_program_that_fails() {
    let sandbox = sandbox("");
    for (flags, words) in [
        (
            "--generator broken --brute right",
            "the generator, run as `broken 3`, exited with status 9, and said: oops",
        ),
        ("--generator silent --brute right", "`silent 1`, printed nothing"),
        ("--generator constant --brute right", "the same input every time"),
        ("--generator gen --brute crashes", "the brute force, crashes, exited with status 7"),
        ("--generator missing --brute right", "cannot read missing, which --generator names"),
        ("--brute right", "or give --generator"),
        ("--generator gen --size 3", "needs a description"),
    ] {
        sandbox.run(&format!("stress right {flags}")).exits(2).says(words);
    }
    sandbox
        .run("stress problem.toml --generator gen")
        .exits(2)
        .says("the program to test is missing");
    sandbox.run("stress crashes --generator gen --shrink-time 1ms").exits(1).says("Runtime error");
}

#[test]
fn a_generators_files_are_validated_shrunk_and_taken_into_suites() {
    let sandbox = sandbox("solution = 'right'\ngenerators = [['key', '41']]");
    let failure = sandbox.run("stress . hates-key --seed 1 --json").exits(1).json();
    assert_eq!(failure["input"], "3\n41 -42 43\n");
    sandbox.run("stress . hates-key --seed 1 --count 40 --where 'a <= 40'").exits(0);
    sandbox.run("stress . hates-key --seed 1 --count 40 --size 4").exits(0);
    sandbox
        .run("stress . right --seed 1 --generator too-large")
        .exits(2)
        .says("the generator, run as `too-large 1`, printed an invalid file");

    sandbox.run("suite . --seed 1 --out data --files 10").exits(0);
    assert!(sandbox.read("data/manifest.json").contains("printed by `key 41 "));
    sandbox.run("grade . data --against hates-key --json").says(r#""killed":["hates-key"]"#);
}

#[test]
fn a_solution_is_held_to_the_brute_force_before_it_is_trusted() {
    let sandbox = sandbox("solution = 'from-zero'\nbrute = 'right'");
    let found = sandbox.run("crosscheck . --seed 1 --json").exits(1).json();
    assert!(found["discrepancies"] == 1 && found["input"] == "1\n-1\n", "{found}");
    sandbox.sh(found["reproduce"].as_str().unwrap()).exits(1).says("Either may be the wrong one");
    sandbox.run("suite . --seed 1 --out data").exits(1).says("from-zero and right differ");
    assert!(!sandbox.path("data").exists());
    for program in ["right", "from-zero"] {
        sandbox.run(&format!("stress . {program} --seed 1")).exits(2).says("was not tested");
    }
    sandbox.write("low.in", "2\n-3 -4\n");
    sandbox.run("stress . right --from low.in").exits(2).says("disagrees with the brute force");

    let agreed = "crosscheck . --seed 1 --count 50 --solution right";
    sandbox.run(agreed).exits(0).says("right and right agreed on 50 cases");
    sandbox.run(&format!("{agreed} --brute crashes")).exits(2).says("the brute force, crashes,");
    sandbox.run("crosscheck cses1068 --seed 1").exits(2).says("needs both");
    sandbox.run("crosscheck together --brute right").exits(2).says("takes no --brute");
}

#[test]
fn a_brute_force_answers_what_it_can() {
    let sandbox = sandbox("brute = 'asserts'");
    let json = sandbox.run("stress . right --seed 1 --count 60 --json").exits(0).json();
    let reach = json["compared_up_to"]["n"].as_u64().unwrap();
    assert!(json["verdict"] == "partly-checked" && (2..=4).contains(&reach), "{json}");
    sandbox.run("stress . from-zero --seed 1").exits(1).says("Wrong answer");
    let suite =
        "suite . --seed 1 --solution right --where 'n <= 6' --where 'abs(a) <= 1' --files 2";
    let json = sandbox.run(&format!("{suite} --out data --json")).exits(0).json();
    assert!(json["agreed"].as_u64() > Some(20), "{json}");
}

#[test]
fn with_nothing_to_trust_only_the_samples_are_compared() {
    let sandbox = sandbox("samples = ['1.in']");
    sandbox.write("1.in", "2\r\n-3 -4\r\n");
    sandbox.write("1.out", "-3\r\n");
    let stress = |program| sandbox.run(&format!("stress . {program} --seed 1 --count 60"));
    stress("right")
        .exits(0)
        .says("Partly checked")
        .says("answers were not checked, but for 1 sample");
    stress("from-zero").exits(1).says("Wrong answer after 1 case. The sample:");
    sandbox.run("stress . from-zero --from mazesmith-failures/1").exits(1);
    stress("right --brute from-zero")
        .exits(2)
        .says("1.out disagrees with the brute force's answer");
    sandbox.write("1.out", "0\n");
    stress("fails-long").exits(1).says("Runtime error");
    assert!(sandbox.read("mazesmith-failures/3/input.txt").starts_with("30\n0 0 0"));
    sandbox.run("suite . --seed 1 --out data").exits(2).says("names no trusted solution");
}
