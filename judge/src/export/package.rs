//! What both kinds of ICPC package hold besides their data.

use std::collections::HashSet;

use anyhow::{Context, Result};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::Export;
use super::materials::{Materials, Solution};
use crate::program::java_class;
use crate::store::Entry;
use crate::submission::Submission;
use crate::suite::Suite;
use crate::verdict::Verdict;

/// The problem's solutions and the setter's. A wrong one that passes the suite is left out.
pub(super) fn solutions(materials: &Materials, suite: &Suite) -> Result<Vec<Solution>> {
    let mut solutions = materials.solutions.clone();
    let mut stems: HashSet<_> =
        solutions.iter().map(|solution| solution.path.replace(".cpp", "")).collect();
    let broken = suite.against.iter().filter(|submission| submission.failures().next().is_some());
    for submission in suite.accepted.iter().chain(broken) {
        solutions.extend(theirs(submission, &mut stems)?);
    }
    Ok(solutions)
}

/// A setter's source, under a name of its own that every importer takes.
fn theirs(submission: &Submission, stems: &mut HashSet<String>) -> Result<Option<Solution>> {
    let Some(path) = &submission.source else { return Ok(None) };
    let source = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem =
        stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("_");
    let stem = if stem.is_empty() { "solution".to_owned() } else { stem };
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let stem = [stem.clone()]
        .into_iter()
        .chain(numbered)
        .find(|stem| stems.insert(stem.to_lowercase()))
        .unwrap_or_default();
    let path = match path.extension().unwrap_or_default().to_string_lossy().as_ref() {
        "java" => format!("{stem}/{}.java", java_class(&source)),
        extension @ ("c" | "py" | "rs") => format!("{stem}.{extension}"),
        _ => format!("{stem}.cpp"),
    };
    Ok(Some(Solution {
        path,
        source,
        failures: submission.failures().map(|(_, verdict)| verdict).collect(),
    }))
}

/// The folder that the package formats have for a verdict.
pub(super) fn folder_of(verdict: Option<&Verdict>) -> &'static str {
    match verdict {
        None => "accepted",
        Some(Verdict::TimeLimit) => "time_limit_exceeded",
        Some(Verdict::RuntimeError | Verdict::MemoryLimit) => "run_time_error",
        Some(_) => "wrong_answer",
    }
}

/// The data, the input validator and the solutions, each in the folder that `folder` gives it.
pub(super) fn common_entries(export: &Export, folder: fn(&Solution) -> &'static str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (number, sample) in (1..).zip(&export.materials.samples) {
        entries.extend(sample.entries(&format!("data/sample/{number}"), "ans"));
    }
    entries.extend(
        export
            .tests
            .iter()
            .flat_map(|test| test.entries(&format!("data/secret/{}", test.name), "ans")),
    );
    entries.push(Entry::new(
        "input_validators/validator.cpp",
        "the input validator",
        &*export.materials.validator,
    ));
    entries.extend(export.solutions.iter().map(|solution| {
        Entry::new(
            format!("submissions/{}/{}", folder(solution), solution.path),
            "a solution",
            solution.source.clone(),
        )
    }));
    entries
}

/// An identity that is the same whenever the same suite is exported again.
pub(super) fn uuid(export: &Export) -> String {
    let hash = Sha256::digest(format!("mazesmith {} {}", export.materials.title, export.seed));
    uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index]))
        .into_uuid()
        .to_string()
}
