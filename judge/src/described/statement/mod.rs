//! Says in English what a description says of the input, for a package that has no statement.

mod constraints;
mod input;
mod words;

use mazesmith_solver::Description;
use mazesmith_solver::internal::described::DescriptionParts;
use words::Writer;

/// The sections "Input" and "Constraints", in Markdown.
pub fn markdown(description: &Description) -> String {
    let writer = Writer(description.model());
    format!("## Input\n\n{}\n\n## Constraints\n\n{}\n", writer.input(), writer.constraints(0))
}

/// The written rules from that one on, as a Markdown list: what a subtask adds, say.
pub fn constraints_from(description: &Description, written: usize) -> String {
    Writer(description.model()).constraints(written)
}
