//! What each format holds. `scripts/check-exports` gives packages to the judges' own tools.

use crate::support::Sandbox;

#[test]
fn each_format_has_its_layout() {
    let sandbox = Sandbox::new();
    for (format, paths, settings) in [
        ("oj", "test/01.in test/02.out", "test/01.out:Case 1"),
        ("dmoj", "01.in 02.out", "init.yml:points: 100\n"),
        ("hydro", "1.in 2.out", "config.yaml:time: 1500ms"),
        ("luogu", "01.in 02.out", "config.yml:memoryLimit: 65536"),
        (
            "icpc",
            "data/sample/1.ans data/secret/02.desc submissions/wrong_answer/shallow.cpp",
            ".timelimit:1.5",
        ),
        (
            "icpc-2025",
            "statement/problem.en.tex answer_validators/answers.cpp",
            "problem.yaml:time_limit: 1.5",
        ),
    ] {
        // One folder serves all, so --force must also clear away the format before.
        let limits = "--time-limit 1.5s --memory-limit 64M";
        let json = sandbox
            .run(&format!(
                "suite together --seed 1 --json --out out --force --format {format} {limits}"
            ))
            .exits(0)
            .json();
        let ((file, setting), tree) = (settings.split_once(':').unwrap(), sandbox.tree("out"));
        assert!(paths.split(' ').all(|path| tree.contains_key(path)), "{:?}", tree.keys());
        assert!(sandbox.read(&format!("out/{file}")).contains(setting), "{format}");
        let inputs = tree.keys().filter(|path| path.ends_with(".in") && !path.contains("sample"));
        assert_eq!(json["files"], inputs.count(), "{format}");
    }
}
