//! Checks the rules of one case, and keeps what several rules can use.

use std::rc::Rc;

use super::regions::Regions;
use super::{Checked, Failure, Spot};
use crate::case::{At, Case, Evaluator};
use crate::model::{Expr, Form, GridId, GridRule, Model, Rule, Symbols, Undefined};

pub(super) struct Inspection<'a> {
    pub(super) model: &'a Model,
    pub(super) case: &'a Case,
    pub(super) evaluator: Evaluator<'a>,
    /// The regions that were found last.
    pub(super) regions: Option<(GridId, Symbols, Rc<Regions>)>,
}

impl<'a> Inspection<'a> {
    pub(super) fn new(model: &'a Model, case: &'a Case) -> Inspection<'a> {
        Inspection::of(Evaluator::new(model, case))
    }

    pub(super) fn of(evaluator: Evaluator<'a>) -> Inspection<'a> {
        Inspection { model: evaluator.model, case: evaluator.case, evaluator, regions: None }
    }

    /// Checks a rule that the evaluator has all the terms of.
    pub(super) fn check(&mut self, rule: &Rule) -> Checked {
        match &rule.form {
            Form::DistinctRecords(tuple) => self.distinct(rule, tuple),
            Form::DistinctWords(word) => self.distinct_words(rule, *word),
            Form::Permutation(value) => self.permutation(rule, value),
            Form::Graph(graph) => self.graph(rule, graph),
            Form::Grid(grid, own) if !matches!(own, GridRule::CellIn(..)) => {
                self.grid(rule, *grid, own)
            }
            _ => self.each(rule),
        }
    }

    /// The value of one of the rule's expressions.
    #[inline]
    pub(super) fn value(&self, rule: &Rule, expr: &Expr, at: At) -> Result<i128, Failure> {
        self.evaluator.value(expr, at).map_err(|undefined| self.undefined(rule, at, undefined))
    }

    pub(super) fn undefined(&self, rule: &Rule, at: At, undefined: Undefined) -> Failure {
        Failure { spot: self.spot(rule, at), detail: Err(undefined) }
    }

    /// Where to point for a rule that fails at that position: at the last name that it reads.
    pub(super) fn spot(&self, rule: &Rule, at: At) -> Spot {
        if let Some(grid) = rule.scope.weights {
            return Spot::Cell(grid, at.record);
        }
        let last =
            rule.form.variables().into_iter().max_by_key(|&var| (self.model.table_of(var), var));
        last.map_or(Spot::Whole, |var| {
            Spot::Variable(var, self.evaluator.place(self.model.table_of(var), at))
        })
    }

    /// The number of that position in its list or row, counted from 1.
    pub(super) fn ordinal(&self, rule: &Rule, at: At) -> usize {
        let start = rule.scope.table.map_or(0, |table| self.evaluator.span(table, at).start);
        self.evaluator.place(rule.scope.table, at) - start + 1
    }
}
