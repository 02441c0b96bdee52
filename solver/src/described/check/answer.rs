//! The rules on `answer`.

use super::inspection::Inspection;
use super::{Breach, Spot, Tally, fail};
use crate::described::data::MapData;
use crate::described::model::{Expr, Form, Model, Relation, Term};

/// A number in a program's output.
#[derive(Clone, Copy)]
struct Answer {
    rounded_down: i128,
    is_whole: bool,
}

impl Model {
    /// The first rule on `answer` that is broken, given the answer to a file of this map alone.
    pub fn answer_breach(&self, map: &MapData, answer: Option<i128>) -> Option<Breach> {
        self.judge(map, answer.map(|rounded_down| Answer { rounded_down, is_whole: true }), 0)
    }

    /// The same, given all that the solution printed for such a file. The answer is the last word
    /// that is wholly a number, and may have a fraction.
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
        self.judge(map, output.rsplit(u8::is_ascii_whitespace).find_map(number), written)
    }

    fn judge(&self, map: &MapData, answer: Option<Answer>, written: usize) -> Option<Breach> {
        let mut tally = Tally::default();
        tally.add(self, map);
        let mut inspection = Inspection::new(self, map);
        let rules = self.rules.iter().enumerate();
        let mut rules = rules.filter(|(_, rule)| rule.scope.answer && rule.written >= written);
        rules.find_map(|(index, rule)| {
            let Form::Compare(a, relation, b) = &rule.form else { return None };
            let Some(Answer { rounded_down, is_whole }) = answer else {
                let failure = fail(Spot::Whole, "the solution's output holds no number").err()?;
                return Some(failure.breach(self, index));
            };
            // Between two whole numbers it equals neither, and compares as the nearer to the
            // other side would if it were allowed to equal it.
            let is_left = a.terms().contains(&&Term::Answer);
            let (value, relation) = match relation {
                _ if is_whole => (rounded_down, *relation),
                Relation::Less | Relation::AtMost => {
                    (rounded_down + i128::from(is_left), Relation::AtMost)
                }
                Relation::Unequal if [a, b].contains(&&Expr::Term(Term::Answer)) => return None,
                Relation::Unequal => (rounded_down, Relation::Unequal),
                Relation::Equal => {
                    let failure = fail(Spot::Whole, "the answer is not a whole number").err()?;
                    return Some(failure.breach(self, index));
                }
            };
            let outer = |term: &Term| if *term == Term::Answer { value } else { tally.term(term) };
            let checked = tally
                .defined(rule)
                .and_then(|()| inspection.compare(rule, (a, relation, b), &outer));
            let mut failure = checked.err()?;
            if !is_whole {
                let between =
                    format!("the answer is between {rounded_down} and {}", rounded_down + 1);
                failure.detail = failure.detail.map(|_| between);
            }
            Some(failure.breach(self, index))
        })
    }
}

fn number(word: &[u8]) -> Option<Answer> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    if !word.last()?.is_ascii_digit() || !word.iter().all(is_numeric) {
        return None;
    }
    let text = str::from_utf8(word).ok()?;
    if let Ok(rounded_down) = text.parse() {
        return Some(Answer { rounded_down, is_whole: true });
    }
    let value: f64 = text.parse().ok()?;
    Some(Answer { rounded_down: value.floor() as i128, is_whole: value.floor() == value })
}
