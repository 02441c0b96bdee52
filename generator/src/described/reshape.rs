//! Drops, doubles and reorders lines, and carries points and marks along.

use std::ops::Range;

use mazesmith_solver::internal::described::{Cells, MapData};

use super::board::Kind;
use super::palette::Role;
use super::plan::Plan;
use super::system::Id;

/// Which of the old rows, or columns, the new ones are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    /// All but these.
    Without(Range<usize>),
    /// Only these, and the outermost if a rule is about the border.
    Only(Range<usize>),
    /// All, and these twice.
    Doubled(Range<usize>),
    Reversed,
}

impl Kept {
    pub(super) const ALL: Kept = Kept::Without(0..0);

    fn sources(&self, side: usize, has_border: bool) -> Vec<usize> {
        let is_edge = |line: usize| has_border && (line == 0 || line == side - 1);
        match self {
            Kept::Without(run) => (0..side).filter(|line| !run.contains(line)).collect(),
            Kept::Only(run) => {
                (0..side).filter(|&line| run.contains(&line) || is_edge(line)).collect()
            }
            Kept::Doubled(run) => (0..run.end.min(side)).chain(run.start..side).collect(),
            Kept::Reversed => (0..side).rev().collect(),
        }
    }
}

/// A map after a change, before it is mended.
pub(super) struct Edited {
    pub(super) map: MapData,
    /// What the change set, which the rest must follow.
    pub(super) lead: Option<(Id, i128)>,
    /// The marks that were cut away, each with the nearest cell that is left.
    pub(super) lost: Vec<(Kind, usize)>,
}

pub(super) fn reshaped(plan: &Plan, old: &MapData, [columns, rows]: &[Kept; 2]) -> Option<Edited> {
    let has_border = plan.border.is_some();
    let (columns, rows) =
        (columns.sources(old.width, has_border), rows.sources(old.height, has_border));
    if columns.is_empty() || rows.is_empty() {
        return None;
    }
    let cells = gathered(
        &old.cells,
        rows.iter().flat_map(|y| columns.iter().map(move |x| y * old.width + x)),
    );
    let (numbers, words, lists) = (old.numbers.clone(), old.words.clone(), old.lists.clone());
    let mut map =
        MapData { width: columns.len(), height: rows.len(), cells, numbers, words, lists };
    let (xs, ys) = (destinations(&columns, old.width), destinations(&rows, old.height));
    move_points(plan, old, &mut map, |x, y| (xs[x], ys[y]));
    let mut lost = Vec::new();
    for (kind, &value) in plan.palette.kinds().zip(&plan.palette.values) {
        if plan.palette.role(kind) == Role::Mark && plan.counted[usize::from(kind)].is_some() {
            let places =
                places_of(&old.cells, value).map(|index| (index % old.width, index / old.width));
            let gone = places.filter(|&(x, y)| (columns[xs[x]], rows[ys[y]]) != (x, y));
            lost.extend(gone.take(8).map(|(x, y)| (kind, ys[y] * map.width + xs[x])));
        }
    }
    Some(Edited { map, lead: None, lost })
}

/// For each old line, the new line that it became, or else one beside where it was.
fn destinations(sources: &[usize], side: usize) -> Vec<usize> {
    let mut lines = vec![None; side];
    sources.iter().enumerate().rev().for_each(|(line, &source)| lines[source] = Some(line));
    let carry = |last: &mut usize, line: Option<usize>| {
        *last = line.unwrap_or(*last);
        Some(*last)
    };
    lines.into_iter().scan(0, carry).collect()
}

pub(super) fn gathered(cells: &Cells, indices: impl Iterator<Item = usize>) -> Cells {
    match cells {
        Cells::Grid(bytes) => Cells::Grid(indices.map(|index| bytes[index]).collect()),
        Cells::Matrix(numbers) => Cells::Matrix(indices.map(|index| numbers[index]).collect()),
    }
}

/// The indices of the cells that hold a symbol.
pub(super) fn places_of(cells: &Cells, value: i64) -> impl Iterator<Item = usize> + '_ {
    (0..cells.len()).filter(move |&index| cells.get(index) == value)
}

/// Each site that numbers can move, with each of its records and its cell there.
pub(super) fn points<'a>(
    plan: &'a Plan,
    map: &'a MapData,
) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let sites =
        plan.sites.iter().enumerate().filter(|(_, site)| site.variables(plan.model()) != [None; 2]);
    sites.flat_map(move |(index, site)| {
        let records = 0..site.list.map_or(1, |list| map.lists[list].len);
        records.filter_map(move |record| {
            Some((index, record, map.index_of(plan.model(), &site.place, record)?))
        })
    })
}

pub(super) fn move_points(
    plan: &Plan,
    old: &MapData,
    map: &mut MapData,
    to: impl Fn(usize, usize) -> (usize, usize),
) {
    for (site, record, index) in points(plan, old) {
        put_point(plan, map, site, record, to(index % old.width, index / old.width));
    }
}

pub(super) fn put_point(
    plan: &Plan,
    map: &mut MapData,
    site: usize,
    record: usize,
    (x, y): (usize, usize),
) {
    let model = plan.model();
    for (var, line) in plan.sites[site].variables(model).into_iter().zip([x, y]) {
        if let Some(var) = var {
            *map.number_mut(model, var, record) = model.origin.saturating_add(line as i64);
        }
    }
}
