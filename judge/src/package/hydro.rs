//! Hydro, which silently ignores tests that are not numbered.

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, Group, yaml};
use super::dialect::Dialect;
use super::format::Format;
use super::materials::{Judging, Materials};
use crate::files::store::Entry;
use crate::run::Limits;

pub(super) const FORMAT: Format =
    Format { judges_samples: false, ..Format::new("hydro", "Hydro", check, lay_out) };

/// An ordinary user may upload 49 tests, as part of 100 files. A few of ours are not tests.
const MOST_TESTS: usize = 47;
/// The most that the tests' time limits may add up to. For Java, each counts double.
const MOST_MILLISECONDS: u128 = 60_000;
/// Hydro refuses every submission to a problem that allows more.
const MOST_MEMORY: u64 = 512 << 20;
const RULE: &str = "Hydro lets the tests' time limits add up to 60 s, and counts Java's double";

fn check(materials: &Materials, limits: Limits, fit: &mut Compatibility) -> Result<()> {
    let (least, points) = (materials.points.len().max(1), &materials.points);
    ensure!(least <= MOST_TESTS, "Hydro takes {MOST_TESTS} tests, and each subtask needs one");
    ensure!(
        !points.contains(&0) || points.iter().map(|&it| u64::from(it)).sum::<u64>() >= 100,
        "Hydro gives a subtask of 0 points what is missing to 100; let the points add up to 100"
    );
    ensure!(
        limits.memory <= MOST_MEMORY,
        "Hydro refuses every solution if the memory limit is over 512 MiB; give --memory-limit 512M"
    );
    compatibility::dialect(materials, ..=Dialect::Cpp20)?;
    let objection = objection(least, limits)?;
    let most = (MOST_MILLISECONDS / 2 / limits.time.as_millis().max(1)) as usize;
    fit.warn_if(
        objection.is_none() && most < MOST_TESTS,
        &format!("{RULE}, so the suite keeps to {most} of them; a lower --time-limit allows more"),
    );
    fit.warnings.extend(objection);
    fit.most_files = Some(most.clamp(least, MOST_TESTS));
    fit.pasted_statement(materials, "Hydro");
    compatibility::checker(materials, Testlib::Provided)
}

/// What Hydro has against that many tests. It is an error if no solution would be judged.
fn objection(tests: usize, limits: Limits) -> Result<Option<String>> {
    let sum = limits.time.as_millis() * tests as u128;
    let advice = format!("give --time-limit {}ms or less", MOST_MILLISECONDS / 2 / tests as u128);
    ensure!(sum <= MOST_MILLISECONDS, "{RULE}, so it would refuse every solution; {advice}");
    Ok((2 * sum > MOST_MILLISECONDS).then(|| format!("{RULE}, so it will refuse Java; {advice}")))
}

/// Each subtask, whose cases are numbered in their order. Also how many cases they name together.
fn subtasks(groups: &[Group]) -> (Vec<Value>, usize) {
    let owners = groups.iter().flat_map(|group| group.tests.iter().map(move |_| group));
    let mut count = 0;
    let subtask = |group: &Group| {
        // Hydro skips a subtask without points, so nothing can depend on that.
        let is_named = |owner: &Group| {
            owner.number == group.number
                || (owner.points == 0 && group.includes.contains(&owner.number))
        };
        let case = |place: usize| json!({ "input": format!("{}.in", place + 1), "output": format!("{}.out", place + 1) });
        let cases = owners.clone().positions(is_named).map(case).collect_vec();
        count += cases.len();
        let mut subtask =
            json!({ "id": group.number, "score": group.points, "type": "min", "cases": cases });
        if !group.includes.is_empty() {
            subtask["if"] = json!(group.includes);
        }
        subtask
    };
    (groups.iter().map(subtask).collect(), count)
}

fn lay_out(contents: &Contents, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (materials, groups) = (contents.materials, contents.groups());
    let tests = (1..).zip(groups.iter().flat_map(|group| &group.tests));
    let mut entries =
        tests.flat_map(|(number, test)| test.entries(&format!("{number}"), "out")).collect_vec();
    let (subtasks, cases) = subtasks(&groups);
    if cases > contents.suite.files.len() {
        warnings.extend(objection(cases, contents.limits)?);
    }
    // A `validator` would turn hacks on, and Hydro checks a hack against an empty answer.
    let mut config = json!({
        "time": format!("{}ms", contents.milliseconds()),
        "memory": format!("{}m", contents.mebibytes()),
    });
    if contents.needs_checker()? {
        // A bare name is built as C++14, and is all that older releases take.
        let checker = match &materials.judging {
            Judging::Checked(own) if own.errors_as_cpp14(contents.limits)?.is_some() => {
                json!({ "file": "chk.cc", "lang": format!("cc.cc{}o2", own.dialect.year()) })
            }
            _ => json!("chk.cc"),
        };
        (config["checker_type"], config["checker"]) = (json!("testlib"), checker);
        entries.extend(materials.judging.checker("chk.cc", Protocol::Words).drain(..1));
    }
    config["subtasks"] = json!(subtasks);
    entries.extend([yaml("config.yaml", &config)?, contents.markdown_statement()?]);
    Ok(entries)
}
