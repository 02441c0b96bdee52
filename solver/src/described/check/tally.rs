//! The rules on a whole file, checked as its cases come.

use std::collections::BTreeSet;

use super::compare::values_in_words;
use super::inspection::Inspection;
use super::{Breach, Checked, Failure, Spot, fail};
use crate::described::data::MapData;
use crate::described::model::{
    Expr, Form, Home, Interval, MOST_RECORDS, Model, Operator, Relation, Repeat, Rule, Term,
    Undefined,
};

/// What the cases of a file add up to so far. Every call must be given the same model.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    cases: u64,
    records: usize,
    sums: Vec<Result<i128, Undefined>>,
    /// What the first map has above and below the cases.
    shared: Vec<u8>,
    is_shared_alike: bool,
    /// How many cases the shared numbers call for, if they do.
    promised: Option<i128>,
    /// For each rule on the file, each set of values that its other terms have had.
    sightings: Vec<BTreeSet<Vec<i128>>>,
}

fn file_rules(model: &Model) -> impl Iterator<Item = (usize, &Rule)> {
    model.rules.iter().enumerate().filter(|(_, rule)| rule.scope.file && !rule.scope.answer)
}

/// The terms of a rule that come from a case, and not from the file.
fn inner_terms(rule: &Rule) -> Vec<&Term> {
    let terms = rule.form.expressions().into_iter().flat_map(Expr::terms);
    terms.filter(|term| !matches!(term, Term::Cases | Term::Sum(_))).collect()
}

impl Tally {
    /// How many cases were added.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// Counts one more case, which fits the template.
    pub fn add(&mut self, model: &Model, map: &MapData) {
        let template = &model.template;
        let mut shared = Vec::new();
        let is_shared = |var: usize| model.variables[var].home == Home::Shared;
        if (0..model.variables.len()).any(|var| is_shared(var) && template.counter != Some(var)) {
            model.write_head(&mut shared, map, 1);
            model.write_tail(&mut shared, map, 1);
        }
        if self.cases == 0 {
            self.sums = vec![Ok(0); model.sums.len()];
            self.sightings = vec![BTreeSet::new(); model.rules.len()];
            (self.shared, self.is_shared_alike) = (shared, true);
            self.promised = match &template.cases {
                None => Some(1),
                Some(Repeat::Times(count)) if template.counter.is_none() => {
                    Some(map.value(model, count, 0).unwrap_or(0))
                }
                Some(_) => None,
            };
        } else {
            self.is_shared_alike &= shared == self.shared;
        }
        self.cases += 1;
        self.records += map.lists.iter().map(|records| records.len).sum::<usize>();
        let mut inspection = Inspection::new(model, map);
        for (sum, total) in model.sums.iter().zip(&mut self.sums) {
            let inner = inspection.settled(&sum.inner, &|_| 0);
            let add = |total, at| {
                Operator::Add.apply(total, inner.value(&|t| inspection.varying(t, at))?)
            };
            let mut records = 0..sum.list.map_or(1, |list| map.lists[list].len);
            *total = total.and_then(|total| records.try_fold(total, add));
        }
        for (index, rule) in file_rules(model) {
            let terms = inner_terms(rule);
            for at in 0..inspection.extent(rule) {
                if inspection.applies(rule, at) {
                    let values = terms.iter().map(|term| inspection.term(term, at, &|_| 0));
                    self.sightings[index].insert(values.collect());
                }
            }
        }
    }

    /// Adds the case unless the file could then never be valid, and tells whether it did. A rule
    /// that more cases may still meet, such as `cases >= 2`, does not keep a case out.
    pub fn admit(&mut self, model: &Model, map: &MapData) -> bool {
        let mut next = self.clone();
        next.add(model, map);
        let fits = next.lasting_breaches(model).is_empty();
        if fits {
            *self = next;
        }
        fits
    }

    /// The breaches of the file if it ends here, one for each written rule.
    pub fn breaches(&self, model: &Model) -> Vec<Breach> {
        self.judge(model, true)
    }

    /// Those breaches that no further case can mend.
    pub fn lasting_breaches(&self, model: &Model) -> Vec<Breach> {
        self.judge(model, false)
    }

    fn judge(&self, model: &Model, is_over: bool) -> Vec<Breach> {
        let whole = |message: &str| Breach::of_template(Spot::Whole, message);
        if self.cases == 0 {
            return is_over.then(|| whole("a file has at least one case")).into_iter().collect();
        }
        let mut breaches = model
            .each_once(file_rules(model), |index, rule| self.check(model, index, rule, is_over));
        if !self.is_shared_alike {
            breaches.push(whole("the cases differ in what stands outside their block"));
        }
        if self.records > MOST_RECORDS {
            breaches.push(whole("the file has more than the limit of 10 million records"));
        }
        let cases = i128::from(self.cases);
        if let Some(promised) = self.promised.filter(|&n| cases > n || (is_over && cases < n)) {
            breaches.push(whole(&format!("the number of cases must be {promised}")));
        }
        breaches
    }

    /// The value of `cases` or of a sum.
    pub(super) fn term(&self, term: &Term) -> i128 {
        match term {
            Term::Sum(index) => self.sums[*index].unwrap_or(0),
            _ => self.cases.into(),
        }
    }

    /// Fails if one of the rule's sums has no value.
    pub(super) fn defined(&self, rule: &Rule) -> Checked {
        for term in rule.form.expressions().into_iter().flat_map(Expr::terms) {
            if let Term::Sum(index) = term
                && let Err(undefined) = self.sums[*index]
            {
                return Err(Failure { spot: Spot::Whole, detail: Err(undefined) });
            }
        }
        Ok(())
    }

    fn check(&self, model: &Model, index: usize, rule: &Rule, is_over: bool) -> Checked {
        let Form::Compare(a, relation, b) = &rule.form else { return Ok(()) };
        self.defined(rule)?;
        let inner = inner_terms(rule);
        for values in &self.sightings[index] {
            let value = |term: &Term| {
                inner
                    .iter()
                    .position(|own| *own == term)
                    .map_or_else(|| self.term(term), |at| values[at])
            };
            let verdict = a.value(&value).and_then(|a| Ok(relation.holds(a, b.value(&value)?)));
            if verdict == Ok(true) {
                continue;
            }
            let later = |term: &Term| {
                let step = match term {
                    Term::Cases => Interval::point(1),
                    Term::Sum(sum) => model.sums[*sum].inner.range(&|term| model.bounds_of(term)),
                    _ => Interval::point(0),
                };
                let steps = step.apply(Operator::Multiply, Interval::at_least(0));
                steps.apply(Operator::Add, Interval::point(value(term)))
            };
            let has_room = self.promised.is_none_or(|promised| promised > self.cases.into());
            if !is_over && has_room && may_hold(a.range(&later), *relation, b.range(&later)) {
                continue;
            }
            verdict.map_err(|undefined| Failure { spot: Spot::Whole, detail: Err(undefined) })?;
            let terms = [a.terms(), b.terms()].concat();
            let values: Vec<_> = terms.into_iter().map(|term| (term, value(term))).collect();
            return fail(Spot::Whole, values_in_words(model, &values));
        }
        Ok(())
    }
}

fn may_hold(a: Interval, relation: Relation, b: Interval) -> bool {
    match relation {
        Relation::Less | Relation::AtMost => relation.holds(a.low, b.high),
        Relation::Equal => !a.meet(b).is_empty(),
        Relation::Unequal => a != b || a.low != a.high,
    }
}
