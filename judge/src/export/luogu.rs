//! Luogu: a flat archive, with exactly one run of digits in each test's name.

use anyhow::Result;
use serde_json::json;

use super::{Export, yaml};
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    let (mut entries, mut config) = (Vec::new(), json!({}));
    for (index, test) in export.tests.iter().enumerate() {
        let [input, answer] = test.entries(&test.name, "out");
        config[&input.path] = json!({
            "timeLimit": export.milliseconds(),
            "memoryLimit": export.limits.memory / 1024,
            "score": export.points(index),
            "subtaskId": 0,
        });
        entries.extend([input, answer]);
    }
    entries.push(yaml("config.yml", &config)?);
    Ok(entries)
}
