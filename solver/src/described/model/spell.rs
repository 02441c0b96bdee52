//! Writes expressions and symbols as a rule would have them.

use super::{Expr, Model, Operator, Symbols, Term, Var};

impl Model {
    /// The expression, with no more brackets than it needs.
    pub fn spell(&self, expr: &Expr) -> String {
        self.spell_within(expr, 0)
    }

    /// The symbols, as in `'.A'`, `[0, 1]` or `open`.
    pub fn spell_symbols(&self, symbols: &Symbols) -> String {
        match symbols.listed() {
            _ if symbols.is_inverted() => "open".to_owned(),
            [only] if self.template.is_matrix => only.to_string(),
            listed if self.template.is_matrix => format!("{listed:?}"),
            listed => {
                let text: String = listed.iter().map(|&code| char::from(code as u8)).collect();
                if text.contains('\'') { format!("\"{text}\"") } else { format!("'{text}'") }
            }
        }
    }

    /// A line of the template, as in `n word(s)`.
    pub fn spell_line(&self, line: &[Var]) -> String {
        let item = |&var: &Var| match &self.variables[var] {
            variable if variable.is_word => format!("word({})", variable.name),
            variable => variable.name.clone(),
        };
        line.iter().map(item).collect::<Vec<_>>().join(" ")
    }

    /// It is put in brackets if it binds less tightly than `tightness`.
    fn spell_within(&self, expr: &Expr, tightness: u8) -> String {
        let (own, text) = match expr {
            Expr::Constant(value) => {
                let zeros = value.unsigned_abs().checked_ilog10().unwrap_or(0);
                let (power, sign) = (10i128.pow(zeros), if *value < 0 { "-" } else { "" });
                match value.abs_diff(0) / power as u128 {
                    _ if zeros < 5 || value % power != 0 => {
                        (if *value < 0 { 3 } else { 5 }, value.to_string())
                    }
                    1 => (3, format!("{sign}10^{zeros}")),
                    digit => (2, format!("{sign}{digit} * 10^{zeros}")),
                }
            }
            Expr::Term(term) => (5, self.spell_term(term)),
            Expr::Negate(inner) => (3, format!("-{}", self.spell_within(inner, 4))),
            Expr::Abs(inner) => (5, format!("abs({})", self.spell(inner))),
            Expr::Binary(operator, a, b) => {
                let infix = |own, sign, left, right| {
                    (
                        own,
                        format!(
                            "{}{sign}{}",
                            self.spell_within(a, left),
                            self.spell_within(b, right)
                        ),
                    )
                };
                match operator {
                    Operator::Add => infix(1, " + ", 1, 2),
                    Operator::Subtract => infix(1, " - ", 1, 2),
                    Operator::Multiply => infix(2, " * ", 2, 3),
                    Operator::Divide => infix(2, " / ", 2, 3),
                    Operator::Remainder => infix(2, " % ", 2, 3),
                    Operator::Power => infix(4, "^", 5, 4),
                    Operator::Min => (5, format!("min({}, {})", self.spell(a), self.spell(b))),
                    Operator::Max => (5, format!("max({}, {})", self.spell(a), self.spell(b))),
                }
            }
        };
        if own < tightness { format!("({text})") } else { text }
    }

    fn spell_term(&self, term: &Term) -> String {
        match term {
            Term::Variable(var) if self.variables[*var].is_word => {
                format!("len({})", self.variables[*var].name)
            }
            Term::Variable(var) => self.variables[*var].name.clone(),
            Term::Count(symbols) => format!("count({})", self.spell_symbols(symbols)),
            Term::Cell => "cell".to_owned(),
            Term::Cases => {
                self.template.counter.map_or("cases", |var| &self.variables[var].name).to_owned()
            }
            Term::Sum(index) => format!("sum({})", self.spell(&self.sums[*index].inner)),
            Term::Answer => "answer".to_owned(),
        }
    }
}
