//! A described problem's maps for `generate`, `stress` and `harden`.

use std::sync::OnceLock;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Choices;
use mazesmith_generator::internal::described::{
    FileSoFar, GridWish, Request, Scale, Wish, check_shape,
};
use mazesmith_solver::DescribedMap;

use super::Described;
use super::file_shapes::{self, FileShape, LONGEST_FILE};
use crate::problem::Problem;
use crate::problem::source::{Slot, Source, Stage};

/// Enough small maps in a file to make up for the cost of its processes.
const SMALL_FILE: usize = 40;
/// The most distinct cases that are drawn for a file.
const FRESH_CASES: usize = 5000;
/// How many of the smallest cases are listed: at first, and once a run has got beyond those.
const LISTED: [usize; 2] = [200, 10_000];
/// So many extremes have each range of values, each shape of graph and each shape of file.
const OPENING: u64 = 28;

pub(super) struct Shapes<'a> {
    problem: &'a Described,
    /// What the user asked for.
    wish: Request,
    smallest: [OnceLock<Vec<DescribedMap>>; 2],
}

impl<'a> Shapes<'a> {
    pub(super) fn new(problem: &'a Described, shape: &Shape) -> Result<Self> {
        check_shape(problem.notation(), shape)?;
        let wish = Request::of_shape(problem.model(), shape)?;
        Ok(Shapes { problem, wish, smallest: Default::default() })
    }

    fn has_grid(&self) -> bool {
        !self.problem.model().grids.is_empty()
    }

    fn has_size(&self) -> bool {
        matches!(self.wish.scale, Scale::Exactly(..))
    }

    /// The request, as far as the user's wish leaves room for it.
    fn wished(&self, request: Request) -> Request {
        Request {
            scale: if self.has_size() { self.wish.scale } else { request.scale },
            max_side: self.wish.max_side,
            grid: GridWish {
                pattern: self.wish.grid.pattern.or(request.grid.pattern),
                ..request.grid
            },
            values: Wish {
                profile: self.wish.values.profile.or(request.values.profile),
                ..request.values
            },
            ..request
        }
    }

    fn request(&self, slot: Slot, choices: &mut dyn Choices) -> Request {
        let of = |scale| Request { scale, ..Request::default() };
        self.wished(match slot.stage {
            Stage::Tiny => of(Scale::Tiny),
            Stage::Small => of([Scale::Tiny, Scale::Small][choices.below(2)]),
            Stage::Medium => of([Scale::Small, Scale::Medium][choices.below(2)]),
            Stage::Any => of(Scale::Any),
            Stage::Extreme => Request::extreme(self.problem.model(), slot.turn, choices),
        })
    }

    /// The shape of an extreme file, and the turn of its large cases.
    fn file_shape(&self, turn: u64) -> (FileShape, u64) {
        let is_open = *self.problem.notation().counts().end() > 1 && !self.has_size();
        let shapes = FileShape::SPECIAL.into_iter().filter(|shape| shape.suits(self.problem));
        // A grid has more shapes of its own to get through.
        let period = if self.has_grid() && turn > 3 { 8 } else { 4 };
        let (shapes, special) = (shapes.collect_vec(), (turn + period - 4) / period);
        match turn % period {
            _ if !is_open || self.wish.grid.pattern.is_some() => (FileShape::Full, turn),
            3 => {
                let (round, place) =
                    (special / shapes.len() as u64, special as usize % shapes.len());
                (shapes[place], round)
            }
            _ => (FileShape::Full, turn - special),
        }
    }
}

impl Source<DescribedMap> for Shapes<'_> {
    fn fits(&self, map: &DescribedMap) -> bool {
        let most = self.wish.max_side.map_or(u64::MAX, |most| most as u64);
        let is_sized = match self.wish.scale {
            Scale::Exactly(width, height) if self.has_grid() => {
                (map.width(), map.height()) == (width, height)
            }
            _ => self.problem.sizes(map).iter().all(|size| size.1 <= most),
        };
        is_sized && self.wish.profile().is_none()
    }

    fn file_length(&self) -> usize {
        let counts = self.problem.notation().counts();
        let fit = if self.has_size() { 100_000 / self.most_elements().max(1) } else { SMALL_FILE };
        fit.min(SMALL_FILE).clamp(*counts.start(), *counts.end())
    }

    fn most_elements(&self) -> usize {
        file_shapes::elements(self.problem, &self.wish)
    }

    /// About half of the time then goes to the extremes. A number takes longer than a cell.
    fn cycle(&self) -> u64 {
        let cost = self.problem.most_cost();
        if self.has_grid() {
            (cost / 16_000).clamp(24, 256)
        } else {
            4 * (cost / 6000).clamp(6, 64)
        }
    }

    fn opening(&self) -> u64 {
        if self.has_grid() { 0 } else { OPENING }
    }

    fn smallest(&self, first: usize, count: usize) -> Vec<DescribedMap> {
        if self.wish.profile().is_some() || first >= LISTED[1] {
            return Vec::new();
        }
        let list = usize::from(first + count > LISTED[0]);
        let all =
            self.smallest[list].get_or_init(|| self.problem.sampler.smallest_cases(LISTED[list]));
        all.iter().skip(first).take(count).filter(|map| self.fits(map)).cloned().collect()
    }

    fn draw(
        &self,
        slot: Slot,
        file: &[DescribedMap],
        choices: &mut dyn Choices,
    ) -> Result<DescribedMap, String> {
        let (request, file) = (self.request(slot, choices), FileSoFar::of(file).without_sums());
        self.problem
            .sampler
            .draw(&request, &file, choices)
            .map(|drawn| drawn.map)
            .map_err(|unmet| unmet.to_string())
    }

    fn draw_file(
        &self,
        slot: Slot,
        length: usize,
        admit: &mut dyn FnMut(&DescribedMap) -> bool,
        choices: &mut dyn Choices,
    ) -> Result<Vec<DescribedMap>, String> {
        if slot.stage == Stage::Extreme {
            let (shape, turn) = self.file_shape(slot.turn);
            let large = self.request(Slot { turn, ..slot }, choices);
            let file = shape.draw(self.problem, &large, FRESH_CASES, choices);
            return Ok(file.map_err(|unmet| unmet.to_string())?.filter(admit).collect());
        }
        let length = if slot.stage == Stage::Any { length.min(4) } else { length };
        let requests: Vec<_> =
            (0..length.min(SMALL_FILE)).map(|_| self.request(slot, choices)).collect();
        let file = self.problem.sampler.draw_file(
            length,
            |case| requests[case % requests.len()].clone(),
            choices,
        );
        Ok(file
            .map_err(|unmet| unmet.to_string())?
            .into_iter()
            .map(|drawn| drawn.map)
            .filter(admit)
            .collect())
    }

    fn draw_together(
        &self,
        count: usize,
        choices: &mut dyn Choices,
    ) -> Option<Result<Vec<DescribedMap>, String>> {
        let sampler = &self.problem.sampler;
        let fits = count <= LONGEST_FILE && sampler.cases(&FileSoFar::default()).contains(&count);
        (fits && count > 1 && !self.problem.model().sums.is_empty()).then(|| {
            let file = sampler
                .draw_file(count, |_| self.wish.clone(), choices)
                .map_err(|unmet| unmet.to_string())?;
            Ok(file.into_iter().map(|drawn| drawn.map).collect())
        })
    }

    fn can_vary(&self) -> bool {
        self.wish.profile().is_none()
    }

    fn vary(
        &self,
        map: &DescribedMap,
        file: &[DescribedMap],
        choices: &mut dyn Choices,
    ) -> Option<DescribedMap> {
        self.problem.sampler.vary(map, !self.has_size(), &FileSoFar::of(file), choices)
    }
}
