//! Chooses the width and the height.

use mazesmith_solver::internal::described::Interval;

use super::dice::{any_magnitude, pick, uniform, weighted};
use super::domains::Domains;
use super::plan::Plan;
use super::request::Scale;
use super::system::Miss;
use crate::choices::Choices;

const MIX: &[(Scale, usize)] = &[
    (Scale::Smallest, 2),
    (Scale::Tiny, 38),
    (Scale::Small, 30),
    (Scale::Medium, 16),
    (Scale::Large, 3),
    (Scale::Largest, 5),
    (Scale::Row, 1),
    (Scale::Column, 1),
    (Scale::Flat, 2),
    (Scale::Tall, 2),
];

/// One of the other scales in place of [`Scale::Any`].
pub(super) fn resolved(scale: Scale, choices: &mut dyn Choices) -> Scale {
    if scale == Scale::Any { weighted(choices, MIX) } else { scale }
}

/// Fixes the sides. They are at least `slack` above the least, together, which lets repeated
/// tries leave behind sizes that hold no valid map.
pub(super) fn choose(
    plan: &Plan,
    domains: &mut Domains<'_>,
    scale: Scale,
    slack: usize,
    choices: &mut dyn Choices,
) -> Result<(), Miss> {
    let ids = [plan.width, plan.height];
    let sides = ids.map(|id| domains.get(id));
    let [least, most] = [sides.map(|side| side.low), sides.map(|side| side.high)];
    let mut up_to = |from: i128, to: i128, spread: i128| {
        least.map(|least| uniform(choices, least.max(from), to.max(least + spread)))
    };
    let (mut wish, leader) = match scale {
        Scale::Exactly(width, height) => ([width as i128, height as i128], None),
        Scale::Smallest => (least, None),
        Scale::Any | Scale::Tiny => (up_to(1, 5, 3), None),
        Scale::Small => (up_to(2, 12, 8), None),
        Scale::Medium => {
            let side = any_magnitude(choices, 0, 100).max(uniform(choices, 12, 40));
            (sides.map(|bounds| within(choices, bounds, (side / 2).max(10), side)), None)
        }
        Scale::Large => {
            let side = largest_square(plan, domains);
            (sides.map(|bounds| within(choices, bounds, (side + 1) / 2, side)), None)
        }
        Scale::Largest => {
            let side = largest_square(plan, domains);
            let leader = usize::from(most[1] < most[0]);
            (if leader == 0 { [side, most[1]] } else { [most[0], side] }, Some(leader))
        }
        Scale::Row => ([most[0], least[1].max(1)], Some(1)),
        Scale::Column => ([least[0].max(1), most[1]], Some(0)),
        Scale::Flat => ([most[0], least[1] + pick(choices, &[1, 1, 2, 4])], Some(1)),
        Scale::Tall => ([least[0] + pick(choices, &[1, 1, 2, 4]), most[1]], Some(0)),
        Scale::Widest => (most, Some(0)),
        Scale::Highest => (most, Some(1)),
    };
    if slack > 0 {
        let across = match scale {
            Scale::Row | Scale::Flat => 0,
            Scale::Column | Scale::Tall => slack,
            _ => choices.between(0, slack),
        };
        wish = [
            wish[0].max(least[0] + across as i128),
            wish[1].max(least[1] + (slack - across) as i128),
        ];
    }
    let leader = leader.unwrap_or_else(|| choices.below(2));
    for side in [leader, 1 - leader] {
        domains.settle(ids[side], wish[side])?;
    }
    Ok(())
}

/// A side from `low` to `high`, or from the upper half of its bounds if those are lower.
fn within(choices: &mut dyn Choices, bounds: Interval, low: i128, high: i128) -> i128 {
    let high = high.min(bounds.high);
    uniform(choices, low.min((high + bounds.low) / 2).min(high), high)
}

/// The most that both sides can be at once, where a side at its own bound counts as enough.
fn largest_square(plan: &Plan, domains: &mut Domains<'_>) -> i128 {
    let sides = [plan.width, plan.height].map(|id| (id, domains.get(id).high));
    let mut fits = |side: i128| {
        let moment = domains.moment();
        let fits = sides
            .iter()
            .all(|&(id, most)| domains.narrow(id, Interval::at_least(side.min(most))).is_ok());
        domains.undo(moment);
        fits
    };
    let bits = (0..=sides[0].1.max(sides[1].1).max(1).ilog2()).rev();
    let most = bits.fold(0, |side, bit| if fits(side | 1 << bit) { side | 1 << bit } else { side });
    most.min(sides[0].1.max(sides[1].1))
}
