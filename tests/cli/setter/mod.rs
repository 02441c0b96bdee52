//! A setter's whole package, from one description.

mod distrust;
mod evidence;
mod from;
mod hand_made;
mod subtasks;

use serde_json::Value;

use crate::support::Sandbox;

/// Count the floor cells of each map.
const FORMAT: &str = r##"
solution = "right"
seed = 5
input = """
t
t times:
  n m
  grid(n, m)
"""
floor = "."
wall = "#"
rules = ["1 <= t <= 8", "1 <= n, m <= 6"]
"##;

/// Each solution, by what it does to a row before it counts the row's floor.
const SOLUTIONS: [(&str, &str); 4] = [
    ("right", ""),
    ("also-right", ""),
    ("one-row", r#"if (left < n) $0 = "";"#),
    ("narrow", "$0 = substr($0, 1, 3);"),
];

/// A sandbox with the solutions, and a `problem.toml` with those further keys.
fn problem(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", format!("{FORMAT}{keys}"));
    for (name, edit) in SOLUTIONS {
        let count = r#"floor += gsub(/\./, ""); if (--left == 0) print floor"#;
        let awk = format!("NF == 2 {{ left = n = $1; floor = 0 }} /^[.#]/ {{ {edit} {count} }}");
        script(&sandbox, name, &format!("exec awk '{awk}'"));
    }
    sandbox
}

/// The same with two hand-made tests of one row and two of several. With `--files 4` they leave no
/// room for generated ones, whose choice takes many runs.
fn by_hand(keys: &str) -> Sandbox {
    let sandbox = problem(&format!("tests = ['hand']\n{keys}"));
    for (number, map) in ["1 1\n.", "1 5\n#....", "2 1\n.\n.", "2 4\n#...\n.#.."].iter().enumerate()
    {
        sandbox.write(&format!("hand/{number}.in"), format!("1\n{map}\n"));
    }
    sandbox
}

fn script(sandbox: &Sandbox, name: &str, body: &str) {
    sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
    sandbox.sh(&format!("chmod +x {name}")).exits(0);
}

/// A line of shell that runs one of the solutions, from any folder.
fn call(name: &str) -> String {
    format!(r#""$(dirname "$0")/{name}""#)
}

fn solution<'a>(json: &'a Value, name: &str) -> &'a Value {
    let mut solutions = json["solutions"].as_array().unwrap().iter();
    solutions.find(|solution| solution["name"] == name).unwrap_or_else(|| panic!("{json}"))
}

/// The text of each input of that subtask, counted from 0, in a plain suite.
fn inputs(sandbox: &Sandbox, out: &str, json: &Value, subtask: usize) -> Vec<String> {
    let tree = sandbox.tree(out);
    let text = |name: &Value| {
        let name = format!("{}.in", name.as_str().unwrap());
        let (_, bytes) = tree.iter().find(|(path, _)| path.ends_with(&name)).unwrap();
        String::from_utf8(bytes.clone()).unwrap()
    };
    json["subtasks"][subtask]["files"].as_array().unwrap().iter().map(text).collect()
}
