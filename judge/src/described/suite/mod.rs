//! Chooses a described problem's suite. There is no catalogue of mistakes, so its strength comes
//! from the shapes, and from what the trusted solution says of them.

mod explore;
mod files;
mod generated;
mod grid;
mod large;
mod small;

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Result, ensure};

use explore::Sample;
pub(super) use files::Picks;
use itertools::Itertools;
use mazesmith_description::internal::Notation;

use super::answers::Asker;
use super::candidate::Candidate;
use super::coverage::{Feature, Reachable};
use super::{Described, bounds};
use crate::problem::Problem;
use crate::suite::cover::{greedy, once};
use crate::work::Progress;

/// Fewer files than this are picked from this many, by their coverage.
const FEWEST_FILES: usize = 8;
/// Up to this cost, the largest maps are no challenge to a slow program, and get fewer files.
const HARMLESS: u64 = 500;
/// A case that costs more than this would crowd the small ones out of a file.
const BULKY: u64 = 10_000;
/// The most small maps that go into files of several.
const MOST_SMALL: usize = 1500;

pub(super) fn choose<'a>(
    problem: &'a Described,
    seed: u64,
    files: usize,
    progress: &dyn Progress,
) -> Result<Picks<'a>> {
    // Some are left for the setter's own solutions.
    let files = files.clamp(FEWEST_FILES, crate::suite::MOST_FILES);
    let files = files - files / 20;
    progress.stage("finding the bounds", None);
    let (reachable, asker) = (problem.reachable()?, Asker::new(problem));
    let generated = generated::choose(problem, seed, files, progress)?;
    let (all_files, files) = (files, files.saturating_sub(generated.len()).max(FEWEST_FILES));
    let (cost, has_grid) = (bounds::most_cost(problem.model()), !problem.model().grids.is_empty());
    // A short row may well take a wrong program for ever, so only plain numbers are harmless.
    let large_percent = match cost {
        ..=HARMLESS if has_grid => 15,
        _ if has_grid => 47,
        0 => 25,
        1..=HARMLESS => 40,
        _ => 55,
    };
    let mut large =
        large::choose(problem, &asker, seed, (files * large_percent).div_ceil(100), progress)?;
    let samples = explore::explore(problem, &asker, seed, files - large.len(), progress)?;
    ensure!(
        !(large.is_empty() && samples.is_empty() && reachable.witnesses.is_empty()),
        "no valid input was found; `mazesmith generate` says which rule could not be met"
    );

    let per_file = (*problem.notation().counts().end()).min(MOST_SMALL);
    let room = ((files - large.len()) * per_file).min(MOST_SMALL);
    let candidate = |sample: &Sample, purpose: &str| {
        let features = reachable.features_of(problem, &sample.map, &sample.answer);
        Candidate::kept(problem, sample.map.clone(), features).because(purpose)
    };
    let ranked = small::rank(&samples, room)
        .into_iter()
        .map(|(index, purpose)| candidate(&samples[index], purpose))
        .collect_vec();

    // Corner cases come before the weaker half of the rest.
    let (first, rest) = ranked.split_at(ranked.len().min(room / 2));
    let tiny_first =
        samples.iter().sorted_by_key(|sample| (sample.class() > 4, Reverse(sample.edges.len())));
    let witnesses = reachable.witnesses.iter().cloned();
    let spare = tiny_first.map(|sample| candidate(sample, "")).chain(witnesses).collect_vec();
    let mut corners = corner_cases(reachable, large.iter().chain(first), &spare);
    if per_file > 1 && !has_grid {
        large.extend(corners.extract_if(.., |corner| corner.cost > BULKY));
    }
    let small = corners
        .into_iter()
        .take(room - first.len())
        .chain(first.iter().chain(rest).cloned())
        .take(room)
        .collect();
    Ok(Picks { problem, seed, files: all_files, generated, large, small })
}

/// Few of the spare maps that show all that the chosen ones do not. Of equals, the first is taken.
fn corner_cases<'a>(
    reachable: &Reachable,
    chosen: impl Iterator<Item = &'a Candidate>,
    spare: &[Candidate],
) -> Vec<Candidate> {
    let mut missing: HashSet<&Feature> = reachable.features.iter().collect();
    chosen
        .flat_map(|candidate| &candidate.features)
        .for_each(|feature| _ = missing.remove(feature));
    let sets = spare.iter().map(|candidate| {
        candidate
            .features
            .iter()
            .map(|feature| (feature, usize::from(missing.contains(feature))))
            .collect_vec()
    });
    let order = greedy(sets.collect_vec(), once);
    let take = |place: usize| {
        let best = &spare[place];
        let shown = best
            .features
            .iter()
            .filter(|feature| missing.remove(feature))
            .map(|(group, name)| format!("{group}: {name}"))
            .collect_vec();
        let purpose = shown.iter().take(3).join("; ");
        (!shown.is_empty()).then(|| best.clone().because(&purpose))
    };
    order.map_while(take).collect()
}
