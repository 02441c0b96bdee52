use std::collections::HashSet;

use mazesmith_judge::builtin::Catalogued;
use mazesmith_judge::builtin::case::solved;
use mazesmith_solver::internal::MapInside;
use mazesmith_solver::{Halloween, Map, Together, text};
use sha2::{Digest, Sha256};

use crate::support::{PROBLEMS, Sandbox};

fn the_default_keeps_its_promises<P: Catalogued>(problem: P) {
    let (sandbox, name) = (Sandbox::new(), problem.name());
    let json =
        sandbox.run(&format!("suite {name} --out data --seed 11 --strict --json")).exits(0).json();
    assert_eq!(
        (json["survived"].to_string(), json["gaps"].to_string()),
        ("[]".into(), "[]".into())
    );
    sandbox.run(&format!("validate {name} data/*.in")).exits(0);

    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("data/manifest.json")).unwrap();
    assert_eq!((&manifest["format_version"], &manifest["seed"]), (&1.into(), &11.into()));
    let mut files = Vec::new();
    for listed in manifest["files"].as_array().unwrap() {
        let path = format!("data/{}", listed["path"].as_str().unwrap());
        assert_eq!(listed["sha256"], hex::encode(Sha256::digest(sandbox.read(&path))));
        assert_ne!(listed["purpose"], "");
        if let Some(stem) = path.strip_suffix(".in") {
            let maps: Vec<Map<P>> =
                text::Reader::new(sandbox.read(&path).as_bytes()).flatten().collect();
            assert!(maps.iter().map(Map::state_bound).sum::<u64>() <= problem.state_budget());
            assert_eq!(
                text::output(problem, maps.iter().map(Map::solve)),
                sandbox.read(&format!("{stem}.ans"))
            );
            let is_marked = listed["purpose"].as_str().unwrap().contains(&maps.len().to_string());
            assert!(maps.len() <= problem.portable_maps() || is_marked, "{path}");
            files.push(solved(&maps));
        }
    }
    assert!(files.len() <= 40 && json["files"] == files.len());
    files.sort_by_key(|cases| cases.iter().map(|case| case.map.state_bound()).sum::<u64>());
    for fault in problem.faults() {
        let mut killers = HashSet::new();
        let kills = files.iter().filter_map(|cases| Some(cases[fault.failure(cases)?].map));
        assert_eq!(kills.filter(|&map| killers.insert(map)).take(3).count(), 3, "{}", fault.name);
    }

    sandbox.run(&format!("suite {name} --out again --seed 11 --jobs 3")).exits(0);
    assert!(sandbox.tree("data") == sandbox.tree("again"));
}

#[test]
fn the_default_halloween_suite_keeps_its_promises() {
    the_default_keeps_its_promises(Halloween);
}

#[test]
fn the_default_together_suite_keeps_its_promises() {
    the_default_keeps_its_promises(Together);
}

#[test]
#[ignore = "it is slow, so `.ci/run` runs it"]
fn a_single_file_catches_every_fault_and_grade_agrees() {
    let sandbox = Sandbox::new();
    for problem in PROBLEMS {
        let suite = sandbox
            .run(&format!("suite {problem} --out {problem} --seed 2 --files 1 --strict --json"))
            .exits(0)
            .json();
        let grade = sandbox.run(&format!("grade {problem} {problem} --json")).exits(0).json();
        assert!(
            suite["files"] == 1
                && ["files", "maps", "killed"].iter().all(|field| suite[field] == grade[field])
        );
    }
}

#[test]
#[ignore = "it is slow, so `.ci/run` runs it"]
fn the_setters_own_solutions_are_broken_or_reported() {
    let sandbox = Sandbox::new();
    // Few maps have this answer in this place, so the suite needs a file of its own for it.
    sandbox
        .write("rare", "#!/bin/sh\nmazesmith solve together | sed 's/^Case 50: 13$/Case 50: 12/'");
    sandbox.write("right", "#!/bin/sh\nexec mazesmith solve together");
    sandbox.write("wrong", "#!/bin/sh\nexec mazesmith solve together --fault shallow");
    sandbox.sh("chmod +x rare right wrong");
    let suite = "suite together --seed 1 --json --out";
    let json = sandbox
        .run(&format!("{suite} a --against rare --against right --accepted right"))
        .exits(1)
        .json();
    assert!(
        json["survived"] == serde_json::json!(["right"])
            && json["suggested_time_limit_seconds"].is_u64(),
        "{json}"
    );
    assert!(sandbox.read("a/manifest.json").contains(r#"maps that break \"rare\""#));

    sandbox
        .run(&format!("{suite} b --files 1 --accepted wrong"))
        .exits(1)
        .says("wrong should be accepted");
    assert!(!sandbox.path("b").exists() && !sandbox.has_temporary_files());
}
