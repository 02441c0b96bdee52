//! Hydro, which silently ignores files that are not numbered.

use anyhow::Result;
use serde_json::json;

use super::{Export, yaml};
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    let pairs: Vec<_> = (1..)
        .zip(export.tests)
        .map(|(number, test)| test.entries(&format!("{number}"), "out"))
        .collect();
    let cases =
        pairs.iter().map(|[input, answer]| json!({ "input": input.path, "output": answer.path }));
    let config = json!({
        "time": format!("{}ms", export.milliseconds()),
        "memory": format!("{}m", export.mebibytes()),
        "cases": cases.collect::<Vec<_>>(),
    });
    Ok([pairs.concat(), vec![yaml("config.yaml", &config)?]].concat())
}
