//! Nothing of the user's is lost, and no result is left half written.

use std::io::{BufRead, BufReader};

use crate::support::{Sandbox, signal};

const SUITE: &str = "suite together --seed 1 --out";
const FAILURE: &str = "stress halloween --from ghosts.in --out";

#[test]
fn force_replaces_only_what_mazesmith_wrote_and_nobody_changed() {
    let sandbox = Sandbox::new();
    let save = |flags: &str| sandbox.run(&format!("{FAILURE} out {flags} -- true"));
    sandbox.write("out/notes.txt", "mine");
    save("").exits(2).says("not empty");
    save("--force").exits(1);
    save("--force").exits(1);
    sandbox.write("out/input.txt", "edited");
    let before = sandbox.tree("out");
    save("--force").exits(2).says("out/input.txt is in the way");
    assert!(sandbox.tree("out") == before && before["notes.txt"] == b"mine");

    let manifest = sandbox.read("out/manifest.json");
    sandbox.write("out/manifest.json", manifest.replace("actual.txt", "../ghosts.in"));
    save("--force").exits(2).says("outside the folder");
    sandbox.write(
        "out/manifest.json",
        manifest.replace("\"format_version\": 1", "\"format_version\": 99"),
    );
    save("--force").exits(2).says("upgrade mazesmith");
    sandbox.run(&format!("{SUITE} ghosts.in --force")).exits(2).says("not a folder");
}

#[test]
fn an_archive_is_the_same_bytes_each_time_and_replaces_only_its_like() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SUITE} zips/a.zip")).exits(0);
    let first = sandbox.tree("zips");
    sandbox.run(&format!("{SUITE} zips/a.zip")).exits(2).says("exists already");
    sandbox.run(&format!("{SUITE} zips/a.zip --force")).exits(0);
    assert!(sandbox.tree("zips") == first && first["a.zip"].starts_with(b"PK"));
    sandbox.write("mine.zip", "PK mine");
    sandbox.run(&format!("{SUITE} mine.zip --force")).exits(2);
}

#[test]
fn a_write_that_fails_leaves_everything_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{FAILURE} old -- true")).exits(1);
    let before = sandbox.tree("");
    // A limit on file size fails a write part of the way through, as a full disk does.
    for arguments in [
        format!("{SUITE} new/data --format icpc"),
        format!("{SUITE} new.zip --format icpc"),
        format!("{FAILURE} old --force -- true"),
        "stress halloween --from ghosts.in -- true".to_owned(),
        "explain halloween ghosts.in --html new/page.html".to_owned(),
        "grade halloween ghosts.in --html page.html".to_owned(),
    ] {
        sandbox.sh(&format!("ulimit -f 2; mazesmith {arguments}")).exits(2).says("cannot write to");
        let is_made = ["new", "mazesmith-failures"].iter().any(|name| sandbox.path(name).exists());
        assert!(sandbox.tree("") == before && !is_made, "{arguments}");
    }
    sandbox.run(&format!("{SUITE} ghosts.in/data")).exits(2).says("cannot write to ghosts.in/data");
}

#[test]
fn an_interrupted_suite_leaves_nothing() {
    for name in ["INT", "KILL"] {
        let sandbox = Sandbox::with_any_seed();
        let before = sandbox.tree("");
        let mut suite = sandbox.start("suite halloween --out data --html report.html");
        assert!(
            BufReader::new(suite.stderr.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
                .starts_with("seed")
        );
        signal(suite, name).exits(if name == "INT" { 130 } else { -1 });
        assert!(sandbox.tree("") == before && !sandbox.path("data").exists());
    }
}

#[test]
fn of_several_runs_into_one_folder_just_one_writes() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir empty");
    for folder in ["new", "empty"] {
        let runs =
            [1, 2, 3].map(|number| sandbox.start(&format!("{FAILURE} {folder} -- echo {number}0")));
        let statuses = runs.map(|run| run.wait_with_output().unwrap().status.code().unwrap());
        assert_eq!(statuses.iter().sum::<i32>(), 1 + 2 + 2);
        let winner = statuses.iter().position(|&status| status == 1).unwrap() + 1;
        assert_eq!(sandbox.read(&format!("{folder}/actual.txt")), format!("{winner}0\n"));
        assert!(
            sandbox.read(&format!("{folder}/manifest.json")).contains(&format!("echo {winner}0"))
        );
    }
}

#[test]
fn force_says_what_goes_and_keeps_the_answer_of_an_edited_input() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SUITE} data")).exits(0);
    sandbox.write("data/03.in", "edited");
    let refused = sandbox.run(&format!("{SUITE} data --force --accepted missing.cpp"));
    refused.exits(2).says("data/03.in is in the way");
    let ran = sandbox.run(&format!("{FAILURE} data --force -- true")).exits(1);
    ran.says("replaced the earlier suite at data")
        .says("02.in, 02.ans, 04.in")
        .says("03.ans, 03.in");
    assert!(sandbox.path("data/03.ans").exists() && !sandbox.path("data/02.ans").exists());
}

#[test]
fn an_edited_page_is_moved_aside() {
    let sandbox = Sandbox::new();
    let explain = || sandbox.run("explain halloween ghosts.in --html page.html").exits(0);
    explain();
    assert!(!explain().err.contains("moved"));
    let edited = sandbox.read("page.html").replace("<main>", "<main>My notes");
    sandbox.write("page.html", &edited);
    explain().says("moved to page.edited-1.html");
    assert!(sandbox.read("page.edited-1.html") == edited && sandbox.read("page.html") != edited);
}

#[test]
fn our_archives_are_read_like_folders() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&format!("{FAILURE} fail.zip -- true")).exits(1);
    let retest = ran.out.lines().find_map(|line| line.strip_prefix("Test a fix:")).unwrap();
    sandbox.sh(retest).exits(1).says("Wrong answer");
    sandbox.run("stress halloween --from fail.zip -- mazesmith solve halloween").exits(0);
    let graded = sandbox.run("grade halloween fail.zip --json").exits(1);
    assert!(graded.json()["files"] == 1 && graded.json()["killed"][0] == "one-step");
    sandbox.write("cut.zip", &sandbox.tree("")["fail.zip"][..200]);
    sandbox.run("grade halloween cut.zip").exits(2).says("cannot read cut.zip");
}
