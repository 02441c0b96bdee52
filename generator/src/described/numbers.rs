//! Numbers, lengths and words.

use mazesmith_solver::internal::described::{Home, Interval, MapData};

use super::dice::{Dice, any_length, any_magnitude, pick, uniform};
use super::draft::Draft;
use super::request::{Level, Scale};
use super::system::{Id, Miss};
use crate::choices::Choices;

/// The scales on which a number is likely to matter.
#[derive(Clone, Copy)]
pub(super) struct Yardstick {
    pub(super) sides: [i128; 2],
    /// The length of the walk between the first two marks, or else the number of cells.
    pub(super) walk: i128,
}

impl Level {
    /// A number within those bounds.
    pub(super) fn draw(
        self,
        choices: &mut dyn Choices,
        bounds: Interval,
        yardstick: Yardstick,
    ) -> i128 {
        let Interval { low, high } = bounds;
        let zero = 0.clamp(low, high);
        let size = match self {
            Level::Least => return low,
            Level::Greatest => return high,
            Level::NearBound => return pick(choices, &[high.min(low + 1), low.max(high - 1)]),
            Level::Uniform => return uniform(choices, low, high),
            Level::Small => uniform(choices, 0, 3),
            Level::Side => {
                let most = pick(choices, &yardstick.sides) / pick(choices, &[1, 1, 2, 4]);
                uniform(choices, 0, most.min(high - low))
            }
            Level::Distance if choices.chance(50) => {
                (yardstick.walk + uniform(choices, -1, 1) - zero.abs()).max(0)
            }
            // A budget is of most interest where it runs out on the way.
            Level::Distance => {
                let most = pick(choices, &[1, 2, 2, 4]) * yardstick.walk / 2;
                uniform(choices, 0, most.min(high - low))
            }
            Level::Magnitude => any_magnitude(choices, 0, (high - zero).max(zero - low)),
        };
        let is_negative = low < zero && (high == zero || choices.chance(50));
        (if is_negative { zero - size } else { zero + size }).clamp(low, high)
    }
}

impl Draft<'_> {
    pub(super) fn yardstick(&self, level: Level) -> Yardstick {
        let (width, height) = self.size();
        let mut walk = width * height;
        if level == Level::Distance
            && let [from, rest @ ..] = &self.anchors[..]
        {
            let found = self.walk(&[*from]);
            let goal = found.order.iter().position(|&cell| Some(&(cell as usize)) == rest.first());
            walk = found.distance(goal.unwrap_or(found.order.len() - 1));
        }
        Yardstick { sides: [width as i128, height as i128], walk: walk as i128 }
    }

    /// The level for a number: the one asked for, or any that suits its bounds.
    pub(super) fn level(&mut self, id: Id) -> Level {
        let Interval { low, high } = self.domains.get(id);
        let (width, height) = self.size();
        let is_narrow = high - low <= 8.max(2 * width.max(height) as i128);
        self.recipe.numbers = self.request.numbers;
        self.request.numbers.unwrap_or_else(|| {
            if is_narrow && self.choices.chance(60) {
                Level::Uniform
            } else {
                Level::any(self.choices)
            }
        })
    }

    /// A length for a list or a word. Left open, it keeps small maps quick, and large ones full.
    pub(super) fn length(&mut self, id: Id) -> i128 {
        let bounds = self.domains.get(id);
        if let Some(level) = self.request.lengths {
            let yardstick = self.yardstick(Level::Side);
            return level.draw(self.choices, bounds, yardstick);
        }
        let area = self.domains.get(self.plan.area).low;
        let is_large = 4 * area >= self.plan.system.bounds[self.plan.area].high
            && !matches!(self.scale, Scale::Smallest | Scale::Tiny | Scale::Small | Scale::Medium);
        let most = match self.scale {
            Scale::Smallest => bounds.low,
            Scale::Largest => return bounds.high,
            _ if is_large && self.choices.chance(50) => return bounds.high,
            _ => bounds.high.min(bounds.low + 4 + area),
        };
        if self.choices.chance(50) {
            uniform(self.choices, bounds.low, most)
        } else {
            any_magnitude(self.choices, bounds.low, most)
        }
    }

    /// Fixes one number of the case, or the length of one of its words.
    pub(super) fn choose(&mut self, var: Id) -> Result<i128, Miss> {
        let model = self.plan.model();
        let wish = match self.old {
            _ if self.domains.is_fixed(var) => return Ok(self.domains.get(var).low),
            Some(old) => old.get(model, var, 0).into(),
            None if model.variables[var].is_word => self.length(var),
            None => {
                let level = self.level(var);
                let yardstick = self.yardstick(level);
                level.draw(self.choices, self.domains.get(var), yardstick)
            }
        };
        self.domains.settle(var, wish)
    }

    /// Fixes what the grid depends on: the sizes, and numbers that say how many marks there are.
    /// Those that are compared with the count of a tone wait, and so leave the shape alone.
    pub(super) fn choose_early_numbers(&mut self) -> Result<(), Miss> {
        let (plan, ink) = (self.plan, self.ink);
        let counts_marks = |id: Id| {
            plan.counts.iter().any(|(set, own)| *own == id && !set[ink.clear] && !set[ink.solid])
        };
        for var in plan.variables(None) {
            let mut rules =
                plan.system.watchers[var].iter().map(|&index| &plan.system.constraints[index]);
            let is_open = !self.domains.is_fixed(var);
            let leads_marks = is_open
                && self.old.is_none()
                && rules.any(|rule| rule.unknowns().any(counts_marks));
            if leads_marks || plan.model().variables[var].is_size {
                self.choose(var)?;
            }
        }
        Ok(())
    }

    /// Fixes the other numbers and words of the case, and writes all of them down.
    pub(super) fn choose_numbers(&mut self, map: &mut MapData) -> Result<(), Miss> {
        let model = self.plan.model();
        let mut vars: Vec<_> = self.plan.variables(None).collect();
        if self.old.is_none() && self.choices.chance(50) {
            // Where numbers limit each other, each should sometimes have the first choice.
            vars.reverse();
        }
        for var in vars {
            let value = self.choose(var)?;
            let first =
                self.file.shared.as_ref().filter(|_| model.variables[var].home == Home::Shared);
            if model.variables[var].is_word {
                let old = first.or(self.old).map(|old| old.word(model, var, 0));
                *map.word_mut(model, var, 0) = self.word(var, value as usize, old);
            } else {
                *map.number_mut(model, var, 0) = value as i64;
            }
        }
        Ok(())
    }

    /// A word of that length: the `old` one cut or padded, or else random, periodic or in runs.
    pub(super) fn word(&mut self, var: Id, length: usize, old: Option<&str>) -> String {
        let letters = &self.plan.letters[var];
        let Some(&first) = letters.first() else { return String::new() };
        if let Some(old) = old {
            return old.chars().chain(std::iter::repeat(char::from(first))).take(length).collect();
        }
        let (period, run) = match self.choices.below(8) {
            0 => (1, 1),
            1 => (self.choices.between(2, 4), 1),
            2 => (length, any_length(self.choices, 2, length / 2)),
            _ => (length, 1),
        };
        let mut dice = Dice::new(self.choices);
        let runs = std::iter::repeat_with(|| char::from(letters[dice.below(letters.len())]));
        let unit: String =
            runs.flat_map(|letter| std::iter::repeat_n(letter, run)).take(period).collect();
        unit.chars().cycle().take(length).collect()
    }
}
