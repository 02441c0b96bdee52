//! How a described problem's cases are measured and varied, in the search for clues.

mod edges;
mod graphs;
mod grids;
mod numbers;
mod repeats;
mod roles;
mod scaling;
mod shapes;
mod words;

use mazesmith_description::internal::{Case, DescriptionParts, MapParts};
use mazesmith_generator::internal::Choices;
use mazesmith_solver::DescribedMap;

use super::Described;
use crate::stress::clues::{Experiments, Measure};

type Measures<'a> = Vec<Measure<'a, DescribedMap>>;

pub(super) fn experiments(problem: &Described) -> Experiments<'_, DescribedMap> {
    let model = problem.model();
    let mut all = grids::experiments(model);
    let kinds = [graphs::measures, numbers::measures, repeats::measures, words::measures];
    all.measures.extend(kinds.into_iter().flat_map(|measures| measures(model)));
    all.variations.extend(numbers::variations(model).into_iter().chain(graphs::variations(model)));
    Experiments { sizing: Some(Box::new(scaling::Sizes::new(problem))), ..all }
}

/// That case in place of the old one, if it keeps the rules.
fn valid(old: &DescribedMap, new: Case) -> Option<DescribedMap> {
    let map = DescribedMap::from_data(old.description(), new);
    old.description().model().first_breach(map.data()).is_none().then_some(map)
}

/// A property of a case. `edit` is to make it hold or not, and need not keep the rules.
fn property<'a>(
    words: impl Into<String>,
    holds: impl Fn(&Case) -> bool + 'a,
    edit: impl Fn(&mut Case, bool, &mut dyn Choices) -> Option<()> + 'a,
) -> Measure<'a, DescribedMap> {
    let holds = move |map: &DescribedMap| holds(map.data());
    Measure::property(words.into(), holds, move |map, wanted, choices| {
        let mut case = map.data().clone();
        edit(&mut case, wanted, choices)?;
        valid(map, case)
    })
}

/// Any one of those.
fn pick<T: Clone>(choices: &mut dyn Choices, all: &[T]) -> Option<T> {
    all.get(choices.below(all.len().max(1))).cloned()
}
