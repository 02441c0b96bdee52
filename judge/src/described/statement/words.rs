//! The phrases that both sections use.

use mazesmith_solver::internal::described::{Expr, Model, Place, Symbols};

/// A code span, in which all text stays text.
pub(super) fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// As in "a, b and c".
pub(super) fn series(items: impl IntoIterator<Item = String>, word: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

pub(super) fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    format!("{}{rest}.", first.to_uppercase())
}

pub(super) struct Writer<'a>(pub(super) &'a Model);

impl Writer<'_> {
    pub(super) fn symbols(&self, symbols: &Symbols) -> String {
        let one = |&value: &i64| match value {
            _ if self.0.template.is_matrix => code(&value.to_string()),
            32 => "a space".to_owned(),
            _ => code(&char::from(value as u8).to_string()),
        };
        let listed = series(symbols.listed().iter().map(one), "or");
        match symbols.is_inverted() {
            false if listed.is_empty() => "nothing".to_owned(),
            false => listed,
            true if listed.is_empty() => "any number".to_owned(),
            true => format!("any number but {listed}"),
        }
    }

    pub(super) fn formula(&self, expr: &Expr) -> String {
        let text = self.0.spell(expr);
        if text.bytes().all(|byte| byte.is_ascii_digit()) { text } else { code(&text) }
    }

    pub(super) fn place(&self, place: &Place) -> String {
        code(&format!("({}, {})", self.0.spell(&place.row), self.0.spell(&place.column)))
    }
}
