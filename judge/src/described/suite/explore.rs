//! Explores the small maps: draws some, edits those with new answers, and then finds out what
//! each of the best is sensitive to.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::{DescriptionParts, MapParts};
use mazesmith_generator::internal::described::{FileSoFar, Request, Scale};
use mazesmith_generator::internal::{Choices, Seeded};
use mazesmith_solver::DescribedMap;
use rayon::prelude::*;

use crate::described::Described;
use crate::described::answers::{Answer, Asker};
use crate::described::coverage::of_answer;
use crate::problem::referee::Referee;
use crate::stress::corpus::Corpus;
use crate::work::{Progress, fingerprint, interrupt};

/// How many maps are drawn; how many generations of edits follow, and of how many maps each.
const DRAWN: usize = 720;
const GENERATIONS: u64 = 10;
const EDITED: usize = 160;
/// How many maps have their neighbours tried, and how many of them.
const PROBED: usize = 150;
const NEIGHBOURS: usize = 10;
/// How many maps have a wall put on their first cell, and on their last.
const WALLED: usize = 40;
/// So many maps are answered at a time.
const BATCH: usize = 20;

pub(super) struct Sample {
    pub(super) map: DescribedMap,
    pub(super) answer: Answer,
    /// The shape that it, or what it was edited from, was drawn as. Without a grid it tells the range
    /// of its numbers.
    pub(super) shape: &'static str,
    /// The ways in which one small edit changes its answer. A program that misreads the map, or the
    /// rules, by as little is likely to be wrong on it.
    pub(super) edges: Vec<u64>,
    /// If it is the neighbour of a map with another kind of answer, that map's number.
    pub(super) beyond: Option<i128>,
    /// If a wall on its first cell (0) or its last (1) decides its answer, which.
    pub(super) walled_end: Option<usize>,
}

impl Sample {
    /// Maps of one class are of about one size. A number counts for four cells, and plain numbers go
    /// by their digits.
    pub(super) fn class(&self) -> u32 {
        let (case, model) = (self.map.data(), self.map.description().model());
        match (case.grids.first(), case.bulk(model)) {
            (Some(grid), _) => grid.cells.len().max(1).ilog2(),
            (None, 0) => 3 + greatest_number(&self.map).max(1).ilog2().isqrt().min(5),
            (None, bulk) => (4 * bulk).ilog2(),
        }
    }

    pub(super) fn kind(&self) -> String {
        of_answer(&self.answer).swap_remove(0).1
    }
}

fn greatest_number(map: &DescribedMap) -> u64 {
    let (case, model) = (map.data(), map.description().model());
    let numbers = model.variables.indices().flat_map(|var| case.numbers(var));
    numbers.map(|number| number.unsigned_abs()).max().unwrap_or(0)
}

struct Explorer<'a> {
    problem: &'a Described,
    asker: &'a Asker<'a>,
    seed: u64,
    progress: &'a dyn Progress,
    samples: Vec<Sample>,
    /// The places of the samples whose answers were new.
    corpus: Corpus<usize>,
}

/// Valid small and middling maps with their answers, each once.
pub(super) fn explore(
    problem: &Described,
    asker: &Asker,
    seed: u64,
    wanted: usize,
    progress: &dyn Progress,
) -> Result<Vec<Sample>> {
    progress.stage(&format!("trying small {}s", problem.model().noun()), None);
    let effort = |runs: usize| asker.effort(runs * wanted.clamp(10, 30) / 30);
    let mut explorer = Explorer {
        problem,
        asker,
        seed: Seeded::derive(seed, "small"),
        progress,
        samples: Vec::new(),
        corpus: Corpus::new(),
    };
    explorer.draw(effort(DRAWN))?;
    for generation in 1..=GENERATIONS {
        explorer.breed(generation, effort(EDITED))?;
    }
    explorer.probe(effort(PROBED))?;
    explorer.wall_ends(effort(WALLED))?;
    let mut seen = HashSet::new();
    let mut is_new = |sample: &Sample| seen.insert(fingerprint(&sample.map));
    explorer.samples.retain(|sample| is_new(sample) || sample.walled_end.is_some());
    Ok(explorer.samples)
}

impl Explorer<'_> {
    /// The valid maps among those that `make` gives for 0, 1, …, each with its number.
    fn answered(
        &self,
        stage: u64,
        count: usize,
        make: impl Fn(usize, &mut dyn Choices) -> Option<(DescribedMap, &'static str)> + Sync,
    ) -> Result<Vec<(usize, Sample)>> {
        let batch = |referee: &mut Box<dyn Referee<_> + '_>, numbers: &[usize]| {
            let choices = |number: usize| Seeded::new(self.seed, stage << 32 | number as u64);
            let made = numbers.iter().filter_map(|&number| {
                make(number, &mut choices(number)).map(|(map, shape)| (map, (number, shape)))
            });
            let (maps, tags): (Vec<_>, Vec<_>) = made.unzip();
            let answers = self.asker.many(&mut **referee, &maps)?;
            self.progress.advance(numbers.len() as u64);
            interrupt::check()?;
            let samples = itertools::izip!(maps, tags, answers).filter_map(
                |(map, (number, shape), answer)| {
                    let (edges, beyond, walled_end) = Default::default();
                    Some((
                        number,
                        Sample { map, answer: answer?, shape, edges, beyond, walled_end },
                    ))
                },
            );
            Ok(samples.collect_vec())
        };
        let numbers = (0..count).collect_vec();
        let batches: Result<Vec<_>> =
            numbers.par_chunks(BATCH).map_init(|| self.asker.referee(), batch).collect();
        Ok(batches?.into_iter().flatten().collect())
    }

    fn draw(&mut self, count: usize) -> Result<()> {
        let smallest = self.problem.sampler.smallest_cases(count / 8);
        let drawn = self.answered(0, count + smallest.len(), |number, choices| {
            if let Some(place) = number.checked_sub(count) {
                return Some((smallest[place].clone(), "small numbers"));
            }
            let scales = [Scale::Tiny, Scale::Small, Scale::Medium];
            let scale = if number % 40 == 0 { Scale::Smallest } else { scales[number % 3] };
            let drawn = self
                .problem
                .sampler
                .draw(&Request { scale, ..Request::default() }, &FileSoFar::default(), choices)
                .ok()?;
            let shape = match greatest_number(&drawn.map) {
                _ if !drawn.map.data().grids.is_empty() => drawn.recipe.pattern,
                ..=200 => "small numbers",
                _ => "large numbers",
            };
            Some((drawn.map, shape))
        })?;
        drawn.into_iter().for_each(|(_, sample)| self.add(sample));
        Ok(())
    }

    fn vary(
        &self,
        map: &DescribedMap,
        may_resize: bool,
        choices: &mut dyn Choices,
    ) -> Option<DescribedMap> {
        self.problem.sampler.vary(map, may_resize, &FileSoFar::default(), choices)
    }

    /// For each size up to a few hundred cells, the maps with the largest answers and those with the
    /// longest.
    fn leaders(&self) -> Vec<usize> {
        let mut leaders = self.leaders_by(|answer| answer.peak);
        if self.samples.iter().any(|sample| sample.answer.length > 1) {
            leaders.extend(self.leaders_by(|answer| Some(answer.length as i128)));
        }
        leaders
    }

    /// Of equals, the later come first.
    fn leaders_by(&self, measure: fn(&Answer) -> Option<i128>) -> Vec<usize> {
        let order = (0..self.samples.len())
            .rev()
            .filter(|&index| (4..=8).contains(&self.samples[index].class()));
        let order =
            order.sorted_by_key(|&index| std::cmp::Reverse(measure(&self.samples[index].answer)));
        let classes = order.into_group_map_by(|&index| self.samples[index].class());
        classes.into_iter().sorted().flat_map(|(_, indices)| indices.into_iter().take(4)).collect()
    }

    /// The corpus takes one map for each answer at each size, and several where the answers are few.
    fn add(&mut self, sample: Sample) {
        let index = self.samples.len();
        let key = fingerprint(&(sample.class(), sample.answer.peak, sample.kind(), index % 4));
        self.corpus.learn(0, (sample.class() <= 8).then_some((key, index)));
        self.samples.push(sample);
    }

    fn breed(&mut self, generation: u64, count: usize) -> Result<()> {
        let parents = [self.leaders(), self.corpus.kept()];
        let children = self.answered(generation, count, |number, choices| {
            let among = &parents[usize::from(number % 4 == 0 || parents[0].is_empty())];
            let parent = &self.samples[*among.get(choices.below(among.len().max(1)))?];
            let child = (0..choices.between(1, 2))
                .try_fold(parent.map.clone(), |map, _| self.vary(&map, true, choices));
            Some((child?, parent.shape))
        })?;
        children.into_iter().for_each(|(_, sample)| self.add(sample));
        Ok(())
    }

    /// Finds the edges of some maps, and keeps the neighbours that lie beyond them.
    fn probe(&mut self, count: usize) -> Result<()> {
        let mut others = self.corpus.kept();
        (&mut Seeded::new(self.seed, u64::MAX) as &mut dyn Choices).shuffle(&mut others);
        let probed = self.leaders().into_iter().chain(others).take(count).collect_vec();
        let neighbours =
            self.answered(GENERATIONS + 1, probed.len() * NEIGHBOURS, |number, choices| {
                let sample = &self.samples[probed[number / NEIGHBOURS]];
                Some((self.vary(&sample.map, false, choices)?, sample.shape))
            })?;
        for (number, mut neighbour) in neighbours {
            let sample = &mut self.samples[probed[number / NEIGHBOURS]];
            if sample.answer != neighbour.answer {
                sample.edges.push(edge(sample, &neighbour));
                neighbour.edges.push(edge(&neighbour, sample));
                neighbour.beyond =
                    sample.answer.number.filter(|_| sample.kind() != neighbour.kind());
                self.add(neighbour);
            }
        }
        Ok(())
    }

    /// Many searches begin or end on the first or the last cell, and forget to look at it.
    fn wall_ends(&mut self, count: usize) -> Result<()> {
        let Some(&wall) =
            self.problem.model().grids.first().and_then(|grid| grid.alphabet.wall.first())
        else {
            return Ok(());
        };
        let tried = self.leaders().into_iter().chain(self.corpus.kept()).take(count).collect_vec();
        let walled = self.answered(GENERATIONS + 2, 2 * tried.len(), |number, _| {
            let Sample { map, shape, .. } = &self.samples[tried[number / 2]];
            let [x, y] =
                [map.width(), map.height()].map(|side| number % 2 * side.saturating_sub(1));
            Some((self.problem.sampler.paint(map, x..x + 1, y..y + 1, wall)?, *shape))
        })?;
        for (number, sample) in walled {
            if sample.answer != self.samples[tried[number / 2]].answer {
                self.add(Sample { walled_end: Some(number % 2), ..sample });
            }
        }
        Ok(())
    }
}

/// Stands for the kind of edit that leads from one map to the other, and what that does to the answer.
fn edge(from: &Sample, to: &Sample) -> u64 {
    let (old, new) = (from.map.data(), to.map.data());
    let model = from.map.description().model();
    let numbers = model.columns(None).flat_map(|var| old.numbers(var).iter().zip(new.numbers(var)));
    let numbers = numbers.map(|(old, new)| new.saturating_sub(*old).clamp(-2, 2));
    let cells = old.grids.iter().zip(&new.grids).map(|(old, new)| {
        let cells = (0..old.cells.len().min(new.cells.len()))
            .filter(|&at| old.cells.get(at) != new.cells.get(at));
        let cells = cells.take(3).collect_vec();
        let is_one_step = matches!(cells[..], [a, b] if b - a == 1 || b - a == old.width);
        // Weights are too many to tell apart.
        let symbols = cells
            .iter()
            .map(|&at| [old, new].map(|grid| grid.cells.get(at).clamp(-2, 127)))
            .sorted();
        (if cells.len() < 3 { symbols.collect_vec() } else { Vec::new() }, is_one_step)
    });
    // Of a column's first change: which way it goes, at which end it is, and whether it makes a tie.
    let columns = model.variables.indices().filter(|&var| model.table_of(var).is_some());
    let columns = columns.filter(|_| model.grids.is_empty()).map(|var| {
        let (before, after) = (old.numbers(var), new.numbers(var));
        let Some(at) = before.iter().zip(after).position(|(before, after)| before != after) else {
            return (old.words(var) != new.words(var)).then_some((0, [false; 4]));
        };
        let is_tie = |all: &[i64]| all.iter().filter(|&&value| value == all[at]).count() > 1;
        let step = after[at].saturating_sub(before[at]).clamp(-2, 2);
        Some((step, [at == 0, at + 1 == before.len(), is_tie(before), is_tie(after)]))
    });
    let letters = model.columns(None).flat_map(|var| old.words(var).iter().zip(new.words(var)));
    let letters = letters.filter(|_| model.grids.is_empty()).map(|(before, after)| {
        let at = before.bytes().zip(after.bytes()).position(|(before, after)| before != after)?;
        Some([at == 0, at + 1 == before.len()])
    });
    let values = (numbers.collect_vec(), columns.collect_vec(), letters.collect_vec());
    let change =
        from.answer.number.zip(to.answer.number).map(|(old, new)| new.saturating_sub(old).signum());
    fingerprint(&(values, cells.collect_vec(), from.kind(), to.kind(), change))
}
