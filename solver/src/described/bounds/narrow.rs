//! What is known of each term, and how one comparison narrows it.

use std::cell::Cell;
use std::collections::HashMap;

use crate::described::model::{Expr, Interval, Operator, Relation, Term};

/// The facts cannot all hold.
pub(super) struct Conflict;

/// Tells which terms a fact may narrow.
pub(super) type Movable<'a> = &'a dyn Fn(&Term) -> bool;

#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    known: HashMap<Term, Interval>,
    /// Whether anything has narrowed since this was cleared.
    pub(super) has_changed: bool,
    /// The work that is left, so that no description takes long.
    pub(super) fuel: &'a Cell<u64>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new(fuel: &'a Cell<u64>) -> Knowledge<'a> {
        Knowledge { known: HashMap::new(), has_changed: false, fuel }
    }

    pub(super) fn of(&self, term: &Term) -> Interval {
        self.fuel.set(self.fuel.get().saturating_sub(1));
        self.known.get(term).copied().unwrap_or_default()
    }

    pub(super) fn range(&self, expr: &Expr) -> Interval {
        expr.range(&|term| self.of(term))
    }

    pub(super) fn compare(
        &mut self,
        (a, relation, b): (&Expr, Relation, &Expr),
        movable: Movable,
    ) -> Result<(), Conflict> {
        let (left, right) = (self.range(a), self.range(b));
        let (for_a, for_b) = match relation {
            Relation::Equal => (right, left),
            Relation::Unequal => (without(left, right), without(right, left)),
            Relation::Less | Relation::AtMost => {
                let gap = Interval::at_least((relation == Relation::Less).into());
                (right.apply(Operator::Subtract, gap), left.apply(Operator::Add, gap))
            }
        };
        self.narrow(a, for_a, movable)?;
        self.narrow(b, for_b, movable)
    }

    /// Takes it that the expression's value is in `target`.
    pub(super) fn narrow(
        &mut self,
        expr: &Expr,
        target: Interval,
        movable: Movable,
    ) -> Result<(), Conflict> {
        let range = self.range(expr);
        let target = target.meet(range);
        if target.is_empty() {
            return Err(Conflict);
        }
        if target == range || self.fuel.get() == 0 {
            return Ok(());
        }
        match expr {
            Expr::Term(term) if movable(term) => {
                self.known.insert(term.clone(), target);
                self.has_changed = true;
                Ok(())
            }
            Expr::Constant(_) | Expr::Term(_) => Ok(()),
            Expr::Negate(inner) => self.narrow(inner, target.negated(), movable),
            Expr::Abs(inner) => self.narrow(inner, signed(target, self.range(inner)), movable),
            Expr::Binary(Operator::Multiply, a, b) if a == b => {
                self.narrow(a, signed(root(target, 2), self.range(a)), movable)
            }
            Expr::Binary(operator, a, b) => {
                let (for_a, for_b) = operands(*operator, target, self.range(a), self.range(b));
                self.narrow(a, for_a, movable)?;
                self.narrow(b, for_b, movable)
            }
        }
    }
}

/// `all` without `other`, if that is one number at an end of it.
fn without(all: Interval, other: Interval) -> Interval {
    if other.low != other.high || !other.has_low() || !other.has_high() {
        return all;
    }
    let (at_low, at_high) = (all.low == other.low, all.high == other.low);
    Interval::new(all.low + i128::from(at_low), all.high - i128::from(at_high))
}

/// The numbers of `range` whose size is in `sizes`.
fn signed(sizes: Interval, range: Interval) -> Interval {
    let sides = [sizes, sizes.negated()].into_iter().map(|side| side.meet(range));
    sides.filter(|side| !side.is_empty()).reduce(Interval::join).unwrap_or(Interval::new(1, 0))
}

/// The greatest number from 0 up that passes a test which only small numbers pass.
fn greatest(passes: impl Fn(i128) -> bool) -> i128 {
    (0..127).rev().fold(0, |best, bit| if passes(best | 1 << bit) { best | 1 << bit } else { best })
}

fn power_is_at_most(base: i128, exponent: i128, most: i128) -> bool {
    Operator::Power.apply(base, exponent).is_ok_and(|power| power <= most)
}

/// The numbers from 0 up whose power is in `target`.
fn root(target: Interval, exponent: i128) -> Interval {
    let below = |most| greatest(|base| power_is_at_most(base, exponent, most));
    let low = if target.low > 0 { below(target.low - 1) + 1 } else { 0 };
    Interval::new(low, if target.has_high() { below(target.high) } else { target.high })
}

/// What `x` may be if `x * other` is in `target`.
fn factor(target: Interval, other: Interval) -> Interval {
    if other.contains(0) && target.contains(0) {
        return Interval::ALL;
    }
    let rounded_down = target.apply(Operator::Divide, other);
    let rounded_up = target.negated().apply(Operator::Divide, other).negated();
    Interval::new(rounded_up.low, rounded_down.high)
}

/// What each operand may be, if the result is in `target`.
fn operands(
    operator: Operator,
    target: Interval,
    a: Interval,
    b: Interval,
) -> (Interval, Interval) {
    use Operator::{Add, Divide, Max, Min, Multiply, Power, Remainder, Subtract};
    let (all, one) = (Interval::ALL, Interval::point(1));
    // One operand of `min` or `max` is the result, if the other cannot be.
    let extreme = |beyond: Interval| {
        let beside = |other: Interval| if other.meet(target).is_empty() { target } else { beyond };
        (beside(b), beside(a))
    };
    match operator {
        Add => (target.apply(Subtract, b), target.apply(Subtract, a)),
        Subtract => (target.apply(Add, b), a.apply(Subtract, target)),
        Multiply => (factor(target, b), factor(target, a)),
        Divide if b.low > 0 => {
            let next = target.apply(Add, one).apply(Multiply, b).apply(Subtract, one);
            let divisor =
                if target.low > 0 { Interval::at_most(a.apply(Divide, target).high) } else { all };
            (Interval::new(target.apply(Multiply, b).low, next.high), divisor)
        }
        Power if b.low == b.high && b.low > 0 => {
            let sizes = if b.low % 2 == 0 || a.low >= 0 { target } else { target.abs() };
            (signed(root(sizes, b.low), a), all)
        }
        Power if a.low >= 2 && target.has_high() => {
            let most = greatest(|exponent| power_is_at_most(a.low, exponent, target.high));
            (if b.low > 0 { Interval::at_most(target.high) } else { all }, Interval::new(0, most))
        }
        Min => extreme(Interval::at_least(target.low)),
        Max => extreme(Interval::at_most(target.high)),
        Divide | Remainder | Power => (all, all),
    }
}

impl Operator {
    /// What each of the operands `a` and `b` may be, if the result is in `target`.
    pub fn operands(self, target: Interval, a: Interval, b: Interval) -> (Interval, Interval) {
        operands(self, target, a, b)
    }
}
