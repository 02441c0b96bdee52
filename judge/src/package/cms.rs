//! CMS's Italian layout, which its loader calls `italy_yaml`.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, Group, sample_entries, yaml};
use super::format::Format;
use super::materials::{Materials, Typeset};
use crate::files::store::Entry;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format {
    files_solutions: true,
    judges_samples: false,
    ..Format::new("cms", "CMS, for its italy_yaml loader", check, lay_out)
};

fn check(materials: &Materials, _: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.statement(materials);
    fit.cpp_validators(materials);
    fit.warn_if(
        !matches!(materials.statement.typeset, Some(Typeset::Pdf(_))),
        "CMS wants the statement as a PDF: run `pdflatex statement.tex` in statement/",
    );
    compatibility::checker(materials, Testlib::Packaged)
}

fn lay_out(contents: &Contents, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (materials, groups) = (contents.materials, contents.groups());
    let mut entries = sample_entries(contents.samples(), "att/sample", "out");
    for (number, test) in groups.iter().flat_map(|group| &group.tests).enumerate() {
        let paths = (format!("input/input{number}.txt"), format!("output/output{number}.txt"));
        entries.extend(test.entries_at(paths.0, paths.1));
    }
    if contents.needs_checker()? {
        warnings.push(format!(
            "CMS ignores the checker until it is built: run \
             `g++ {} -O2 -static -o check/checker check/checker.cpp` on Linux before the import",
            materials.judging.dialect().flag()
        ));
        entries.extend(materials.judging.checker("check/checker.cpp", Protocol::Cms));
    }
    match materials.statement.pdf("statement/statement.pdf") {
        Some(pdf) => entries.push(pdf),
        None => entries.extend(contents.tex_document("statement", "statement.tex")?),
    }
    entries.extend(contents.plain_validators("gen"));
    entries.extend(contents.solutions.iter().map(|solution| {
        let folder = if solution.failures.is_empty() { "sol" } else { "sol/wrong" };
        Entry::new(format!("{folder}/{}", solution.path), "a solution", solution.source.clone())
    }));
    let task = json!({
        "name": contents.id(),
        "title": materials.title,
        "primary_language": "en",
        "time_limit": contents.limits.time.as_secs_f64(),
        "memory_limit": contents.mebibytes(),
        "infile": "",
        "outfile": "",
        "n_input": contents.suite.files.len(),
        "public_testcases": "all",
        "token_mode": "disabled",
        "score_mode": "max_subtask",
        "score_type": "GroupMin",
        "score_type_parameters": scores(&groups),
    });
    entries.push(yaml("task.yaml", &task)?);
    Ok(entries)
}

/// Each group's points and tests. Those are a count, or else for all groups a pattern of the names
/// that the loader gives them, by which a test can be in several.
fn scores(groups: &[Group]) -> Vec<Value> {
    if groups.iter().all(|group| group.includes.is_empty()) {
        return groups.iter().map(|group| json!([group.points, group.tests.len()])).collect();
    }
    let owners = groups.iter().flat_map(|group| group.tests.iter().map(|_| group.number));
    let score = |group: &Group| {
        let counts = |owner: usize| owner == group.number || group.includes.contains(&owner);
        let names = owners.clone().positions(counts).map(|place| format!("{place:03}")).join("|");
        json!([group.points, format!("^({names})$")])
    };
    groups.iter().map(score).collect()
}
