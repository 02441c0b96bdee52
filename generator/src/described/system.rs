//! Sizes, numbers, counts and lengths, as the unknowns of one system of comparisons.

use std::sync::Arc;

use mazesmith_solver::internal::described::{Expr, Interval, Operator, Relation, Term};

/// An unknown. The first are the description's variables, with the same numbers.
pub(super) type Id = usize;

/// A rule that could not be met, as the user wrote it.
#[derive(Clone, Debug)]
pub(super) struct Miss(pub(super) Arc<str>);

/// A comparison whose only terms are unknowns, as [`Term::Variable`].
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) left: Expr,
    pub(super) relation: Relation,
    pub(super) right: Expr,
    pub(super) text: Arc<str>,
}

impl Constraint {
    pub(super) fn unknowns(&self) -> impl Iterator<Item = Id> + '_ {
        self.left.variables().chain(self.right.variables())
    }

    /// Whether it only puts two unknowns or constants in order, and so leaves no gap in a domain.
    pub(super) fn is_bound(&self) -> bool {
        let is_plain = |expr: &Expr| matches!(expr, Expr::Constant(_) | Expr::Term(_));
        self.relation != Relation::Unequal && is_plain(&self.left) && is_plain(&self.right)
    }
}

#[derive(Debug, Default)]
pub(super) struct System {
    pub(super) bounds: Vec<Interval>,
    pub(super) constraints: Vec<Constraint>,
    /// For each unknown, the constraints that name it and that its bounds do not settle.
    pub(super) watchers: Vec<Vec<usize>>,
}

impl System {
    pub(super) fn unknown(&mut self, bounds: Interval) -> Id {
        self.bounds.push(bounds);
        self.bounds.len() - 1
    }

    pub(super) fn require(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        text: impl Into<Arc<str>>,
    ) {
        self.constraints.push(Constraint { left, relation, right, text: text.into() });
    }

    pub(super) fn watch(&mut self, is_open: impl Fn(usize) -> bool) {
        self.watchers = vec![Vec::new(); self.bounds.len()];
        for (index, constraint) in
            self.constraints.iter().enumerate().filter(|(index, _)| is_open(*index))
        {
            constraint.unknowns().for_each(|id| self.watchers[id].push(index));
        }
        self.watchers.iter_mut().for_each(Vec::dedup);
    }

    /// The rule to name when an unknown is asked to leave its domain.
    pub(super) fn blame(&self, id: Id) -> Miss {
        let named = || {
            self.constraints
                .iter()
                .find(|constraint| constraint.unknowns().any(|other| other == id))
        };
        let constraint =
            self.watchers[id].first().map(|&index| &self.constraints[index]).or_else(named);
        Miss(constraint.map_or_else(|| "the bounds".into(), |constraint| constraint.text.clone()))
    }
}

pub(super) fn unknown(id: Id) -> Expr {
    Expr::Term(Term::Variable(id))
}

pub(super) fn binary(operator: Operator, a: Expr, b: Expr) -> Expr {
    Expr::Binary(operator, Box::new(a), Box::new(b))
}

/// A balanced sum, which stays shallow.
pub(super) fn total(ids: &[Id]) -> Expr {
    match ids {
        [] => Expr::Constant(0),
        [id] => unknown(*id),
        _ => binary(Operator::Add, total(&ids[..ids.len() / 2]), total(&ids[ids.len() / 2..])),
    }
}
