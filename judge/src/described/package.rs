//! What a described problem brings to a package.

use anyhow::Result;

use super::Described;
use crate::export::Materials;
use crate::setup::Setup;

pub(super) fn materials(_problem: &Described, setup: &Setup) -> Result<Materials> {
    let title = setup.settings().title.as_ref().map_or(&setup.name, |title| &title.value).clone();
    Ok(Materials { title, ..Materials::default() })
}
