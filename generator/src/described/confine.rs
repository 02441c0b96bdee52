//! Arithmetic backwards: from what a result may be, to what its operands may be.

use mazesmith_solver::internal::described::{Expr, Interval, Operator, Term};

use super::domains::Domains;

impl Domains<'_> {
    /// Narrows the unknowns of an expression, whose range is `now`, so that it is `within` an
    /// interval. Returns false if it cannot be.
    pub(super) fn confine(&mut self, expr: &Expr, now: Interval, within: Interval) -> bool {
        let result = now.meet(within);
        if result == now || result.is_empty() {
            return !result.is_empty();
        }
        match expr {
            Expr::Term(Term::Variable(id)) => self.meet(*id, result),
            Expr::Constant(_) | Expr::Term(_) => true,
            Expr::Negate(inner) => self.confine(inner, self.range(inner), negated(result)),
            Expr::Abs(inner) => {
                let range = self.range(inner);
                let sides = [result, negated(result)].map(|side| side.meet(range));
                let hull = sides.into_iter().filter(|side| !side.is_empty()).reduce(Interval::join);
                hull.is_some_and(|hull| self.confine(inner, range, hull))
            }
            Expr::Binary(operator, left, right) => {
                let (a, b) = (self.range(left), self.range(right));
                let (for_left, for_right) = match operator {
                    Operator::Remainder if b.low > 0 && b.low == b.high => {
                        (dividends(a, b.low, result), b)
                    }
                    _ => operator.operands(result, a, b),
                };
                self.confine(left, a, for_left) && self.confine(right, b, for_right)
            }
        }
    }
}

/// The numbers of `all` from the first to the last that leave an allowed remainder.
fn dividends(all: Interval, divisor: i128, remainders: Interval) -> Interval {
    let (low, high) = (all.low.rem_euclid(divisor), all.high.rem_euclid(divisor));
    let up = if remainders.contains(low) { 0 } else { (remainders.low - low).rem_euclid(divisor) };
    let down =
        if remainders.contains(high) { 0 } else { (high - remainders.high).rem_euclid(divisor) };
    Interval::new(all.low.saturating_add(up), all.high.saturating_sub(down))
}

fn negated(a: Interval) -> Interval {
    Interval::new(-a.high, -a.low)
}
