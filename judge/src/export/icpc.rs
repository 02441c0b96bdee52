//! The legacy ICPC problem package, for Kattis's tools and DOMjudge.

use anyhow::Result;
use serde_json::json;

use super::package::{common_entries, folder_of, uuid};
use super::{Export, yaml};
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    // Judging stops at the first file that fails, so that one gives the verdict.
    let mut entries = common_entries(export, |solution| folder_of(solution.failures.first()));
    entries.extend(export.tests.iter().map(|test| {
        Entry::new(
            format!("data/secret/{}.desc", test.name),
            "a description for the jury",
            format!("{}\n", test.purpose),
        )
    }));
    let seconds = export.limits.time.as_secs_f64();
    let settings = json!({
        "name": export.materials.title,
        "uuid": uuid(export),
        "source": export.materials.origin,
        "license": "permission",
        "rights_owner": "The mazesmith authors",
        "limits": { "memory": export.mebibytes() },
    });
    entries.extend([
        yaml("problem.yaml", &settings)?,
        Entry::new(
            "problem_statement/problem.en.tex",
            "the statement",
            export.materials.statement.bytes(),
        ),
        Entry::new(".timelimit", "the time limit", format!("{seconds}\n")),
        Entry::new("domjudge-problem.ini", "the time limit", format!("timelimit='{seconds}'\n")),
    ]);
    Ok(entries)
}
