//! `stress` on the catalogue's faults and on shell scripts. Compiled programs are in `external`.

use std::path::Path;

use mazesmith_judge::builtin::Catalogued;
use mazesmith_judge::builtin::fault::Class;
use mazesmith_solver::{Halloween, Map, Together, text};

use crate::support::{PROBLEMS, Sandbox, eventually, signal};

fn each_fault_is_found_shrunk_and_named<P: Catalogued>(problem: P) {
    let (sandbox, name) = (Sandbox::new(), problem.name());
    for fault in problem.faults() {
        let program = format!("mazesmith solve {name} --fault {}", fault.name);
        let flags = "--seed 1 --count 20000 --shrink-time 5m --json";
        let json = sandbox.run(&format!("stress {name} {flags} -- {program}")).exits(1).json();
        assert_eq!(json["diagnosis"], fault.name, "{json}");
        let input = sandbox.read(&format!("{}/input.txt", json["saved"].as_str().unwrap()));
        let maps: Vec<Map<P>> = text::Reader::new(input.as_bytes()).flatten().collect();
        let is_tiny = maps.iter().all(|map| map.is_valid() && map.open_cells().count() <= 12);
        match fault.class {
            Class::Rule => assert!(is_tiny && maps.len() == 1, "{json}"),
            Class::Stale => assert!(is_tiny && maps.len() == 2, "{json}"),
            Class::Search | Class::Capacity => {}
        }
    }
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn each_halloween_fault_is_found_shrunk_and_named() {
    each_fault_is_found_shrunk_and_named(Halloween);
}

#[test]
fn each_together_fault_is_found_shrunk_and_named() {
    each_fault_is_found_shrunk_and_named(Together);
}

#[test]
fn a_right_program_is_accepted_and_gets_only_legal_files() {
    let sandbox = Sandbox::new();
    for (problem, count) in PROBLEMS.into_iter().zip([300, 1500]) {
        let program = format!(r#"sh -c 'tee sent.$$ | mazesmith solve {problem} | sed "s/$/ /"'"#);
        let ran = sandbox.run(&format!(
            "stress {problem} --seed 2 --count {count} --jobs 6 --json -- {program}"
        ));
        let json = ran.exits(0).says("white space").json();
        assert_eq!((&json["verdict"], &json["maps"]), (&"accepted".into(), &count.into()));
        sandbox.run(&format!("validate {problem} sent.*")).exits(0);
        let longest = sandbox
            .sh(&format!("for file in sent.*; do mazesmith solve {problem} $file; rm $file; done"))
            .out;
        assert!(
            longest.split_whitespace().filter_map(|word| word.parse::<u32>().ok()).max()
                > Some(150)
        );
    }
    assert!(!sandbox.path("mazesmith-failures").exists());
}

#[test]
#[ignore = "it is slow, so `.ci/run` runs it"]
fn a_mistake_outside_the_catalogue_gets_clues_and_no_name() {
    let sandbox = Sandbox::new();
    let stale = "only after another map: look for what is not reset";
    for (filter, clue) in [
        ("$1 >= 7 { $1++ } 1", "answers too high"),
        ("NR > 1 && $1 > 1 { $1-- } 1", stale),
        ("NR == 2 { exit 1 } 1", stale),
        ("{ printf \"%s\", $1 }", "how it ends each answer's line"),
        ("$1 > 140 { $1 -= 256 } 1", "answers too low"),
        ("$1 > 140 { exit 1 } 1", "only when the answer is at least 14"),
        ("{ print \"steps:\", $1 }", "not in the judge's format"),
    ] {
        sandbox.write("filter.awk", filter);
        let program = "sh -c 'mazesmith solve halloween | awk -f filter.awk'";
        let flags = "--seed 1 --count 9000 --shrink-time 5m --json";
        let json = sandbox.run(&format!("stress halloween {flags} -- {program}")).exits(1).json();
        let clues = json["clues"].to_string();
        assert!(json["diagnosis"].is_null() && clues.contains(clue), "{filter}: {json}");
        assert_eq!(clues.contains(stale), clue == stale, "{filter}: {json}");
    }
}

#[test]
fn right_answers_on_the_wrong_lines_are_no_known_mistake() {
    let program = "sh -c 'mazesmith solve together | xargs'";
    let stress = format!("stress together --seed 1 --compare lines --json -- {program}");
    let json = Sandbox::new().run(&stress).exits(1).json();
    assert!(json["diagnosis"].is_null() && json["clues"].to_string().contains("line"), "{json}");
}

#[test]
fn a_crash_is_named_only_if_the_program_crashes_just_where_the_fault_does() {
    let sandbox = Sandbox::new();
    sandbox.write("trapped.in", "1\n3\nABC\n###\nXXX\n");
    for (filter, diagnosis) in [
        ("/trapped/ { exit 1 } 1", Some("crash-on-trapped")),
        ("{ exit 1 }", None),
        ("/trapped|: 5$/ { exit 1 } 1", None),
    ] {
        sandbox.write("filter.awk", filter);
        let program = "sh -c 'mazesmith solve together | awk -f filter.awk'";
        let ran = sandbox.run(&format!("stress together --from trapped.in --json -- {program}"));
        assert_eq!(ran.exits(1).json()["diagnosis"].as_str(), diagnosis, "{filter}");
    }
}

#[test]
fn a_shard_that_gets_no_maps_is_refused() {
    let sandbox = Sandbox::new();
    for (command, program) in [("crosscheck", ""), ("stress", "-- true")] {
        let arguments = format!("{command} together --seed 1 --count 1 --shard 3/3 {program}");
        sandbox.run(&arguments).exits(2).says("nothing was tested");
    }
}

#[test]
fn each_verdict_is_given() {
    let sandbox = Sandbox::new();
    for (script, verdict, words) in [
        (r#"printf "\033[2J" >&2; kill -SEGV $$"#, "runtime-error", r"\u{1b}[2J"),
        ("kill -ABRT $$", "runtime-error", "signal 6 (SIGABRT)"),
        ("mazesmith solve halloween; exit 7", "runtime-error", "status 7"),
        ("while :; do :; done", "time-limit", "too much processor time"),
        ("sleep 600", "time-limit", "sleeping"),
        ("yes >&2", "time-limit", "Stderr: y y"),
        ("yes", "output-limit", "1 MiB"),
        ("echo $$", "nondeterministic", "differently from run to run"),
        ("true", "wrong-answer", "prints nothing"),
    ] {
        let limit = if verdict == "time-limit" { "--time-limit 200ms" } else { "" };
        let ran = sandbox.run(&format!("stress halloween --seed 1 {limit} --shrink-time 1s --out out --force -- sh -c '{script}'"));
        assert!(!ran.exits(1).says(words).out.contains('\u{1b}'));
        assert!(sandbox.read("out/manifest.json").contains(verdict), "{script}");
    }
    sandbox
        .run("stress halloween --seed 1 -- no-such-program")
        .exits(2)
        .says("cannot run no-such-program");
    sandbox
        .run("stress halloween --seed 1 ghosts.in")
        .exits(2)
        .says("neither an executable nor a source");
}

#[test]
fn the_report_tells_the_right_answer_and_its_commands_repeat_the_failure() {
    // The same mistake shrinks to a solvable map from one seed, and to a trapped one from the other.
    for (seed, answer, words) in [
        (1, "2", "A shortest solution takes 2 commands"),
        (607_674_931, "trapped", "There is no solution"),
    ] {
        let sandbox = Sandbox::new();
        let program = "mazesmith solve together --fault no-following";
        let ran = sandbox.run(&format!("stress together --seed {seed} --size 5 -- {program}"));
        let ran = ran.exits(1).says("answers like one that lets a robot be blocked").says(words);
        assert_eq!(ran.out.matches("`no-following`").count(), 1, "{}", ran.out);

        let saved = |number| {
            ["input", "expected", "actual"]
                .map(|name| sandbox.read(&format!("mazesmith-failures/{number}/{name}.txt")))
        };
        assert_eq!(saved(1)[1], format!("Case 1: {answer}\n"));
        for (number, label) in [(2, "Reproduce:"), (3, "Test a fix:")] {
            sandbox.sh(ran.out.lines().find_map(|line| line.strip_prefix(label)).unwrap()).exits(1);
            assert_eq!(saved(number), saved(1), "{label}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_lives_on_after_a_timeout_ctrl_c_or_kill() {
    for ending in ["timeout", "INT", "KILL"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "spawn.sh",
            "setsid sleep 600 & echo $! >> ids; sleep 600 & echo $! >> ids; echo $$ >> ids; wait",
        );
        let limit = if ending == "timeout" {
            "--time-limit 300ms --shrink-time 1ms"
        } else {
            "--time-limit 1h"
        };
        let stress =
            sandbox.start(&format!("stress halloween --seed 1 --jobs 1 {limit} -- sh spawn.sh"));
        eventually(|| sandbox.path("ids").exists() && sandbox.read("ids").lines().count() >= 3);
        let is_clear =
            || sandbox.read("ids").lines().all(|id| !Path::new("/proc").join(id).exists());
        match ending {
            "timeout" => assert_eq!(stress.wait_with_output().unwrap().status.code(), Some(1)),
            "INT" => drop(signal(stress, "INT").exits(130)),
            _ => {
                signal(stress, "KILL");
                eventually(is_clear);
            }
        }
        assert!(is_clear() && (ending == "KILL" || !sandbox.has_temporary_files()), "{ending}");
    }
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.sh", "echo >> runs; [ $(wc -l < runs) -lt 8 ] || sleep 600; echo 0");
    let stress = sandbox.start("stress halloween --seed 1 --jobs 1 --time-limit 1h --shrink-time 1h --out out -- sh slow.sh");
    eventually(|| sandbox.path("runs").exists() && sandbox.read("runs").len() >= 8);
    signal(stress, "INT").exits(130).says("may not be the smallest");
    assert!(sandbox.read("out/input.txt").len() < sandbox.read("out/original.txt").len());
}
