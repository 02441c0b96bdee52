//! Chooses the numbers that come before the tables: the sizes, and what a grid depends on.

use mazesmith_description::internal::{Case, Domains, Id, Interval, MapParts, Miss, Var};

use super::plan::Plan;
use super::request::Request;
use super::sizes::id_of;
use crate::choices::Choices;
use crate::dice::{any_magnitude, pick, uniform};
use crate::values::number::{Level, Yardstick};
use crate::values::scale::{Scale, largest_for_all};

/// After so many tries, long lengths are halved with each, since some rule seems to leave no room.
const PATIENCE: usize = 6;
/// The most letters and elements that are asked of the rows and words in a list's records.
const INNER_BULK: i128 = 4_000_000;

/// What the choice of numbers goes by in one attempt.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub(super) plan: &'a Plan,
    pub(super) request: &'a Request,
    /// The case to stay close to, when an edited one is mended.
    pub(super) old: Option<&'a Case>,
    /// The request's scale, or the one drawn for it.
    pub(super) scale: Scale,
    /// How many attempts have failed.
    pub(super) tries: usize,
    /// How far sizes must be above the least, so that repeated tries leave the smallest behind.
    pub(super) slack: usize,
}

impl Numbers<'_> {
    fn range(&self, domains: &Domains<'_>, id: Id) -> Interval {
        self.plan.sizes.range(&self.plan.unknowns, domains, id)
    }

    /// Fixes a number that a grid depends on.
    pub(super) fn choose(
        &self,
        var: Var,
        yardstick: Yardstick,
        domains: &mut Domains<'_>,
        choices: &mut dyn Choices,
    ) -> Result<(), Miss> {
        let id = id_of(&self.plan.unknowns, var);
        let bounds = self.range(domains, id);
        let wish = match self.old {
            _ if domains.is_fixed(id) => return Ok(()),
            Some(old) => old.get(var, 0).into(),
            None if self.plan.sizes.dimensions.iter().any(|it| it.id == id) => {
                self.beside_grid(bounds, domains, choices)
            }
            None => {
                let is_narrow = bounds.high - bounds.low
                    <= 8.max(2 * yardstick.sides[0].max(yardstick.sides[1]));
                let level = self.request.values.numbers.unwrap_or_else(|| {
                    if is_narrow && choices.chance(60) {
                        Level::Uniform
                    } else {
                        Level::any(choices)
                    }
                });
                level.draw(choices, bounds, yardstick)
            }
        };
        domains.settle(id, wish).map(drop)
    }

    /// Fixes every size. It returns the most for the rows and words in records, if they have one.
    pub(super) fn choose_sizes(
        &self,
        domains: &mut Domains<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<usize>, Miss> {
        let sizes = &self.plan.sizes;
        let open: Vec<_> =
            sizes.dimensions.iter().map(|it| it.id).filter(|&id| !domains.is_fixed(id)).collect();
        let inner = match self.old.or(self.request.sized_like.as_ref().map(MapParts::data)) {
            Some(old) => return self.keep_sizes(old, domains).map(|()| None),
            None if self.plan.grids.is_empty() => self.without_grid(open, domains, choices)?,
            None => {
                for id in open {
                    let wish = self.beside_grid(self.range(domains, id), domains, choices);
                    domains.settle(id, wish)?;
                }
                let longest = sizes.inner.iter().map(|&id| domains.get(id)).reduce(Interval::join);
                let most = longest.map(|all| (all.high, self.beside_grid(all, domains, choices)));
                most.and_then(|(high, most)| (most < high).then_some(most))
            }
        };
        let inner =
            inner.map(|most| sizes.limit_inner(domains, most + self.slack as i128) as usize);
        let demanded = self.request.max_side.filter(|_| self.plan.grids.is_empty());
        let demanded = demanded.map(|most| sizes.limit_inner(domains, most as i128) as usize);
        Ok(inner.into_iter().chain(demanded).min())
    }

    fn keep_sizes(&self, old: &Case, domains: &mut Domains<'_>) -> Result<(), Miss> {
        let (plan, model) = (self.plan, self.plan.model());
        for &(table, id) in &plan.sizes.tables {
            domains.settle(id, old.tables[table].len as i128)?;
        }
        for var in model.columns(None) {
            let id = id_of(&plan.unknowns, var);
            if plan.sizes.dimensions.iter().any(|it| it.id == id) {
                domains.settle(id, old.get(var, 0).into())?;
            }
        }
        Ok(())
    }

    /// A length for a list or a word. Left open, it keeps small maps quick, and large ones full.
    fn beside_grid(
        &self,
        bounds: Interval,
        domains: &Domains<'_>,
        choices: &mut dyn Choices,
    ) -> i128 {
        let grid = &self.plan.grids.raw[0];
        if let Some(level) = self.request.lengths {
            return level.draw(choices, bounds, grid.yardstick(domains));
        }
        let cells = grid.cells(domains);
        let is_large = 4 * cells.low >= cells.high && self.scale.is_large();
        let most = match self.scale {
            Scale::Smallest => bounds.low,
            Scale::Largest => return bounds.high,
            _ if is_large && choices.chance(50) => return bounds.high,
            _ => bounds.high.min(bounds.low + 4 + cells.low),
        };
        if choices.chance(50) {
            uniform(choices, bounds.low, most)
        } else {
            any_magnitude(choices, bounds.low, most)
        }
    }

    /// Fixes those dimensions by the scale, and returns the most for the lengths in records.
    fn without_grid(
        &self,
        open: Vec<Id>,
        domains: &mut Domains<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<i128>, Miss> {
        let sizes = &self.plan.sizes;
        let least_inner = sizes.inner.iter().map(|&id| domains.get(id).low).max().unwrap_or(0);
        match self.scale {
            Scale::Largest => {
                let is_bounded = |id: &Id| !sizes.is_unbounded(&self.plan.unknowns, *id);
                let bounded: Vec<_> = open.iter().copied().filter(is_bounded).collect();
                let (moment, most) = (domains.moment(), largest_for_all(domains, &bounded));
                for id in bounded {
                    let least = self.retreat(domains.get(id).low, most.min(domains.get(id).high));
                    if domains.narrow(id, Interval::at_least(least)).is_err() {
                        domains.undo(moment);
                    }
                }
                open.into_iter().try_for_each(|id| self.settle(domains, id, i128::MAX))?;
                self.fill_inner(domains, choices.chance(50));
                Ok(None)
            }
            Scale::Halved => {
                for (place, id) in open.into_iter().enumerate() {
                    let half = 1 << (self.range(domains, id).high / 2).max(1).ilog2();
                    self.settle(domains, id, if place == 0 { i128::MAX } else { half })?;
                }
                Ok(None)
            }
            Scale::Row
            | Scale::Flat
            | Scale::Widest
            | Scale::Column
            | Scale::Tall
            | Scale::Highest => self.lopsided(open, domains, choices),
            scale => {
                for id in open {
                    let wish = self.length(domains, id, choices);
                    self.settle(domains, id, wish)?;
                }
                Ok(match scale {
                    Scale::Smallest => Some(least_inner),
                    Scale::Medium => Some(100.max(least_inner + 20)),
                    Scale::Large => None,
                    Scale::Small | Scale::Exactly(..) => Some(12.max(least_inner + 8)),
                    _ => Some(5.max(least_inner + 3)),
                })
            }
        }
    }

    /// One length at a scale that is the same for all. Each is drawn by itself.
    fn length(&self, domains: &Domains<'_>, id: Id, choices: &mut dyn Choices) -> i128 {
        let Interval { low, high } = self.range(domains, id);
        let (from, to, spread) = match self.scale {
            Scale::Smallest => (low, low, 0),
            Scale::Any | Scale::Tiny => (i128::from(!choices.chance(25)), 5, 3),
            Scale::Medium => {
                (10, any_magnitude(choices, 0, 100).max(uniform(choices, 12, 100)), 20)
            }
            Scale::Large if high > 100 && choices.chance(40) => {
                return any_magnitude(choices, low.max(100), high);
            }
            Scale::Large => ((high + 1) / 2, high, 0),
            _ => (2, 12, 8),
        };
        // Where an earlier size bounds this one, as vertices do edges, it may go all the way.
        let is_bounded = high < self.plan.unknowns.system.bounds(id).high && 2 * high <= to * to;
        if is_bounded && high > to && choices.chance(35) {
            let any = uniform(choices, low, high);
            return pick(choices, &[any, any, high]);
        }
        let to = high.min(to.max(low + spread));
        let from = if from >= to { (low + to) / 2 } else { from.max(low) };
        uniform(choices, from, to).max(low + choices.between(0, self.slack) as i128)
    }

    /// One size is greatest. The lengths in records count as a last size.
    fn lopsided(
        &self,
        mut open: Vec<Id>,
        domains: &mut Domains<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<i128>, Miss> {
        let has_inner = self.plan.model().axes.iter().any(|axis| axis.within.is_some());
        let count = open.len() + usize::from(has_inner);
        let is_first = count < 2 || matches!(self.scale, Scale::Row | Scale::Flat | Scale::Widest);
        let leader = if is_first { 0 } else { choices.between(1, count - 1) };
        let leader = (leader < open.len()).then(|| open.remove(leader));
        let (moment, before) = (domains.moment(), open.first().map(|&id| domains.get(id).low));
        leader.map_or(Ok(()), |id| self.settle(domains, id, i128::MAX))?;
        if let (Some(leader), Some(before), Scale::Column) = (leader, before, self.scale)
            && let least = domains.nearest(open[0], before)?
            && least > before + 1
            && choices.chance(50)
        {
            // With one vertex fewer than the most edges need, a simple graph is complete.
            domains.undo(moment);
            domains.settle(open[0], least - 1)?;
            self.settle(domains, leader, i128::MAX)?;
        }
        let are_all_large = matches!(self.scale, Scale::Widest | Scale::Highest);
        if are_all_large && leader.is_none() {
            self.fill_inner(domains, true);
        }
        let is_least = matches!(self.scale, Scale::Row | Scale::Column);
        let small = choices.below(open.len().max(1));
        for (index, id) in open.into_iter().enumerate() {
            let least = domains.nearest(id, 1)? + self.slack as i128;
            let wish = match () {
                () if is_least => least,
                () if are_all_large || (index != small && choices.chance(60)) => i128::MAX,
                () => least + pick(choices, &[1, 1, 2, 4]),
            };
            self.settle(domains, id, wish)?;
        }
        if are_all_large || leader.is_none() {
            self.fill_inner(domains, leader.is_none());
            return Ok(None);
        }
        let least = self.plan.sizes.inner.iter().map(|&id| domains.get(id).low).max().unwrap_or(0);
        Ok(Some(least.max(1) + if is_least { 0 } else { 4 }))
    }

    /// Makes the rows and words of all records as long as they can be. If a total limits them, that
    /// is done only `evenly`. Rules on single records may forbid it, so it gets one try.
    fn fill_inner(&self, domains: &mut Domains<'_>, evenly: bool) {
        let (sizes, system) = (&self.plan.sizes, &self.plan.unknowns.system);
        let varies = self.request.values.is_extreme && self.request.values.lengths.is_none();
        let is_filled =
            |&&id: &&Id| self.tries == 0 && !varies && !self.plan.tables.needs_lengths(id);
        for &id in sizes.inner.iter().filter(is_filled) {
            let Some(records) =
                system.unknowns[id].guard.filter(|&guard| domains.is_sure(Some(guard)))
            else {
                continue;
            };
            let most = domains.get(id).high.min(INNER_BULK / domains.get(records).low);
            if domains.fix(id, most).is_err() && evenly {
                _ = domains.settle(id, most);
            }
        }
    }

    fn settle(&self, domains: &mut Domains<'_>, id: Id, wish: i128) -> Result<(), Miss> {
        let Interval { low, high } = self.range(domains, id);
        domains.settle(id, self.retreat(low, wish.clamp(low, high))).map(drop)
    }

    fn retreat(&self, least: i128, wish: i128) -> i128 {
        let halvings = (self.tries + 1).saturating_sub(PATIENCE) % 24;
        (least + ((wish - least) >> halvings)).max(wish.min(least + 4 + self.slack as i128))
    }
}
