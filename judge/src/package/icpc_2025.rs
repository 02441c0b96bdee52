//! The ICPC problem package of 2025-09, for BAPCtools.
//!
//! The format can score, but BAPCtools stops at `type: scoring` and refuses `max_score`. So subtasks
//! are groups of a pass-fail problem, and `submissions.yaml` says which each solution passes.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::adapter::Protocol;
use super::bapctools;
use super::compatibility::Compatibility;
use super::contents::{Contents, yaml};
use super::format::Format;
use super::icpc_common::{self, folder_of, validator_flags};
use super::materials::{Materials, Solution};
use super::solutions::Toolchains;
use crate::files::blob::Blob;
use crate::files::store::Entry;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format {
    files_solutions: true,
    names_problem: true,
    toolchains: Some(Toolchains { rust: ("BAPCtools", "2018") }),
    ..Format::new("icpc-2025", "a 2025-09 ICPC package: BAPCtools", check, lay_out)
};

/// What begins each line that would make the problem a scoring one.
const DORMANT: &str = "#scoring# ";

fn check(materials: &Materials, _: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.warn_if(
        !materials.points.is_empty(),
        &format!(
            "BAPCtools refuses a scoring problem, so the subtasks are groups without points; for a \
             judge that scores, delete each `{DORMANT}` in the .yaml files, or use --format icpc"
        ),
    );
    icpc_common::check(materials, fit)
}

fn lay_out(contents: &Contents, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (materials, time) = (contents.materials, contents.limits.time);
    let mut entries = icpc_common::entries(contents, folder, warnings);
    for test in &contents.suite.files {
        let path = contents.secret_stem(test) + ".yaml";
        entries.push(yaml(&path, &json!({ "description": test.purpose }))?);
    }
    let mut settings = json!({ "problem_format_version": "2025-09" });
    if !contents.has_subtasks() {
        settings["type"] = json!("pass-fail");
    }
    icpc_common::add_settings(&mut settings, contents, "credits");
    settings["limits"]["time_limit"] = json!(time.as_secs_f64());
    // The limit must be a multiple of the resolution, which is a second unless it is given.
    settings["limits"]["time_resolution"] =
        json!(if time.subsec_nanos() == 0 { 1.0 } else { time.as_secs_f64() });
    let scoring = contents.has_subtasks().then(|| "type: scoring".to_owned());
    entries.push(with_dormant("problem.yaml", &settings, scoring)?);

    let flags = validator_flags(&materials.judging);
    if flags.is_none() {
        entries.extend(materials.judging.checker("output_validator/checker.cpp", Protocol::Icpc));
        // Without this, BAPCtools demands that a checker forgive any letter case and spacing.
        let strict =
            json!({ "output_validator_args": ["case_sensitive", "space_change_sensitive"] });
        entries.push(yaml("data/valid_output/test_group.yaml", &strict)?);
    }
    entries.extend(groups(contents, &flags.unwrap_or_default())?);
    entries.extend(expectations(contents)?);
    entries.extend(contents.icpc_statement("statement"));
    entries.extend(
        materials.validators.answers.as_deref().map(|source| {
            Entry::new("answer_validators/answers.cpp", "the answer validator", source)
        }),
    );
    bapctools::suit(contents, &mut entries)?;
    Ok(entries)
}

/// A verdict's folder allows no other kind of failure on any file.
fn folder(solution: &Solution) -> &'static str {
    let folders = solution.failures.iter().map(|verdict| folder_of(Some(verdict))).dedup();
    folders.at_most_one().map_or("rejected", |folder| folder.unwrap_or("accepted"))
}

fn with_dormant(
    path: &str,
    settings: &Value,
    lines: impl IntoIterator<Item = String>,
) -> Result<Entry> {
    let mut entry = yaml(path, settings)?;
    let dormant = lines.into_iter().map(|line| format!("{DORMANT}{line}\n")).join("");
    entry.bytes = Blob::from([&entry.bytes.read()?, dormant.as_bytes()].concat());
    Ok(entry)
}

/// The settings of the samples, the secret data and each subtask.
fn groups(contents: &Contents, flags: &[String]) -> Result<Vec<Entry>> {
    let settings = json!({ "output_validator_args": flags });
    let subtasks = &contents.suite.subtasks;
    let total: u64 = subtasks.iter().map(|subtask| u64::from(subtask.points)).sum();
    let total = contents.has_subtasks().then(|| format!("max_score: {total}"));
    let mut entries = vec![with_dormant("data/secret/test_group.yaml", &settings, total)?];
    if !contents.samples().is_empty() {
        entries.push(yaml("data/sample/test_group.yaml", &settings)?);
    }
    for (index, subtask) in subtasks.iter().enumerate() {
        let mut settings = settings.clone();
        settings["input_validator_args"] = json!(["--group", (index + 1).to_string()]);
        let path = format!("data/secret/{}/test_group.yaml", contents.group_name(index));
        let mut lines =
            vec![format!("max_score: {}", subtask.points), "score_aggregation: pass-fail".into()];
        if !subtask.includes.is_empty() {
            let name = |&place: &usize| format!("secret/{}", contents.group_name(place));
            lines.push(format!("require_pass: [{}]", subtask.includes.iter().map(name).join(", ")));
        }
        entries.push(with_dormant(&path, &settings, lines)?);
    }
    Ok(entries)
}

/// Which groups each partial solution must pass, and which it must fail. A group has only its
/// subtask's own files.
fn expectations(contents: &Contents) -> Result<Option<Entry>> {
    let mut all = Value::Null;
    for solution in contents.solutions.iter().filter(|solution| !solution.passes.is_empty()) {
        let name = solution.path.split('/').next().unwrap_or_default();
        let expected = &mut all[format!("{}/{name}", folder(solution))];
        for index in 0..contents.suite.subtasks.len() {
            expected[format!("secret/{}", contents.group_name(index))] =
                match solution.fails_in.contains(&index) {
                    false => json!({ "permitted": ["AC"], "use_for_time_limit": false }),
                    true => json!({ "required": ["WA", "TLE", "RTE"] }),
                };
        }
    }
    (!all.is_null()).then(|| yaml("submissions/submissions.yaml", &all)).transpose()
}
