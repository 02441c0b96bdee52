//! The ICPC problem package of 2025-09, for BAPCtools.

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::package::{common_entries, folder_of, uuid};
use super::{Export, yaml};
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    // A verdict's folder allows no other kind of failure on any file.
    let mut entries = common_entries(export, |solution| {
        let folders = solution.failures.iter().map(|verdict| folder_of(Some(verdict))).dedup();
        folders.at_most_one().map_or("rejected", |folder| folder.unwrap_or("accepted"))
    });
    for test in export.tests {
        entries.push(yaml(
            &format!("data/secret/{}.yaml", test.name),
            &json!({ "description": test.purpose }),
        )?);
    }
    // The limit must be a multiple of the resolution, which is a second unless it is given.
    let settings = json!({
        "problem_format_version": "2025-09",
        "type": "pass-fail",
        "name": export.materials.title,
        "uuid": uuid(export),
        "source": export.materials.origin,
        "license": "permission",
        "rights_owner": "The mazesmith authors",
        "limits": {
            "time_limit": export.limits.time.as_secs_f64(),
            "time_resolution": if export.limits.time.subsec_nanos() == 0 { 1.0 } else { export.limits.time.as_secs_f64() },
            "memory": export.mebibytes(),
        },
    });
    entries.extend([
        yaml("problem.yaml", &settings)?,
        Entry::new("statement/problem.en.tex", "the statement", export.materials.statement.bytes()),
        Entry::new(
            "answer_validators/answers.cpp",
            "the answer validator",
            export.materials.answer_validator.as_deref().unwrap_or_default(),
        ),
    ]);
    Ok(entries)
}
