//! The numbers that a case has once.

use mazesmith_description::internal::{At, Column, Evaluator, Home, Interval, Miss, Var};

use super::plan::{Check, Number, Numbers};
use super::solve::{Solver, Sought, holds};
use super::{Filler, TRIES};
use crate::dice::{any_magnitude, pick, uniform, weighted};
use crate::values::number::{Bounds, Level, NumberSet, related, special};

/// How often all the numbers are drawn anew when one finds no value.
const ROUNDS: usize = 6;

/// Where a number comes from if nothing is wished.
#[derive(Clone, Copy)]
enum Source {
    Level(Level),
    /// Any level, as suits a grid.
    AnyLevel,
    /// A few steps from zero.
    Near(i128),
    /// Somewhat below its upper bound.
    High,
    Special,
    /// Other numbers of the case.
    Related,
}

impl Filler<'_, '_> {
    pub(super) fn draw_numbers(&mut self, numbers: &Numbers) -> Result<(), Miss> {
        let (fixed, mut open): (Vec<Number>, Vec<Number>) =
            numbers.all.iter().partition(|it| self.domains.is_fixed(it.id));
        for Number { var, id, .. } in fixed {
            self.write(var, self.domains.get(id).low);
        }
        let start = (self.domains.moment(), self.phrases.len(), self.earlier.len());
        let mut round = |filler: &mut Self| {
            filler.domains.undo(start.0);
            filler.phrases.truncate(start.1);
            filler.earlier.truncate(start.2);
            // Where numbers limit each other, each should sometimes have the first choice.
            if open.len() > 1 && filler.old.is_none() && filler.choices.chance(50) {
                filler.choices.shuffle(&mut open);
            }
            (0..open.len()).try_for_each(|next| {
                let is_last = |vars: &[Var]| {
                    vars.contains(&open[next].var)
                        && !open[next + 1..].iter().any(|it| vars.contains(&it.var))
                };
                let checks: Vec<_> = numbers
                    .checks
                    .iter()
                    .filter(|(_, vars)| is_last(vars))
                    .map(|(check, _)| check)
                    .collect();
                filler.draw_number(open[next], &checks)
            })
        };
        (1..ROUNDS).fold(round(self), |result, _| result.or_else(|_| round(self)))
    }

    /// A word keeps the letters that it shares with earlier cases.
    fn write(&mut self, var: Var, value: i128) {
        let variable = &self.model.variables[var];
        match &mut self.case.columns[var] {
            Column::Numbers(numbers) => numbers[0] = value as i64,
            Column::Words(words) if variable.home == Home::Shared && !words[0].is_empty() => {}
            column => *column = Column::Numbers(vec![value as i64]),
        }
        if self.model.template.counter != Some(var) {
            self.earlier.push((var, vec![value as i64]));
        }
    }

    fn draw_number(&mut self, number: Number, checks: &[&Check]) -> Result<(), Miss> {
        let Number { var, id, .. } = number;
        let bounds =
            Bounds::of(self.domains.get(id)).ok_or_else(|| self.unknowns.system.blame(id))?;
        let (wish, words) = self.number_wish(number, bounds);
        let value =
            if checks.is_empty() { wish } else { self.meet_checks(number, bounds, wish, checks)? };
        let value = self.domains.settle(id, value.into())?;
        self.write(var, value);
        if value == wish.into() && !words.is_empty() {
            self.say(&[var], &[&words]);
        }
        Ok(())
    }

    fn meet_checks(
        &mut self,
        Number { var, id, .. }: Number,
        bounds: Bounds,
        wish: i64,
        checks: &[&Check],
    ) -> Result<i64, Miss> {
        let (mut value, mut broken, known) = (wish, checks[0], self.earlier.len());
        for tries in 0..TRIES {
            value = self.domains.nearest(id, value.into())? as i64;
            self.write(var, value.into());
            self.earlier.truncate(known);
            let evaluator = Evaluator::new(self.model, self.case);
            match checks.iter().find(|check| !holds(&evaluator, &check.form, At::default())) {
                None => return Ok(value),
                Some(check) => broken = check,
            }
            let solver = Solver {
                evaluator: &evaluator,
                at: At::default(),
                sought: Sought::Value(var, 0),
                open: &[],
            };
            let mut set = NumberSet::new(bounds);
            _ = checks
                .iter()
                .try_for_each(|check| solver.narrow(&mut set, &check.form, self.choices));
            value = super::mend::another(&set, wish, tries, self.choices);
        }
        Err(Miss(broken.text.clone()))
    }

    /// A value for the number, and words for it.
    fn number_wish(&mut self, Number { var, index, .. }: Number, bounds: Bounds) -> (i64, String) {
        if let Some(old) = self.old {
            return (old.get(var, 0), String::new());
        }
        if bounds.width() == 0 {
            return (bounds.low, String::new());
        }
        if self.wish.numbers.is_none_or(|level| level == Level::Greatest)
            && let Some(places) = self.far_places(index, |_| true)
            && self.choices.chance(60)
        {
            let ends = &places[..places.len().min(pick(self.choices, &[2, 2, 8]))];
            return (pick(self.choices, ends), "at a far end of the graph".to_owned());
        }
        let source = self.wish.numbers.map_or_else(|| self.any_source(bounds), Source::Level);
        let (interval, zero) = (bounds.interval(), i128::from(bounds.zero()));
        let level = match source {
            Source::Level(level) => level,
            Source::AnyLevel => Level::any(self.choices),
            Source::Near(reach) => {
                let Interval { low, high } =
                    interval.meet(Interval::new(zero - reach, zero + reach));
                return (uniform(self.choices, low, high) as i64, String::new());
            }
            Source::High => {
                let below = any_magnitude(self.choices, 0, (bounds.width() / 2).into());
                return (bounds.clamp(interval.high - below), "large".to_owned());
            }
            Source::Special => {
                let (value, words) = special(bounds, self.choices);
                return (value, words.to_owned());
            }
            Source::Related => match self.related_number(bounds) {
                Some(found) => return found,
                None => pick(self.choices, &[Level::Side, Level::Magnitude]),
            },
        };
        let words = match level {
            Level::Least => "at its lower bound",
            Level::Greatest => "at its upper bound",
            Level::NearBound => "next to a bound",
            _ => "",
        };
        (level.draw(self.choices, interval, self.yardstick) as i64, words.to_owned())
    }

    fn any_source(&mut self, bounds: Bounds) -> Source {
        use Level::{Greatest, Least, Magnitude, NearBound, Side, Uniform};
        let longest = self.yardstick.sides[0].max(self.yardstick.sides[1]);
        if i128::from(bounds.width()) <= 8.max(2 * longest) && self.choices.chance(55) {
            return Source::Level(Uniform);
        }
        if !self.model.grids.is_empty() {
            return weighted(
                self.choices,
                &[(Source::AnyLevel, 92), (Source::Special, 4), (Source::Related, 4)],
            );
        }
        let has_columns = self.earlier.iter().any(|(var, _)| self.model.table_of(*var).is_some());
        let small = if self.is_small() && !self.wish.is_extreme { 5 } else { 1 };
        let large = if self.wish.is_extreme { 3 } else { 1 };
        let sources = [
            (Source::Related, if has_columns { 55 } else { 12 }),
            (Source::Near(3), 3 * small),
            (Source::Near(10), 3 * small),
            (Source::Near(100), 2 * small),
            (Source::Level(Side), if longest > 1 { 14 } else { 0 }),
            (Source::Level(Magnitude), 12),
            (Source::Level(Uniform), 9),
            (Source::Special, 9 * large),
            (Source::High, 3 * large),
            (Source::Level(Greatest), 8 * large),
            (Source::Level(Least), 4 + large),
            (Source::Level(NearBound), 3 + large),
        ];
        weighted(self.choices, &sources)
    }

    /// One that follows from a column more often than from a single number.
    fn related_number(&mut self, bounds: Bounds) -> Option<(i64, String)> {
        let share = |place: usize| {
            (place, if self.model.table_of(self.earlier[place].0).is_some() { 6 } else { 1 })
        };
        let places: Vec<_> = (0..self.earlier.len()).map(share).collect();
        let (var, others) = self.earlier.get(if places.is_empty() {
            0
        } else {
            weighted(self.choices, &places)
        })?;
        let (value, words) = related(others, bounds, self.choices)?;
        Some((value, format!("{words} {}", self.model.spell(&(*var).into()))))
    }
}
