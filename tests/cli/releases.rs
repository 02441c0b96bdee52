//! What each release stored. The fixtures are as it wrote them: never write them anew.

use crate::support::Sandbox;

const FAILURE: &str = "stress halloween --from ghosts.in --out";

#[test]
fn what_version_0_1_stored_still_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/0.1", ".");
    let json = sandbox.run("grade halloween suite failure --json").exits(0).json();
    assert_eq!((&json["files"], &json["maps"]), (&2.into(), &11.into()));
    let ran = sandbox.run("stress halloween --from failure --out failure --force -- mazesmith solve halloween --fault swaps");
    ran.exits(1).says("`swaps`");
    // Each old file is recognised as ours, so none is left.
    sandbox.run(&format!("{FAILURE} suite --force -- true")).exits(1);
    assert!(sandbox.tree("suite").keys().all(|path| !path.starts_with("01")));
}

#[test]
fn what_version_0_2_stored_still_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/0.2", ".");
    sandbox.sh("chmod +x problem/right problem/wrong problem/checker problem/validator");
    sandbox.run("validate problem/every-form.toml problem/every-form.in").exits(0);
    sandbox.run("validate problem/on-a-base.toml ghosts.in").exits(0);
    let json = sandbox.run("grade problem suite failure --json").json();
    assert_eq!(json["files"], 4);
    assert_eq!([&json["invalid"], &json["wrong_answers"]], [&serde_json::json!([]); 2]);
    sandbox.run("stress problem problem/wrong --from failure --out failure --force").exits(1);

    let old = sandbox.tree("suite");
    sandbox.run("suite problem --files 2 --out suite --force").exits(0);
    assert!(old.keys().eq(sandbox.tree("suite").keys()));
    sandbox.run("generate problem --seed 1 --out maps --force").exits(0);
    assert!(!sandbox.path("maps/2.in").exists());
}

#[test]
fn what_version_0_3_stored_still_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/0.3", ".");
    sandbox.sh("cd problem && chmod +x right brute wrong repair gen").exits(0);
    for name in ["graphs", "grids", "matrices", "queries", "rows"] {
        sandbox.run(&format!("validate forms/{name}.toml forms/{name}.in")).exits(0);
    }
    let files = "suite/*.in suite/sample/*.in */input.txt */original.txt";
    sandbox.run(&format!("validate problem {files}")).exits(0);
    for folder in ["failure", "classic-failure", "disagreement"] {
        let flags = format!("--from {folder} --out {folder} --force");
        sandbox.run(&format!("stress problem problem/wrong {flags}")).exits(1);
    }

    // Each old file is recognised as ours, so none is left.
    sandbox.run("stress problem problem/wrong --from failure --out suite --force").exits(1);
    assert!(sandbox.tree("suite").keys().all(|path| !path.ends_with(".in")));
}
