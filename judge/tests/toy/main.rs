//! The engine on a third kind of problem, which shows that it assumes nothing of the other two.
//! Programs are started through a helper, which is this executable, so it has a `main` of its own.

mod problem;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use libtest_mimic::{Arguments, Trial};
use mazesmith_generator::Shape;
use mazesmith_judge::files::store::Destination;
use mazesmith_judge::grade;
use mazesmith_judge::grade::solutions::Solutions;
use mazesmith_judge::package::FORMATS;
use mazesmith_judge::problem::Greatest;
use mazesmith_judge::problem::scope::{Extent, Scope, Shard};
use mazesmith_judge::run::{self, Limits, Program};
use mazesmith_judge::stress::{self, Covered, Failure, Plan};
use mazesmith_judge::suite::{self, MOST_FILES, Recipe};
use problem::{LARGE, LIMITS, LONGEST, List, Toy};

const RIGHT: &str = "awk '{ print 2 * $1 }'";
/// It is wrong on the second number of four digits or more.
const WRONG: &str = "awk '{ print ($1 >= 1000 && ++seen == 2) ? 0 : 2 * $1 }'";
/// It is wrong on the longest list alone.
const NARROW: &str = "awk 'NR < 200000 { print 2 * $1 }'";
/// Time enough on any machine.
const ROOMY: Limits = Limits { time: Duration::from_secs(60), ..LIMITS };

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|word| word == run::SUBCOMMAND) {
        return ExitCode::from(u8::from(run::serve().is_err()));
    }
    let tests: [(&str, fn()); 3] = [
        (
            "stress_reaches_the_longest_list_and_shrinks",
            stress_reaches_the_longest_list_and_shrinks,
        ),
        ("a_referees_failure_is_no_verdict", a_referees_failure_is_no_verdict),
        ("a_suite_is_exported_and_graded", a_suite_is_exported_and_graded),
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}

fn stressed(toy: Toy, script: &str) -> anyhow::Result<(Covered, Option<Failure<List>>)> {
    let program = Program::from_command(["sh", "-c", script].map(Into::into).into(), ROOMY)?;
    let scope =
        Scope { seed: 1, shape: Shape::new(), extent: Extent::Count(40), shard: Shard::WHOLE };
    let plan =
        Plan { from: Vec::new(), scope: Some(scope), shrink_time: Duration::from_secs(3600) };
    stress::stress(&toy, &program, &plan, &())
}

fn stress_reaches_the_longest_list_and_shrinks() {
    let (covered, failure) = stressed(Toy::default(), RIGHT).unwrap();
    assert!(failure.is_none());
    let longest = Vec::from_iter(Greatest::of("n", false, [LONGEST].into_iter()));
    assert_eq!((covered.files, covered.maps, covered.greatest), (40, 40, longest));
    let smallest = |script| stressed(Toy::default(), script).unwrap().1.unwrap().smallest.input;
    assert_eq!(smallest(WRONG), b"1000\n1000\n");
    assert_eq!(smallest(NARROW).len(), "0\n".len() * LONGEST);
}

fn a_referees_failure_is_no_verdict() {
    let error = stressed(Toy { is_broken: true }, RIGHT).unwrap_err();
    assert_eq!(error.to_string(), "the referee broke");
}

fn executable(folder: &Path, name: &str, script: &str) -> PathBuf {
    let path = folder.join(name);
    std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    path
}

fn a_suite_is_exported_and_graded() {
    let (toy, folder) = (Toy::default(), tempfile::tempdir().unwrap());
    let wrong = [("wrong", WRONG), ("narrow", NARROW)]
        .map(|(name, script)| executable(folder.path(), name, script));
    let right = [executable(folder.path(), "right", RIGHT)];
    let mut solutions = Solutions::build(&toy, &wrong, &right, ROOMY).unwrap();
    let recipe = Recipe {
        seed: 1,
        files: None,
        most_files: None,
        limits: ROOMY,
        is_time_auto: false,
        packs_solutions: false,
        judges_samples: true,
        takes_name: |_| true,
        earlier: None,
        whole_matrix: false,
    };
    let suite = suite::build(&toy, &mut solutions, &recipe, &()).unwrap();
    assert_eq!((suite.files.len(), suite.assessment.killed().count()), (MOST_FILES, 2));
    assert!(suite.assessment.coverage[0].missing.is_empty());

    for format in &FORMATS {
        let (bundle, _) = format.export(&toy, &suite, "", &()).unwrap();
        let large = bundle.entries.iter().filter(|entry| entry.bytes.size() > LARGE);
        assert_eq!(large.count(), 2, "{} has the largest input and its answer", format.name);
        Destination::new(&folder.path().join(format.name), false).unwrap().write(bundle).unwrap();
    }

    let data = folder.path().join("plain");
    std::fs::write(data.join("01.ans"), "1\n").unwrap();
    let grade = grade::grade(&toy, &[data], &solutions, &()).unwrap();
    assert_eq!((grade.files.len(), grade.assessment.killed().count()), (MOST_FILES, 2));
    assert_eq!(grade.complaints.iter().filter(|file| !file.wrong_answers.is_empty()).count(), 1);
}
