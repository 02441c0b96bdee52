//! The edits that may make a map simpler. Each list has the boldest first, and is the shorter the
//! larger the map, since every edit costs a run on it.

use std::collections::VecDeque;

use mazesmith_solver::internal::described::{Interval, MapData};

use super::change::{Area, Change};
use super::crops::{cut_pairs, cuts, mark_cells, windows};
use super::palette::Role;
use super::plan::Plan;
use super::reshape::points;
use crate::shrink::runs;

/// A way to list edits, up to so many.
pub(super) type Lister = fn(&Plan, &MapData, usize) -> Vec<Change>;

/// The first [`BOLD`] make the input shorter, and the rest make it plainer.
pub(super) const LISTERS: &[Lister] =
    &[windows, records, cuts, marks, cells, numbers, words, weights, moves, cut_pairs];
pub(super) const BOLD: usize = 3;

/// The cells and records of a map, by what they cost to edit and to run.
pub(super) fn bulk(map: &MapData) -> usize {
    let lists = map.lists.iter().map(|list| 8 * list.len);
    map.cells.len() + lists.chain(map.words.iter().map(String::len)).sum::<usize>()
}

/// How many edits of one kind are worth their runs.
pub(super) fn budget(map: &MapData) -> usize {
    (16_000 / (bulk(map) + 1).isqrt()).clamp(16, 600)
}

/// The allowed value nearest to zero.
pub(super) fn simplest(bounds: Interval) -> i128 {
    0.clamp(bounds.low, bounds.high)
}

/// The symbol that a simple map is full of: floor, unless floor may only form corridors.
pub(super) fn blank(plan: &Plan) -> i64 {
    let palette = &plan.palette;
    let is_thin = |kind| plan.no_square.iter().any(|set| set[kind]);
    let rank = |&kind: &u8| {
        (palette.role(kind) == Role::Mark, is_thin(kind), palette.role(kind) == Role::Wall)
    };
    let kind = palette.kinds().min_by_key(rank).unwrap_or(0);
    palette.value(kind).unwrap_or(simplest(plan.system.bounds[plan.weight]) as i64)
}

fn records(_: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let of_list = |list: usize| {
        let length = map.lists[list].len;
        let tails = [0, 1, length / 16]
            .into_iter()
            .filter(move |&kept| kept < length)
            .map(move |kept| kept..length);
        tails.chain(runs(length)).take(budget).map(move |run| Change::DropRecords(list, run))
    };
    (0..map.lists.len()).flat_map(of_list).collect()
}

/// The whole map, its halves, their halves and so on, each cut down to the cells that `matter`.
fn areas(map: &MapData, budget: usize, matters: impl Fn(i64) -> bool) -> Vec<Area> {
    let matters: Vec<_> = (0..map.cells.len()).map(|index| matters(map.cells.get(index))).collect();
    let (mut areas, mut queue) = (Vec::new(), VecDeque::from([[0..map.width, 0..map.height]]));
    while let Some([xs, ys]) = queue.pop_front().filter(|_| areas.len() < budget) {
        let ends = ys.filter_map(|y| {
            let row = &matters[y * map.width..][xs.clone()];
            let (first, last) =
                (row.iter().position(|&cell| cell)?, row.iter().rposition(|&cell| cell)?);
            Some([xs.start + first..xs.start + last + 1, y..y + 1])
        });
        let hull = |[a, ys]: Area, [b, row]: Area| {
            [a.start.min(b.start)..a.end.max(b.end), ys.start..row.end]
        };
        let Some(area) = ends.reduce(hull) else { continue };
        let axis = usize::from(area[1].len() >= area[0].len());
        let middle = area[axis].start + area[axis].len() / 2;
        if area[axis].len() > 1 {
            let mut halves = [area.clone(), area.clone()];
            (halves[0][axis].start, halves[1][axis].end) = (middle, middle);
            queue.extend(halves);
        }
        areas.push(area);
    }
    areas
}

fn marks(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let (palette, mut changes) = (&plan.palette, Vec::new());
    let plain = [&plan.model().alphabet.floor, &plan.model().alphabet.wall]
        .map(|symbols| symbols.first().copied());
    for (kind, &mark) in
        palette.kinds().zip(&palette.values).filter(|&(kind, _)| palette.role(kind) == Role::Mark)
    {
        let bounds = plan.counted[usize::from(kind)].map(|id| plan.system.bounds[id]);
        if bounds.is_none_or(|bounds| bounds.low < bounds.high) {
            for area in areas(map, budget, |value| value == mark) {
                let wall = plain[1].filter(|_| area[0].len() * area[1].len() == 1);
                let symbols = [plain[0].unwrap_or(blank(plan))].into_iter().chain(wall);
                changes
                    .extend(symbols.map(|symbol| Change::Paint(area.clone(), Some(kind), symbol)));
            }
        }
    }
    changes
}

fn cells(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let (blank, alphabet) = (blank(plan), &plan.model().alphabet);
    let matters = |value| {
        value != blank && (alphabet.wall.contains(&value) || alphabet.floor.contains(&value))
    };
    areas(map, budget, matters).into_iter().map(|area| Change::Paint(area, None, blank)).collect()
}

fn weights(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let Some(light) = plan.palette.light() else { return Vec::new() };
    let goal = simplest(plan.system.bounds[plan.weight]) as i64;
    let areas = areas(map, budget, |value| value != goal && plan.palette.kind_of(value) == light);
    areas
        .into_iter()
        .flat_map(|area| {
            [Change::Paint(area.clone(), Some(light), goal), Change::Flatten(area, goal)]
        })
        .collect()
}

/// Values between the simplest and this one: a few small ones, and then by halving.
fn lower(value: i64, goal: i128) -> impl Iterator<Item = i64> {
    let (sign, gap) = ((i128::from(value) - goal).signum(), (i128::from(value) - goal).abs());
    let small = [0, 1, 2, 4, 16, 256, 65_536].into_iter().filter(move |&step| 2 * step < gap);
    let halving =
        (1..64).map(move |shift| gap >> shift).take_while(|&cut| cut > 0).map(move |cut| gap - cut);
    small.chain(halving).map(move |step| (goal + sign * step) as i64)
}

/// Each variable with the records that are worth a change of their own, which are the first few.
fn fields<'a>(
    plan: &'a Plan,
    map: &'a MapData,
    are_words: bool,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let homes = [None].into_iter().chain((0..map.lists.len()).map(Some));
    homes.flat_map(move |list| {
        let records = list.map_or(1, |list| map.lists[list].len.min(16));
        let vars = plan
            .variables(list)
            .filter(move |&var| plan.model().variables[var].is_word == are_words);
        vars.map(move |var| (var, records))
    })
}

fn numbers(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let (model, mut changes) = (plan.model(), Vec::new());
    for (list, records) in map.lists.iter().enumerate().filter(|(_, records)| records.len > 1) {
        let vars = plan.variables(Some(list)).filter(|&var| !model.variables[var].is_word);
        changes.extend(vars.map(|var| {
            Change::Number(var, 0..records.len, simplest(plan.system.bounds[var]) as i64)
        }));
    }
    let fields: Vec<_> =
        fields(plan, map, false).filter(|&(var, _)| !model.variables[var].is_size).collect();
    let each = (budget / fields.iter().map(|field| field.1).sum::<usize>().max(1)).max(2);
    for (var, record) in
        fields.into_iter().flat_map(|(var, records)| (0..records).map(move |record| (var, record)))
    {
        let values =
            lower(map.get(model, var, record), simplest(plan.system.bounds[var])).take(each);
        changes.extend(values.map(|value| Change::Number(var, record..record + 1, value)));
    }
    changes
}

fn words(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    for (var, records) in fields(plan, map, true) {
        for record in 0..records {
            let length = map.get(plan.model(), var, record) as usize;
            let parts =
                || [1..length, 0..length].into_iter().chain(runs(length)).take(budget / records);
            changes.extend(parts().map(|run| Change::Word(var, record, run, None)));
            changes.extend(
                parts()
                    .map(|run| Change::Word(var, record, run, plan.letters[var].first().copied())),
            );
        }
    }
    changes
}

/// Moves points and marks towards the top left, which leaves lines free to be dropped.
fn moves(plan: &Plan, map: &MapData, budget: usize) -> Vec<Change> {
    let width = map.width;
    let earlier = |from: usize| {
        let (x, y) = (from % width, from / width);
        let mut cells: Vec<_> = if map.cells.len() <= 36 {
            (0..from).collect()
        } else {
            let ups = lower(y as i64, 0).map(|y| y as usize * width + x);
            [0, 1]
                .into_iter()
                .chain(ups)
                .chain(lower(x as i64, 0).map(|x| y * width + x as usize))
                .collect()
        };
        cells.retain(|&to| to < from);
        cells.into_iter().take(budget / 4)
    };
    let points = points(plan, map).take(4).flat_map(|(site, record, from)| {
        earlier(from).map(move |to| Change::Point(site, record, to))
    });
    let marks = mark_cells(plan, map)
        .take(6)
        .flat_map(|from| earlier(from).map(move |to| Change::Swap(from, to)));
    points.chain(marks).collect()
}
