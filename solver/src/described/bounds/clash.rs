//! Contradictions that bounds do not show.

use std::collections::{HashMap, HashSet};

use super::facts::Fact;
use super::propagate::Propagation;
use crate::described::model::{End, Expr, Form, Model, Place, Relation, Rule, Symbols};

/// Whether the rules are sure to contradict each other, given what propagation has found.
pub(super) fn clashes(model: &Model, rules: &[&Rule], found: &Propagation) -> bool {
    let facts: Vec<_> = found.facts.iter().filter(|fact| found.is_sure(fact.scope)).collect();
    let forms = rules.iter().filter(|rule| found.is_sure(rule.scope)).map(|rule| &rule.form);
    let forms: Vec<_> = forms.collect();
    order_has_circle(&facts, found) || symbols_clash(model, &forms, found)
}

/// Whether something is less than itself, or differs from what it equals: `a < b`, `b <= a`.
fn order_has_circle(facts: &[&Fact], found: &Propagation) -> bool {
    let mut above: HashMap<&Expr, Vec<&Expr>> = HashMap::new();
    for fact in facts.iter().filter(|fact| fact.relation != Relation::Unequal) {
        above.entry(&fact.a).or_default().push(&fact.b);
        if fact.relation == Relation::Equal {
            above.entry(&fact.b).or_default().push(&fact.a);
        }
    }
    let fuel = found.knowledge.fuel;
    let is_at_most = |from: &Expr, to: &Expr| {
        let (mut seen, mut waiting) = (HashSet::from([from]), vec![from]);
        while let Some(expr) = waiting.pop().filter(|_| fuel.get() > 0) {
            let next = above.get(expr).map_or(&[][..], Vec::as_slice);
            fuel.set(fuel.get().saturating_sub(next.len() as u64));
            waiting.extend(next.iter().filter(|&&next| seen.insert(next)));
        }
        seen.contains(to)
    };
    facts.iter().any(|fact| match fact.relation {
        Relation::Less => is_at_most(&fact.b, &fact.a),
        Relation::Unequal => is_at_most(&fact.b, &fact.a) && is_at_most(&fact.a, &fact.b),
        Relation::AtMost | Relation::Equal => false,
    })
}

/// Whether a cell or a word must hold what it may not.
fn symbols_clash(model: &Model, forms: &[&Form], found: &Propagation) -> bool {
    let (template, open) = (&model.template, model.alphabet.open());
    let is_outermost = |place: &Place| {
        [(&place.row, &template.rows), (&place.column, &template.columns)].iter().any(
            |(at, size)| {
                **at == Expr::Constant(model.origin.into()) || (model.origin == 1 && at == size)
            },
        )
    };
    let has_cells =
        [&template.rows, &template.columns].iter().all(|size| found.knowledge.range(size).low > 0);
    // `None` is the border.
    let mut demands: Vec<(Option<&Place>, &Symbols)> = Vec::new();
    let mut words = Vec::new();
    for form in forms {
        match form {
            Form::CellIn(place, symbols) => demands.push((Some(place), symbols)),
            Form::Border(symbols) if has_cells => demands.push((None, symbols)),
            Form::Path(End::Place(from), to) => {
                demands.push((Some(from), &open));
                if let End::Place(to) = to {
                    demands.push((Some(to), &open));
                }
            }
            Form::WordIn(word, symbols) => words.push((word, symbols)),
            Form::Distinct(all) if (1..all.len()).any(|at| all[..at].contains(&all[at])) => {
                return true;
            }
            _ => {}
        }
    }
    let share_a_cell = |a: Option<&Place>, b: Option<&Place>| match (a, b) {
        (Some(place), None) | (None, Some(place)) => is_outermost(place),
        _ => a == b,
    };
    // Every pair of the first few is compared.
    demands.truncate(64);
    words.truncate(64);
    demands.iter().any(|a| demands.iter().any(|b| share_a_cell(a.0, b.0) && !a.1.meets(b.1)))
        || words.iter().any(|a| words.iter().any(|b| a.0 == b.0 && !a.1.meets(b.1)))
}
