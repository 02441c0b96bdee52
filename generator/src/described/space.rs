//! A described problem's maps as a [`Space`].

use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{Home, MapData, MapParts};

use super::change::Change;
use super::file::{FileSoFar, shared};
use super::palette::Role;
use super::request::{Request, Scale};
use super::sampler::Sampler;
use super::simplify::{BOLD, LISTERS, blank, budget, bulk, simplest};
use crate::choices::{Choices, Seeded};
use crate::space::Space;

/// A file with no more cells than this is not worth a fresh start.
const TINY: usize = 6;
/// Above so many cells, tiny maps are tried before any edit, since their runs cost far less.
const LARGE: usize = 2500;
const HEAD_STARTS: u64 = 100;

/// The valid files of a description. Rules on `answer` and the user's validator are not kept: a
/// caller's test must not count a file that breaks them as failing.
#[derive(Clone, Debug)]
pub struct DescribedSpace {
    sampler: Sampler,
    request: Request,
}

/// One edit of a described map.
#[derive(Clone, Debug)]
pub struct DescribedEdit(Change);

/// What shrinking lowers, the most important first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DescribedSize {
    maps: usize,
    cells: usize,
    records_and_letters: usize,
    marks: usize,
    /// The cells that differ from the blank one.
    features: usize,
    /// How far numbers, weights and letters are from the simplest.
    numbers: u128,
    /// How far marks are from the top left.
    spread: usize,
}

impl DescribedSpace {
    /// A space that draws what is requested. Shrinking keeps an exact size, and nothing else of it.
    pub fn new(sampler: Sampler, request: Request) -> DescribedSpace {
        DescribedSpace { sampler, request }
    }

    fn keeps_size(&self) -> bool {
        matches!(self.request.scale, Scale::Exactly(..))
    }

    fn file(
        &self,
        cases: usize,
        request: &Request,
        choices: &mut dyn Choices,
    ) -> Option<Vec<DescribedMap>> {
        let file = self.sampler.draw_file(cases, |_| request.clone(), choices).ok()?;
        Some(file.into_iter().map(|drawn| drawn.map).collect())
    }

    fn measure(&self, size: &mut DescribedSize, map: &MapData) {
        let plan = &*self.sampler.plan;
        let (model, palette) = (plan.model(), &plan.palette);
        let board = palette.board(map);
        let blank = palette.kind_of(blank(plan));
        let is_mark: super::board::Kinds =
            palette.kinds().filter(|&kind| palette.role(kind) == Role::Mark).collect();
        size.maps += 1;
        size.cells += board.area();
        for (kind, count) in palette.kinds().zip(board.census(palette.len())) {
            size.marks += count * usize::from(is_mark[kind]);
            size.features += count * usize::from(kind != blank);
        }
        size.spread +=
            (0..board.kinds.len()).filter(|&cell| is_mark[board.kinds[cell]]).sum::<usize>();
        if let Some(light) = palette.light() {
            let goal = simplest(plan.system.bounds[plan.weight]);
            let weights = board.cells().enumerate().filter(|&(_, cell)| board.kinds[cell] == light);
            size.numbers +=
                weights.map(|(index, _)| goal.abs_diff(map.cells.get(index).into())).sum::<u128>();
        }
        size.records_and_letters += map.lists.iter().map(|list| list.len).sum::<usize>();
        for (var, variable) in model.variables.iter().enumerate() {
            for record in
                0..if let Home::Record(list) = variable.home { map.lists[list].len } else { 1 }
            {
                if variable.is_word {
                    let word = map.word(model, var, record);
                    size.records_and_letters += word.len();
                    size.numbers += word
                        .bytes()
                        .filter(|letter| Some(letter) != plan.letters[var].first())
                        .count() as u128;
                } else {
                    size.numbers += simplest(plan.system.bounds[var])
                        .abs_diff(map.get(model, var, record).into());
                }
            }
        }
    }

    /// The other maps follow an edited one in what they share: by the same cut if their size is
    /// shared, and else by being mended.
    fn followers(&self, file: &mut [DescribedMap], index: usize, change: &Change) -> Option<()> {
        let leader = FileSoFar::of([&file[index]]).without_sums();
        for other in (0..file.len()).filter(|&other| other != index) {
            let map = file[other].data();
            let mended = self.sampler.changed(map, &Change::Nothing, &leader);
            file[other] = mended.or_else(|| {
                matches!(change, Change::Reshape(_))
                    .then(|| self.sampler.changed(map, change, &leader))?
            })?;
        }
        Some(())
    }
}

impl Space for DescribedSpace {
    type Map = DescribedMap;
    type Edit = DescribedEdit;
    type Size = DescribedSize;

    fn draw_file(&self, most: usize, choices: &mut dyn Choices) -> Option<Vec<DescribedMap>> {
        let most = most.min(*self.sampler.cases(&FileSoFar::default()).end()).max(1);
        self.file(choices.between(1, most), &self.request, choices)
    }

    fn is_file(&self, maps: &[DescribedMap]) -> bool {
        !maps.is_empty()
            && self.sampler.plan.model().file_breaches(maps.iter().map(MapParts::data)).is_empty()
    }

    fn size(&self, file: &[DescribedMap]) -> DescribedSize {
        let mut size = DescribedSize::default();
        file.iter().for_each(|map| self.measure(&mut size, map.data()));
        size
    }

    fn kinds_of_edit(&self) -> usize {
        LISTERS.len()
    }

    fn bold_kinds(&self) -> usize {
        BOLD
    }

    fn edits(&self, kind: usize, map: &DescribedMap) -> Vec<DescribedEdit> {
        let map = map.data();
        if map.cells.is_empty() {
            return Vec::new();
        }
        let changes = LISTERS[kind](&self.sampler.plan, map, budget(map)).into_iter();
        changes
            .filter(|change| !(self.keeps_size() && matches!(change, Change::Reshape(_))))
            .map(DescribedEdit)
            .collect()
    }

    fn apply(
        &self,
        file: &[DescribedMap],
        index: usize,
        DescribedEdit(change): &DescribedEdit,
    ) -> Option<Vec<DescribedMap>> {
        let (model, old) = (self.sampler.plan.model(), file[index].data());
        let map = self.sampler.changed(old, change, &FileSoFar::default())?;
        if self.size(std::slice::from_ref(&map)) >= self.size(&file[index..=index]) {
            return None;
        }
        let differs = |var: usize| match model.variables[var].is_word {
            true => old.word(model, var, 0) != map.data().word(model, var, 0),
            false => old.get(model, var, 0) != map.data().get(model, var, 0),
        };
        let is_shared = file.len() > 1 && shared(model).any(differs);
        let mut new = [&file[..index], &[map], &file[index + 1..]].concat();
        if is_shared {
            self.followers(&mut new, index, change)?;
        }
        Some(new)
            .filter(|new| self.is_file(new) && (!is_shared || self.size(new) < self.size(file)))
    }

    fn is_tiny(&self, file: &[DescribedMap]) -> bool {
        self.keeps_size()
            || file.iter().all(|map| map.data().cells.len() <= TINY) && file.len() <= 2
    }

    fn head_starts(&self, file: &[DescribedMap]) -> u64 {
        let is_large = file.iter().map(|map| bulk(map.data())).sum::<usize>() > LARGE;
        if is_large && !self.keeps_size() { HEAD_STARTS } else { 0 }
    }

    /// Mostly tiny maps, with a larger one now and then, several to a file where that is allowed.
    fn tiny_file(&self, number: u64) -> Option<Vec<DescribedMap>> {
        let scale = match number % 16 {
            15 => Scale::Medium,
            3 | 7 | 10 | 13 => Scale::Small,
            _ => Scale::Tiny,
        };
        let request = Request { scale, max_side: self.request.max_side, ..Request::default() };
        self.file(if scale == Scale::Medium { 1 } else { 8 }, &request, &mut Seeded::new(number, 0))
    }
}
