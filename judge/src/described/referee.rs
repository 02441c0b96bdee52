//! The trusted programs as a described problem's referee, with the rules on `answer`.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::MapParts;
use mazesmith_description::internal::Notation;
use mazesmith_solver::DescribedMap;

use super::Described;
use crate::problem::Problem;
use crate::problem::compare::words;
use crate::problem::referee::{Printed, Referee, Stop};
use crate::problem::trusted::{Role, TrustedRuns, gist};
use crate::problem::verdict::Opinion;
use crate::work::{fingerprint, interrupt};

/// The most maps whose objections are remembered.
const REMEMBERED: usize = 1 << 16;
/// How many maps of a file are also answered alone, to see that the solution keeps no state.
const TRIED_ALONE: usize = 4;

pub(super) struct Programs<'a> {
    problem: &'a Described,
    runs: TrustedRuns<'a, Described>,
    /// By fingerprint: the rule on `answer` that a map breaks.
    breaches: HashMap<u64, Option<String>>,
    /// The fingerprint of the last input that was answered for a rule's sake, and its answer.
    answered: Option<(u64, Vec<u8>)>,
}

impl<'a> Programs<'a> {
    pub(super) fn new(problem: &'a Described, runs: TrustedRuns<'a, Described>) -> Self {
        Programs { problem, runs, breaches: HashMap::new(), answered: None }
    }

    fn answer_breach(&mut self, map: &DescribedMap, stop: Stop) -> Result<Option<String>> {
        let key = fingerprint(map);
        if let Some(known) = self.breaches.get(&key) {
            return Ok(known.clone());
        }
        let input = self.runs.alone(map);
        let output = self.answer(&input, stop)?;
        let breach =
            self.problem.model().output_breach(map.data(), &output).map(|breach| breach.message);
        if self.breaches.len() == REMEMBERED {
            self.breaches.clear();
        }
        self.breaches.insert(key, breach.clone());
        self.answered = Some((fingerprint(&*input), output));
        Ok(breach)
    }

    /// Fails if the solution answers the last maps of the file otherwise together than alone.
    fn check_for_state(&mut self, role: Role, input: &[u8]) -> Result<()> {
        let (notation, stop) = (self.problem.notation(), &interrupt::requested);
        let maps: Vec<_> = notation.read(input).try_collect()?;
        let maps = &maps[maps.len().saturating_sub(TRIED_ALONE)..];
        if maps.len() < 2 || !notation.is_file(maps) || !notation.is_file(&maps[..1]) {
            return Ok(());
        }
        let input = notation.write(maps);
        let together = self.answer(&input, stop)?;
        let singles: Vec<_> =
            maps.iter().map(|map| self.answer(&self.runs.alone(map), stop)).try_collect()?;
        let alone = (1..)
            .zip(&singles)
            .flat_map(|(number, output)| words(output).map(move |word| (number, word)))
            .collect_vec();
        // With another number of words, the output is not just the cases' outputs in a row.
        if alone.len() != words(&together).count() {
            return Ok(());
        }
        let differs = |&((number, alone), together): &((usize, &[u8]), &[u8])| {
            let renumbered = String::from_utf8_lossy(alone).replacen('1', &number.to_string(), 1);
            alone != together && renumbered.as_bytes() != together
        };
        match alone.into_iter().zip(words(&together)).find(differs) {
            None => Ok(()),
            Some(((number, alone), together)) => {
                let [alone, together] =
                    [alone, together].map(|word| gist(&String::from_utf8_lossy(word)));
                let noun = notation.noun();
                let what = format!(
                    "prints {together:?} for {noun} {number} of this input, but {alone:?} if that {noun} is alone; it may keep something from one {noun} to the next"
                );
                Err(self.runs.failure(role, &what, &input).into())
            }
        }
    }
}

impl Referee<DescribedMap> for Programs<'_> {
    fn may_object(&self) -> bool {
        self.runs.has_validator() || self.problem.model().needs_answer()
    }

    fn objects_by_answering(&self) -> bool {
        self.problem.model().needs_answer()
    }

    fn objections(&mut self, maps: &[DescribedMap], stop: Stop) -> Result<Vec<(usize, String)>> {
        let mut objections = self.runs.refusals(maps, stop)?;
        if self.problem.model().needs_answer() {
            // The solution owes nothing to a map that the validator refuses.
            let refused = objections.iter().map(|&(index, _)| index).collect_vec();
            for (index, map) in
                maps.iter().enumerate().filter(|(index, _)| refused.binary_search(index).is_err())
            {
                objections.extend(self.answer_breach(map, stop)?.map(|breach| (index, breach)));
            }
            objections.sort();
        }
        Ok(objections)
    }

    fn answer(&mut self, input: &[u8], stop: Stop) -> Result<Vec<u8>> {
        if let Some((_, output)) = self.answered.take_if(|(key, _)| *key == fingerprint(input)) {
            return Ok(output);
        }
        self.runs.answer(input, stop)
    }

    fn hurry(&mut self, patience: Option<Duration>) {
        self.runs.hurry(patience);
    }

    fn check(
        &mut self,
        input: &[u8],
        output: &[u8],
        expected: &[u8],
        stop: Stop,
    ) -> Result<Opinion> {
        self.runs.check(input, output, expected, stop)
    }

    fn confirm(&mut self, input: &[u8], expected: &[u8]) -> Result<()> {
        self.answered = None;
        self.runs.confirm(input, expected)?;
        let has_cases = !self.problem.has(Role::Checker) && !self.problem.notation().is_one_map();
        match self.problem.trusted.answerer().filter(|_| has_cases) {
            Some(role) => self.check_for_state(role, input),
            None => Ok(()),
        }
    }

    fn generate(&mut self, generator: usize, seed: u64, stop: Stop) -> Result<Printed> {
        self.runs.generate(generator, seed, stop)
    }
}
