//! Narrows the bounds of all terms until the facts yield no more.

use std::cell::Cell;

use super::facts::Fact;
use super::narrow::{Conflict, Knowledge};
use crate::described::model::{
    Expr, Home, Interval, Model, Operator, Relation, Repeat, Scope, Term,
};

/// Rounds beyond one for each variable. Facts that creep by one a round are not followed to the end.
const SPARE_ROUNDS: usize = 30;
/// The most values that are tried at each end of a variable's range.
const MOST_TRIED: i128 = 1100;

#[derive(Clone)]
pub(super) struct Propagation<'a> {
    model: &'a Model,
    pub(super) facts: Vec<Fact>,
    pub(super) knowledge: Knowledge<'a>,
    /// The scopes over records or weights whose facts conflict, so that they must be empty.
    void: Vec<(Option<usize>, bool)>,
}

impl<'a> Propagation<'a> {
    pub(super) fn new(model: &'a Model, facts: Vec<Fact>, fuel: &'a Cell<u64>) -> Self {
        Propagation { model, facts, knowledge: Knowledge::new(fuel), void: Vec::new() }
    }

    pub(super) fn run(&mut self) -> Result<(), Conflict> {
        let facts = std::mem::take(&mut self.facts);
        for _ in 0..self.model.variables.len() + SPARE_ROUNDS {
            self.knowledge.has_changed = false;
            facts.iter().try_for_each(|fact| self.apply(fact))?;
            (0..self.model.sums.len()).try_for_each(|index| self.apply_sum(index))?;
            if !self.knowledge.has_changed {
                self.try_ends(&facts)?;
            }
            if !self.knowledge.has_changed || self.knowledge.fuel.get() == 0 {
                break;
            }
        }
        self.facts = facts;
        Ok(())
    }

    /// Whether no valid file has a record of that list, or else a weight.
    pub(super) fn is_void(&self, list: Option<usize>) -> bool {
        self.void.contains(&(list, list.is_none()))
    }

    /// How many records the list may have.
    pub(super) fn records(&self, list: usize) -> Interval {
        match &self.model.template.lists[list].repeat {
            _ if self.is_void(Some(list)) => Interval::point(0),
            Repeat::Times(count) => self.knowledge.range(count).meet(Interval::at_least(0)),
            Repeat::Until(_) | Repeat::UntilEnd => Interval::at_least(0),
        }
    }

    /// Whether every case has something in that scope.
    pub(super) fn is_sure(&self, scope: Scope) -> bool {
        let template = &self.model.template;
        let has_cells = || {
            [&template.rows, &template.columns]
                .iter()
                .all(|size| self.knowledge.range(size).low > 0)
        };
        match scope.list {
            Some(list) => self.records(list).low > 0,
            None => {
                !scope.weights || (self.model.alphabet.listed().next().is_none() && has_cells())
            }
        }
    }

    /// Runs a step that holds throughout a scope. If the scope may be empty, the step says nothing
    /// of what is outside it, and a conflict only shows that it is empty.
    fn within(
        &mut self,
        scope: Scope,
        step: impl FnOnce(&mut Knowledge, &dyn Fn(&Term) -> bool) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        let (model, is_sure) = (self.model, self.is_sure(scope));
        if self.void.contains(&(scope.list, scope.weights)) {
            return if is_sure { Err(Conflict) } else { Ok(()) };
        }
        let movable = |term: &Term| match term {
            _ if scope.answer => *term == Term::Answer && is_sure,
            Term::Variable(var) => is_sure || matches!(model.variables[*var].home, Home::Record(_)),
            _ => is_sure || *term == Term::Cell,
        };
        if step(&mut self.knowledge, &movable).is_ok() {
            return Ok(());
        }
        if is_sure || (scope.weights && model.alphabet.listed().next().is_none()) {
            return Err(Conflict);
        }
        self.void.push((scope.list, scope.weights));
        match scope.list.map(|list| &model.template.lists[list].repeat) {
            Some(Repeat::Times(count)) => {
                self.knowledge.narrow(count, Interval::point(0), &|_| true)
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, fact: &Fact) -> Result<(), Conflict> {
        let answer = Expr::Term(Term::Answer);
        // An answer need not be whole, so less is known of it.
        let relation = match fact.relation {
            _ if !fact.scope.answer => fact.relation,
            _ if fact.a != answer && fact.b != answer => return Ok(()),
            Relation::Unequal => return Ok(()),
            Relation::Less | Relation::AtMost => Relation::AtMost,
            Relation::Equal => Relation::Equal,
        };
        self.within(fact.scope, |known, movable| {
            known.compare((&fact.a, relation, &fact.b), movable)
        })
    }

    fn apply_sum(&mut self, index: usize) -> Result<(), Conflict> {
        let (sum, total) = (&self.model.sums[index], Term::Sum(index));
        let each = self.knowledge.range(&sum.inner);
        let records = sum.list.map_or(Interval::point(1), |list| self.records(list));
        let of_case = each.apply(Operator::Multiply, records);
        let possible = of_case.apply(Operator::Multiply, self.knowledge.of(&Term::Cases));
        self.knowledge.narrow(&Expr::Term(total.clone()), possible, &|_| true)?;
        let total = self.knowledge.of(&total);
        if each.low < 0 || !total.has_high() {
            return Ok(());
        }
        let at_most =
            |least: i128| total.high.checked_div(least).map_or(Interval::ALL, Interval::at_most);
        self.knowledge.narrow(&Expr::Term(Term::Cases), at_most(of_case.low), &|_| true)?;
        let repeat = sum.list.map(|list| &self.model.template.lists[list].repeat);
        if let Some(Repeat::Times(count)) = repeat {
            self.knowledge.narrow(count, at_most(each.low), &|_| true)?;
        }
        let scope = Scope { list: sum.list, ..Scope::default() };
        self.within(scope, |known, movable| known.narrow(&sum.inner, at_most(1), movable))
    }

    /// Moves each variable's bounds inward to values that meet the facts about it alone, such as
    /// `n % 2 == 1`, of which intervals know nothing.
    fn try_ends(&mut self, facts: &[Fact]) -> Result<(), Conflict> {
        let mut own: Vec<Vec<&Fact>> = vec![Vec::new(); self.model.variables.len()];
        for fact in facts {
            let terms = [fact.a.terms(), fact.b.terms()].concat();
            if let [first @ Term::Variable(var), rest @ ..] = &terms[..]
                && rest.iter().all(|term| term == first)
            {
                own[*var].push(fact);
            }
        }
        for (var, facts) in own.iter().enumerate().filter(|(_, facts)| !facts.is_empty()) {
            let (term, fuel) = (Term::Variable(var), self.knowledge.fuel);
            let range = self.knowledge.of(&term);
            if !range.has_low() || !range.has_high() {
                continue;
            }
            let fails = |value: &i128| {
                let read = |_: &Term| {
                    fuel.set(fuel.get().saturating_sub(1));
                    *value
                };
                let holds = |fact: &&Fact| match (fact.a.value(&read), fact.b.value(&read)) {
                    (Ok(a), Ok(b)) => fact.relation.holds(a, b),
                    _ => false,
                };
                fuel.get() > 0 && !facts.iter().all(holds)
            };
            let values = || range.low..=range.high;
            let [up, down] = [
                values().take(MOST_TRIED as usize).take_while(fails).count() as i128,
                values().rev().take(MOST_TRIED as usize).take_while(fails).count() as i128,
            ];
            let left = Interval::new(range.low + up, range.high - down);
            self.within(facts[0].scope, |known, movable| {
                known.narrow(&Expr::Term(term), left, movable)
            })?;
        }
        Ok(())
    }
}
