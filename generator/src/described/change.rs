//! Edits of one map, and the mending that makes the result valid again.

use std::ops::Range;

use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{MapData, Var};

use super::board::Kind;
use super::draft::Draft;
use super::file::FileSoFar;
use super::palette::Role;
use super::plan::Plan;
use super::request::Request;
use super::reshape::{Edited, Kept, gathered, move_points, put_point, reshaped};
use super::sampler::Sampler;
use super::system::Miss;
use crate::choices::Seeded;

/// Columns and rows.
pub(super) type Area = [Range<usize>; 2];

/// A small description of an edit. Cells are named by their index in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// The columns and the rows. Points, and marks that must stay, move into what is kept.
    Reshape([Kept; 2]),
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
        self.checked(draft.mend(&edited).ok()?, file).ok()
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
