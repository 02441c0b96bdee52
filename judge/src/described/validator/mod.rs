//! Writes a description's format and rules as a C++14 program that needs no other file.

mod checking;
mod code;
mod reading;

use mazesmith_solver::Description;
use mazesmith_solver::internal::described::{DescriptionParts, MOST_CELLS};

/// How a validator tells a valid file from an invalid one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With 42 and 43, as ICPC packages want.
    Icpc,
    /// With 0 and 1, as Polygon wants.
    Plain,
}

const HEADERS: [&str; 9] =
    ["algorithm", "climits", "cstdio", "cstdlib", "deque", "set", "string", "utility", "vector"];

/// The source of a validator that reads a file on standard input. It checks the exact bytes, and
/// every rule but those on `answer`.
pub fn source(description: &Description, exit: Exit) -> String {
    let model = description.model();
    let (valid, invalid) = if exit == Exit::Icpc { (42, 43) } else { (0, 1) };
    let is_matrix = model.template.is_matrix;
    let mut head = vec![format!(
        "// A validator: it exits with {valid} if standard input is valid, and otherwise with {invalid}."
    )];
    if model.needs_answer() {
        head.push(
            "// It does not check the rules on the answer, which need a solution.".to_owned(),
        );
    }
    head.extend(HEADERS.map(|header| format!("#include <{header}>")));
    let constants = [
        format!("const int VALID = {valid}, INVALID = {invalid};"),
        format!("const long long ORIGIN = {}, MOST_CELLS = {MOST_CELLS};", model.origin),
        format!("const bool IS_MATRIX = {is_matrix};"),
        format!("typedef {} Cell;", if is_matrix { "long long" } else { "unsigned char" }),
        include_str!("prelude.cpp").trim_end().to_owned(),
    ];
    let steps = ["read_input();", "read_file();", "check_rules();", "return VALID;"];
    let sections = [
        head,
        constants.into(),
        reading::declarations(model),
        reading::function(model),
        checking::function(model),
        code::block("int main()", steps.map(String::from)),
    ];
    sections.map(|lines| lines.join("\n") + "\n").join("\n")
}
