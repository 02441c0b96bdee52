//! Chooses among the largest maps, by what the solution says of a few of each kind.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::{Either, Itertools};
use mazesmith_description::internal::Model;
use mazesmith_generator::internal::Seeded;
use mazesmith_generator::internal::described::Request;
use rayon::prelude::*;

use super::grid;
use crate::described::answers::{Answer, Asker};
use crate::described::candidate::{Candidate, SeededRequest};
use crate::described::coverage::Feature;
use crate::described::{Described, bounds};
use crate::problem::Problem;
use crate::problem::referee::Referee;
use crate::work::Progress;

/// The cost of all maps that are tried for one file, as far as `TRIES` allows.
const COST_A_FILE: u64 = 4_000_000;
const TRIES: std::ops::RangeInclusive<u64> = 2..=24;
/// The same without a grid, where a number costs more than a cell, and shapes leave less to luck.
const VALUES_A_FILE: u64 = 500_000;
const VALUE_TRIES: std::ops::RangeInclusive<u64> = 1..=8;
/// So many maps of a contest are drawn whatever it takes. The others only add choice, and are given
/// up after a few tries, since tight rules may allow none of their shape.
const PERSISTENT: usize = 2;
const HASTY_TRIES: usize = 24;

/// Some requests, of whose maps the best few are taken.
pub(super) struct Contest {
    pub(super) purpose: &'static str,
    pub(super) requests: Vec<Request>,
    pub(super) winners: usize,
    /// Whether the winner should have no answer, and make a search visit everything.
    pub(super) is_hopeless: bool,
    /// Whether it matters most that the answer depends on the far end.
    pub(super) is_thin: bool,
    /// Whether the largest answer is passed over, since no number can have held that one back.
    pub(super) spurns_the_best: bool,
}

impl Contest {
    pub(super) fn among(
        purpose: &'static str,
        requests: impl IntoIterator<Item = Request>,
    ) -> Contest {
        Contest {
            purpose,
            requests: requests.into_iter().collect(),
            winners: 1,
            is_hopeless: false,
            is_thin: false,
            spurns_the_best: false,
        }
    }
}

/// A map in a contest, with what it was seen to do.
struct Contender {
    contest: usize,
    origin: SeededRequest,
    cost: u64,
    answer: Answer,
    features: Vec<Feature>,
    /// How many far ends its answer depends on.
    ends: usize,
}

/// One contest for each extreme. Now and then the winner is one that a search cannot end early on.
fn extremes(model: &Model, tries: usize, seed: u64) -> impl Iterator<Item = Contest> {
    (0..).map(move |turn| {
        let request = Request::extreme(model, turn, &mut Seeded::new(seed, turn));
        let contest = Contest::among("an extreme", std::iter::repeat_n(request, tries));
        Contest { is_hopeless: turn % 3 == 2, ..contest }
    })
}

/// Up to that many large maps, the most telling first.
pub(super) fn choose(
    problem: &Described,
    asker: &Asker,
    seed: u64,
    wanted: usize,
    progress: &dyn Progress,
) -> Result<Vec<Candidate>> {
    let (reachable, seed) = (problem.reachable()?, Seeded::derive(seed, "large"));
    let model = problem.model();
    let tries = |budget: u64, range: std::ops::RangeInclusive<u64>| {
        let tries = asker.effort(budget as usize) as u64 / bounds::most_cost(model).max(1);
        tries.clamp(*range.start(), *range.end()) as usize
    };
    let contests = match model.grids.first() {
        Some(layout) => {
            Either::Left(grid::contests(tries(COST_A_FILE, TRIES), layout.alphabet.has_weights))
        }
        None => Either::Right(extremes(model, tries(VALUES_A_FILE, VALUE_TRIES), seed)),
    };
    let contests = contests.take(wanted.saturating_sub(1).max(1)).collect_vec();
    let entries = contests.iter().enumerate().flat_map(|(number, contest)| {
        contest.requests.iter().enumerate().map(move |(place, request)| {
            let most_tries = (place >= PERSISTENT).then_some(HASTY_TRIES);
            (number, Request { most_tries, ..request.clone() })
        })
    });
    let entries = (0..)
        .zip(entries)
        .map(|(index, (number, request))| (number, SeededRequest { request, seed, index }))
        .collect_vec();

    progress
        .stage(&format!("trying large {}s", problem.model().noun()), Some(entries.len() as u64));
    let enter = |referee: &mut Box<dyn Referee<_> + '_>,
                 (number, origin): (usize, SeededRequest)|
     -> Result<Option<Contender>> {
        progress.advance(1);
        let Some(map) = origin.draw(problem).map(|drawn| drawn.map) else { return Ok(None) };
        let Some(answer) = asker.one(&mut **referee, &map)? else { return Ok(None) };
        // Where maps are square, the thin ones are as large as any, and one try of each must do.
        let is_cheap = map.width().min(map.height()) <= 100 || origin.index % 6 == 0;
        let ask = |map: &_| asker.one(&mut **referee, map);
        let ends = reachable.ends_that_matter(problem, ask, (&map, &answer), |_| {
            contests[number].is_thin && is_cheap
        })?;
        let (ends, features) =
            (ends.len(), [reachable.features_of(problem, &map, &answer), ends].concat());
        Ok(Some(Contender {
            contest: number,
            origin,
            cost: problem.cost(&map),
            answer,
            features,
            ends,
        }))
    };
    let entries: Result<Vec<_>> =
        entries.into_par_iter().with_max_len(4).map_init(|| asker.referee(), enter).collect();
    let mut entries = entries?.into_iter().flatten().into_group_map_by(|entry| entry.contest);

    let (mut chosen, mut answers) = (Vec::new(), Vec::<Answer>::new());
    for (number, contest) in contests.iter().enumerate() {
        let mut entries = entries.remove(&number).unwrap_or_default();
        let best = entries.iter().map(|entry| entry.answer.number).max().flatten();
        if contest.spurns_the_best
            && entries
                .iter()
                .any(|entry| entry.answer.number < best && entry.answer.number > Some(0))
        {
            entries.retain(|entry| entry.answer.number < best);
        }
        for _ in 0..contest.winners {
            let merit = |entry: &Contender| {
                let is_answered = entry.answer.number > Some(0);
                let repeats = answers.iter().filter(|&answer| *answer == entry.answer).count();
                (
                    entry.ends,
                    is_answered != contest.is_hopeless,
                    Reverse(repeats),
                    entry.answer.peak,
                )
            };
            let Some(best) = entries.iter().position_min_by_key(|entry| Reverse(merit(entry)))
            else {
                break;
            };
            let Contender { origin, cost, answer, features, .. } = entries.remove(best);
            entries.retain(|entry| entry.origin.request.grid.finish != origin.request.grid.finish);
            answers.push(answer);
            chosen.push(Candidate::drawn(origin, cost, features).because(contest.purpose));
        }
    }
    chosen.truncate(wanted);
    Ok(chosen)
}
