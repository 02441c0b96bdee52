//! Every JSON field that a release has promised, with its type. Fields may only be added.

use serde_json::Value;

use crate::support::Sandbox;

/// `fields` has a word `NAME:TYPE` for each field.
#[track_caller]
fn has(json: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        let (name, wanted) = field.split_once(':').unwrap();
        let found = match json.get(name).unwrap_or_else(|| panic!("no {name} in {json}")) {
            Value::Null => "null",
            Value::Number(number) if number.is_u64() => "count",
            Value::Number(_) => "number",
            Value::Object(_) => "object",
            Value::String(_) => "text",
            Value::Array(items) if items.iter().all(Value::is_string) => "texts",
            Value::Array(_) => "objects",
            _ => "other",
        };
        assert_eq!(found, wanted, "{name} in {json}");
    }
}

#[track_caller]
fn has_manifest(sandbox: &Sandbox, folder: &str, fields: &str) {
    let manifest = serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap();
    has(&manifest, "format_version:count tool:text version:text kind:text problem:text");
    has(&manifest, &format!("seed:count files:objects {fields}"));
    has(&manifest["files"][0], "path:text purpose:text sha256:text");
}

#[test]
fn crosscheck_has_its_fields() {
    let run = |flags| Sandbox::new().run(&format!("crosscheck {flags} --json")).json();
    let always = "problem:text maps:count solvable:count discrepancies:count";
    has(
        &run("halloween --exhaustive 4"),
        &format!("{always} seed:null layouts:count input:null reproduce:null"),
    );
    has(
        &run("together --seed 1 --size 4 --fault no-following"),
        &format!("{always} seed:count layouts:null input:text reproduce:text"),
    );
}

#[test]
fn stress_has_its_fields() {
    let sandbox = Sandbox::new();
    let run = |flags, fault| {
        let program = format!("mazesmith solve together {fault}");
        sandbox.run(&format!("stress together {flags} --json -- {program}")).json()
    };
    let always = "problem:text seed:count maps:count files:count verdict:text clues:texts";
    has(
        &run("--from robots.in", ""),
        &format!("{always} diagnosis:null input:null saved:null reproduce:null"),
    );
    has(
        &run("--seed 1 --out out", "--fault no-following"),
        &format!("{always} diagnosis:text input:text saved:text reproduce:text"),
    );
    has_manifest(&sandbox, "out", "verdict:text diagnosis:text reproduce:text");
}

#[test]
fn suite_and_grade_have_their_fields() {
    let sandbox = Sandbox::new();
    sandbox.write("right", "#!/bin/sh\nexec mazesmith solve together");
    sandbox.write("wrong", "#!/bin/sh\necho 1");
    sandbox.sh("chmod +x right wrong");
    let suite = |flags| sandbox.run(&format!("suite together --seed 1 --json {flags}")).json();
    let always = "problem:text files:count maps:count killed:texts survived:texts";
    has(
        &suite("--out out --accepted right"),
        &format!("{always} seed:count gaps:texts suggested_time_limit_seconds:count"),
    );
    has_manifest(&sandbox, "out", "format:text maps:count");
    has(
        &suite("--out no --accepted wrong"),
        &format!("{always} seed:count rejected:text input:text"),
    );
    has(
        &sandbox.run("grade together robots.in --json").json(),
        &format!("{always} gaps:texts invalid:texts wrong_answers:texts"),
    );
}

#[test]
fn a_described_problem_with_subtasks_has_its_fields() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/0.2/problem", "p");
    sandbox.sh("chmod +x p/right p/wrong");
    let has_solution = |json: &Value, points: &str| {
        let solution = &json["solutions"][0];
        has(solution, "name:text role:text verdict:text slowest_seconds:number files:objects");
        has(solution, &format!("points:{points}"));
        has(&solution["files"][0], "file:text verdict:text seconds:number");
    };
    let suite = sandbox.run("suite p --files 2 --out out --json").exits(0).json();
    has(&suite, "time_limit_seconds:number subtasks:objects solutions:objects");
    has(&suite["subtasks"][0], "points:count rules:texts files:texts survived:texts");
    has(&suite["solutions"][0]["files"][0], "subtask:count");
    has_solution(&suite, "count");
    has_manifest(&sandbox, "out", "command:text sha256:object subtasks:objects");

    let rejection =
        sandbox.run("suite p --files 2 --out no --accepted p/wrong --json").exits(1).json();
    has(&rejection, "rejected:text subtask:null reproduce:text time_limit_seconds:number");
    has_solution(&rejection, "null");
    let grade = sandbox.run("grade p p/hand --accepted p/right --json").json();
    has(&grade, "suggested_time_limit_seconds:count");
    has_solution(&grade, "null");
    sandbox.run("generate p --seed 1 --out maps").exits(0);
    has_manifest(&sandbox, "maps", "maps:count");
}
