//! What can be said of a mistake that has no name, for any problem.
//!
//! It runs the experiments that a tutor would, and then says only what holds of every failure that
//! was seen, in shrinking too. A problem supplies its own measures and variations.

mod answer;
mod both_ways;
mod condition;
mod diagnosis;
mod experiment_runner;
mod experiments;
pub(crate) mod limit;
mod run_log;
mod symptom;

use std::collections::HashMap;
use std::time::Instant;

use anyhow::Result;
pub use diagnosis::{Diagnose, Diagnosis, Evidence, Probe};
pub(crate) use experiment_runner::ExperimentRunner;
pub use experiments::Experiments;
pub(crate) use experiments::{Dimension, DimensionKind, Measure, Part, Sizing, Variation};
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Seeded;
pub(crate) use run_log::{Origin, RunLog};

use self::answer::Reply;
use self::run_log::OF_ANSWER;
use self::symptom::Symptom;
use crate::problem::file_budget::FileBudget;
use crate::problem::observation::Observation;
use crate::problem::source::Stage::{Medium, Small, Tiny};
use crate::problem::source::{Slot, Source};
use crate::problem::verdict::Verdict;
use crate::work::fingerprint;
use crate::work::interrupt::unless_stopped;

/// Experiments are the same in every run.
const SEED: u64 = 1055;
/// A survey of fresh maps ends after so many maps, or runs.
const SURVEYED_MAPS: usize = 800;
const SURVEY_RUNS: u64 = 200;
/// It also ends after so many runs that had to be stopped, since each of those is slow.
const SURVEY_CUTS: usize = 24;
/// And it gets only this part of the time that is left.
const SURVEY_PART: u32 = 3;
/// How many fresh maps must pass alone before earlier maps are blamed.
const MAPS_ALONE: u64 = 40;
/// How many failing maps a variation is tried on, and how many it must cure to be named.
const VARIED: usize = 10;
const FEWEST_CURES: usize = 4;
/// How many random neighbours of failing maps are tried.
const NEIGHBOURS: usize = 40;
/// How many properties are tried both ways.
const PROPERTIES: usize = 8;

/// What experiments have shown.
#[derive(Default)]
pub(crate) struct Clues {
    /// A few, the most useful first.
    pub(crate) sentences: Vec<String>,
    /// Whether time ran out. The sentences then rest on the runs so far.
    pub(crate) is_cut_short: bool,
}

impl Clues {
    /// What an experiment gave, unless it was stopped.
    pub(crate) fn unless_stopped<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        let result = unless_stopped(result)?;
        self.is_cut_short |= result.is_none();
        Ok(result)
    }
}

/// Says how and when the program fails.
pub(crate) fn gather<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    smallest: &Observation<P::Map>,
    clues: &mut Clues,
) -> Result<()> {
    let problem = runner.problem;
    let source = problem.source(&Shape::new())?;
    let has_ended = !smallest.ruling.is_cut_off();
    let needs_company = clues.unless_stopped(needs_company(runner, &*source, smallest))?;
    let (mut cure, mut tried, mut is_hurried) = (None, HashMap::new(), false);
    if needs_company.is_some() {
        let is_batched = smallest.ruling.verdict == Verdict::WrongAnswer;
        let length = is_batched.then(|| source.file_length());
        // A program that is slow to start must have time left for the other experiments.
        let (now, deadline) = (Instant::now(), runner.deadline);
        runner.deadline = now + deadline.saturating_duration_since(now) / SURVEY_PART;
        let surveyed = unless_stopped(survey(runner, &*source, length, SURVEY_RUNS));
        (runner.deadline, is_hurried) = (deadline, surveyed?.is_none());
    }
    if needs_company == Some(false) && has_ended {
        cure = clues.unless_stopped(vary(runner, &*source))?.flatten();
    }
    if runner.notes.fails_first {
        clues.unless_stopped(try_properties(runner, &*source, has_ended, &mut tried))?;
    }

    let (notes, noun, sentences) = (&runner.notes, problem.noun(), &mut clues.sentences);
    let tendency = symptom::tendency(notes.symptoms(), notes.failed.len());
    if !notes.fails_first && needs_company == Some(true) && has_ended {
        let advice = match notes.symptoms().iter().all(Symptom::is_of_format) {
            true => format!("look at how it reads each {noun}, and what it prints between them"),
            false => format!("look for what is not reset between {noun}s"),
        };
        sentences.push(format!("It failed only after another {noun}: {advice}."));
    }
    sentences.extend(tendency);
    if notes.fails_first {
        let pairs = |place: usize| tried.get(&place).copied().flatten();
        let found = condition::finding(notes, has_ended, &|place| pairs(place).is_some());
        is_hurried &= found.is_none();
        match found {
            None => sentences.extend(cure),
            Some(found) => match found.properties.iter().filter_map(|&it| pairs(it)).min() {
                // A cure is the vaguer of the two, and often the same thing over again.
                None => sentences.push(found.sentence),
                Some(pairs) => {
                    sentences.push(format!(
                        "{} In {pairs} fresh {noun}s, changing just that turned the verdict.",
                        found.sentence
                    ));
                    sentences.extend(cure);
                }
            },
        }
    }
    clues.is_cut_short |= is_hurried;
    Ok(())
}

/// Tries each property that would be named, until all those have held. `tried` gets its place, and
/// how many pairs have shown it.
fn try_properties<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    source: &dyn Source<P::Map>,
    with_thresholds: bool,
    tried: &mut HashMap<usize, Option<usize>>,
) -> Result<()> {
    let measures = runner.problem.experiments().measures;
    while tried.len() < PROPERTIES {
        let may_name = |place| tried.get(&place).is_none_or(Option::is_some);
        let found = condition::finding(&runner.notes, with_thresholds, &may_name);
        let mut named = found.into_iter().flat_map(|found| found.properties);
        let Some(place) = named.find(|place| !tried.contains_key(place)) else { break };
        tried.insert(place, both_ways::pairs(runner, source, &measures[place - OF_ANSWER])?);
    }
    Ok(())
}

/// Whether each map to blame passes in a file of its own, as fresh maps do.
fn needs_company<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    source: &dyn Source<P::Map>,
    smallest: &Observation<P::Map>,
) -> Result<bool> {
    let all = || (0..smallest.maps.len()).collect();
    let suspects = runner.notes.wrong_maps(smallest).unwrap_or_else(all).into_iter();
    let mut suspects: Vec<_> = suspects.map(|index| smallest.maps[index].clone()).collect();
    suspects.extend(runner.notes.specimens.iter().cloned());
    for map in suspects {
        let id = fingerprint(&map);
        if !runner.notes.fails_first && !runner.notes.passed_alone.contains(&id) {
            runner.observe(vec![map], Origin::Edited)?;
        }
        if runner.notes.fails_first || !runner.notes.passed_alone.contains(&id) {
            return Ok(false);
        }
    }
    survey(runner, source, None, MAPS_ALONE)?;
    Ok(!runner.notes.fails_first)
}

/// Runs fresh maps: in files of that length while it can be told which ones fail, or else alone.
fn survey<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    source: &dyn Source<P::Map>,
    mut length: Option<usize>,
    runs: u64,
) -> Result<()> {
    let (mut surveyed, mut cuts) = (0, 0);
    for file in 0..runs {
        let stage = [Tiny, Small, Tiny, Small, Medium][file as usize % 5];
        let (slot, mut file_budget) =
            (Slot { stage, file, turn: 0, index: 0 }, FileBudget::new(runner.problem));
        let (admit, choices) =
            (&mut |map: &_| file_budget.admit(map), &mut Seeded::new(SEED, file));
        let Ok(maps) = source.draw_file(slot, length.unwrap_or(1), admit, choices) else {
            continue;
        };
        let Some(seen) = runner.observe(maps, Origin::Drawn)? else { continue };
        let has_failed = seen.ruling.verdict != Verdict::Accepted;
        if has_failed && runner.notes.fails_first && runner.notes.wrong_maps(&seen).is_none() {
            length = None;
        }
        surveyed += seen.maps.len();
        cuts += usize::from(seen.ruling.is_cut_off());
        if surveyed >= SURVEYED_MAPS || cuts >= SURVEY_CUTS {
            break;
        }
    }
    Ok(())
}

/// Tries variations of the failing maps, which disprove what those share by accident. Names the
/// first that has cured every map whose answer it left alone.
fn vary<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    source: &dyn Source<P::Map>,
) -> Result<Option<String>> {
    let (cheapest, choices) = (runner.notes.specimens.clone(), &mut Seeded::new(SEED, u64::MAX));
    for map in cheapest.iter().cycle().take(NEIGHBOURS) {
        if let Some(neighbour) = source.vary(map, &[], choices) {
            runner.observe(vec![neighbour], Origin::Edited)?;
        }
    }
    let (variations, mut specimens) = (runner.problem.experiments().variations, Vec::new());
    for map in runner.notes.all_specimens().into_iter().filter(|_| !variations.is_empty()) {
        let seen = runner.observe(vec![map], Origin::Edited)?;
        specimens.extend(seen.filter(|seen| seen.ruling.verdict != Verdict::Accepted));
    }
    let (mut cure, noun) = (None, runner.problem.noun());
    for variation in variations {
        let (mut cured, mut is_cure) = (0, true);
        let varied = specimens.iter().filter_map(|old| Some(((variation.of)(&old.maps[0])?, old)));
        // A map that the variation leaves as it is fails again, and so disproves the cure.
        for (map, old) in varied.take(VARIED) {
            let Some(seen) = runner.observe(vec![map], Origin::Disguised)? else { continue };
            is_cure &= have_one_answer(old, &seen) && seen.ruling.verdict == Verdict::Accepted;
            cured += 1;
        }
        if let Some(words) = variation.words.filter(|_| is_cure && cured >= FEWEST_CURES) {
            cure.get_or_insert(format!(
                "Of the {noun}s that it failed, {cured} were tried again {words}, which leaves the \
                 answer as it is, and it passed them all."
            ));
        }
    }
    Ok(cure)
}

/// Whether two runs have the same right answer, as far as it does not depend on the solution.
fn have_one_answer<M>(one: &Observation<M>, other: &Observation<M>) -> bool {
    let reply = |seen| Some(run_log::answers(seen)?.swap_remove(0).reply);
    one.expected.is_some() && one.expected == other.expected
        || reply(one).is_some_and(|it| it != Reply::Other && Some(it) == reply(other))
}
