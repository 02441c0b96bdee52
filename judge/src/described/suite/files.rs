//! Makes files of the chosen maps.

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_generator::internal::Seeded;
use mazesmith_generator::internal::described::{Request, Scale};
use mazesmith_solver::DescribedMap;
use rayon::prelude::*;

use super::BULKY;
use super::generated::Generated;
use crate::described::Described;
use crate::described::candidate::{Candidate, Storage};
use crate::described::file_shapes::{self, FileShape, LONGEST_FILE, MODEST_FILE};
use crate::problem::Problem;
use crate::problem::file_budget::{self, FileBudget};
use crate::suite::candidates::{Candidates, Layout, Packing};

/// The most files that list the smallest cases, and the most cases in all of them.
const LISTING_FILES: usize = 3;
const LISTED_CASES: usize = 20_000;
/// The most files of maps that were not chosen for anything.
const RANDOM_FILES: usize = 12;

pub(in crate::described) struct Picks<'a> {
    pub(super) problem: &'a Described,
    pub(super) seed: u64,
    /// The most files.
    pub(super) files: usize,
    pub(super) generated: Vec<Generated>,
    pub(super) large: Vec<Candidate>,
    pub(super) small: Vec<Candidate>,
}

impl Candidates<DescribedMap> for Picks<'_> {
    fn lay_out(&self, layout: &mut dyn Layout<DescribedMap>, first: &[DescribedMap]) -> Result<()> {
        if *self.problem.notation().counts().end() > 1 {
            return self.several_to_a_file(layout, first);
        }
        let small = self.small.iter().sorted_by_key(|candidate| candidate.cost);
        for (map, purpose) in self.realised(small.chain(&self.large).collect()).flatten() {
            if !layout.has(&map) {
                layout.add(&purpose, Packing::InOrder, vec![map])?;
            }
        }
        self.add_generated(layout)
    }
}

impl Picks<'_> {
    /// Their cases in order, of which only as many are in memory as there are cores to draw them.
    fn realised(
        &self,
        candidates: Vec<&Candidate>,
    ) -> impl Iterator<Item = Option<(DescribedMap, String)>> {
        let cores = rayon::current_num_threads();
        (0..candidates.len()).step_by(cores).flat_map(move |first| {
            let batch = candidates[first..].par_iter().take(cores);
            batch.map(|candidate| candidate.realise(self.problem)).collect::<Vec<_>>()
        })
    }

    fn several_to_a_file(
        &self,
        layout: &mut dyn Layout<DescribedMap>,
        first: &[DescribedMap],
    ) -> Result<()> {
        let (problem, counts) = (self.problem, self.problem.notation().counts());
        let small = self
            .small
            .iter()
            .filter_map(|candidate| Some(candidate.realise(problem)?.0))
            .collect_vec();
        let noun = problem.noun();
        let lead = [first, &small].concat();
        self.add(
            layout,
            &format!("corner cases, and {noun}s whose answer a small edit changes"),
            lead.iter().take(MODEST_FILE).cloned(),
        )?;
        if let Some(map) = small.first() {
            self.add(layout, &format!("a single {noun}"), [map.clone()])?;
        }
        let by_height = small
            .iter()
            .take(*counts.end())
            .sorted_by_key(|map| std::cmp::Reverse((map.height(), map.width(), problem.cost(map))));
        let twice = small.iter().skip(1).take(1).flat_map(|map| [map, map]);
        self.add(
            layout,
            &format!("a {noun} twice, then {noun}s that fall in size"),
            twice.chain(by_height).cloned(),
        )?;

        let of = |scale| Request { scale, ..Request::default() };
        let most = file_shapes::most_cases(problem);
        self.add_extremes(layout)?;
        self.add_generated(layout)?;
        let large = self.large.iter().take(self.files.saturating_sub(layout.files() + 1));
        for (index, realised) in self.realised(large.collect()).enumerate() {
            let Some((map, purpose)) = realised else { continue };
            // Copies make a slow program slower, and a small map after them shows what is left over.
            let copies = most.min(MODEST_FILE) - usize::from(index % 2 == 1);
            let others = self.like(&self.large[index], index);
            let large = std::iter::once(&map).chain(&others).cycle().take(copies);
            let mut budget = FileBudget::new(problem);
            let large = large.take_while(|map| budget.admit(map));
            self.add(layout, &purpose, large.chain(small.get(index)).cloned())?;
        }
        let unused = small.into_iter().filter(|map| !layout.has(map));
        let files = file_budget::split(problem, unused.collect_vec());
        for maps in files.into_iter().take(self.files.saturating_sub(layout.files())) {
            self.add(layout, &format!("small {noun}s with long, rare or fragile answers"), maps)?;
        }
        // A mistake that needs some pattern of cells leaves no trace in the answer, so numbers count.
        for stream in 0..self.files.saturating_sub(layout.files()).min(RANDOM_FILES) {
            let mixed = |case: usize| of([Scale::Tiny, Scale::Tiny, Scale::Small][case % 3]);
            let maps = self.drawn(4 + stream as u64, most.min(MODEST_FILE), mixed);
            self.add(layout, &format!("small random {noun}s"), maps)?;
        }
        Ok(())
    }

    fn add_generated(&self, layout: &mut dyn Layout<DescribedMap>) -> Result<()> {
        for (purpose, maps) in &self.generated {
            if !maps.iter().all(|map| layout.has(map)) {
                layout.add(purpose, Packing::InOrder, maps.clone())?;
            }
        }
        Ok(())
    }

    /// The files whose point is how many cases they hold, and of what sizes.
    fn add_extremes(&self, layout: &mut dyn Layout<DescribedMap>) -> Result<()> {
        let (problem, noun) = (self.problem, self.problem.noun());
        let mut add_shape = |shape: FileShape, large: Request, stream: u64| {
            let file = shape.draw(problem, &large, LONGEST_FILE, &mut self.choices(stream));
            self.add(layout, &shape.purpose(noun), file.into_iter().flatten())
        };
        add_shape(FileShape::MostTiny, Request::default(), 1)?;
        add_shape(FileShape::MostLarge, Request::largest(), 3)?;
        let most = file_shapes::most_cases(problem);
        if !problem.model().grids.is_empty() {
            let thin = |case| Request { scale: Scale::THIN[2 + case % 2], ..Request::default() };
            let maps = self.drawn(2, most.min(20), thin);
            return self.add(layout, "wide and tall maps in turn", maps);
        }
        let shapes = FileShape::SPECIAL.into_iter().skip(1).filter(|shape| shape.suits(problem));
        for (turn, shape) in (0..).zip(shapes) {
            // The first extreme has the greatest values, and the third has random ones.
            let large = Request::extreme(problem.model(), 2 * turn.min(1), &mut self.choices(turn));
            add_shape(shape, large, 100 + turn)?;
        }
        let count = if problem.referee().may_object() { MODEST_FILE } else { LISTED_CASES };
        let smallest = problem.sampler.smallest_cases(count.min(LISTING_FILES * most));
        for maps in file_budget::split(problem, smallest).into_iter().take(LISTING_FILES) {
            self.add(layout, "all the smallest cases, in order", maps)?;
        }
        Ok(())
    }

    /// More cases from the request of a large one, where a file has room for many.
    fn like(&self, candidate: &Candidate, index: usize) -> Vec<DescribedMap> {
        let is_cheap = self.problem.model().grids.is_empty() && candidate.cost <= BULKY;
        let (Storage::Drawn(origin), true) = (&candidate.storage, is_cheap) else {
            return Vec::new();
        };
        let choices = &mut self.choices(200 + index as u64);
        let file = FileShape::Full.draw(self.problem, &origin.request, MODEST_FILE, choices);
        file.into_iter().flatten().collect()
    }

    fn choices(&self, stream: u64) -> Seeded {
        Seeded::new(Seeded::derive(self.seed, "files"), stream)
    }

    /// A file of about that many fresh maps.
    fn drawn(
        &self,
        stream: u64,
        cases: usize,
        request: impl FnMut(usize) -> Request,
    ) -> Vec<DescribedMap> {
        let file = self.problem.sampler.draw_file(cases, request, &mut self.choices(stream));
        file.into_iter().flatten().map(|drawn| drawn.map).collect()
    }

    /// Adds one file, of as many of the maps as it has room for.
    fn add(
        &self,
        layout: &mut dyn Layout<DescribedMap>,
        purpose: &str,
        maps: impl IntoIterator<Item = DescribedMap>,
    ) -> Result<()> {
        let mut room = FileBudget::new(self.problem);
        let maps = maps.into_iter().filter(|map| room.admit(map)).collect_vec();
        layout.add(purpose, Packing::InOrder, maps)
    }
}
