//! A problem that a `problem.toml` describes.

use std::str::FromStr;
use std::sync::Arc;

use super::model::Model;
use crate::text::Diagnostic;

/// A grid problem, as a `problem.toml` describes it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Description(Arc<Model>);

/// A mistake in a description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DescriptionError(Box<Diagnostic>);

impl FromStr for Description {
    type Err = DescriptionError;

    fn from_str(_text: &str) -> Result<Description, DescriptionError> {
        Err(DescriptionError(Box::new(Diagnostic::of_file("descriptions cannot be read yet", ""))))
    }
}

/// The inside of a [`Description`], for the other mazesmith crates.
pub trait DescriptionParts: Sized {
    /// Its format and rules.
    fn model(&self) -> &Model;
}

impl DescriptionParts for Description {
    fn model(&self) -> &Model {
        &self.0
    }
}
