//! What the cases of a file so far demand of the next.

use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{
    Breach, DescriptionParts, Home, Interval, MapData, MapParts, Model, Tally,
};

use super::domains::Domains;
use super::plan::Plan;
use super::system::Miss;

/// The file that a map must join: what its cases share, and what they have used of each `sum`.
/// The default is an empty file of any length.
#[derive(Clone, Debug, Default)]
pub struct FileSoFar {
    cases: usize,
    planned: Option<usize>,
    sums: Vec<i128>,
    /// The solver crate's own account, which has the last word.
    tally: Tally,
    /// The first case's numbers and words, without its grid.
    pub(super) shared: Option<MapData>,
}

impl FileSoFar {
    /// A file of those maps.
    pub fn of<'a>(maps: impl IntoIterator<Item = &'a DescribedMap>) -> FileSoFar {
        let mut file = FileSoFar::default();
        maps.into_iter().for_each(|map| file.add(map));
        file
    }

    /// The file is to have just so many cases in the end. Each map then leaves the later ones
    /// their share of each `sum`.
    #[must_use]
    pub fn of_length(self, cases: usize) -> FileSoFar {
        FileSoFar { planned: Some(cases), ..self }
    }

    /// Only what the cases share, and not what they have used.
    #[must_use]
    pub fn without_sums(self) -> FileSoFar {
        FileSoFar { shared: self.shared, ..FileSoFar::default() }
    }

    /// Takes one more case into account.
    pub fn add(&mut self, map: &DescribedMap) {
        let (model, map) = (map.description().model(), map.data());
        self.cases += 1;
        self.tally.add(model, map);
        self.sums.resize(model.sums.len(), 0);
        for (total, sum) in self.sums.iter_mut().zip(&model.sums) {
            let records = 0..sum.list.map_or(1, |list| map.lists[list].len);
            let parts = records.map(|record| map.value(model, &sum.inner, record).unwrap_or(0));
            *total = parts.fold(*total, i128::saturating_add);
        }
        if self.shared.is_none() && shared(model).next().is_some() {
            let (numbers, words) = (map.numbers.clone(), map.words.clone());
            self.shared = Some(MapData { numbers, words, ..MapData::empty(model) });
        }
    }

    /// Why the file could never be valid with that map in it.
    pub(super) fn breach(&self, plan: &Plan, map: &MapData) -> Option<Breach> {
        let model = plan.model();
        model.rules.iter().find(|rule| rule.scope.file)?;
        let mut tally = self.tally.clone();
        tally.add(model, map);
        tally.lasting_breaches(model).pop()
    }

    /// How many cases follow the next, if that is known.
    fn later(&self, plan: &Plan) -> Option<usize> {
        let only = plan.model().template.cases.is_none().then_some(1);
        self.planned.or(only).map(|cases| cases.saturating_sub(self.cases + 1))
    }

    /// What all other cases add to that sum. Later ones add at least their least.
    pub(super) fn others(&self, plan: &Plan, sum: usize) -> Interval {
        let before = self.sums.get(sum).copied().unwrap_or(0);
        let own = plan.system.bounds[plan.sums[sum].own];
        let records = plan.model().sums[sum]
            .list
            .map_or(Interval::point(1), |list| plan.system.bounds[plan.lengths[list]]);
        let later = self.later(plan).map(|later| later as i128);
        let least = own.low.saturating_mul(if own.low < 0 { records.high } else { records.low });
        let low = before.saturating_add(least.saturating_mul(later.unwrap_or(0)));
        if later == Some(0) { Interval::point(before) } else { Interval::at_least(low) }
    }

    /// Fixes the numbers that the cases share.
    pub(super) fn share(&self, plan: &Plan, domains: &mut Domains<'_>) -> Result<(), Miss> {
        let (model, Some(first)) = (plan.model(), &self.shared) else { return Ok(()) };
        shared(model).try_for_each(|var| domains.fix(var, first.get(model, var, 0).into()))
    }

    /// Narrows the next case to what may join the file. If `is_fair`, it takes only its share.
    pub(super) fn restrict(
        &self,
        plan: &Plan,
        domains: &mut Domains<'_>,
        is_fair: bool,
    ) -> Result<(), Miss> {
        let model = plan.model();
        let (cases, later) = (self.cases as i128 + 1, self.later(plan).map(|later| later as i128));
        domains.narrow(
            plan.cases,
            later.map_or(Interval::at_least(cases), |later| Interval::point(cases + later)),
        )?;
        self.share(plan, domains)?;
        for (index, (sum, summand)) in model.sums.iter().zip(&plan.sums).enumerate() {
            let others = self.others(plan, index);
            let room = domains.get(summand.whole).high.saturating_sub(others.low);
            let share = if is_fair { room / (later.unwrap_or(0) + 1) } else { room };
            let least = domains.get(summand.own).low;
            match sum.list {
                None => {
                    domains.narrow(summand.others, others)?;
                    _ = domains.narrow(summand.own, Interval::at_most(share.max(least)));
                }
                Some(list) if least > 0 => {
                    domains.narrow(plan.lengths[list], Interval::at_most(room / least))?;
                    _ = domains.narrow(plan.lengths[list], Interval::at_most(share / least));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

/// The variables on which all cases of a file agree.
pub(super) fn shared(model: &Model) -> impl Iterator<Item = usize> + '_ {
    (0..model.variables.len()).filter(|&var| {
        model.variables[var].home == Home::Shared && model.template.counter != Some(var)
    })
}
