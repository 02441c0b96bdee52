//! What can be seen on a map, in a file, or in an answer.

use itertools::Itertools;
use mazesmith_generator::internal::described::{Extreme, Quantity};
use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{Home, MapData, MapParts, Model, Repeat, Symbols};

use crate::described::answers::Answer;
use crate::described::bounds::high;
use crate::described::source::LONGEST_FILE;

/// A kind of behaviour, and one of its variations.
pub(in crate::described) type Sign = (&'static str, String);

pub(super) const BOUND: &str = "a bound";
pub(super) const SIZE: &str = "an extreme size";
pub(super) const FAR_END: &str = "the answer depends on the far end";
const ANSWER: &str = "a kind of answer";
const SYMBOL: &str = "how often a symbol appears";
const PLACE: &str = "where a symbol or a point is";
const OUTLINE: &str = "the outline of a map";
const FILE: &str = "the maps of a file";
/// The order in which reports list them.
pub(super) const GROUPS: [&str; 8] = [BOUND, SIZE, FAR_END, ANSWER, OUTLINE, SYMBOL, PLACE, FILE];

/// Everything with bounds, each with its name.
pub(super) fn quantities(model: &Model) -> Vec<(Quantity, String)> {
    let variables =
        model.variables.iter().enumerate().filter(|&(var, _)| Some(var) != model.template.counter);
    let variables = variables.map(|(var, variable)| {
        let name = &variable.name;
        (
            Quantity::Variable(var),
            if variable.is_word { format!("len({name})") } else { name.clone() },
        )
    });
    let counts = (model.bounds.counts.iter()).map(|(symbols, _)| {
        (Quantity::Count(symbols.clone()), format!("count({})", model.spell_symbols(symbols)))
    });
    // The length of any other list is a number of the file.
    let lists = model
        .template
        .lists
        .iter()
        .enumerate()
        .filter(|(_, list)| !matches!(list.repeat, Repeat::Times(_)));
    let lists = lists
        .map(|(list, _)| (Quantity::Records(list), format!("the records of list {}", list + 1)));
    let weights = model.alphabet.has_weights.then(|| (Quantity::Weight, "cell".to_owned()));
    variables.chain(counts).chain(lists).chain(weights).collect()
}

/// The quantity's least or greatest value on the map.
pub(super) fn value(
    model: &Model,
    map: &MapData,
    quantity: &Quantity,
    extreme: Extreme,
) -> Option<i64> {
    let pick = |values: &mut dyn Iterator<Item = i64>| {
        if extreme == Extreme::Least { values.min() } else { values.max() }
    };
    match quantity {
        &Quantity::Variable(var) => {
            let records = if let Home::Record(list) = model.variables[var].home {
                map.lists[list].len
            } else {
                1
            };
            pick(&mut (0..records).map(|record| map.get(model, var, record)))
        }
        Quantity::Count(symbols) => Some(map.cells.count(symbols) as i64),
        &Quantity::Records(list) => Some(map.lists[list].len as i64),
        Quantity::Weight => {
            let cells = (0..map.cells.len()).map(|index| map.cells.get(index));
            pick(&mut cells.filter(|cell| !model.alphabet.listed().contains(cell)))
        }
    }
}

/// The signs of a map that have nothing to do with bounds.
pub(super) fn of_map(model: &Model, map: &MapData) -> Vec<Sign> {
    let (width, height) = (map.width, map.height);
    let outline = match width.cmp(&height) {
        std::cmp::Ordering::Less => "higher than wide",
        std::cmp::Ordering::Equal => "square",
        std::cmp::Ordering::Greater => "wider than high",
    };
    let mut signs = vec![(OUTLINE, outline.to_owned())];
    let place = |index: usize| {
        let is_at = |at: usize, size: usize| usize::from(at == 0 || at + 1 == size);
        ["inside", "on the border", "in a corner"]
            [is_at(index / width, height) + is_at(index % width, width)]
    };
    for symbol in model.alphabet.listed() {
        let (count, name) =
            (map.cells.count(&Symbols::of([symbol])), model.spell_symbols(&Symbols::of([symbol])));
        let amount = match count {
            0 => "never",
            1 => "once",
            _ if 2 * count >= map.cells.len() => "on half of the cells or more",
            _ => "several times",
        };
        signs.push((SYMBOL, format!("{name} {amount}")));
        if (1..=3).contains(&count) && model.alphabet.marks.contains(&symbol) {
            let cells = (0..map.cells.len()).filter(|&index| map.cells.get(index) == symbol);
            signs.extend(cells.map(|index| (PLACE, format!("{name} {}", place(index)))));
        }
        if model.alphabet.wall.contains(&symbol) && count > 0 {
            let corners = [(0, "the first cell"), (map.cells.len() - 1, "the last cell")];
            let walled = corners.into_iter().filter(|&(index, _)| map.cells.get(index) == symbol);
            signs.extend(walled.map(|(_, cell)| (PLACE, format!("{name} on {cell}"))));
        }
    }
    let points = model.points.iter().filter(|point| point.list.is_none()).filter_map(|point| {
        let [row, column] = [point.row, point.column];
        let index =
            map.index_at(model, map.get(model, row, 0).into(), map.get(model, column, 0).into())?;
        Some((format!("({}, {})", model.variables[row].name, model.variables[column].name), index))
    });
    let points = points.collect_vec();
    signs.extend(points.iter().map(|(name, index)| (PLACE, format!("{name} {}", place(*index)))));
    let together = points.iter().tuple_combinations().filter(|(one, other)| one.1 == other.1);
    signs.extend(together.map(|(one, other)| (PLACE, format!("{} on {}", one.0, other.0))));
    signs
}

/// The kind of an answer, and then each limit of a common type that it passes.
pub(in crate::described) fn of_answer(answer: &Answer) -> Vec<Sign> {
    let kind = match (answer.number, &answer.word) {
        (Some(number @ -1..=1), _) => number.to_string(),
        (Some(..-1), _) => "below -1".to_owned(),
        (Some(_), _) => "above 1".to_owned(),
        (None, word) => word.clone().unwrap_or_else(|| "some text".to_owned()),
    };
    let limits =
        [(255, "255"), (65_535, "65,535"), (i32::MAX.into(), "2^31"), (u32::MAX.into(), "2^32")];
    let passed = limits.into_iter().filter(|&(limit, _)| answer.number > Some(limit));
    [kind]
        .into_iter()
        .chain(passed.map(|(_, name)| format!("above {name}")))
        .map(|name| (ANSWER, name))
        .collect()
}

/// What a file of that problem can show, and whether this one does.
pub(super) fn of_file(model: &Model, maps: &[DescribedMap]) -> Vec<(Sign, bool)> {
    let (cases, mut signs) = (model.bounds.cases, Vec::new());
    if model.template.cases.is_some() && cases.high > cases.low {
        let counts =
            [cases.low, cases.high].into_iter().filter(|&count| count <= LONGEST_FILE as i128);
        signs.extend(
            counts.map(|count| ((BOUND, format!("cases = {count}")), maps.len() as i128 == count)),
        );
    }
    for (sum, bounds) in model.sums.iter().zip(&model.bounds.sums) {
        if !bounds.has_high() || bounds.high <= 0 {
            continue;
        }
        let parts = maps.iter().map(MapParts::data).flat_map(|map| {
            (0..sum.list.map_or(1, |list| map.lists[list].len))
                .map(move |record| map.value(model, &sum.inner, record).unwrap_or(0))
        });
        let name = format!("sum({}) near {}", model.spell(&sum.inner), bounds.high);
        signs.push((
            (BOUND, name),
            parts.fold(0, i128::saturating_add) >= bounds.high - bounds.high / 10,
        ));
    }
    if high(cases) > 1 {
        let somewhere = |test: fn(&DescribedMap, &DescribedMap) -> bool| {
            maps.iter().tuple_windows().any(|(a, b)| test(a, b))
        };
        let (rows, columns) = (model.bounds.rows, model.bounds.columns);
        signs.push(((FILE, "the same map twice".to_owned()), somewhere(|a, b| a == b)));
        if rows.high > rows.low {
            signs.push((
                (FILE, "a high map, then a lower one".to_owned()),
                somewhere(|a, b| a.height() > b.height()),
            ));
        }
        if columns.high > columns.low {
            signs.push((
                (FILE, "a wide map, then a narrower one".to_owned()),
                somewhere(|a, b| a.width() > b.width()),
            ));
        }
    }
    signs
}
