//! What a search needs: small changes of a map, and a measure that costs no run.

use std::collections::HashSet;
use std::ops::Range;

use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::described::{MapData, MapParts};

use super::board::{Board, Walk};
use super::change::Change;
use super::dice::{any_length, any_magnitude, pick, uniform};
use super::file::FileSoFar;
use super::palette::Role;
use super::reshape::{Kept, places_of, points};
use super::sampler::Sampler;
use crate::choices::Choices;

/// How many random changes are tried for one that is valid.
const TRIES: usize = 60;

impl Sampler {
    /// A valid map a small random step away, which may join that file: cells are flipped, a mark
    /// or a point is moved, a number is nudged, or, if it `may_resize`, the grid grows, loses a
    /// line or turns. `None` if no such step was found.
    pub fn vary(
        &self,
        map: &DescribedMap,
        may_resize: bool,
        file: &FileSoFar,
        choices: &mut dyn Choices,
    ) -> Option<DescribedMap> {
        let map = map.data();
        (0..TRIES).find_map(|_| {
            let change = match choices.below(20) {
                _ if map.cells.is_empty() => self.nudge(map, choices),
                0..10 => self.repaint(map, choices),
                10..14 => self.displace(map, choices),
                14..17 => self.nudge(map, choices),
                _ => Some(reshape(map, may_resize, choices)),
            };
            self.changed(map, &change?, file).filter(|new| new.data() != map)
        })
    }

    /// The map with that symbol in those columns and rows, but for its marks and points. Numbers
    /// that depend on the cells are mended. `None` if that is not valid, or changes nothing.
    pub fn paint(
        &self,
        map: &DescribedMap,
        columns: Range<usize>,
        rows: Range<usize>,
        symbol: i64,
    ) -> Option<DescribedMap> {
        let old = map.data();
        let is_inside = |index: usize| {
            columns.contains(&(index % old.width)) && rows.contains(&(index / old.width))
        };
        let new = self.changed(
            old,
            &Change::Paint([columns.clone(), rows.clone()], None, symbol),
            &FileSoFar::default(),
        )?;
        let mut changes = (0..old.cells.len())
            .filter(|&index| old.cells.get(index) != new.data().cells.get(index))
            .peekable();
        let plan = &*self.plan;
        let sites: HashSet<_> = plan
            .sites
            .iter()
            .flat_map(|site| {
                let records = 0..site.list.map_or(1, |list| old.lists[list].len);
                records.filter_map(|record| old.index_of(plan.model(), &site.place, record))
            })
            .collect();
        let is_done = |index: usize| {
            let value = new.data().cells.get(index);
            value == symbol
                || sites.contains(&index)
                || plan.palette.role(plan.palette.kind_of(value)) == Role::Mark
        };
        let is_exact = changes.peek().is_some()
            && changes.all(is_inside)
            && (0..old.cells.len()).filter(|&index| is_inside(index)).all(is_done);
        is_exact.then_some(new)
    }

    /// The steps from the first point or mark to the farthest other that it reaches. With only one
    /// of them, or very many, it is the steps to the cell that is farthest from all.
    pub fn distance(&self, map: &DescribedMap) -> usize {
        let (plan, map) = (&*self.plan, map.data());
        let board = plan.palette.board(map);
        let census = board.census(plan.palette.len());
        let mut marks: Vec<_> = plan
            .palette
            .kinds()
            .filter(|&kind| plan.palette.role(kind) == Role::Mark && census[usize::from(kind)] > 0)
            .collect();
        marks.sort_by_key(|&kind| census[usize::from(kind)]);
        let sites =
            plan.sites.iter().filter(|site| site.list.is_none_or(|list| map.lists[list].len > 0));
        let mut anchors: Vec<_> = sites
            .filter_map(|site| Some(board.nth(map.index_of(plan.model(), &site.place, 0)?)))
            .collect();
        let Board { kinds, .. } = &board;
        let is_single = !anchors.is_empty()
            || marks.first().is_some_and(|&kind| census[usize::from(kind)] <= 2);
        anchors.extend(
            marks
                .iter()
                .flat_map(|&kind| (0..kinds.len()).filter(move |&cell| kinds[cell] == kind)),
        );
        if anchors.is_empty() {
            anchors.extend(board.cells().find(|&cell| plan.palette.open[kinds[cell]]));
        }
        let (starts, goals) = anchors.split_at(if is_single { 1 } else { anchors.len() });
        let walk = Walk::new(&board, &plan.palette.open, starts);
        let mut is_goal = vec![goals.is_empty(); kinds.len()];
        goals.iter().for_each(|&goal| is_goal[goal] = true);
        walk.order
            .iter()
            .rposition(|&cell| is_goal[cell as usize])
            .map_or(0, |index| walk.distance(index))
    }

    /// One cell mostly, and else a line or a block, gets another symbol or weight.
    fn repaint(&self, map: &MapData, choices: &mut dyn Choices) -> Option<Change> {
        let palette = &self.plan.palette;
        let (x, y) = (choices.below(map.width), choices.below(map.height));
        let own = palette.kind_of(map.cells.get(y * map.width + x));
        let mut sides = [1, 1];
        for _ in 0..pick(choices, &[0, 0, 0, 0, 1, 2]) {
            sides[choices.below(2)] = any_length(choices, 2, map.width.max(map.height) / 2);
        }
        let is_other = |&kind: &u8| kind != own || palette.value(kind).is_none();
        let mut others: Vec<_> = palette.kinds().filter(is_other).collect();
        if others.iter().any(|&kind| palette.role(kind) != Role::Mark) && choices.chance(75) {
            others.retain(|&kind| palette.role(kind) != Role::Mark);
        }
        let kind = *others.get(choices.below(others.len().max(1)))?;
        let value = palette.value(kind).unwrap_or_else(|| {
            let bounds = self.plan.system.bounds[self.plan.weight];
            let any = uniform(choices, bounds.low, bounds.high);
            pick(choices, &[bounds.low, bounds.high, any, any]) as i64
        });
        Some(Change::Paint([x..x + sides[0], y..y + sides[1]], Some(own), value))
    }

    /// A mark or a point moves, by a step or to anywhere. With neither, two cells are exchanged.
    fn displace(&self, map: &MapData, choices: &mut dyn Choices) -> Option<Change> {
        let (plan, area) = (&*self.plan, map.cells.len());
        let points: Vec<_> = points(plan, map).take(64).collect();
        let marks = &plan.model().alphabet.marks;
        let point = points.get(choices.below((points.len() + marks.len()).max(1)));
        let from = match point {
            Some(point) => point.2,
            None if marks.is_empty() => choices.below(area),
            None => {
                let places: Vec<_> = places_of(&map.cells, pick(choices, marks)).collect();
                *places.get(choices.below(places.len().max(1)))?
            }
        };
        let step = pick(choices, &[1, map.width % area, area - 1, area - map.width]);
        let to = if choices.chance(50) { (from + step) % area } else { choices.below(area) };
        Some(
            point.map_or(Change::Swap(from, to), |&(site, record, _)| {
                Change::Point(site, record, to)
            }),
        )
    }

    /// A number, a letter, or the length of a list changes.
    fn nudge(&self, map: &MapData, choices: &mut dyn Choices) -> Option<Change> {
        let (plan, model) = (&*self.plan, self.plan.model());
        let list = choices.below(map.lists.len() + 1).checked_sub(1);
        let records = list.map_or(1, |list| map.lists[list].len);
        let record = choices.below(records.max(1));
        if let Some(list) = list
            && (records == 0 || choices.chance(25))
        {
            let is_added = records == 0 || choices.chance(60);
            return Some(if is_added {
                Change::AddRecord(list)
            } else {
                Change::DropRecords(list, record..record + 1)
            });
        }
        let vars: Vec<_> = plan
            .variables(list)
            .filter(|&var| !model.variables[var].is_size && model.template.counter != Some(var))
            .collect();
        let var = *vars.get(choices.below(vars.len().max(1)))?;
        let now = i128::from(map.get(model, var, record));
        if model.variables[var].is_word {
            let (at, letters) = (choices.below(now.max(1) as usize), &plan.letters[var]);
            return Some(Change::Word(
                var,
                record,
                at..at + 1,
                letters.get(choices.below(letters.len() + 1)).copied(),
            ));
        }
        let step = if choices.chance(50) {
            1
        } else {
            any_magnitude(choices, 1, now.abs().max(map.width.max(map.height) as i128).max(1))
        };
        let bounds = plan.system.bounds[var];
        let value = pick(choices, &[now + step, now - step]).clamp(bounds.low, bounds.high);
        Some(Change::Number(var, record..record + 1, value as i64))
    }
}

fn reshape(map: &MapData, may_resize: bool, choices: &mut dyn Choices) -> Change {
    let way = choices.below(if may_resize { 8 } else { 2 });
    if way == 1 && (may_resize || map.width == map.height) {
        return Change::Transpose;
    }
    let run = choices.between(1, 2);
    let mut lines = [map.width, map.height].map(|side| {
        let from = choices.below(side);
        match way {
            0 | 1 => Kept::Reversed,
            2 | 3 => Kept::Without(from..from + run),
            _ => Kept::Doubled(from..from + run),
        }
    });
    // Both sides change now and then, which is the only way for a square grid.
    if let Some(kept) = lines.get_mut(choices.below(3)) {
        *kept = Kept::ALL;
    }
    Change::Reshape(lines)
}
