//! Expressions, and their arithmetic of 128 bits.

use super::symbols::Symbols;

/// A name of the template: an index into `Model::variables`.
pub type Var = usize;

/// An expression. Its depth is limited when it is parsed, so it is safe to recurse over it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// A number. Parts that name nothing, such as `10^9`, are worked out beforehand.
    Constant(i128),
    /// What depends on the file.
    Term(Term),
    /// `-a`.
    Negate(Box<Expr>),
    /// `abs(a)`.
    Abs(Box<Expr>),
    /// `a + b`, `min(a, b)` and the like.
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// A leaf of an expression that depends on the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// A number, or the length of a word in characters: `n`, `len(s)`.
    Variable(Var),
    /// `count('A')`.
    Count(Symbols),
    /// `cell`: each number of a matrix that no key lists.
    Cell,
    /// `cases`.
    Cases,
    /// `sum(…)`: that one of `Model::sums`.
    Sum(usize),
    /// `answer`.
    Answer,
}

/// What joins two expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`, which rounds down.
    Divide,
    /// `%`, which has the sign of the divisor.
    Remainder,
    /// `^`.
    Power,
    /// `min`.
    Min,
    /// `max`.
    Max,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undefined {
    /// A result needs more than 128 bits.
    #[error("an overflow of 128 bits")]
    Overflow,
    /// `/` or `%` by zero.
    #[error("a division by zero")]
    DivisionByZero,
    /// `^` with a negative exponent.
    #[error("a negative exponent")]
    NegativeExponent,
}

impl Default for Expr {
    fn default() -> Expr {
        Expr::Constant(0)
    }
}

impl Expr {
    /// Its value, given that of each term.
    pub fn value(&self, term: &impl Fn(&Term) -> i128) -> Result<i128, Undefined> {
        match self {
            Expr::Constant(value) => Ok(*value),
            Expr::Term(leaf) => Ok(term(leaf)),
            Expr::Negate(inner) => inner.value(term)?.checked_neg().ok_or(Undefined::Overflow),
            Expr::Abs(inner) => inner.value(term)?.checked_abs().ok_or(Undefined::Overflow),
            Expr::Binary(operator, a, b) => operator.apply(a.value(term)?, b.value(term)?),
        }
    }

    /// Its terms from left to right, with repeats. It does not look inside a `sum`.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Expr::Constant(_) => Vec::new(),
            Expr::Term(term) => vec![term],
            Expr::Negate(inner) | Expr::Abs(inner) => inner.terms(),
            Expr::Binary(_, a, b) => [a.terms(), b.terms()].concat(),
        }
    }

    /// The variables among its terms.
    pub fn variables(&self) -> impl Iterator<Item = Var> + '_ {
        self.terms().into_iter().filter_map(|term| match term {
            Term::Variable(var) => Some(*var),
            _ => None,
        })
    }

    /// The variable, if the expression is nothing else.
    pub fn as_variable(&self) -> Option<Var> {
        match self {
            Expr::Term(Term::Variable(var)) => Some(*var),
            _ => None,
        }
    }
}

impl Operator {
    /// The result for those operands.
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let rounds_up = |rest: i128| rest != 0 && (rest < 0) != (b < 0);
        let result = match self {
            Self::Divide | Self::Remainder if b == 0 => return Err(Undefined::DivisionByZero),
            Self::Power if b < 0 => return Err(Undefined::NegativeExponent),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|whole| whole - i128::from(rounds_up(a % b))),
            Self::Remainder => {
                let rest = a.wrapping_rem(b);
                Some(if rounds_up(rest) { rest + b } else { rest })
            }
            // Past 128 only 0, 1 and -1 have a power, and only the exponent's parity matters.
            Self::Power => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        };
        result.ok_or(Undefined::Overflow)
    }
}
