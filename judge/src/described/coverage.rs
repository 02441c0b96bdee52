//! What good test data for a described problem shows.

use anyhow::Result;

use super::Described;
use crate::Progress;
use crate::assessment::Finding;
use crate::test_file::TestFile;

pub(super) fn survey(_: &Described, _: &[TestFile], _: &dyn Progress) -> Result<Vec<Finding>> {
    Ok(Vec::new())
}
