//! What some test data for a described problem shows, of all that it could.

mod features;
mod grid;
mod reachable;
mod symbols;

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

pub(super) use crate::grade::assessment::Feature;
use anyhow::Result;
pub(super) use features::of_answer;
use itertools::Itertools;
use rayon::prelude::*;
pub(super) use reachable::Reachable;

use super::Described;
use super::answers::{Answer, Asker};
use crate::grade::assessment::Coverage;
use crate::problem::Problem;
use crate::problem::referee::Referee;
use crate::problem::test_file::TestFile;
use crate::work::{Progress, interrupt};

/// Where an output cannot be cut into the maps' parts, so many maps of a file are answered alone.
const ANSWERED_ALONE: usize = 30;
/// So many maps of a file are tried for each far end.
const TRIED_AT_ENDS: usize = 8;
/// About so many are tried for each symbol of a large alphabet.
const TRIED_FOR_A_SYMBOL: usize = 16;

impl Described {
    /// What data for this problem can show. Finding that out takes some hundred runs.
    pub(super) fn reachable(&self) -> Result<&Reachable> {
        if let Some(reachable) = self.reachable.get() {
            return Ok(reachable);
        }
        self.prepare()?;
        self.own_solution()?;
        let reachable = Reachable::new(self)?;
        Ok(self.reachable.get_or_init(|| reachable))
    }
}

pub(super) fn survey(
    problem: &Described,
    files: &[TestFile],
    progress: &dyn Progress,
) -> Result<Vec<Coverage>> {
    progress.stage("measuring coverage", Some(files.len() as u64));
    let (reachable, asker) = (problem.reachable()?, Asker::new(problem));
    let many = symbols::many(problem.model());
    let held = Mutex::new(HashSet::<Feature>::new());
    let held = || held.lock().unwrap_or_else(PoisonError::into_inner);
    let look = |referee: &mut Box<dyn Referee<_> + '_>, file: &TestFile| -> Result<()> {
        let maps = file.read(problem.notation())?;
        let of_file = features::of_file(problem.model(), &maps).into_iter();
        held().extend(of_file.filter_map(|(feature, is_shown)| is_shown.then_some(feature)));
        let mut answers =
            Answer::split(problem, maps.len(), &file.answer.read()?).map(Vec::into_iter);
        let (mut tries, mut symbol_tries) = (0, 0);
        for (index, map) in maps.iter().enumerate() {
            let answer = match &mut answers {
                Some(answers) => answers.next(),
                None if index < ANSWERED_ALONE => asker.one(&mut **referee, map)?,
                None => None,
            };
            let mut features = reachable.features_at_sight(problem, map);
            if let Some(answer) = answer {
                features.extend(of_answer(&answer));
                let may_try = tries < 4 * TRIED_AT_ENDS;
                let ask = |map: &_| {
                    tries += 1;
                    asker.one(&mut **referee, map)
                };
                features.extend(reachable.ends_that_matter(
                    problem,
                    ask,
                    (map, &answer),
                    |feature| may_try && !held().contains(feature),
                )?);
                let feature = |symbol| symbols::feature(problem.model(), symbol);
                let open =
                    many.iter().copied().filter(|&symbol| !held().contains(&feature(symbol)));
                let open = open.take(TRIED_FOR_A_SYMBOL * many.len() - symbol_tries).collect_vec();
                let ask = |map: &_| {
                    symbol_tries += 1;
                    asker.one(&mut **referee, map)
                };
                features.extend(
                    symbols::needed(problem, ask, (map, &answer), open)?.into_iter().map(feature),
                );
            }
            held().extend(features);
        }
        progress.advance(1);
        Ok(interrupt::check()?)
    };
    // Small files go first, since a far end that they show need not be tried on a large one.
    let files = files.iter().sorted_by_key(|file| file.input.size());
    files.par_bridge().try_for_each_init(|| asker.referee(), look)?;

    let held = held();
    let of_files = features::of_file(problem.model(), &[]).into_iter().map(|(feature, _)| feature);
    let features = reachable.features.iter().cloned().chain(of_files);
    Ok(Coverage::of(features.map(|feature| (feature.clone(), held.contains(&feature)))))
}
