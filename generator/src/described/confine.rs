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
                let (for_left, for_right) = operands(*operator, result, a, b);
                self.confine(left, a, for_left) && self.confine(right, b, for_right)
            }
        }
    }
}

/// What the operands must be within. Where that is hard to say, it is anything.
fn operands(
    operator: Operator,
    result: Interval,
    a: Interval,
    b: Interval,
) -> (Interval, Interval) {
    let least = |other: Interval| {
        if other.low > result.high { result } else { Interval::at_least(result.low) }
    };
    let most = |other: Interval| {
        if other.high < result.low { result } else { Interval::at_most(result.high) }
    };
    match operator {
        Operator::Add => (minus(result, b), minus(result, a)),
        Operator::Subtract => (minus(result, negated(b)), minus(a, result)),
        Operator::Multiply => (factor(result, b), factor(result, a)),
        Operator::Min => (least(b), least(a)),
        Operator::Max => (most(b), most(a)),
        Operator::Divide if b.low > 0 => {
            let ends =
                |quotient: i128| [b.low, b.high].map(|divisor| quotient.saturating_mul(divisor));
            let (low, high) = (ends(result.low), ends(result.high.saturating_add(1)));
            (
                Interval::new(low[0].min(low[1]), high[0].max(high[1]).saturating_sub(1)),
                Interval::ALL,
            )
        }
        Operator::Remainder if b.low > 0 && b.low == b.high && a.has_low() && a.has_high() => {
            let (low, high) = (a.low.rem_euclid(b.low), a.high.rem_euclid(b.low));
            let up = if result.contains(low) { 0 } else { (result.low - low).rem_euclid(b.low) };
            let down =
                if result.contains(high) { 0 } else { (high - result.high).rem_euclid(b.low) };
            (Interval::new(a.low.saturating_add(up), a.high.saturating_sub(down)), Interval::ALL)
        }
        Operator::Power if a.low > 0 && b.low >= 0 => {
            let power = |base, exponent| operator.apply(base, exponent).unwrap_or(i128::MAX);
            let bases = Interval::new(
                first(a, |base| power(base, b.high) >= result.low),
                first(a, |base| power(base, b.low) > result.high) - 1,
            );
            let exponents = Interval::new(
                first(b, |exponent| power(a.high, exponent) >= result.low),
                first(b, |exponent| power(a.low, exponent) > result.high) - 1,
            );
            (bases, exponents)
        }
        Operator::Divide | Operator::Remainder | Operator::Power => (Interval::ALL, Interval::ALL),
    }
}

fn negated(a: Interval) -> Interval {
    Interval::new(-a.high, -a.low)
}

fn minus(a: Interval, b: Interval) -> Interval {
    let low = if a.has_low() && b.has_high() { a.low.saturating_sub(b.high) } else { i128::MIN };
    Interval::new(
        low,
        if a.has_high() && b.has_low() { a.high.saturating_sub(b.low) } else { i128::MAX },
    )
}

/// What, times the `other` factor, can give the `product`.
fn factor(product: Interval, other: Interval) -> Interval {
    if other.high < 0 {
        return factor(negated(product), negated(other));
    }
    let least = other.low + i128::from(other.low == 0 && !product.contains(0));
    if least <= 0 || least > other.high {
        return Interval::ALL;
    }
    let down = |value: i128| value.div_euclid(if value < 0 { other.high } else { least });
    Interval::new(-down(-product.low), down(product.high))
}

/// The first number of an interval, which starts at zero or above, from which on `holds`; or the
/// one past its end.
pub(super) fn first(within: Interval, mut holds: impl FnMut(i128) -> bool) -> i128 {
    let (mut low, mut high) = (within.low, within.high.saturating_add(1));
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
