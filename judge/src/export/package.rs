//! What both kinds of ICPC package hold besides their data.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::Export;
use crate::Judge;
use crate::program::{Verdict, java_class};
use crate::store::Entry;
use crate::suite::{Submission, Suite};

/// The parts of a package that are written once for each problem.
#[derive(Debug)]
pub struct Materials {
    /// The time limit, unless the setter gives one.
    pub time_limit: Duration,
    /// The contest or the judge that the problem comes from.
    pub(crate) origin: &'static str,
    /// The statement, in TeX.
    pub(crate) statement: &'static str,
    /// The maps of the sample, each as text.
    pub(crate) sample: &'static [&'static str],
    /// A C++ program that exits with 42 on valid input, and with 43 on any other.
    pub(crate) validator: &'static str,
    /// The same for a file of answers.
    pub(crate) answer_validator: &'static str,
    /// A right solution in C++.
    pub(crate) accepted: &'static str,
    /// Wrong solutions.
    pub(crate) mutations: &'static [Mutation],
}

/// An edit that gives the accepted solution one of the catalogue's faults.
#[derive(Debug)]
pub(crate) struct Mutation {
    pub(crate) fault: &'static str,
    pub(crate) verdict: Verdict,
    pub(crate) replace: &'static str,
    pub(crate) with: &'static str,
}

/// A source file of a package.
pub(super) struct Solution {
    /// Its path below its verdict's folder.
    path: String,
    source: Vec<u8>,
    /// The verdicts of the files that it fails, in their order.
    pub(super) failures: Vec<Verdict>,
}

/// Our solutions and the setter's. A wrong one that passes the suite is left out.
pub(super) fn solutions<P: Judge>(
    materials: &Materials,
    suite: &Suite<P>,
) -> Result<Vec<Solution>> {
    let ours = |stem: &str, source: String, failures| Solution {
        path: format!("{stem}.cpp"),
        source: source.into(),
        failures,
    };
    let mut solutions = vec![ours("bfs", materials.accepted.to_owned(), Vec::new())];
    for Mutation { fault, verdict, replace, with } in materials.mutations {
        if let Some(row) = suite.assessment.killed().find(|row| row.name == *fault) {
            let source = format!(
                "// Wrong on purpose: it {}.\n{}",
                row.behaviour,
                materials.accepted.replace(replace, with)
            );
            solutions.push(ours(&fault.replace('-', "_"), source, vec![*verdict]));
        }
    }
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
    let mut entries = export.sample.entries("data/sample/1", "ans").to_vec();
    entries.extend(
        export
            .tests
            .iter()
            .flat_map(|test| test.entries(&format!("data/secret/{}", test.name), "ans")),
    );
    entries.push(Entry::new(
        "input_validators/validator.cpp",
        "the input validator",
        export.materials.validator,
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
    let hash = Sha256::digest(format!("mazesmith {} {}", export.title, export.seed));
    uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index]))
        .into_uuid()
        .to_string()
}
