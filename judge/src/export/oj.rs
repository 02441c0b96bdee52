//! online-judge-tools, which stops at any file in `test/` that is not `.in` or `.out`.

use anyhow::Result;

use super::Export;
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    Ok(export
        .tests
        .iter()
        .flat_map(|test| test.entries(&format!("test/{}", test.name), "out"))
        .collect())
}
