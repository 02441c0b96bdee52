//! The commands in the manual and in `--help` are run, and the manual's output is compared.
//! With `BLESS=1`, the output in the manual is rewritten instead.

use std::fs;

use regex_lite::{Captures, Regex};

use crate::support::{Sandbox, project};

/// The text with what varies from run to run left out: times, rates and memory.
fn steady(text: &str) -> String {
    Regex::new(r"[\d.,]+ (s|maps/s|MiB)\b").unwrap().replace_all(text, "_ $1").into_owned()
}

#[test]
fn each_console_block_of_the_manual_shows_real_output() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (block, mut commands) = (Regex::new(r"(?s)```console\n(.*?)```").unwrap(), 0);
    // A terminal shows a bar in place of these lines.
    let log = Regex::new(r"(?m)^\[\d+:\d\d\] .*\n").unwrap();
    for page in pages.chain([project("README.md")]) {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        sandbox.copy("examples", "examples");
        let fresh = block.replace_all(&text, |block: &Captures| {
            let lines = block[1]
                .lines()
                .filter_map(|line| line.strip_prefix("$ "))
                .inspect(|_| commands += 1);
            let run = |line| {
                let output = sandbox.sh(&format!("exec 2>&1; {line}")).out;
                format!("$ {line}\n{}", log.replace_all(&output, ""))
            };
            format!("```console\n{}```", lines.map(run).collect::<String>())
        });
        if std::env::var_os("BLESS").is_some() {
            fs::write(&page, &*fresh).unwrap();
        } else {
            assert!(
                steady(&fresh) == steady(&text),
                "{} is stale; it should be:\n{fresh}",
                page.display()
            );
        }
    }
    assert!(commands > 10);
}

#[test]
fn each_commands_help_has_an_example_that_runs() {
    let sandbox = Sandbox::with_any_seed();
    sandbox.copy("examples", ".");
    sandbox
        .sh("cp halloween/wrong.cpp mine.cpp && c++ -O2 -std=c++17 together/right.cpp -o mine")
        .exits(0);
    sandbox
        .sh("cp doors/solution.cpp . && sed s/1000/8/ doors/problem.toml > problem.toml")
        .exits(0);
    sandbox.run("generate problem.toml --seed 1 > sample.in").exits(0);
    sandbox.run("generate halloween --seed 1 --size 7 --count 2 > maps.in");
    for seed in [1, 2] {
        sandbox.run(&format!("generate halloween --seed {seed} --size 7 > {seed}.in")).exits(0);
    }
    sandbox.sh("mkdir test && cp 1.in 2.in test").exits(0);
    sandbox.sh("c++ -O1 solution.cpp -o solution").exits(0);
    let [problem, solution] = ["problem.toml", "solution"].map(|name| sandbox.path(name));
    for (name, words) in [
        ("gen.py", format!("'mazesmith', 'generate', {problem:?}, '--seed', sys.argv[1]")),
        ("brute.py", format!("{solution:?}")),
    ] {
        sandbox.write(
            name,
            format!("import os, sys\nwords = [{words}]\nos.execvp(words[0], words)\n"),
        );
    }
    let overview = sandbox.run("--help").out;
    let names = overview
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "));
    let names: Vec<_> = names
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert_eq!(names.len(), 15);
    for name in names {
        let help = sandbox.run(&format!("{name} --help")).exits(0).out;
        let examples: Vec<_> =
            help.lines().filter(|line| line.starts_with("  mazesmith ")).collect();
        assert!(examples.iter().any(|example| example.contains(name)), "{name}");
        for example in examples {
            let ran = sandbox.sh(example);
            assert!(ran.status < 2, "{example}: {ran:?}");
        }
    }
}
