//! Shrinks a failure that is known already, and seeks no cause for it.

use std::time::Instant;

use anyhow::Result;

use super::failure::Shrunk;
use super::minimise::{Budget, minimise};
use super::overrun;
use crate::problem::Problem;
use crate::problem::observation::Observation;
use crate::problem::tester::Asking;
use crate::run::Program;

/// The smallest failure of the same kind that is found by then.
pub(crate) fn reduce<P: Problem>(
    problem: &P,
    program: &Program,
    first: Observation<P::Map>,
    deadline: Instant,
) -> Result<(Observation<P::Map>, Shrunk)> {
    let asking = Asking::usual(problem);
    if !overrun::is_over(&first.ruling) {
        return minimise(problem, program, asking, first, Budget::Until(deadline), drop);
    }
    let overrun = overrun::shrink(problem, program, asking, first, deadline, &mut drop)?;
    Ok((overrun.smallest, overrun.shrunk))
}
