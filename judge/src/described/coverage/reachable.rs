//! What test data for a problem can show. Only what some valid case was seen to show counts, so
//! the impossible is never a gap.

use anyhow::Result;
use itertools::{Itertools, iproduct};
use mazesmith_description::internal::{MapParts, Term};
use mazesmith_generator::internal::Seeded;
use mazesmith_generator::internal::described::{Drawn, Extreme, Quantity, Request, Scale};
use mazesmith_solver::DescribedMap;
use rayon::prelude::*;

use super::features::{self, BOUND, FAR_END, GROUPS, SIZE};
use super::{grid, symbols};
use crate::described::Described;
use crate::described::answers::{Answer, Asker};
use crate::described::candidate::{Candidate, SeededRequest, outline};
use crate::grade::assessment::Feature;
use crate::problem::Problem;
use crate::problem::referee::Referee;

/// How many small cases are looked at, and how many extreme ones, with a grid and without.
const SMALL_CASES: usize = 200;
const EXTREME_CASES: [u64; 2] = [3, 18];
/// A word is a kind of answer if so many of a hundred cases have it. A way in letters is not.
const COMMON_PERCENT: usize = 4;
/// The smallest size, the largest, and those that are large in one direction only.
const SCALES: [Scale; 4] = [Scale::Smallest, Scale::Largest, Scale::Row, Scale::Column];

#[derive(Default)]
pub(in crate::described) struct Reachable {
    /// Each bound that a case can reach, with its value and its name.
    bounds: Vec<(Quantity, Extreme, i64, String)>,
    /// The sizes at those scales, in words, unless a case has only one length.
    sizes: Vec<String>,
    /// The sides of a grid at those scales.
    pub(super) sides: Vec<(usize, usize)>,
    /// Without a grid, the greatest length of each axis at those scales.
    longest: Vec<usize>,
    /// All that single cases can show, in the order of a report.
    pub(in crate::described) features: Vec<Feature>,
    /// The valid cases that were looked at.
    pub(in crate::described) witnesses: Vec<Candidate>,
}

impl Reachable {
    pub(super) fn new(problem: &Described) -> Result<Reachable> {
        let (model, asker) = (problem.model(), Asker::new(problem));
        let of = |scale| Request { scale, ..Request::default() };
        let at_bounds = iproduct!(features::quantities(model), Extreme::ALL).collect_vec();
        let bounds = (at_bounds.iter()).map(|((quantity, _), extreme)| Request {
            bound: Some((quantity.clone(), **extreme)),
            ..of(Scale::Tiny)
        });
        let extremes = (0..EXTREME_CASES[usize::from(model.grids.is_empty())])
            .map(|turn| Request::extreme(model, turn, &mut Seeded::new(0, turn)));
        let small = (0..asker.effort(SMALL_CASES))
            .map(|index| of([Scale::Tiny, Scale::Small, Scale::Tiny, Scale::Medium][index % 4]));
        let requests = SCALES.map(of).into_iter().chain(bounds).chain(extremes).chain(small);
        let origins = (0..).zip(requests);
        let origins =
            origins.map(|(index, request)| SeededRequest { request, seed: 0, index }).collect_vec();

        let mut reachable = Reachable::default();
        let sized = origins[..SCALES.len()].par_iter().filter_map(|origin| origin.draw(problem));
        for drawn in sized.collect::<Vec<_>>() {
            reachable.note_size(problem, &drawn.map);
        }
        let bounds = at_bounds.par_iter().zip(&origins[SCALES.len()..]).filter_map(
            |(((quantity, name), extreme), origin)| {
                let value =
                    features::value(model, origin.draw(problem)?.map.data(), quantity, **extreme)?;
                let spelled = match quantity {
                    Quantity::Term(term @ Term::Variable(_)) => {
                        model.spell_value(term, value.into())
                    }
                    _ => value.to_string(),
                };
                Some((quantity.clone(), **extreme, value, format!("{name} = {spelled}")))
            },
        );
        reachable.bounds = bounds.collect();
        // What never varies is no bound to reach.
        let fixed = reachable.bounds.iter().map(|bound| bound.3.clone()).duplicates().collect_vec();
        reachable.bounds.retain(|bound| !fixed.contains(&bound.3));

        let look = |referee: &mut Box<dyn Referee<_> + '_>, origin: SeededRequest| {
            let Some(Drawn { map, .. }) = origin.draw(problem) else { return Ok(None) };
            let Some(answer) = asker.one(&mut **referee, &map)? else { return Ok(None) };
            let features = reachable.features_of(problem, &map, &answer);
            Ok(Some((Candidate::drawn(origin, problem.cost(&map), features), answer.word)))
        };
        let seen: Result<Vec<_>> =
            origins.into_par_iter().with_max_len(4).map_init(|| asker.referee(), look).collect();
        let mut seen = seen?.into_iter().flatten().collect_vec();
        for (map, answer, needed) in symbols::witnesses(problem, &asker)? {
            let mut features = reachable.features_of(problem, &map, &answer);
            features.extend(needed.into_iter().map(|symbol| symbols::feature(model, symbol)));
            seen.push((Candidate::kept(problem, map, features), answer.word));
        }
        let words = seen.iter().filter_map(|(_, word)| word.as_ref()).counts();
        let is_rare = |feature: &&Feature| {
            words
                .get(&feature.1)
                .is_some_and(|&count| words.len() > 4 && 100 * count < COMMON_PERCENT * seen.len())
        };

        let bounds = reachable.bounds.iter().map(|bound| (BOUND, bound.3.clone()));
        let sizes = reachable.sizes.iter().map(|size| (SIZE, size.clone()));
        let ends = reachable.far_ends().map(|(_, _, name)| (FAR_END, name));
        let shown = seen.iter().flat_map(|(witness, _)| &witness.features);
        let shown = shown.filter(|feature| !is_rare(feature)).cloned().sorted();
        let features = bounds.chain(sizes).chain(ends).chain(shown).unique();
        reachable.features = features
            .sorted_by_key(|feature| GROUPS.iter().position(|&group| group == feature.0))
            .collect();
        reachable.witnesses = seen.into_iter().map(|(witness, _)| witness).collect();
        Ok(reachable)
    }

    fn note_size(&mut self, problem: &Described, map: &DescribedMap) {
        let model = problem.model();
        if model.grids.is_empty() {
            self.longest.resize(model.axes.len(), 0);
            for (most, axis) in self.longest.iter_mut().zip(&model.axes) {
                *most = map.data().measure(model, axis).max(*most);
            }
        } else {
            self.sides.push((map.width(), map.height()));
        }
        if !model.grids.is_empty() || problem.sizes(map).len() > 1 {
            self.sizes.push(outline(problem, map));
        }
    }

    /// What the case shows at sight.
    pub(super) fn features_at_sight(
        &self,
        problem: &Described,
        map: &DescribedMap,
    ) -> Vec<Feature> {
        let (model, case) = (problem.model(), map.data());
        let mut features = grid::of_map(model, case);
        features.extend(features::of_values(model, case, &self.longest));
        for (quantity, extreme, bound, name) in &self.bounds {
            let reaches = |value: i64| {
                if *extreme == Extreme::Least { value <= *bound } else { value >= *bound }
            };
            let value = features::value(model, case, quantity, *extreme);
            features.extend(value.is_some_and(reaches).then(|| (BOUND, name.clone())));
        }
        let size = (!self.sizes.is_empty()).then(|| outline(problem, map));
        features.extend(size.filter(|size| self.sizes.contains(size)).map(|size| (SIZE, size)));
        features
    }

    /// The same with its answer's.
    pub(in crate::described) fn features_of(
        &self,
        problem: &Described,
        map: &DescribedMap,
        answer: &Answer,
    ) -> Vec<Feature> {
        [self.features_at_sight(problem, map), features::of_answer(answer)].concat()
    }
}
