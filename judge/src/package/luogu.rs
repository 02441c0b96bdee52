//! Luogu: a flat archive, with exactly one run of digits in each test's name.

use anyhow::{Result, bail};
use serde_json::json;

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, yaml};
use super::format::Format;
use super::materials::{Judging, Materials};
use crate::files::store::Entry;
use crate::problem::test_file::TestFile;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format {
    hides_manifest: true,
    judges_samples: false,
    takes_name: |name| {
        name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count() == 1
    },
    ..Format::new("luogu", "Luogu", check, lay_out)
};

/// What an archive may hold once it is unpacked.
const MOST_MEGABYTES: usize = 100;

fn check(materials: &Materials, limits: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.warnings.push(
        "on Luogu, let each subtask score the minimum of its tests, or points add up by file"
            .to_owned(),
    );
    compatibility::checker(materials, Testlib::Provided)?;
    let Judging::Checked(checker) = &materials.judging else { return Ok(()) };
    if let Some(errors) = checker.errors_as_cpp14(limits)? {
        bail!(
            "Luogu builds a checker as C++14, in which {} does not compile: {errors}",
            checker.name
        );
    }
    Ok(())
}

fn lay_out(contents: &Contents, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (mut entries, mut config) = (Vec::new(), json!({}));
    // A test is in one subtask, so an included one is repeated, under a number after all others.
    let number =
        |test: &TestFile| test.name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    let last: u64 = contents.suite.files.iter().filter_map(number).max().unwrap_or(0);
    let mut names = (u128::from(last) + 1..).map(|number| format!("{number:02}"));
    for group in contents.groups() {
        let own = group.tests.iter().map(|test| (test, test.name.clone()));
        for (test, name) in own.chain(group.included.iter().zip(&mut names)) {
            let [input, answer] = test.entries(&name, "out");
            config[&input.path] = json!({
                "timeLimit": contents.milliseconds(),
                "memoryLimit": contents.limits.memory / 1024,
                "score": group.points,
                "subtaskId": group.number,
            });
            entries.extend([input, answer]);
        }
    }
    let judging = &contents.materials.judging;
    if contents.needs_checker()? {
        let advice =
            "on Luogu, give the problem the tag \"Special Judge\", or the checker is not used";
        warnings.push(advice.to_owned());
        entries.extend(judging.checker("checker.cpp", Protocol::Words).drain(..1));
    }
    entries.push(yaml("config.yml", &config)?);
    let size = entries.iter().map(|entry| entry.bytes.size()).sum::<usize>().div_ceil(1_000_000);
    if size > MOST_MEGABYTES {
        warnings.push(format!("Luogu takes {MOST_MEGABYTES} MB, and this is {size}; give --files"));
    }
    Ok(entries)
}
