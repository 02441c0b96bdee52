//! Numbered inputs beside their answers.

use anyhow::Result;

use super::Export;
use crate::store::Entry;

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    Ok(export.tests.iter().flat_map(|test| test.entries(&test.name, "ans")).collect())
}
