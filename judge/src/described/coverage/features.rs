//! What can be seen on a map, in a file, or in an answer.

use itertools::Itertools;
use mazesmith_description::internal::{
    Axis, AxisId, Case, Evaluator, Expr, Interval, Kinds, MapParts, Model, Scope, Sum, Term,
};
use mazesmith_generator::internal::described::{
    Extreme, Quantity, Subject, ValueFeature, value_features,
};
use mazesmith_solver::DescribedMap;

use crate::described::answers::Answer;
use crate::described::bounds::high;
use crate::described::file_shapes::LONGEST_FILE;
use crate::grade::assessment::Feature;

pub(super) const BOUND: &str = "a bound";
pub(super) const SIZE: &str = "an extreme size";
pub(super) const FAR_END: &str = "the answer depends on the far end";
pub(super) const NEEDED: &str = "the answer depends on a symbol";
const NUMBERS: &str = "the values of a row or a column";
const WORDS: &str = "the letters of a word";
const GRAPH: &str = "the shape of a graph";
const RECORDS: &str = "the ranges and kinds of records";
const ANSWER: &str = "a kind of answer";
pub(super) const SYMBOL: &str = "how often a symbol appears";
pub(super) const PLACE: &str = "where a symbol or a point is";
pub(super) const OUTLINE: &str = "the outline of a map";
const MAPS: &str = "the maps of a file";
const CASES: &str = "the cases of a file";
/// The order in which reports list them.
pub(super) const GROUPS: [&str; 14] = [
    BOUND, SIZE, NUMBERS, WORDS, GRAPH, RECORDS, FAR_END, NEEDED, ANSWER, OUTLINE, SYMBOL, PLACE,
    MAPS, CASES,
];

/// Everything with bounds, each with its name.
pub(super) fn quantities(model: &Model) -> Vec<(Quantity, String)> {
    let variables = model
        .variables
        .indices()
        .filter(|&var| Some(var) != model.template.counter)
        .map(Term::Variable);
    let of_grids = model.grids.iter_enumerated().flat_map(|(id, grid)| {
        let counts = grid.counts.iter().map(move |(symbols, _)| Term::Count(id, symbols.clone()));
        counts.chain(grid.alphabet.has_weights.then_some(Term::Cell(id)))
    });
    let terms = variables
        .chain(of_grids)
        .map(|term| (Quantity::Term(term.clone()), model.spell(&Expr::Term(term))));
    // The length of any other list is a number of the file.
    let lists = model.tables.indices().filter(|&list| model.tables[list].length().is_none());
    terms
        .chain(lists.map(|list| {
            (Quantity::Length(list), format!("the records of list {}", list.index() + 1))
        }))
        .collect()
}

/// The quantity's least or greatest value in the case.
pub(super) fn value(
    model: &Model,
    case: &Case,
    quantity: &Quantity,
    extreme: Extreme,
) -> Option<i64> {
    let (term, scope) = match quantity {
        Quantity::Length(list) => return Some(case.tables[*list].len as i64),
        Quantity::Term(Term::Variable(var))
            if model.variables[*var].kinds == Kinds::ALL && !model.variables[*var].is_word() =>
        {
            let numbers = case.numbers(*var).iter().copied();
            return if extreme == Extreme::Least { numbers.min() } else { numbers.max() };
        }
        Quantity::Term(term @ Term::Variable(var)) => (term, model.scope_of_variable(*var)),
        Quantity::Term(term @ Term::Cell(grid)) => {
            (term, Scope { weights: Some(*grid), ..Scope::default() })
        }
        Quantity::Term(term) => (term, Scope::default()),
        _ => return None,
    };
    let evaluator = Evaluator::new(model, case);
    let values = evaluator.positions(scope).flat_map(|at| evaluator.term(term, at));
    if extreme == Extreme::Least { values.min() } else { values.max() }?.try_into().ok()
}

/// What the rows, words and graphs of a case are like, of those that are about as large as `longest`
/// says that their axes get. Small ones have every structure by chance, and try no limit.
pub(super) fn of_values(model: &Model, case: &Case, longest: &[usize]) -> Vec<Feature> {
    let is_largest = |axis: AxisId| {
        let most = longest.get(axis.index()).copied().unwrap_or(usize::MAX);
        case.measure(model, &model.axes[axis]) >= most - most / 10
    };
    let named = |ValueFeature { subject, phrase, axis }| {
        let group = match subject {
            Subject::Numbers => NUMBERS,
            Subject::Words => WORDS,
            Subject::Graph => GRAPH,
            Subject::Records => RECORDS,
        };
        let Axis { name, length, .. } = &model.axes[axis];
        let only = length.as_ref().and_then(|length| length.variables().exactly_one().ok());
        let size = only.map_or_else(|| name.clone(), |var| model.spell(&var.into()));
        (group, format!("{phrase}, with {size} largest"))
    };
    value_features(model, case, &is_largest).into_iter().map(named).collect()
}

/// The kind of an answer, and then each limit of a common type that it passes.
pub(in crate::described) fn of_answer(answer: &Answer) -> Vec<Feature> {
    let kind = match (answer.number, &answer.word) {
        (Some(number @ -1..=1), _) => number.to_string(),
        (Some(..-1), _) => "below -1".to_owned(),
        (Some(_), _) => "above 1".to_owned(),
        (None, word) => word.clone().unwrap_or_else(|| "some text".to_owned()),
    };
    let limits =
        [(255, "255"), (65_535, "65,535"), (i32::MAX.into(), "2^31"), (u32::MAX.into(), "2^32")];
    let passed = limits.into_iter().filter(|&(limit, _)| answer.peak > Some(limit));
    [kind]
        .into_iter()
        .chain(passed.map(|(_, name)| format!("above {name}")))
        .map(|name| (ANSWER, name))
        .collect()
}

/// What a file of that problem can show, and whether this one does.
pub(super) fn of_file(model: &Model, maps: &[DescribedMap]) -> Vec<(Feature, bool)> {
    let (cases, mut features) = (model.cases, Vec::new());
    if model.template.cases.is_some() && cases.high > cases.low {
        let counts =
            [cases.low, cases.high].into_iter().filter(|&count| count <= LONGEST_FILE as i128);
        features.extend(
            counts.map(|count| ((BOUND, format!("cases = {count}")), maps.len() as i128 == count)),
        );
    }
    for (index, Sum { inner, bounds }) in model.sums.iter().enumerate() {
        if !bounds.has_high() || bounds.high <= 0 {
            continue;
        }
        let parts = maps.iter().map(|map| map.data().value(model, inner).unwrap_or(0));
        let name = format!("{} near {}", model.spell(&Expr::Term(Term::Sum(index))), bounds.high);
        features.push((
            (BOUND, name),
            parts.fold(0, i128::saturating_add) >= bounds.high - bounds.high / 10,
        ));
    }
    if high(cases) > 1 {
        let somewhere = |test: fn(&DescribedMap, &DescribedMap) -> bool| {
            maps.iter().tuple_windows().any(|(a, b)| test(a, b))
        };
        let (rows, columns) = model
            .grids
            .first()
            .map_or((Interval::EMPTY, Interval::EMPTY), |grid| (grid.heights, grid.widths));
        let file = if model.grids.is_empty() { CASES } else { MAPS };
        features
            .push(((file, format!("the same {} twice", model.noun())), somewhere(|a, b| a == b)));
        if model.grids.is_empty() && model.axes.iter().any(|it| it.lengths.high > it.lengths.low) {
            let bulks = maps.iter().map(|map| map.data().bulk(model));
            let falls = bulks.tuple_windows().any(|(a, b)| a > b);
            features.push(((file, "a large case, then a smaller one".to_owned()), falls));
        }
        if rows.high > rows.low {
            features.push((
                (file, "a high map, then a lower one".to_owned()),
                somewhere(|a, b| a.height() > b.height()),
            ));
        }
        if columns.high > columns.low {
            features.push((
                (file, "a wide map, then a narrower one".to_owned()),
                somewhere(|a, b| a.width() > b.width()),
            ));
        }
    }
    features
}
