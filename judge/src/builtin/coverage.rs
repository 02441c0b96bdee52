//! What test data should hold, apart from maps that catch known mistakes.

use itertools::{Itertools, iproduct};
use mazesmith_solver::internal::{CellInside, MapInside};
use mazesmith_solver::{Cell, Problem, Route};

use crate::builtin::Catalogued;
use crate::builtin::case::Case;

type Test<T> = Box<dyn Fn(&T) -> bool + Send + Sync>;
type PairTest<P> = Box<dyn Fn(&Case<P>, &Case<P>) -> bool + Send + Sync>;

/// Something that a map can show.
pub struct Feature<P: Problem> {
    pub(crate) group: &'static str,
    pub(crate) name: String,
    /// Whether the test runs a search of its own. Then only a light map can show the feature, since
    /// a hundred such searches on a large one would take minutes.
    pub(crate) searches: bool,
    pub(crate) test: Test<Case<P>>,
}

impl<P: Problem> Feature<P> {
    pub(crate) fn new(
        group: &'static str,
        name: String,
        test: impl Fn(&Case<P>) -> bool + Send + Sync + 'static,
    ) -> Self {
        Feature { group, name, searches: false, test: Box::new(test) }
    }

    pub(crate) fn searching(
        group: &'static str,
        name: String,
        test: impl Fn(&Case<P>) -> bool + Send + Sync + 'static,
    ) -> Self {
        Feature {
            searches: true,
            ..Feature::new(group, name, move |case| case.is_light() && test(case))
        }
    }
}

/// Something that a whole file can show.
pub(crate) struct Pattern<P: Problem> {
    pub(crate) group: &'static str,
    pub(crate) name: String,
    pub(crate) test: Test<[Case<P>]>,
}

/// The problem's own features, then those of size that every problem has.
pub(crate) fn features<P: Catalogued>(problem: P) -> Vec<Feature<P>> {
    let (spec, mut features) = (problem.spec(), problem.features());
    let (low, high) = (*spec.sides.start(), *spec.sides.end());
    let mut add = |group, name, test: Test<Case<P>>| features.push(Feature::new(group, name, test));
    let size = |case: &Case<P>| (case.map.width(), case.map.height());

    for side in spec.sides.clone() {
        add("each width", side.to_string(), Box::new(move |case| size(case).0 == side));
        if !spec.square {
            add("each height", side.to_string(), Box::new(move |case| size(case).1 == side));
        }
    }
    for (width, height) in
        iproduct!([low, high], [low, high]).filter(|(w, h)| !spec.square || w == h)
    {
        add(
            "an extreme size",
            format!("{width}x{height}"),
            Box::new(move |case| size(case) == (width, height)),
        );
    }
    let most = problem.most_cells(high, high);
    for pieces in spec.pieces.clone() {
        let has =
            move |case: &Case<P>, cells| (case.cells(), case.map.starts().len()) == (cells, pieces);
        add(
            "the most open cells",
            format!("{most} with {pieces}"),
            Box::new(move |case| has(case, most)),
        );
        add(
            "only letters are open",
            format!("{}", 2 * pieces),
            Box::new(move |case| has(case, 2 * pieces)),
        );
    }
    let ends = [spec.border, high - 1 - spec.border];
    for (row, column) in iproduct!(0..2, 0..2) {
        let name = format!("{} {}", ["top", "bottom"][row], ["left", "right"][column]);
        let corner = Cell::at(ends[row], ends[column]);
        let is_there = move |case: &Case<P>, cells: &[Cell]| {
            size(case) == (high, high) && case.answer.is_some() && cells.contains(&corner)
        };
        add(
            "a start in a corner of the largest map",
            name.clone(),
            Box::new(move |case| is_there(case, case.map.starts())),
        );
        add(
            "a goal in a corner of the largest map",
            name,
            Box::new(move |case| is_there(case, case.map.goals())),
        );
    }
    features
}

/// The orders and numbers of maps that files should have.
pub(crate) fn patterns<P: Catalogued>(problem: P) -> Vec<Pattern<P>> {
    let mut patterns = Vec::new();
    let mut add =
        |group, name: &str, test| patterns.push(Pattern { group, name: name.to_owned(), test });
    let somewhere = |test: PairTest<P>| -> Test<[Case<P>]> {
        Box::new(move |cases| {
            cases.iter().tuple_windows().any(|(earlier, later)| test(earlier, later))
        })
    };
    let kinds = problem.kinds().iter().enumerate();
    for ((first, first_name), (second, second_name)) in iproduct!(kinds.clone(), kinds) {
        let test =
            somewhere(Box::new(move |a, b| (problem.kind(a), problem.kind(b)) == (first, second)));
        add("one kind of map after another", &format!("{first_name}, then {second_name}"), test);
    }
    add("a repeat", "the same map twice", somewhere(Box::new(|a, b| a == b)));
    let same_walls = |a: &Case<P>, b: &Case<P>| a != b && a.map.grid().open == b.map.grid().open;
    add("a repeat", "the same walls with other letters", somewhere(Box::new(same_walls)));
    add("the number of maps", "a single map", Box::new(|cases| cases.len() == 1));
    add(
        "the number of maps",
        "a full file",
        Box::new(move |cases| cases.len() >= problem.max_maps()),
    );
    patterns
}

/// The six orders of three pieces.
pub(crate) fn orders() -> impl Iterator<Item = [usize; 3]> + Clone {
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter()
}

/// Whether the best route under other rules has another length than the answer.
pub(crate) fn changes_answer<P: Problem>(case: &Case<P>, route: Option<Route>) -> bool {
    route.map(|route| route.steps() as u32) != case.answer
}

pub(crate) fn has_states<P: Problem>(case: &Case<P>, states: u64) -> bool {
    case.map.state_bound() >= states && case.map.states() >= states
}

pub(crate) fn many_states<P: Problem>(states: u64) -> Feature<P> {
    Feature::new("many states", format!("at least {states}"), move |case| has_states(case, states))
}
