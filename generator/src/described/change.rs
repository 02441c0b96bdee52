//! Edits of one map, and the mending that makes the result valid again.

use std::ops::Range;

use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{Cells, MapData, Var};

use super::board::Kind;
use super::domains::{Id, Miss};
use super::draft::Draft;
use super::file::FileSoFar;
use super::palette::Role;
use super::plan::Plan;
use super::request::Request;
use super::sampler::Sampler;
use crate::choices::Seeded;

/// Which of the old rows, or columns, the new ones are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    /// All but these.
    Without(Range<usize>),
    /// Only these, and the outermost if a rule is about the border.
    Only(Range<usize>),
    /// All, and these twice.
    Doubled(Range<usize>),
    Reversed,
}

impl Lines {
    pub(super) const ALL: Lines = Lines::Without(0..0);

    fn sources(&self, side: usize, has_border: bool) -> Vec<usize> {
        let is_edge = |line: usize| has_border && (line == 0 || line == side - 1);
        match self {
            Lines::Without(run) => (0..side).filter(|line| !run.contains(line)).collect(),
            Lines::Only(run) => {
                (0..side).filter(|&line| run.contains(&line) || is_edge(line)).collect()
            }
            Lines::Doubled(run) => (0..run.end.min(side)).chain(run.start..side).collect(),
            Lines::Reversed => (0..side).rev().collect(),
        }
    }
}

/// Columns and rows.
pub(super) type Area = [Range<usize>; 2];

/// A small description of an edit. Cells are named by their index in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// The columns and the rows. Points, and marks that must stay, move into what is kept.
    Reshape([Lines; 2]),
    Transpose,
    /// The map is only mended.
    Nothing,
    /// Gives a symbol to the cells of an area: to those of one kind, or else to all but the marks.
    Paint(Area, Option<Kind>, i64),
    /// Moves the weights of an area halfway to a value.
    Flatten(Area, i64),
    /// Exchanges two cells, and the points on them.
    Swap(usize, usize),
    /// Puts the point of that site, in that record, on a cell.
    Point(usize, usize, usize),
    /// Sets a number in those records, or in the case.
    Number(Var, Range<usize>, i64),
    /// Replaces some characters of a word in that record: by none, or each by a letter.
    Word(Var, usize, Range<usize>, Option<u8>),
    /// Drops some records of a list.
    DropRecords(usize, Range<usize>),
    /// Adds a record to a list.
    AddRecord(usize),
}

/// A map after a change, before it is mended.
struct Edited {
    map: MapData,
    /// What the change set, which the rest must follow.
    lead: Option<(Id, i128)>,
    /// The marks that were cut away, each with the nearest cell that is left.
    lost: Vec<(Kind, usize)>,
}

impl Sampler {
    /// The map after that change, with the least else changed that makes it valid in that file.
    pub(super) fn changed(
        &self,
        map: &MapData,
        change: &Change,
        file: &FileSoFar,
    ) -> Option<DescribedMap> {
        let edited = change.apply(&self.plan, map)?;
        let (request, choices) = (Request::default(), &mut Seeded::new(0, 0));
        let mut draft = Draft::new(&self.plan, &request, file, choices);
        draft.old = Some(&edited.map);
        draft.needs_repair = matches!(change, Change::Reshape(_));
        self.checked(draft.mend(&edited).ok()?).ok()
    }
}

impl Draft<'_> {
    fn mend(&mut self, Edited { map, lead, lost }: &Edited) -> Result<MapData, Miss> {
        let plan = self.plan;
        self.domains.fix(plan.width, map.width as i128)?;
        self.domains.fix(plan.height, map.height as i128)?;
        self.file.restrict(plan, &mut self.domains, false)?;
        if let Some((id, value)) = *lead {
            self.domains.settle(id, value)?;
        }
        self.choose_ink();
        self.choose_early_numbers()?;
        self.board = plan.palette.board(map);
        if self.board.area() > 0 {
            self.paint_border();
            self.recount();
            self.place_sites(false)?;
            let lost: Vec<_> =
                lost.iter().map(|&(kind, index)| (kind, self.board.nth(index))).collect();
            self.mend_marks(&lost)?;
            self.repair();
            self.balance()?;
        }
        self.finish()
    }
}

impl Change {
    fn apply(&self, plan: &Plan, old: &MapData) -> Option<Edited> {
        let model = plan.model();
        if let Change::Reshape(lines) = self {
            return reshaped(plan, old, lines);
        }
        let (mut map, mut lead) = (old.clone(), None);
        let cells = |[xs, ys]: &Area| {
            let xs = xs.start..xs.end.min(old.width);
            (ys.start..ys.end.min(old.height))
                .flat_map(move |y| y * old.width + xs.start..y * old.width + xs.end)
        };
        let kind = |index: usize| plan.palette.kind_of(old.cells.get(index));
        match self {
            Change::Reshape(_) | Change::Nothing => {}
            Change::Transpose => {
                (map.width, map.height) = (old.height, old.width);
                map.cells = gathered(
                    &old.cells,
                    (0..old.width).flat_map(|x| (0..old.height).map(move |y| y * old.width + x)),
                );
                move_points(plan, old, &mut map, |x, y| (y, x));
            }
            Change::Paint(area, from, value) => {
                let is_hit = |kind: Kind| {
                    from.map_or(plan.palette.role(kind) != Role::Mark, |from| from == kind)
                };
                cells(area)
                    .filter(|&index| is_hit(kind(index)))
                    .for_each(|index| map.cells.set(index, *value));
            }
            Change::Flatten(area, goal) => {
                for index in cells(area).filter(|&index| plan.palette.value(kind(index)).is_none())
                {
                    let (weight, goal) = (i128::from(old.cells.get(index)), i128::from(*goal));
                    map.cells.set(index, (goal + (weight - goal) / 2) as i64);
                }
            }
            &Change::Swap(a, b) => {
                map.cells.set(a, old.cells.get(b));
                map.cells.set(b, old.cells.get(a));
                let [a, b] = [a, b].map(|index| (index % old.width, index / old.width));
                move_points(plan, old, &mut map, |x, y| {
                    if (x, y) == a {
                        b
                    } else if (x, y) == b {
                        a
                    } else {
                        (x, y)
                    }
                });
            }
            &Change::Point(site, record, index) => {
                put_point(plan, &mut map, site, record, (index % old.width, index / old.width));
            }
            Change::Number(var, records, value) => {
                records.clone().for_each(|record| *map.number_mut(model, *var, record) = *value);
                lead = plan
                    .variables(None)
                    .find(|own| own == var)
                    .map(|var| (var, i128::from(*value)));
            }
            Change::Word(var, record, run, letter) => {
                let replaced =
                    |(at, own)| if run.contains(&at) { letter.map(char::from) } else { Some(own) };
                let word = old.word(model, *var, *record).chars().enumerate().filter_map(replaced);
                *map.word_mut(model, *var, *record) = word.collect();
                lead = plan
                    .variables(None)
                    .find(|own| own == var)
                    .map(|var| (var, map.get(model, var, 0).into()));
            }
            Change::DropRecords(list, run) => {
                let (records, layout) = (&mut map.lists[*list], &model.template.lists[*list]);
                records.numbers.drain(run.start * layout.numbers..run.end * layout.numbers);
                records.words.drain(run.start * layout.words..run.end * layout.words);
                records.len -= run.len();
                lead = Some((plan.lengths[*list], records.len as i128));
            }
            Change::AddRecord(list) => {
                lead = Some((plan.lengths[*list], old.lists[*list].len as i128 + 1))
            }
        }
        Some(Edited { map, lead, lost: Vec::new() })
    }
}

fn reshaped(plan: &Plan, old: &MapData, [columns, rows]: &[Lines; 2]) -> Option<Edited> {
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

fn gathered(cells: &Cells, indices: impl Iterator<Item = usize>) -> Cells {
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

fn move_points(
    plan: &Plan,
    old: &MapData,
    map: &mut MapData,
    to: impl Fn(usize, usize) -> (usize, usize),
) {
    for (site, record, index) in points(plan, old) {
        put_point(plan, map, site, record, to(index % old.width, index / old.width));
    }
}

fn put_point(plan: &Plan, map: &mut MapData, site: usize, record: usize, (x, y): (usize, usize)) {
    let model = plan.model();
    for (var, line) in plan.sites[site].variables(model).into_iter().zip([x, y]) {
        if let Some(var) = var {
            *map.number_mut(model, var, record) = model.origin.saturating_add(line as i64);
        }
    }
}
