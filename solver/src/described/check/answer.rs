//! The rules on `answer`.

use super::inspection::Inspection;
use super::{Breach, Checked, Spot, Tally, fail};
use crate::described::data::MapData;
use crate::described::model::{Expr, Form, Model, Operator, Relation, Rule, Term};

/// A number in a program's output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Printed {
    /// One without a fraction, however it is written.
    Whole(i128),
    /// Any other.
    Fraction(f64),
}

impl Printed {
    /// The last word that is wholly a number, which is what a rule means by `answer`.
    pub fn last_in(output: &[u8]) -> Option<Printed> {
        output.rsplit(u8::is_ascii_whitespace).find_map(Printed::of)
    }

    /// The number, rounded down.
    pub fn floor(self) -> i128 {
        match self {
            Printed::Whole(number) => number,
            Printed::Fraction(number) => number.floor() as i128,
        }
    }

    fn of(word: &[u8]) -> Option<Printed> {
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        if !word.last()?.is_ascii_digit() || !word.iter().all(is_numeric) {
            return None;
        }
        let text = str::from_utf8(word).ok()?;
        text.parse().map(Printed::Whole).ok().or_else(|| {
            let value: f64 = text.parse().ok()?;
            let is_whole = value.floor() == value;
            Some(if is_whole { Printed::Whole(value as i128) } else { Printed::Fraction(value) })
        })
    }
}

impl Model {
    /// The first rule on `answer` that is broken, given all that the solution printed for a file of
    /// this map alone.
    pub fn output_breach(&self, map: &MapData, output: &[u8]) -> Option<Breach> {
        self.output_breach_from(map, output, 0)
    }

    /// The same for the written rules from that one on.
    pub fn output_breach_from(
        &self,
        map: &MapData,
        output: &[u8],
        written: usize,
    ) -> Option<Breach> {
        let (answer, mut tally) = (Printed::last_in(output), Tally::default());
        tally.add(self, map);
        let mut inspection = Inspection::new(self, map);
        let rules = self.rules.iter().enumerate();
        let mut rules = rules.filter(|(_, rule)| rule.scope.answer && rule.written >= written);
        rules.find_map(|(index, rule)| {
            let Form::Compare(a, relation, b) = &rule.form else { return None };
            let comparison = (a, *relation, b);
            let checked = tally.defined(rule).and_then(|()| match answer {
                None => fail(Spot::Whole, "the solution's output holds no number"),
                Some(Printed::Whole(answer)) => {
                    let outer =
                        |term: &Term| if *term == Term::Answer { answer } else { tally.term(term) };
                    inspection.compare(rule, comparison, &outer)
                }
                Some(Printed::Fraction(answer)) => {
                    inspection.compare_fraction(rule, comparison, &tally, answer)
                }
            });
            Some(checked.err()?.breach(self, index))
        })
    }
}

impl<'a> Inspection<'a> {
    fn compare_fraction(
        &mut self,
        rule: &'a Rule,
        (a, relation, b): (&'a Expr, Relation, &'a Expr),
        tally: &Tally,
        answer: f64,
    ) -> Checked {
        for at in 0..self.extent(rule) {
            let mut term = |term: &'a Term| match term {
                Term::Answer => answer,
                _ => self.term(term, at, &|term| tally.term(term)) as f64,
            };
            let order = real(a, &mut term).partial_cmp(&real(b, &mut term));
            if !order.is_some_and(|it| relation.holds(it as i128, 0)) && self.applies(rule, at) {
                return fail(self.spot(rule, at), format!("answer is {answer}"));
            }
        }
        Ok(())
    }
}

/// The value of an expression whose terms may have fractions. `/` still rounds down.
fn real<'a>(expr: &'a Expr, term: &mut impl FnMut(&'a Term) -> f64) -> f64 {
    match expr {
        Expr::Constant(value) => *value as f64,
        Expr::Term(leaf) => term(leaf),
        Expr::Negate(a) => -real(a, term),
        Expr::Abs(a) => real(a, term).abs(),
        Expr::Binary(operator, a, b) => {
            let (a, b) = (real(a, term), real(b, term));
            match operator {
                Operator::Add => a + b,
                Operator::Subtract => a - b,
                Operator::Multiply => a * b,
                Operator::Divide => (a / b).floor(),
                Operator::Remainder => a - b * (a / b).floor(),
                Operator::Power => a.powf(b),
                Operator::Min => a.min(b),
                Operator::Max => a.max(b),
            }
        }
    }
}
