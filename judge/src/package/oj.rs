//! online-judge-tools, which stops at any file in `test/` that is not `.in` or `.out`.

use anyhow::Result;

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, sample_entries};
use super::format::Format;
use super::materials::Materials;
use crate::files::store::Entry;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format::new("oj", "online-judge-tools", check, lay_out);

fn check(materials: &Materials, _: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.warn_if(
        !materials.judging.is_usual(),
        &format!(
            "oj needs the checker: run `g++ {} -o checker checker.cpp`, and then \
             `oj test --judge-command ./checker`",
            materials.judging.dialect().flag()
        ),
    );
    fit.warn_if(materials.judging.is_usual(), "oj compares bytes, unless you run `oj test -N`");
    fit.warn_if(
        !materials.points.is_empty(),
        "oj gives no points; `oj test -N test/subtask1-*` runs one subtask",
    );
    compatibility::checker(materials, Testlib::Provided)
}

fn lay_out(contents: &Contents, _: &mut Vec<String>) -> Result<Vec<Entry>> {
    let mut entries = sample_entries(&contents.suite.samples, "test/sample-", "out");
    for group in contents.groups() {
        let subtask = contents.has_subtasks().then(|| format!("subtask{}-", group.number));
        for test in group.included.iter().chain(&group.tests) {
            let stem = format!("test/{}{}", subtask.as_deref().unwrap_or_default(), test.name);
            entries.extend(test.entries(&stem, "out"));
        }
    }
    let judging = &contents.materials.judging;
    if !judging.is_usual() {
        entries.extend(judging.checker("checker.cpp", Protocol::Testlib));
    }
    Ok(entries)
}
