//! C++ for the parts of a model. In it `c` is the case, and `i` the record or the cell.

use itertools::Itertools;
use mazesmith_solver::internal::described::{Expr, Home, Model, Operator, Symbols, Term, Var};

/// A string literal. Nothing in the text can end it, or form an escape or a trigraph.
pub(super) fn literal(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.format(""))
}

fn number(value: i64) -> String {
    if value == i64::MIN { "LLONG_MIN".to_owned() } else { value.to_string() }
}

pub(super) fn symbols(symbols: &Symbols) -> String {
    let listed = symbols.listed().iter().map(|&value| number(value)).format(", ");
    format!("Symbols{{{{{listed}}}, {}}}", symbols.is_inverted())
}

/// The name under which a variable is declared. The prefix keeps it from any word of C++.
pub(super) fn name(model: &Model, var: Var) -> String {
    format!("the_{}", model.variables[var].name)
}

/// The variable, or for a record's the vector of them.
pub(super) fn store(model: &Model, var: Var) -> String {
    let owner = if model.variables[var].home == Home::Shared { "shared" } else { "c" };
    format!("{owner}.{}", name(model, var))
}

pub(super) fn variable(model: &Model, var: Var) -> String {
    let is_listed = matches!(model.variables[var].home, Home::Record(_));
    store(model, var) + if is_listed { "[i]" } else { "" }
}

pub(super) fn expression(model: &Model, expr: &Expr) -> String {
    let inner = |expr| expression(model, expr);
    match expr {
        Expr::Constant(value) => match i64::try_from(*value) {
            Ok(small) => format!("Big({})", number(small)),
            Err(_) => format!("big({}, {}ULL)", number((value >> 64) as i64), *value as u64),
        },
        Expr::Term(Term::Variable(var)) => {
            let length = if model.variables[*var].is_word { ".size()" } else { "" };
            format!("Big({}{length})", variable(model, *var))
        }
        Expr::Term(Term::Count(counted)) => {
            let index = model.bounds.counts.iter().position(|(known, _)| known == counted);
            format!("c.counts[{}]", index.expect("every count has bounds"))
        }
        Expr::Term(Term::Cell) => "Big(c.grid.cells[i])".to_owned(),
        Expr::Term(Term::Cases) => "Big(cases.size())".to_owned(),
        Expr::Term(Term::Sum(index)) => format!("sum_{index}"),
        Expr::Term(Term::Answer) => unreachable!("rules on `answer` are left out"),
        Expr::Negate(a) => format!("negative({})", inner(a)),
        Expr::Abs(a) => format!("absolute({})", inner(a)),
        Expr::Binary(operator, a, b) => {
            let function = match operator {
                Operator::Add => "add",
                Operator::Subtract => "subtract",
                Operator::Multiply => "multiply",
                Operator::Divide => "divide",
                Operator::Remainder => "modulo",
                Operator::Power => "power",
                Operator::Min => "least",
                Operator::Max => "greatest",
            };
            format!("{function}({}, {})", inner(a), inner(b))
        }
    }
}

/// Those lines in braces after `head`.
pub(super) fn block(head: &str, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let body = body.into_iter().map(|line| format!("    {line}"));
    [format!("{head} {{").trim_start().to_owned()]
        .into_iter()
        .chain(body)
        .chain(["}".into()])
        .collect()
}

/// Those lines once for each record of the list, or just once.
pub(super) fn for_records(list: Option<usize>, body: Vec<String>) -> Vec<String> {
    match list {
        Some(list) => block(&format!("for (size_t i = 0; i < c.records[{list}]; i++)"), body),
        None => body,
    }
}
