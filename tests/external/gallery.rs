//! The gallery's solutions against their brute forces, and its checkers against wrong outputs.
//! `scripts/check-gallery` tries every wrong solution.

use std::fs;

use crate::support::{Sandbox, project};

#[test]
fn each_solution_agrees_with_an_independent_brute_force() {
    let sandbox = Sandbox::new();
    sandbox.copy("gallery", "gallery");
    for folder in fs::read_dir(project("gallery")).unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        // These sides are as much as each brute force can take, and the other flags keep it quick.
        let rules: &[_] = match &*name {
            "cf1365d" => &["n, m <= 4"],
            "cses1638" | "abc339d" => &["n <= 6"],
            "cses1652" => &["n <= 8", "q <= 30"],
            "abc176d" => &["h, w <= 8"],
            "uva11624" => &["r, c <= 8", "t <= 20"],
            "uva572" => &["n, m <= 8", "cases <= 20"],
            _ => &["n, m <= 8"],
        };
        let rules: String = rules.iter().map(|rule| format!(" --where '{rule}'")).collect();
        let brute = format!("gallery/{name}/brute.cpp");
        sandbox
            .run(&format!("stress {name} {brute} --seed 1 --count 400 --time-limit 30s {rules}"))
            .exits(0);
        assert!(fs::read_dir(project(&format!("gallery/{name}/wrong"))).unwrap().count() >= 3);
    }
}

#[test]
fn each_checker_refuses_a_wrong_solution() {
    let sandbox = Sandbox::new();
    sandbox.copy("gallery", "gallery");
    for (name, wrong) in
        [("cses1193", "depth-first"), ("cses1194", "allows-ties"), ("cf377a", "misses-zero")]
    {
        let ran = sandbox.run(&format!("stress {name} gallery/{name}/wrong/{wrong}.cpp --seed 1 --count 20000 --where 'n, m <= 8' --json"));
        assert!(ran.exits(1).json()["input"].as_str().unwrap().len() <= 40, "{name}");
    }
}

#[test]
fn the_halloween_twin_answers_as_the_built_in_does_and_takes_a_fourth_ghost() {
    let sandbox = Sandbox::new();
    sandbox.run("init twin --like halloween").exits(0);
    sandbox.run("init robots --like together").exits(0);
    sandbox
        .run("stress twin --seed 1 --count 150 --where 'w, h <= 9' -- mazesmith solve halloween")
        .exits(0);
    sandbox
        .run("stress robots --seed 1 --count 300 --where 'n <= 7' -- mazesmith solve together")
        .exits(0);

    let text = sandbox
        .read("twin/problem.toml")
        .replace("abcABC", "abcdABCD")
        .replace("n <= 3\"", "n <= 4\", \"count('d'), count('D') == n / 4\"");
    sandbox.write("twin/problem.toml", text.replace("<= 16", "<= 20"));
    sandbox
        .run("generate twin --seed 1 --size 20 --profile rooms --where 'n == 4' > four.in")
        .exits(0);
    assert!(sandbox.read("four.in").starts_with("20 20 4\n"));
    sandbox.run("validate twin four.in").exits(0);
}
