//! Makes a column distinct, or puts it in order, and keeps what it can of its shape.

use crate::choices::{Choices, mix};
use crate::values::number::{Bounds, NumberSet};

/// What a rule with `prev` asks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) is_falling: bool,
    /// The least difference of two neighbours.
    pub(crate) gap: i128,
}

/// What rules ask of the elements of a column among themselves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) order: Option<Order>,
    pub(crate) is_distinct: bool,
}

impl Arrangement {
    /// The least difference of any two elements, if anything is asked.
    pub(crate) fn gap(self) -> Option<i128> {
        self.order.map(|order| order.gap).max(self.is_distinct.then_some(1))
    }

    /// The places of the elements from the least to the greatest. Equal ones come in their own order,
    /// or in a random one.
    pub(crate) fn ranking(self, values: &[i64], choices: &mut dyn Choices) -> Vec<u32> {
        let places = 0..values.len() as u32;
        match self.order {
            Some(Order { is_falling: true, .. }) => places.rev().collect(),
            Some(_) => places.collect(),
            None => {
                let salt = choices.below(1 << 16) as u64;
                let tie = |place: u32| {
                    if salt.is_multiple_of(4) {
                        0
                    } else {
                        mix(salt << 32 | u64::from(place)) as u32
                    }
                };
                let key = |place: u32| {
                    u128::from(values[place as usize].abs_diff(i64::MIN)) << 64
                        | u128::from(tie(place)) << 32
                        | u128::from(place)
                };
                let mut keys: Vec<_> = places.map(key).collect();
                keys.sort_unstable();
                keys.into_iter().map(|key| key as u32).collect()
            }
        }
    }
}

/// Pushes members of a set apart: first up from the least, and then down from the greatest. It gives
/// `None` only if the set has no room for so many.
pub(crate) fn arrange(
    values: &mut [i64],
    set: &NumberSet,
    wanted: Arrangement,
    choices: &mut dyn Choices,
) -> Option<()> {
    let Some(gap) = wanted.gap() else { return Some(()) };
    match wanted.order {
        Some(Order { is_falling: true, .. }) => values.sort_unstable_by(|a, b| b.cmp(a)),
        Some(_) => values.sort_unstable(),
        None => {}
    }
    if gap == 0 || values.len() < 2 {
        return Some(());
    }
    if gap == 1 && wanted.order.is_none() && is_dense_and_distinct(values, set.bounds) {
        return Some(());
    }
    let ranking = wanted.ranking(values, choices);
    let mut least = i128::MIN;
    for &place in &ranking {
        let value = &mut values[place as usize];
        if i128::from(*value) < least {
            *value = set.at_least(least).unwrap_or(set.bounds.high);
        }
        least = i128::from(*value).saturating_add(gap);
    }
    let mut most = i128::MAX;
    for &place in ranking.iter().rev() {
        let value = &mut values[place as usize];
        if i128::from(*value) > most {
            *value = set.at_most(most)?;
        }
        most = i128::from(*value).saturating_sub(gap);
    }
    Some(())
}

/// Whether they are distinct, where that shows without sorting, as it does for a permutation.
fn is_dense_and_distinct(values: &[i64], bounds: Bounds) -> bool {
    if bounds.width() > 8 * values.len() as u64 {
        return false;
    }
    let mut seen = vec![false; bounds.width() as usize + 1];
    values.iter().all(|&value| {
        bounds.contains(value) && !std::mem::replace(&mut seen[(value - bounds.low) as usize], true)
    })
}
