//! Checks a comparison throughout its scope.

use super::inspection::Inspection;
use super::{Checked, Failure, Spot};
use crate::described::data::Cells;
use crate::described::model::{Expr, Model, Relation, Rule, Term};

/// One side of a comparison, with the commonest forms set apart so that long lists go quickly.
enum Operand<'a> {
    Constant(i128),
    /// Every so many of those numbers, from the first.
    Column(&'a [i64], usize),
    General(Expr),
}

impl<'a> Inspection<'a> {
    /// `outer` gives the terms that one map does not: `cases`, sums and `answer`.
    pub(super) fn compare(
        &mut self,
        rule: &'a Rule,
        (a, relation, b): (&'a Expr, Relation, &'a Expr),
        outer: &dyn Fn(&Term) -> i128,
    ) -> Checked {
        let (left, right) = (self.side(a, outer), self.side(b, outer));
        let value = |side: &Operand, at: usize| match side {
            Operand::Constant(value) => Ok(*value),
            Operand::Column(numbers, stride) => Ok(numbers[at * stride].into()),
            Operand::General(expr) => expr.value(&|term| self.varying(term, at)),
        };
        let verdict = |at| Ok(relation.holds(value(&left, at)?, value(&right, at)?));
        let broken =
            (0..self.extent(rule)).find(|&at| verdict(at) != Ok(true) && self.applies(rule, at));
        let Some(at) = broken else { return Ok(()) };
        let detail = verdict(at).map(|_| {
            let terms = [a.terms(), b.terms()].concat();
            let values: Vec<_> =
                terms.into_iter().map(|term| (term, self.term(term, at, outer))).collect();
            values_in_words(self.model, &values)
        });
        Err(Failure { spot: self.spot(rule, at), detail })
    }

    /// Whether the rule holds for that record or cell at all.
    pub(super) fn applies(&self, rule: &Rule, at: usize) -> bool {
        !rule.scope.weights || self.model.alphabet.listed().all(|v| v != self.map.cells.get(at))
    }

    /// The value of any term, at that record or cell.
    pub(super) fn term(
        &mut self,
        term: &'a Term,
        at: usize,
        outer: &dyn Fn(&Term) -> i128,
    ) -> i128 {
        match term {
            Term::Count(symbols) => self.count(symbols),
            Term::Variable(_) | Term::Cell => self.varying(term, at),
            Term::Cases | Term::Sum(_) | Term::Answer => outer(term),
        }
    }

    /// The value of a term that [`Inspection::settled`] leaves.
    pub(super) fn varying(&self, term: &Term, at: usize) -> i128 {
        match term {
            Term::Variable(var) => self.map.get(self.model, *var, at).into(),
            _ => self.map.cells.get(at).into(),
        }
    }

    /// The expression with a constant for each term that is the same throughout the case.
    pub(super) fn settled(&mut self, expr: &'a Expr, outer: &dyn Fn(&Term) -> i128) -> Expr {
        let mut inner = |expr| Box::new(self.settled(expr, outer));
        match expr {
            Expr::Negate(a) => Expr::Negate(inner(a)),
            Expr::Abs(a) => Expr::Abs(inner(a)),
            Expr::Binary(operator, a, b) => Expr::Binary(*operator, inner(a), inner(b)),
            Expr::Term(Term::Variable(var)) if self.list_of(*var).is_some() => expr.clone(),
            Expr::Constant(_) | Expr::Term(Term::Cell) => expr.clone(),
            Expr::Term(term) => Expr::Constant(self.term(term, 0, outer)),
        }
    }

    fn side(&mut self, expr: &'a Expr, outer: &dyn Fn(&Term) -> i128) -> Operand<'a> {
        let (model, map) = (self.model, self.map);
        match (self.settled(expr, outer), &map.cells) {
            (Expr::Constant(value), _) => Operand::Constant(value),
            (Expr::Term(Term::Cell), Cells::Matrix(numbers)) => Operand::Column(numbers, 1),
            (Expr::Term(Term::Variable(var)), _) if !model.variables[var].is_word => {
                let list = self.list_of(var).unwrap_or_default();
                let numbers = map.lists[list].numbers.get(model.variables[var].slot..);
                Operand::Column(numbers.unwrap_or_default(), model.template.lists[list].numbers)
            }
            (expr, _) => Operand::General(expr),
        }
    }

    fn list_of(&self, var: usize) -> Option<usize> {
        self.model.variables[var].home.list()
    }

    /// Where to point for a rule that fails at that record or cell: at the last name that it reads.
    pub(super) fn spot(&self, rule: &Rule, at: usize) -> Spot {
        if rule.scope.weights {
            return Spot::Cell(at);
        }
        let variables = rule.form.expressions().into_iter().flat_map(Expr::variables);
        let last = variables.max_by_key(|&var| (self.list_of(var), var));
        last.map_or(Spot::Whole, |var| Spot::Variable(var, at))
    }
}

/// As in "n is 5, count('A') is 0".
pub(super) fn values_in_words(model: &Model, values: &[(&Term, i128)]) -> String {
    let mut phrases: Vec<String> = Vec::new();
    for (term, value) in values {
        let phrase = format!("{} is {value}", model.spell(&Expr::Term((*term).clone())));
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases.join(", ")
}
