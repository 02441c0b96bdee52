//! DMOJ. Its limits are set on the site, not in the data.

use anyhow::Result;
use serde_json::json;

use super::{Export, yaml};
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    let (mut entries, mut cases) = (Vec::new(), Vec::new());
    for (index, test) in export.tests.iter().enumerate() {
        let [input, answer] = test.entries(&test.name, "out");
        cases.push(json!({ "in": input.path, "out": answer.path, "points": export.points(index) }));
        entries.extend([input, answer]);
    }
    entries.push(yaml("init.yml", &json!({ "test_cases": cases }))?);
    Ok(entries)
}
