//! Values that come twice: in one column, or in two.

use std::collections::HashSet;

use itertools::Itertools;
use mazesmith_description::internal::{Case, Model, Var};
use mazesmith_generator::internal::Choices;
use mazesmith_solver::DescribedMap;

use super::numbers::near;
use super::roles::{Role, name, places, values, with_role};
use super::{Measures, pick, property};
use crate::stress::clues::Measure;

const MOST_PAIRS: usize = 6;
/// How often a value that is new is looked for, each time from a value that was not.
const TRIES: usize = 12;

pub(super) fn measures(model: &Model) -> Measures<'_> {
    let plain = with_role(model, Role::Plain);
    let columns = plain.clone().filter(|&var| model.table_of(var).is_some());
    let mut all: Measures = columns.flat_map(|var| of_column(model, var)).collect();
    let are_alike = |&(one, other): &(Var, Var)| {
        let [one, other] = [one, other].map(|var| &model.variables[var]);
        let is_column = one.home.table().or(other.home.table()).is_some();
        // In `a < b`, the bounds are one apart.
        is_column && one.of == other.of && one.bounds.high.abs_diff(other.bounds.high) <= 1
    };
    let pairs = plain.tuple_combinations().filter(are_alike).take(MOST_PAIRS);
    all.extend(pairs.map(|(one, other)| shared(model, one, other)));
    all
}

fn of_column(model: &Model, var: Var) -> [Measure<'_, DescribedMap>; 3] {
    let is_row = model.table_of(var).is_some_and(|table| model.tables[table].element().is_some());
    let things = format!("{} of {}", if is_row { "elements" } else { "values" }, name(model, var));
    let values = move |case: &Case| values(model, case, var);
    // Makes one value like another that is at most so far before it.
    let copy = move |case: &mut Case, reach: usize, choices: &mut dyn Choices| {
        let places = places(model, case, var);
        let later = choices.between(1, places.len().checked_sub(1).filter(|&last| last > 0)?);
        let mut pair = [places[later], places[later - choices.between(1, later.min(reach))]];
        choices.shuffle(&mut pair);
        case.numbers_mut(var)[pair[0]] = case.get(var, pair[1]);
        Some(())
    };
    let equal = property(
        format!("when two {things} are equal"),
        move |case| !values(case).into_iter().all_unique(),
        move |case, wanted, choices| match wanted {
            true => copy(case, usize::MAX, choices),
            false => {
                let (mut taken, mut seen) = (values(case).into_iter().collect(), HashSet::new());
                let mut places = places(model, case, var);
                choices.shuffle(&mut places);
                places.retain(|&place| !seen.insert(case.get(var, place)));
                places
                    .into_iter()
                    .try_for_each(|at| renew(model, case, (var, at), &mut taken, choices))
            }
        },
    );
    let adjacent = property(
        format!("when two neighbouring {things} are equal"),
        move |case| values(case).into_iter().tuple_windows().any(|(a, b)| a == b),
        move |case, wanted, choices| match wanted {
            true => copy(case, 1, choices),
            false => places(model, case, var).into_iter().tuple_windows().try_for_each(|(a, b)| {
                let old = case.get(var, a);
                if old == case.get(var, b) {
                    renew(model, case, (var, b), &mut HashSet::from([old]), choices)?;
                }
                Some(())
            }),
        },
    );
    let uniform = property(
        format!("when all {things} are equal"),
        move |case| values(case).into_iter().all_equal(),
        move |case, wanted, choices| {
            let place = pick(choices, &places(model, case, var))?;
            let old = case.get(var, place);
            if wanted {
                case.numbers_mut(var).fill(old);
                return Some(());
            }
            renew(model, case, (var, place), &mut HashSet::from([old]), choices)
        },
    );
    [equal, adjacent, uniform]
}

fn shared(model: &Model, one: Var, other: Var) -> Measure<'_, DescribedMap> {
    let some = |var| format!("{}{}", model.table_of(var).map_or("", |_| "some "), name(model, var));
    let set = move |case: &Case, var| values(model, case, var).into_iter().collect::<HashSet<_>>();
    property(
        format!("when {} equals {}", some(one), some(other)),
        move |case| !set(case, one).is_disjoint(&set(case, other)),
        move |case, wanted, choices| {
            let [var, from] = if choices.chance(50) { [one, other] } else { [other, one] };
            let mut places = places(model, case, var);
            if wanted {
                let value = pick(choices, &values(model, case, from))?;
                case.numbers_mut(var)[pick(choices, &places)?] = value;
                return Some(());
            }
            let taken = set(case, from);
            places.retain(|&place| taken.contains(&case.get(var, place)));
            let mut taken = &taken | &set(case, var);
            places.into_iter().try_for_each(|at| renew(model, case, (var, at), &mut taken, choices))
        },
    )
}

/// Gives that place a value near its own that is not taken, and takes it.
fn renew(
    model: &Model,
    case: &mut Case,
    (var, place): (Var, usize),
    taken: &mut HashSet<i64>,
    choices: &mut dyn Choices,
) -> Option<()> {
    let mut from = case.get(var, place);
    case.numbers_mut(var)[place] = (0..TRIES).find_map(|_| {
        let near = near(model, var, from, choices);
        from = *near.first()?;
        near.into_iter().find(|&new| taken.insert(new))
    })?;
    Some(())
}
