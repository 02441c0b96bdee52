//! The comparisons that follow from the template and from rules of every form.

use crate::described::model::{
    End, Expr, Form, Model, Operator, Place, Relation, Repeat, Rule, Scope, Symbols, Term,
};

/// A comparison that holds throughout its scope.
#[derive(Clone)]
pub(super) struct Fact {
    pub(super) a: Expr,
    pub(super) relation: Relation,
    pub(super) b: Expr,
    pub(super) scope: Scope,
}

fn at_most(a: Expr, b: Expr) -> Fact {
    Fact { a, relation: Relation::AtMost, b, scope: Scope::default() }
}

fn binary(operator: Operator, a: Expr, b: Expr) -> Expr {
    Expr::Binary(operator, a.into(), b.into())
}

/// Each set of symbols that the rules count.
pub(super) fn counted<'a>(model: &'a Model, rules: &[&'a Rule]) -> Vec<&'a Symbols> {
    let in_sums = model.sums.iter().map(|sum| &sum.inner);
    let all = rules.iter().flat_map(|rule| rule.form.expressions()).chain(in_sums);
    let mut seen = std::collections::HashSet::new();
    let sets = all.flat_map(Expr::terms).filter_map(|term| match term {
        Term::Count(symbols) => Some(symbols),
        _ => None,
    });
    sets.filter(|&symbols| seen.insert(symbols)).collect()
}

/// What the rules say.
pub(super) fn stated(model: &Model, rules: &[&Rule]) -> Vec<Fact> {
    let template = &model.template;
    let count = |symbols: &Symbols| Expr::Term(Term::Count(symbols.clone()));
    let area = binary(Operator::Multiply, template.rows.clone(), template.columns.clone());
    let counted = counted(model, rules);
    // How counts bear on one another is worked out for the first few.
    let related = &counted[..counted.len().min(32)];
    let mut facts = Vec::new();
    for rule in rules {
        let start = facts.len();
        let inside = |place: &Place| {
            let origin = Expr::Constant(model.origin.into());
            let last = |size: &Expr| {
                binary(Operator::Add, size.clone(), Expr::Constant(i128::from(model.origin) - 1))
            };
            [(&place.row, &template.rows), (&place.column, &template.columns)].map(|(at, size)| {
                [at_most(origin.clone(), at.clone()), at_most(at.clone(), last(size))]
            })
        };
        let holding = |symbols: &Symbols, least: Expr| -> Vec<Fact> {
            let wider = related.iter().filter(|set| symbols.is_within(set));
            wider.map(|set| at_most(least.clone(), count(set))).collect()
        };
        match &rule.form {
            Form::Compare(a, relation, b) => {
                facts.push(Fact { relation: *relation, ..at_most(a.clone(), b.clone()) });
            }
            Form::CellIn(place, symbols) => {
                facts.extend(inside(place).into_iter().flatten());
                facts.extend(holding(symbols, Expr::Constant(1)));
            }
            Form::Path(End::Place(place), _) => facts.extend(inside(place).into_iter().flatten()),
            Form::Border(symbols) => {
                let inner = |size: &Expr| {
                    let less = binary(Operator::Subtract, size.clone(), Expr::Constant(2));
                    binary(Operator::Max, less, Expr::Constant(0))
                };
                let inner =
                    binary(Operator::Multiply, inner(&template.rows), inner(&template.columns));
                let outside = related.iter().filter(|set| !symbols.meets(set));
                facts.extend(outside.map(|set| at_most(count(set), inner.clone())));
                facts.extend(holding(
                    symbols,
                    binary(Operator::Min, area.clone(), template.rows.clone()),
                ));
            }
            Form::Distinct(arguments) if arguments.len() == 2 && arguments[0].len() == 1 => {
                let pair = at_most(arguments[0][0].clone(), arguments[1][0].clone());
                facts.push(Fact { relation: Relation::Unequal, ..pair });
            }
            _ => {}
        }
        facts[start..].iter_mut().for_each(|fact| fact.scope = rule.scope);
    }
    for &set in &counted {
        facts.extend([at_most(Expr::Constant(0), count(set)), at_most(count(set), area.clone())]);
    }
    let everything = model.alphabet.any();
    for whole in related.iter().copied().chain([&everything]) {
        let mut parts: Vec<&Symbols> = Vec::new();
        for &part in related {
            let is_inside = part != whole && part.is_within(whole);
            if is_inside && parts.iter().all(|other| !other.meets(part)) {
                parts.push(part);
            }
        }
        let total = parts.into_iter().map(count).reduce(|a, b| binary(Operator::Add, a, b));
        let room = if *whole == everything { area.clone() } else { count(whole) };
        facts.extend(total.map(|total| at_most(total, room)));
    }
    let cases = Expr::Term(Term::Cases);
    facts.push(at_most(Expr::Constant(1), cases.clone()));
    match &template.cases {
        None => facts.push(at_most(cases, Expr::Constant(1))),
        Some(Repeat::Times(count)) => {
            facts.push(Fact { relation: Relation::Equal, ..at_most(cases, count.clone()) });
        }
        Some(_) => {}
    }
    facts
}

/// What goes without saying, though it does not count as a stated bound: sizes and counts are not
/// negative, a word is not empty, and numbers have 64 bits.
pub(super) fn tacit(model: &Model) -> Vec<Fact> {
    let template = &model.template;
    let counts = template.lists.iter().filter_map(|list| match &list.repeat {
        Repeat::Times(count) => Some(count),
        _ => None,
    });
    let sizes = [&template.rows, &template.columns].into_iter().chain(counts);
    let mut facts: Vec<_> = sizes.map(|size| at_most(Expr::Constant(0), size.clone())).collect();
    let mut within = |term: Term, least: i64, scope: Scope| {
        let [least, most] = [least, i64::MAX].map(|end| Expr::Constant(end.into()));
        let ends = [at_most(least, Expr::Term(term.clone())), at_most(Expr::Term(term), most)];
        facts.extend(ends.map(|fact| Fact { scope, ..fact }));
    };
    for (var, variable) in model.variables.iter().enumerate() {
        let list = variable.home.list();
        let least = if variable.is_word { 1 } else { i64::MIN };
        within(Term::Variable(var), least, Scope { list, ..Scope::default() });
    }
    within(Term::Cell, i64::MIN, Scope { weights: true, ..Scope::default() });
    facts
}
