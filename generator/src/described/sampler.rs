//! Draws valid maps of a described problem.

use std::ops::RangeInclusive;
use std::sync::Arc;

use mazesmith_solver::internal::described::{Interval, MOST_RECORDS, MapData, MapParts};
use mazesmith_solver::{DescribedMap, Description};

use super::board::Board;
use super::domains::Domains;
use super::draft::Draft;
use super::file::FileSoFar;
use super::plan::Plan;
use super::request::{Extreme, Quantity, Recipe, Request, Scale};
use super::size;
use super::system::{Id, Miss};
use crate::choices::Choices;

/// The most tries for one map. Fewer are made once they have covered `MOST_WORK` cells and
/// records, but never fewer than `FEWEST_TRIES`.
const MOST_TRIES: usize = 600;
const FEWEST_TRIES: usize = 12;
const MOST_WORK: usize = 30_000_000;

/// The longest that a list gets if no rule bounds it.
const LONG_LIST: i128 = 10_000;

/// Draws and edits the maps of one description. It is cheap to clone, and to share among threads.
///
/// Every map that it gives has passed the solver crate's check. Rules on `answer` and the user's
/// validator are left to the caller.
#[derive(Clone, Debug)]
pub struct Sampler {
    pub(super) plan: Arc<Plan>,
}

/// A valid map, and how it was made.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The map.
    pub map: DescribedMap,
    /// How it was made.
    pub recipe: Recipe,
}

/// No valid map was found. It displays the reason, which names a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unmet(pub(crate) String);

impl From<Miss> for Unmet {
    fn from(Miss(rule): Miss) -> Unmet {
        Unmet(format!("found no map that meets `{rule}`"))
    }
}

impl Sampler {
    /// Fails if the rules plainly contradict each other.
    pub fn new(description: &Description) -> Result<Sampler, Unmet> {
        Ok(Sampler { plan: Arc::new(Plan::new(description)?) })
    }

    /// Its problem.
    pub fn description(&self) -> &Description {
        &self.plan.description
    }

    /// How many cases a file may have if it begins so. With no rule on it, the end is `usize::MAX`.
    pub fn cases(&self, file: &FileSoFar) -> RangeInclusive<usize> {
        let plan = &*self.plan;
        let mut domains = Domains::new(&plan.system);
        file.share(plan, &mut domains).ok();
        let Interval { low, mut high } = domains.get(plan.cases);
        for (sum, summand) in plan.model().sums.iter().zip(&plan.sums) {
            let records = sum.list.map_or(1, |list| domains.get(plan.lengths[list]).low);
            let least = domains.get(summand.own).low.saturating_mul(records);
            if least > 0 {
                high = high.min(domains.get(summand.whole).high / least);
            }
        }
        usize::try_from(low).unwrap_or(usize::MAX)..=usize::try_from(high).unwrap_or(usize::MAX)
    }

    /// A valid map that may be added to that file. It fails at once if the file is full.
    pub fn draw(
        &self,
        request: &Request,
        file: &FileSoFar,
        choices: &mut dyn Choices,
    ) -> Result<Drawn, Unmet> {
        self.check_size(request)?;
        let (mut work, mut misses) = (0, Vec::<(Unmet, usize)>::new());
        for tries in 0..request.most_tries.unwrap_or(MOST_TRIES) {
            let mut draft = Draft::new(&self.plan, request, file, choices);
            draft.restrict(tries)?;
            let unmet = match draft
                .draw(tries)
                .map_err(Unmet::from)
                .and_then(|data| self.checked(data, file))
            {
                Ok(map) => return Ok(Drawn { map, recipe: draft.recipe }),
                Err(unmet) => unmet,
            };
            work += draft.board.area() + 20 * draft.recipe.records.map_or(0, |records| records.0);
            match misses.iter_mut().find(|miss| miss.0 == unmet) {
                Some(miss) => miss.1 += 1,
                None => misses.push((unmet, 1)),
            }
            if work > MOST_WORK && tries >= FEWEST_TRIES {
                break;
            }
        }
        Err(misses.into_iter().max_by_key(|miss| miss.1).expect("there was a first try").0)
    }

    /// A valid file of as near to so many cases as the rules allow. `request` is asked for each.
    pub fn draw_file(
        &self,
        cases: usize,
        mut request: impl FnMut(usize) -> Request,
        choices: &mut dyn Choices,
    ) -> Result<Vec<Drawn>, Unmet> {
        let allowed = self.cases(&FileSoFar::default());
        let wish = cases.min(*allowed.end()).max(*allowed.start());
        let cases = Domains::new(&self.plan.system).settle(self.plan.cases, wish as i128)? as usize;
        let mut file = FileSoFar::default().of_length(cases);
        let mut maps = Vec::new();
        for case in 0..cases {
            match self.draw(&request(case), &file, choices) {
                Ok(drawn) => {
                    file.add(&drawn.map);
                    maps.push(drawn);
                }
                Err(unmet) if maps.is_empty() => return Err(unmet),
                Err(_) => break,
            }
        }
        match self.plan.model().file_breaches(maps.iter().map(|drawn| drawn.map.data())).pop() {
            Some(breach) => Err(Unmet(format!("found no valid file: {}", breach.message))),
            None => Ok(maps),
        }
    }

    pub(super) fn checked(&self, data: MapData, file: &FileSoFar) -> Result<DescribedMap, Unmet> {
        let model = self.plan.model();
        match model.first_breach(&data).or_else(|| file.breach(&self.plan, &data)) {
            None => Ok(DescribedMap::from_data(self.description(), data)),
            Some(breach) => Err(match breach.rule {
                Some(rule) => Miss(model.rules[rule].text.clone()).into(),
                None => Unmet(format!("found no valid map: {}", breach.message)),
            }),
        }
    }

    /// Refuses a size outside the bounds in plainer words than a rule's.
    fn check_size(&self, request: &Request) -> Result<(), Unmet> {
        let [widths, heights] =
            [self.plan.width, self.plan.height].map(|id| self.plan.system.bounds[id]);
        let is_outside = matches!(request.scale, Scale::Exactly(width, height) if !widths.contains(width as i128) || !heights.contains(height as i128));
        if is_outside
            || request.max_side.is_some_and(|side| (side as i128) < widths.low.max(heights.low))
        {
            let [widths, heights] =
                [widths, heights].map(|side| format!("from {} to {}", side.low, side.high));
            return Err(Unmet(format!("its maps have a width {widths} and a height {heights}")));
        }
        Ok(())
    }
}

impl Draft<'_> {
    /// Applies the demands, which no further try would meet if this one cannot.
    fn restrict(&mut self, tries: usize) -> Result<(), Miss> {
        let (plan, request) = (self.plan, self.request);
        let at_most = |limit: Option<usize>| {
            limit.map_or(Interval::ALL, |limit| Interval::at_most(limit as i128))
        };
        if let Scale::Exactly(width, height) = request.scale {
            self.domains.fix(plan.width, width as i128)?;
            self.domains.fix(plan.height, height as i128)?;
        }
        self.domains.narrow(plan.width, at_most(request.max_side))?;
        self.domains.narrow(plan.height, at_most(request.max_side))?;
        self.domains.narrow(plan.area, at_most(request.max_cells))?;
        for &id in
            plan.lengths.iter().filter(|&&id| plan.system.bounds[id].high >= MOST_RECORDS as i128)
        {
            _ = self.domains.narrow(id, Interval::at_most(LONG_LIST));
        }
        self.file.restrict(plan, &mut self.domains, tries < FEWEST_TRIES / 2)?;
        if let Some((quantity, extreme)) = &request.bound
            && let Some(id) = self.unknown(quantity)
        {
            self.domains
                .settle(id, if *extreme == Extreme::Least { i128::MIN } else { i128::MAX })?;
        }
        Ok(())
    }

    fn unknown(&self, quantity: &Quantity) -> Option<Id> {
        let plan = self.plan;
        match quantity {
            Quantity::Variable(var) => Some(*var),
            Quantity::Count(symbols) => {
                let set = plan.palette.set(symbols);
                plan.counts.iter().find(|count| count.0 == set).map(|count| count.1)
            }
            Quantity::Records(list) => plan.lengths.get(*list).copied(),
            Quantity::Weight => Some(plan.weight),
        }
    }

    fn draw(&mut self, tries: usize) -> Result<MapData, Miss> {
        // Sizes first creep up, so that the smallest is found, and then leap.
        let slack = if tries < 300 { tries / 20 } else { self.choices.below(tries * tries / 2000) };
        self.scale = size::resolved(self.scale, self.choices);
        size::choose(self.plan, &mut self.domains, self.scale, slack, self.choices)?;
        self.recipe.size = self.size();
        self.choose_ink();
        self.choose_early_numbers()?;
        if self.domains.get(self.plan.area).low == 0 {
            self.board = Board::new(self.size().0, self.size().1, |_, _| {});
            return self.finish();
        }
        self.draw_shape(self.request.pattern);
        self.paint_border();
        self.recount();
        self.place_sites(true)?;
        self.build_structure();
        self.place_sites(false)?;
        self.place_marks()?;
        self.repair();
        self.balance()?;
        self.blend();
        self.finish()
    }

    /// Adds all that depends on the finished board.
    pub(super) fn finish(&mut self) -> Result<MapData, Miss> {
        let model = self.plan.model();
        let cells = self.plan.palette.cells(&self.board, model.template.is_matrix);
        let mut map = MapData {
            width: self.board.width,
            height: self.board.height,
            cells,
            ..MapData::empty(model)
        };
        self.choose_lengths()?;
        self.choose_numbers(&mut map)?;
        self.fill_weights(&mut map.cells)?;
        (0..map.lists.len()).try_for_each(|list| self.fill_records(list, &mut map))?;
        Ok(map)
    }
}
