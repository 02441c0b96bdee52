//! What a large case is like in words, and a random one of its size to hold it against.

use itertools::Itertools;
use mazesmith_description::internal::{Case, MapParts, Model, Symbols, TableId, Var};
use mazesmith_generator::internal::Seeded;
use mazesmith_generator::internal::described::{
    Amount, FileSoFar, Finish, GridWish, Level, Pattern, Placement, Relief, Request, Scale,
    Subject, Wish, value_features,
};
use mazesmith_solver::DescribedMap;

use super::roles::{Role, name, role, values};
use super::valid;
use crate::described::Described;
use crate::problem::Problem;
use crate::stress::clues::Part;
use crate::stress::clues::limit::grouped;

/// A file of more cases than this has no shape, and nor has a case that costs less.
const MOST_CASES: usize = 100;
const LEAST_COST: u64 = 16;
/// Values that are all multiples of at least this are worth a word.
const LARGE_FACTOR: u64 = 64;
/// So are more cells of a mark than this.
const MANY_MARKS: usize = 20;

/// Random cases with the sizes of those, and if the rules allow with their single numbers.
pub(super) fn plain(problem: &Described, file: &[DescribedMap]) -> Option<Vec<DescribedMap>> {
    let (model, choices) = (problem.model(), &mut Seeded::new(0, 0));
    if file.len() > MOST_CASES || file.iter().all(|map| problem.cost(map) < LEAST_COST) {
        return None;
    }
    let mut plain = Vec::new();
    for map in file {
        let grid = map.data().grids.first();
        let request = Request {
            scale: grid.map_or(Scale::Largest, |it| {
                Scale::Exactly(it.width, it.height / it.layers.max(1))
            }),
            sized_like: Some(map.clone()),
            grid: GridWish {
                pattern: Pattern::named("sparse"),
                finish: Some(Finish::Plain),
                placement: Some(Placement::Farthest),
                amount: Some(Amount::One),
                relief: Some(Relief::Uniform),
                ..GridWish::default()
            },
            values: Wish {
                numbers: Some(Level::Uniform),
                is_damaged: Some(false),
                ..Wish::default()
            },
            most_tries: Some(4),
            ..Request::default()
        };
        let so_far = FileSoFar::of(&plain).without_sums();
        let drawn = problem.sampler.draw(&request, &so_far, choices).ok()?.map;
        let singles = model.columns(None).filter(|&var| role(model, var) == Role::Plain);
        let new = mixed(model, &drawn, map, &singles.collect_vec()).unwrap_or(drawn);
        // Rows and words within records may have come out shorter.
        plain.push(Some(new).filter(|new| 10 * problem.cost(new) >= 9 * problem.cost(map))?);
    }
    Some(plain)
}

/// The map with those columns of the other.
fn mixed(
    model: &Model,
    map: &DescribedMap,
    other: &DescribedMap,
    vars: &[Var],
) -> Option<DescribedMap> {
    let (mut case, other) = (map.data().clone(), other.data());
    let differs = |&table: &TableId| case.tables[table] != other.tables[table];
    // Records of other kinds or lengths can only be taken whole.
    let tables = vars.iter().filter_map(|&var| model.table_of(var)).filter(differs);
    let lists = tables.map(|table| model.tables[table].parent.unwrap_or(table)).collect_vec();
    let mut vars = vars.to_vec();
    for (table, layout) in model.tables.iter_enumerated() {
        if lists.contains(&layout.parent.unwrap_or(table)) {
            case.tables[table] = other.tables[table].clone();
            vars.extend(model.columns(Some(table)));
        }
    }
    vars.into_iter().for_each(|var| case.columns[var] = other.columns[var].clone());
    valid(map, case)
}

pub(super) fn parts(
    problem: &Described,
    file: &[DescribedMap],
    plain: &[DescribedMap],
) -> Vec<Part<DescribedMap>> {
    let model = problem.model();
    let Some(place) = file.iter().position_max_by_key(|map| problem.cost(map)) else {
        return Vec::new();
    };
    let case = file[place].data();
    let usual = value_features(model, plain[place].data(), &|_| true);
    let mut features = value_features(model, case, &|_| true);
    features.retain(|it| usual.iter().all(|usual| usual.phrase != it.phrase));
    let features = features.iter().filter_map(|feature| {
        let (names, words) = feature.phrase.split_once(": ")?;
        let vars: Vec<_> = names.split(", ").map(|name| model.find(name)).collect::<Option<_>>()?;
        // Of a graph, its loops and repeats are seldom the point.
        let subject = match feature.subject {
            Subject::Graph if words.starts_with("with ") => return None,
            Subject::Graph => "the graph".to_owned(),
            _ => vars.iter().map(|&var| format!("`{}`", model.variables[var].name)).join(" to "),
        };
        Some((vars, format!("{subject}: {words}")))
    });
    let is_part = |&var: &Var| {
        model.variables[var].is_word()
            || model.table_of(var).is_some() && role(model, var) == Role::Plain
    };
    let columns = model.variables.indices().filter(is_part);
    let patterns = columns.clone().filter_map(|var| {
        let words =
            of_numbers(&values(model, case, var)).filter(|_| role(model, var) == Role::Plain)?;
        Some((vec![var], format!("{}: {words}", name(model, var))))
    });
    let graphs = model.graphs().map(|(_, graph)| {
        (
            graph.ends.iter().flat_map(|end| end.variables()).collect(),
            "that of the graph".to_owned(),
        )
    });
    let others = columns.map(|var| (vec![var], format!("that of `{}`", model.variables[var].name)));
    let mut named = Vec::new();
    let all = patterns.chain(features).chain(graphs).chain(others).filter_map(|(vars, words)| {
        let is_new = vars.iter().all(|var| !named.contains(var));
        named.extend(vars.iter().copied().filter(|_| is_new));
        let mix = |(map, plain)| mixed(model, map, plain, &vars);
        is_new.then(|| Part { words, plain: file.iter().zip(plain).map(mix).collect() })
    });
    of_grids(problem, file, plain, place).into_iter().chain(all).collect()
}

/// What the generator's own words miss.
fn of_numbers(values: &[i64]) -> Option<String> {
    let first = *values.first()?;
    let gcd = |mut a: u64, mut b: u64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let step = values.iter().fold(0, |step, value| gcd(step, value.abs_diff(first)));
    let pairs = || values.iter().tuple_windows();
    let is_most = |count: usize| 10 * count >= 9 * values.len();
    let (rises, falls) =
        (pairs().filter(|(a, b)| a < b).count(), pairs().filter(|(a, b)| a > b).count());
    Some(match step {
        0 => format!("all {first}"),
        LARGE_FACTOR.. if first.unsigned_abs().is_multiple_of(step) => {
            format!("all multiples of {}", grouped(step))
        }
        LARGE_FACTOR.. => format!("all a multiple of {} apart", grouped(step)),
        _ if is_most(values.len() - rises - falls) => "long runs of equal values".to_owned(),
        _ if is_most(rises) => "mostly rising".to_owned(),
        _ if is_most(falls) => "mostly falling".to_owned(),
        _ => return None,
    })
}

/// The grids as one part, in the words for the first one of the map at that place.
fn of_grids(
    problem: &Described,
    file: &[DescribedMap],
    plain: &[DescribedMap],
    place: usize,
) -> Option<Part<DescribedMap>> {
    let (layout, grid) = (problem.model().grids.first()?, &file[place].data().grids[0]);
    let count = |symbols: &[i64]| grid.cells.count(&Symbols::of(symbols.iter().copied()));
    let mut words = Vec::new();
    if !layout.alphabet.wall.is_empty() {
        words.push(match count(&layout.alphabet.wall) {
            0 => "no walls".to_owned(),
            walls if 100 * walls < grid.cells.len() => format!("walls in only {walls} cells"),
            walls => format!("{}% walls", 100 * walls / grid.cells.len()),
        });
    }
    for &mark in layout.alphabet.marks.iter().filter(|&&mark| count(&[mark]) > MANY_MARKS) {
        let name = layout.spell(&Symbols::of([mark]));
        words.push(format!("{} cells of {name}", grouped(count(&[mark]) as u64)));
    }
    let way = problem.sampler.distance(&file[place]);
    if way > 4 * (grid.width + grid.height) {
        words.push(format!("a way of {} steps", grouped(way as u64)));
    }
    let mix = |(map, plain): (&DescribedMap, &DescribedMap)| {
        valid(map, Case { grids: plain.data().grids.clone(), ..map.data().clone() })
    };
    let words = match words.is_empty() {
        true => "that of the map".to_owned(),
        false => format!("the map: {}", words.join(", ")),
    };
    Some(Part { words, plain: file.iter().zip(plain).map(mix).collect() })
}
