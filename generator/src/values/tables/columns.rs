//! Proposes one column of numbers.

use mazesmith_description::internal::{Interval, Miss};

use super::plan::IndexOn;
use super::step::Draft;
use super::totals::MOST_ELEMENTS;
use super::{Filler, Queries, damage_words};
use crate::dice::{pick, weighted};
use crate::values::catalog::RANDOM;
use crate::values::number::{Bounds, Level, NumberSet};
use crate::values::sequence::{
    Band, Ladder, PERMUTATIONS, ROWS, Row, cycled, reversed, shuffled, telling_place,
};

/// With more rows than this in the records of a list, one shape runs through them all.
const FEW_ROWS: usize = 64;

impl Filler<'_, '_> {
    pub(super) fn draw_column(&mut self, draft: &mut Draft) -> Result<(), Miss> {
        self.propose(draft);
        self.repeat(draft);
        self.arrange(draft)
    }

    /// Takes the values of the case that is being mended, if there is one.
    pub(super) fn keep_old(&self, draft: &mut Draft) -> bool {
        let Some(old) = self.old else { return false };
        let (var, zero) = (draft.lane.var, draft.set.bounds.zero());
        let value =
            |place: usize| if place < old.columns[var].len() { old.get(var, place) } else { zero };
        draft.values = (0..draft.len()).map(|spot| value(draft.place(spot))).collect();
        true
    }

    /// Makes the first few records of a list come again and again, if this case's do.
    pub(super) fn repeat(&self, draft: &mut Draft) {
        let is_list = self
            .model
            .table_of(draft.lane.var)
            .is_some_and(|it| self.model.tables[it].element().is_none());
        if let Some(period) = self.period.filter(|&period| is_list && period < draft.len()) {
            draft.values = cycled(&draft.values[..period], draft.len());
        }
    }

    /// The values that stand for the vertices which queries should visit, if these are vertices and
    /// the graph's far ends are `wanted`.
    pub(super) fn far_places(
        &mut self,
        index: Option<IndexOn>,
        wanted: impl FnOnce(&mut Self) -> bool,
    ) -> Option<Vec<i64>> {
        let (axis, first) = index?;
        let place =
            self.graphs.iter().position(|(own, _)| *own == axis).filter(|_| wanted(self))?;
        Some(self.graphs[place].1.landmarks().iter().map(|&vertex| first + vertex as i64).collect())
    }

    pub(super) fn propose(&mut self, draft: &mut Draft) {
        if draft.len() == 0 || self.keep_old(draft) {
            return;
        }
        let said = self.phrases.len();
        let (variable, wish) = (&self.model.variables[draft.lane.var], self.wish);
        let is_open = wish.shape(&ROWS).is_none() && wish.band.is_none();
        let level = match wish.queries {
            _ if !is_open => None,
            Some(Queries::Mixed) if wish.numbers.is_none() => Some(Level::any(self.choices)),
            // Beside a grid, a number is likely to matter on the scale of its sides.
            _ => wish.numbers.or_else(|| {
                (!self.model.grids.is_empty() && self.choices.chance(50))
                    .then(|| Level::any(self.choices))
            }),
        };
        draft.values = if variable.is_word() || variable.is_size {
            self.lengths(draft)
        } else if let Some(values) = self.permutation(draft).or_else(|| self.for_graph(draft)) {
            values
        } else if let Some(level) = level {
            self.say(&[draft.lane.var], &[&level.to_string()]);
            self.at_level(level, draft.set.bounds, draft.len())
        } else {
            self.echo(draft, is_open).unwrap_or_else(|| self.shaped(draft))
        };
        if self.phrases.get(said).is_some_and(|phrase| !phrase.contains(RANDOM)) {
            draft.claim = Some((said, draft.values.clone()));
        }
    }

    fn at_level(&mut self, level: Level, bounds: Bounds, len: usize) -> Vec<i64> {
        match level {
            Level::Least => vec![bounds.low; len],
            Level::Greatest => vec![bounds.high; len],
            Level::Uniform => (0..len).map(|_| bounds.any(self.choices)).collect(),
            _ => (0..len)
                .map(|_| level.draw(self.choices, bounds.interval(), self.yardstick) as i64)
                .collect(),
        }
    }

    /// The values for a column. Places mostly range over their whole axis.
    pub(super) fn ladder_for(&mut self, draft: &Draft, set: &NumberSet) -> (Band, Ladder) {
        if draft.lane.index.is_some() && (self.wish.band.is_some() || self.choices.chance(70)) {
            return (Band::Full, Band::Full.ladder(set, draft.len(), self.choices));
        }
        self.ladder(set, draft.len())
    }

    fn shaped(&mut self, draft: &Draft) -> Vec<i64> {
        let (shape, (band, ladder)) = (self.shape(&ROWS), self.ladder_for(draft, &draft.set));
        let is_damaged = shape.name != RANDOM && self.is_damaged();
        let mut row =
            Row { len: draft.len(), bounds: draft.set.bounds, ladder, choices: self.choices };
        let mut values = Vec::new();
        let whole = 0..draft.len();
        let parts = if draft.groups.len() <= FEW_ROWS {
            &draft.groups[..]
        } else {
            std::slice::from_ref(&whole)
        };
        for part in parts.iter().filter(|part| !part.is_empty()) {
            row.len = part.len();
            let mut own = (shape.build)(&mut row);
            if is_damaged {
                row.damage(&mut own);
            }
            if values.is_empty() { values = own } else { values.append(&mut own) }
        }
        let has_band = !["greatest", "least", "doubling"].contains(&shape.name)
            && !shape.name.ends_with("collisions");
        let band = if has_band { band.to_string() } else { String::new() };
        // One number has no shape.
        if draft.len() > 1 {
            self.say(&[draft.lane.var], &[shape.phrase, &band, damage_words(is_damaged)]);
        }
        values
    }

    /// The shape of a column that has each number within its bounds once.
    fn permutation(&mut self, draft: &Draft) -> Option<Vec<i64>> {
        let (lane, set) = (draft.lane, &draft.set);
        let is_tight = lane.arrangement.is_distinct
            && set.is_whole()
            && set.bounds.width() == draft.len() as u64 - 1;
        let is_wished = self.wish.shape(&PERMUTATIONS).is_some();
        if !(lane.first.is_some() || is_tight)
            || (!is_wished && (self.wish.shape(&ROWS).is_some() || self.at_times(25)))
        {
            return None;
        }
        let shape = self.shape(&PERMUTATIONS);
        let (is_damaged, mut values) =
            (shape.name != RANDOM && self.is_damaged(), Vec::with_capacity(draft.len()));
        for (group, spots) in draft.groups.iter().enumerate().filter(|(_, spots)| !spots.is_empty())
        {
            let mut own = (shape.build)(spots.len(), self.choices);
            if is_damaged {
                own.swap(telling_place(spots.len(), self.choices), self.choices.below(spots.len()));
            }
            values.extend(
                own.into_iter().map(|rank| draft.set_of(group).bounds.low.saturating_add(rank)),
            );
        }
        self.say(&[lane.var], &[shape.phrase, damage_words(is_damaged)]);
        Some(values)
    }

    /// Weights that suit the shape of their edges, or vertices that suit the shape of their graph.
    fn for_graph(&mut self, draft: &Draft) -> Option<Vec<i64>> {
        let (model, var, bounds) = (self.model, draft.lane.var, draft.set.bounds);
        let share = if self.wish.is_extreme { 75 } else { 30 };
        if let Some(places) = self.far_places(draft.lane.index, |it| it.at_times(share)) {
            let places = &places[..places.len().min(pick(self.choices, &[2, 2, 8, usize::MAX]))];
            self.say(&[var], &["at the far ends of the graph"]);
            return Some((0..draft.len()).map(|_| pick(self.choices, places)).collect());
        }
        let leader = |var| model.table_of(var).map(|table| model.tables[table].leader);
        let (_, costly) = self
            .costly
            .take_if(|(end, costly)| leader(*end) == leader(var) && costly.len() == draft.len())?;
        if !self.at_times(share + 25) {
            return None;
        }
        // Each heavy edge is a little lighter than the one before, so that it is an improvement.
        let (light, step) =
            (bounds.clamp(1), (bounds.width() / 4 / draft.len() as u64).clamp(1, 4));
        let weight = |rank: Option<usize>| {
            let heavy = i128::from(bounds.high) - i128::from(step) * rank? as i128;
            Some(bounds.clamp(heavy.max(i128::from(bounds.high) / 2)))
        };
        self.say(&[var], &["light on the long way and heavy on the short ones"]);
        Some(costly.into_iter().map(|rank| weight(rank).unwrap_or(light)).collect())
    }

    /// A column that is made of an earlier one: queries for values that are there, or a second row that
    /// is like the first.
    fn echo(&mut self, draft: &Draft, is_open: bool) -> Option<Vec<i64>> {
        let (bounds, len) = (draft.set.bounds, draft.len());
        let fits = |&place: &usize| {
            let (var, values) = &self.earlier[place];
            let ends = [values[0], values[values.len() / 2], values[values.len() - 1]];
            self.model.table_of(*var).is_some() && ends.iter().all(|&value| bounds.contains(value))
        };
        let fitting: Vec<_> = (0..self.earlier.len()).filter(fits).collect();
        let is_adverse =
            self.wish.shape(&ROWS).is_some_and(|shape| shape.name.ends_with("collisions"));
        if fitting.is_empty()
            || !(is_open || is_adverse)
            || !self.at_times(if is_adverse { 50 } else { 24 })
        {
            return None;
        }
        let (other, values) = &self.earlier[pick(self.choices, &fitting)];
        let choices = &mut *self.choices;
        let (words, values) = match choices.below(if values.len() == len { 10 } else { 6 }) {
            0..3 => ("values of", (0..len).map(|_| pick(choices, values)).collect()),
            3 => {
                let mut near =
                    || bounds.clamp(i128::from(pick(choices, values)) + pick(choices, &[-1, 0, 1]));
                ("at or next to values of", (0..len).map(|_| near()).collect())
            }
            4 => {
                let totals = values.iter().scan(0, |total: &mut i128, &value| {
                    *total += i128::from(value);
                    Some(*total)
                });
                let totals: Vec<_> = totals.collect();
                let mut near =
                    || bounds.clamp(pick(choices, &totals) + pick(choices, &[-1, 0, 0, 1]));
                ("at or next to running totals of", (0..len).map(|_| near()).collect())
            }
            5 | 6 => ("a copy of", cycled(values, len)),
            7 => ("the reverse of", reversed(values.clone())),
            _ => ("a shuffle of", shuffled(values.clone(), choices)),
        };
        let (words, mut values) =
            (format!("{words} {}", self.model.variables[*other].name), values);
        let is_damaged = self.is_damaged();
        if is_damaged {
            let (_, ladder) = self.ladder(&draft.set, len);
            Row { len, bounds, ladder, choices: self.choices }.damage(&mut values);
        }
        self.say(&[draft.lane.var], &[&words, damage_words(is_damaged)]);
        Some(values)
    }

    /// The lengths of the rows or the words of records.
    fn lengths(&mut self, draft: &Draft) -> Vec<i64> {
        let mut set = draft.set.clone();
        _ = set
            .narrow(Interval::at_most(self.max_length.map_or(MOST_ELEMENTS, |most| most as i128)));
        let (bounds, len) = (set.bounds, draft.len());
        if draft.lane.spelling.as_ref().is_some_and(|spelling| spelling.is_choice) {
            let ladder = Band::Full.ladder(&draft.set, len, self.choices);
            let shape =
                if self.at_times(25) { ROWS.any(true, self.choices) } else { ROWS.random() };
            return (shape.build)(&mut Row {
                len,
                bounds: draft.set.bounds,
                ladder,
                choices: self.choices,
            });
        }
        if let Some(level) = self.wish.lengths.or(self.is_noise().then_some(Level::Uniform)) {
            return self.at_level(level, bounds, len);
        }
        let usual = [
            (Some(RANDOM), 45),
            (Some("greatest"), 15),
            (Some("equal"), 15),
            (Some("outlier"), 8),
            (None, 17),
        ];
        let shape = weighted(self.choices, &usual).and_then(|name| ROWS.named(name));
        let shape = shape.unwrap_or_else(|| ROWS.any(true, self.choices));
        let band = weighted(self.choices, &[(Band::Full, 7), (Band::Tiny, 2), (Band::Digits, 1)]);
        let ladder = band.ladder(&set, len, self.choices);
        (shape.build)(&mut Row { len, bounds, ladder, choices: self.choices })
    }
}
