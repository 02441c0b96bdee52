//! The C++ validators that are written from descriptions, against our own checking.

use std::fs::File;
use std::process::{Command, Stdio};

use mazesmith_judge::described::validator::{self, Exit};
use mazesmith_solver::Description;
use mazesmith_solver::internal::described::check_text;

use crate::damage::{DESCRIPTIONS, files};
use crate::support::Sandbox;

fn built(description: &Description, exit: Exit) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("validator.cpp", validator::source(description, exit));
    sandbox
        .sh("c++ -std=c++14 -pedantic -Wall -Wextra -Werror validator.cpp -o validator")
        .exits(0);
    sandbox
}

fn status(sandbox: &Sandbox, file: &[u8]) -> Option<i32> {
    sandbox.write("trial.in", file);
    let stdin = File::open(sandbox.path("trial.in")).unwrap();
    Command::new(sandbox.path("validator"))
        .stdin(stdin)
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .code()
}

fn validators_agree(text: &str) {
    let description: Description = text.parse().unwrap();
    let (sandbox, mut valid) = (built(&description, Exit::Icpc), 0);
    for file in files(&description, 700) {
        let is_valid = check_text(&description, &file).unwrap();
        let expected = if is_valid { 42 } else { 43 };
        assert_eq!(status(&sandbox, &file), Some(expected), "{}\n{text}", file.escape_ascii());
        valid += usize::from(is_valid);
    }
    assert!((15..600).contains(&valid), "{valid} of {text}");
}

#[test]
fn a_written_validator_agrees_with_ours_on_damaged_files() {
    std::thread::scope(|scope| {
        for text in DESCRIPTIONS {
            scope.spawn(|| validators_agree(text));
        }
    });
}

#[test]
fn a_plain_validator_floods_a_large_grid_and_names_the_broken_rule() {
    let text = "input = \"n\\ngrid(n, n)\"\nfloor = '.'\nwall = '#'\n\
                rules = ['1 <= n <= 1000', \"connected('.')\", 'answer > 0']";
    let sandbox = built(&text.parse().unwrap(), Exit::Plain);
    let room = "1000\n".to_owned() + &(".".repeat(1000) + "\n").repeat(1000);
    assert_eq!(status(&sandbox, room.as_bytes()), Some(0));
    sandbox.sh(r"printf '2\n.#\n#.\n' | ./validator").exits(1).says("`connected('.')` is broken");
}
