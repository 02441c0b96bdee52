//! Chooses the width, the height and the number of layers.

use mazesmith_description::internal::{Domains, Interval, Miss};

use super::plan::GridPlan;
use crate::choices::Choices;
use crate::dice::{any_magnitude, pick, uniform};
use crate::values::number::Yardstick;
use crate::values::scale::{Scale, largest_for_all};

impl GridPlan {
    /// The width and height that a scale demands. An exact size is demanded of the first alone.
    fn exact_size(&self, scale: Scale) -> Option<[i128; 2]> {
        let Scale::Exactly(width, height) = scale else { return None };
        (self.id.index() == 0).then_some([width as i128, height as i128])
    }

    /// Why the grid cannot have such a size, in plainer words than a rule's.
    pub(crate) fn refusal(&self, scale: Scale, max_side: Option<usize>) -> Option<String> {
        let [widths, heights, _] = self.sides.map(|id| self.system.bounds(id));
        let least = |id| self.system.bounds(id).low;
        let counted = self.counted.iter().flatten().map(|&id| least(id)).sum();
        let needed = self.counts.iter().map(|count| least(count.1)).fold(counted, i128::max);
        if let Some([x, y]) = self.exact_size(scale)
            && x.saturating_mul(y).saturating_mul(self.system.bounds(self.sides[2]).high) < needed
        {
            return Some(format!("a {x}x{y} map has too few cells for `{}`", self.count_rules));
        }
        let is_outside = self
            .exact_size(scale)
            .is_some_and(|[x, y]| !widths.contains(x) || !heights.contains(y))
            || max_side.is_some_and(|side| (side as i128) < widths.low.max(heights.low));
        is_outside.then(|| {
            let [widths, heights] =
                [widths, heights].map(|side| format!("from {} to {}", side.low, side.high));
            format!("its maps have a width {widths} and a height {heights}")
        })
    }

    /// Holds the grid to an exact size, and to a most for its sides and its cells.
    pub(crate) fn limit(
        &self,
        domains: &mut Domains<'_>,
        scale: Scale,
        [side, cells]: [Option<usize>; 2],
    ) -> Result<(), Miss> {
        let at_most = |limit: Option<usize>| {
            limit.map_or(Interval::ALL, |limit| Interval::at_most(limit as i128))
        };
        let [width, height, layers] = self.sides;
        for (id, size) in self.sides.into_iter().zip(self.exact_size(scale).into_iter().flatten()) {
            domains.fix(id, size)?;
        }
        domains.narrow(width, at_most(side))?;
        domains.narrow(height, at_most(side))?;
        _ = domains.narrow(layers, at_most(side));
        domains.narrow(self.area, at_most(cells))
    }

    /// The scales on which a number is likely to matter, once the sides are fixed.
    pub(crate) fn yardstick(&self, domains: &Domains<'_>) -> Yardstick {
        let [width, height, _] = self.sides.map(|id| domains.get(id).low);
        Yardstick { sides: [width, height], walk: self.cells(domains).low }
    }

    /// How many cells it has at least, and could ever have.
    pub(crate) fn cells(&self, domains: &Domains<'_>) -> Interval {
        Interval::new(domains.get(self.area).low, self.system.bounds(self.area).high)
    }

    /// Fixes the sides. They are at least `slack` above the least, together, which lets repeated
    /// tries leave behind sizes that hold no valid map.
    pub(crate) fn choose_sides(
        &self,
        domains: &mut Domains<'_>,
        scale: Scale,
        slack: usize,
        choices: &mut dyn Choices,
    ) -> Result<(), Miss> {
        let layers = self.sides[2];
        let Interval { low, high } = domains.get(layers);
        if low < high && !matches!(scale, Scale::Widest | Scale::Highest) {
            let least = low.max(1) + choices.between(0, slack) as i128;
            let wish = match scale {
                Scale::Smallest => least + low.min(1) - 1,
                Scale::Any | Scale::Tiny => least + uniform(choices, 0, 2),
                Scale::Small | Scale::Exactly(..) => least + uniform(choices, 0, 5),
                Scale::Medium => least + any_magnitude(choices, 0, 30),
                Scale::Large | Scale::Largest => largest_for_all(domains, &self.sides),
                _ => pick(choices, &[least, least + 1, high]),
            };
            domains.settle(layers, wish)?;
        }
        choose_plane(self, domains, scale, slack, choices)?;
        domains.settle(layers, high).map(drop)
    }
}

/// Fixes the width and the height.
fn choose_plane(
    plan: &GridPlan,
    domains: &mut Domains<'_>,
    scale: Scale,
    slack: usize,
    choices: &mut dyn Choices,
) -> Result<(), Miss> {
    let ids = [plan.sides[0], plan.sides[1]];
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
        Scale::Large | Scale::Halved => {
            let side = largest_for_all(domains, &ids);
            (sides.map(|bounds| within(choices, bounds, (side + 1) / 2, side)), None)
        }
        Scale::Largest => {
            let side = largest_for_all(domains, &ids);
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
