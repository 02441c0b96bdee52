//! What every run has shown, in so few bytes that none need be forgotten.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::answer::{Reply, magnitude};
use super::diagnosis::Diagnose;
use super::experiments::{Measure, Scale};
use super::symptom::Symptom;
use crate::problem::compare::filled_lines;
use crate::problem::observation::Observation;
use crate::problem::verdict::Verdict;
use crate::work::fingerprint;

/// How many failing maps are kept whole, for experiments.
const SPECIMENS: usize = 8;
/// A map that costs more and passes is not searched for properties, which would slow shrinking down.
const SEARCHED: u64 = 20_000;
/// How many of a trial's values are about its answer.
pub(super) const OF_ANSWER: usize = 2;

/// Where a map came from, which decides what it can prove.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It was drawn without regard to any failure.
    Drawn,
    /// It is an edit of a map that failed.
    Edited,
    /// It is such a map in another guise, so it can only disprove.
    Disguised,
}

/// A map that was run.
pub(super) struct MapTrial {
    pub(super) origin: Origin,
    /// One for each of [`RunLog::scales`], where it is known.
    pub(super) values: Vec<Option<i128>>,
    /// The right answer, if that is a stock one.
    pub(super) phrase: Option<String>,
    pub(super) is_answer_known: bool,
}

/// All runs of a program on one problem.
pub(crate) struct RunLog<'a, P: Diagnose> {
    pub(super) problem: &'a P,
    measures: Vec<Measure<'a, P::Map>>,
    /// The maps that were answered right, by fingerprint.
    pub(super) passed: HashMap<u64, MapTrial>,
    /// For each failure, the maps of which at least one is to blame.
    pub(super) failed: HashMap<u64, Vec<MapTrial>>,
    /// With -1 read as a stock answer, and as a number.
    symptoms: [BTreeSet<Symptom>; 2],
    /// Whether a right answer has been below -1.
    is_signed: bool,
    /// The cheapest maps that are surely to blame.
    pub(super) specimens: Vec<P::Map>,
    /// The first that were drawn. They owe nothing to shrinking, or to each other.
    pub(super) drawn_specimens: Vec<P::Map>,
    /// The maps that passed in a file of their own.
    pub(super) passed_alone: HashSet<u64>,
    /// The measures that are properties which a failing map has lacked.
    disproved: HashSet<usize>,
    /// Whether a right answer has had more than one number.
    has_long_answers: bool,
    /// Whether a map counts as passed although its answer was not checked.
    pub(super) has_unchecked: bool,
    /// Whether a map failed with none before it.
    pub(super) fails_first: bool,
}

impl<'a, P: Diagnose> RunLog<'a, P> {
    pub(crate) fn new(problem: &'a P) -> Self {
        RunLog {
            problem,
            measures: problem.experiments().measures,
            passed: HashMap::new(),
            failed: HashMap::new(),
            symptoms: Default::default(),
            is_signed: false,
            specimens: Vec::new(),
            drawn_specimens: Vec::new(),
            passed_alone: HashSet::new(),
            disproved: HashSet::new(),
            has_long_answers: false,
            has_unchecked: false,
            fails_first: false,
        }
    }

    pub(super) fn symptoms(&self) -> &BTreeSet<Symptom> {
        &self.symptoms[usize::from(self.is_signed)]
    }

    /// What each value of a trial is.
    pub(super) fn scales(&self) -> Vec<Scale> {
        let own = self.measures.iter().map(|measure| measure.scale.clone());
        let name = if self.has_long_answers { "a number in the answer" } else { "the answer" };
        let of_answer: [_; OF_ANSWER] =
            [Scale::Number("the answer".to_owned()), Scale::Magnitude(name.to_owned())];
        of_answer.into_iter().chain(own).collect()
    }

    pub(crate) fn record(&mut self, seen: &Observation<P::Map>, origin: Origin) {
        let (maps, answers) = (&seen.maps, answers(seen));
        let has_failed = seen.ruling.verdict != Verdict::Accepted;
        let wrong = if has_failed { self.wrong_maps(seen) } else { Some(Vec::new()) };
        if has_failed {
            for (symptoms, is_signed) in self.symptoms.iter_mut().zip([false, true]) {
                symptoms.extend(Symptom::of(seen, self.problem.comparison(), is_signed));
            }
        } else if maps.len() == 1 {
            self.passed_alone.insert(fingerprint(&maps[0]));
        }
        self.is_signed |= answers.iter().flatten().any(|it| matches!(it.reply, Reply::Number(..0)));
        self.has_unchecked |= seen.is_open();
        self.has_long_answers |= answers
            .iter()
            .flatten()
            .any(|answer| answer.reply == Reply::Other && answer.magnitude.is_some());
        let trial = |notes: &Self, index: usize, is_suspect| {
            let answer = answers.as_ref().map(|answers| &answers[index]);
            notes.trial(&maps[index], answer, origin, is_suspect)
        };
        let Some(wrong) = wrong else {
            let suspects = (0..maps.len()).map(|index| trial(self, index, true)).collect();
            self.failed.insert(fingerprint(maps), suspects);
            return;
        };
        self.fails_first |= wrong.first() == Some(&0);
        for (index, map) in maps.iter().enumerate() {
            let (id, is_wrong) = (fingerprint(map), wrong.binary_search(&index).is_ok());
            if self.failed.contains_key(&id) {
                continue;
            } else if is_wrong {
                self.passed.remove(&id);
                let trial = trial(self, index, true);
                let lacked = trial.values[OF_ANSWER..].iter().positions(|&value| value == Some(0));
                self.disproved.extend(lacked.filter(|&place| self.measures[place].edit.is_some()));
                self.failed.insert(id, vec![trial]);
                self.keep(map, origin);
            } else if origin == Origin::Drawn || !self.passed.contains_key(&id) {
                self.passed.insert(id, trial(self, index, false));
            }
        }
    }

    /// The places of the maps that a failed run got wrong, if that can be told.
    pub(super) fn wrong_maps(&self, seen: &Observation<P::Map>) -> Option<Vec<usize>> {
        if seen.maps.len() == 1 {
            return Some(vec![0]);
        }
        let is_wrong = seen.ruling.verdict == Verdict::WrongAnswer;
        let comparison = self.problem.comparison().filter(|_| is_wrong)?;
        let (right, found) = (
            filled_lines(seen.expected.as_ref()?).collect_vec(),
            filled_lines(&seen.ruling.run.output).collect_vec(),
        );
        let wrong = right.iter().zip(&found).positions(|(a, b)| !comparison.accepts(a, b));
        let is_aligned = right.len() == seen.maps.len() && found.len() == right.len();
        Some(wrong.collect_vec()).filter(|wrong| is_aligned && !wrong.is_empty())
    }

    fn trial(
        &self,
        map: &P::Map,
        answer: Option<&Answer>,
        origin: Origin,
        is_suspect: bool,
    ) -> MapTrial {
        let (number, phrase) = match answer.map(|answer| &answer.reply) {
            Some(Reply::Number(number)) => (Some(*number), None),
            Some(Reply::Phrase(phrase)) => (None, Some(phrase.clone())),
            _ => (None, None),
        };
        let is_searched = is_suspect || self.problem.cost(map) <= SEARCHED;
        let own = self.measures.iter().enumerate().map(|(place, measure)| {
            let is_wanted =
                measure.edit.is_none() || is_searched && !self.disproved.contains(&place);
            is_wanted.then(|| (measure.of)(map))
        });
        let values = [number, answer.and_then(|it| it.magnitude)].into_iter().chain(own).collect();
        MapTrial { origin, values, phrase, is_answer_known: answer.is_some() }
    }

    fn keep(&mut self, map: &P::Map, origin: Origin) {
        if origin == Origin::Drawn && self.drawn_specimens.len() < SPECIMENS {
            self.drawn_specimens.push(map.clone());
        }
        let cost = |map: &P::Map| self.problem.cost(map);
        let place = self.specimens.partition_point(|kept| cost(kept) <= cost(map));
        if origin != Origin::Disguised && place < SPECIMENS {
            self.specimens.insert(place, map.clone());
            self.specimens.truncate(SPECIMENS);
        }
    }

    /// Both kinds of specimen by turns, each once.
    pub(super) fn all_specimens(&self) -> Vec<P::Map> {
        self.specimens.iter().interleave(&self.drawn_specimens).unique().cloned().collect()
    }
}

/// The right answer to one map.
pub(super) struct Answer {
    pub(super) reply: Reply,
    magnitude: Option<i128>,
}

/// That to each map: its line, or the first line of a map that is alone.
pub(super) fn answers<M>(seen: &Observation<M>) -> Option<Vec<Answer>> {
    let expected = seen.expected.as_ref()?;
    let lines = filled_lines(expected).collect_vec();
    if lines.len() == seen.maps.len() {
        let answer = |line| Answer { reply: Reply::of(line), magnitude: magnitude(line) };
        return Some(lines.into_iter().map(answer).collect());
    }
    let first = lines.first().filter(|_| seen.maps.len() == 1).map(|line| Reply::of(line))?;
    // The first of many numbers is not "the answer".
    let reply = if matches!(first, Reply::Phrase(_)) { first } else { Reply::Other };
    Some(vec![Answer { reply, magnitude: magnitude(expected) }])
}
