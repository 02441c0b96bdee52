//! The rules on all records of a list or a row together.

use std::collections::HashMap;

use super::each::quoted;
use super::inspection::Inspection;
use super::{Checked, fail};
use crate::case::At;
use crate::model::{Expr, Rule, Var};

impl Inspection<'_> {
    pub(super) fn distinct(&self, rule: &Rule, tuple: &[Expr]) -> Checked {
        let (mut values, mut keys) = (Vec::new(), Vec::<u64>::new());
        for group in self.evaluator.groups(rule.scope) {
            values.clear();
            for at in self.evaluator.positions_in(rule.scope, group) {
                tuple.iter().try_for_each(|part| {
                    self.value(rule, part, at).map(|value| values.push(value))
                })?;
            }
            // Sorting one word for each record shows nearly always that none comes twice.
            let mixed =
                |all: u64, &value: &i128| all.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ value as u64;
            keys.clear();
            keys.extend(values.chunks(tuple.len()).map(|values| values.iter().fold(0, mixed)));
            keys.sort_unstable();
            if keys.windows(2).any(|two| two[0] == two[1]) {
                let all =
                    self.evaluator.positions_in(rule.scope, group).zip(values.chunks(tuple.len()));
                self.first_repeat(rule, all, |values| self.tuple_in_words(tuple, values))?;
            }
        }
        Ok(())
    }

    pub(super) fn distinct_words(&self, rule: &Rule, word: Var) -> Checked {
        self.evaluator.groups(rule.scope).try_for_each(|group| {
            let of = |at| {
                (at, &*self.case.words(word)[self.evaluator.place(self.model.table_of(word), at)])
            };
            self.first_repeat(rule, self.evaluator.positions_in(rule.scope, group).map(of), quoted)
        })
    }

    fn first_repeat<T: Copy + Eq + std::hash::Hash>(
        &self,
        rule: &Rule,
        values: impl Iterator<Item = (At, T)>,
        in_words: impl Fn(T) -> String,
    ) -> Checked {
        let mut seen = HashMap::new();
        for (at, value) in values {
            if let Some(first) = seen.insert(value, at) {
                return fail(
                    self.spot(rule, at),
                    self.repeated(rule, &in_words(value), [first, at]),
                );
            }
        }
        Ok(())
    }

    fn repeated(&self, rule: &Rule, value: &str, both: [At; 2]) -> String {
        let [first, second] = both.map(|at| self.ordinal(rule, at));
        let is_row =
            rule.scope.table.is_some_and(|table| self.model.tables[table].element().is_some());
        format!(
            "{value} comes twice, {} {first} and {second}",
            if is_row { "as elements" } else { "in records" }
        )
    }

    pub(super) fn permutation(&self, rule: &Rule, expr: &Expr) -> Checked {
        let mut seen: Vec<bool> = Vec::new();
        for group in self.evaluator.groups(rule.scope) {
            seen.clear();
            seen.resize(self.evaluator.positions_in(rule.scope, group).count(), false);
            let count = seen.len();
            for at in self.evaluator.positions_in(rule.scope, group) {
                let value = self.value(rule, expr, at)?;
                let Some(slot) =
                    self.evaluator.offset(value).and_then(|offset| seen.get_mut(offset))
                else {
                    let origin = self.model.origin;
                    return fail(
                        self.spot(rule, at),
                        format!("{value} is not from {origin} to {}", origin + count as i64 - 1),
                    );
                };
                if std::mem::replace(slot, true) {
                    let mut all = self.evaluator.positions_in(rule.scope, group);
                    let first =
                        all.find(|&at| self.evaluator.value(expr, at) == Ok(value)).unwrap_or(at);
                    return fail(
                        self.spot(rule, at),
                        self.repeated(rule, &value.to_string(), [first, at]),
                    );
                }
            }
        }
        Ok(())
    }
}
