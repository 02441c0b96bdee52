//! The numbers of a matrix that no key lists.

use mazesmith_solver::internal::described::{Cells, Interval};

use super::dice::{pick, uniform};
use super::draft::Draft;
use super::request::Level;
use super::system::Miss;

/// How weights lie over the board.
#[derive(Clone, Copy)]
enum Relief {
    /// Each is drawn at that level.
    Random(Level),
    /// The shape, in two values with at most so much noise.
    Shape(i128),
    /// Rising with each step of a walk over the shape, which makes the longest climbs.
    Walk,
    /// Rising in reading order, to and fro, or away from a corner.
    Slope(usize),
    /// All different, as far as the bounds allow.
    Shuffled,
}

impl Draft<'_> {
    pub(super) fn fill_weights(&mut self, cells: &mut Cells) -> Result<(), Miss> {
        let (plan, palette) = (self.plan, &self.plan.palette);
        let (Some(light), Cells::Matrix(cells)) = (palette.light(), cells) else { return Ok(()) };
        let bounds = self.domains.get(plan.weight);
        match self.old {
            Some(old) => {
                let weights = self
                    .board
                    .cells()
                    .enumerate()
                    .filter(|&(_, cell)| self.board.kinds[cell] >= light);
                weights.for_each(|(index, _)| cells[index] = old.cells.get(index));
            }
            None => self.draw_weights(cells, bounds),
        }
        // Rules other than bounds, such as `cell % 2 == 0`, are asked about each weight.
        let probe = self.domains.moment();
        let has_gaps = plan.system.watchers[plan.weight]
            .iter()
            .any(|&index| !plan.system.constraints[index].is_bound());
        let is_taken = |value: i128| palette.values.iter().any(|&taken| i128::from(taken) == value);
        for (value, cell) in cells.iter_mut().zip(self.board.cells()) {
            if self.board.kinds[cell] < light {
                continue;
            }
            let mut weight = i128::from(*value).clamp(bounds.low, bounds.high);
            if is_taken(weight) {
                let near =
                    (1..=palette.len() as i128).flat_map(|step| [weight + step, weight - step]);
                weight = near
                    .filter(|&other| bounds.contains(other))
                    .find(|&other| !is_taken(other))
                    .unwrap_or(weight);
            }
            if has_gaps {
                weight = self.domains.settle(plan.weight, weight)?;
                self.domains.undo(probe);
            }
            *value = weight as i64;
        }
        Ok(())
    }

    fn draw_weights(&mut self, cells: &mut [i64], bounds: Interval) {
        let Interval { low, high } = bounds;
        let (span, area, width) = (high - low, cells.len() as i128, self.board.width);
        let (level, slope) = (Level::any(self.choices), self.choices.below(3));
        let uniformly = Relief::Random(Level::Uniform);
        let any = [
            uniformly,
            uniformly,
            Relief::Random(Level::Small),
            Relief::Random(level),
            Relief::Shape(0),
            Relief::Shape(span / 4),
            Relief::Walk,
            Relief::Slope(slope),
            Relief::Shuffled,
        ];
        let relief = match self.request.numbers {
            Some(level) => Relief::Random(level),
            None if self.request.pattern.is_some() => {
                pick(self.choices, &[Relief::Shape(0), Relief::Shape(span / 4), Relief::Walk])
            }
            None => pick(self.choices, &any),
        };
        self.recipe.numbers = self.request.numbers;
        // The height of step number `step` of so many: one apart if the bounds leave room.
        let rung = |step: usize, steps: i128| {
            low + step as i128 * (steps - 1).min(span) / (steps - 1).max(1)
        };
        let mut ranks: Vec<usize> = Vec::new();
        let mut steps = area;
        match relief {
            Relief::Shuffled => {
                ranks.extend(0..cells.len());
                self.choices.shuffle(&mut ranks);
            }
            Relief::Walk => {
                let start =
                    self.board.cells().find(|&cell| self.board.kinds[cell] == self.ink.clear);
                let walk = self.walk(start.as_slice());
                steps = walk.order.len() as i128 + 1;
                ranks.resize(cells.len(), walk.order.len());
                for (rank, &cell) in walk.order.iter().enumerate() {
                    let (x, y) = self.board.place(cell as usize);
                    ranks[y * width + x] = rank;
                }
            }
            _ => {}
        }
        let (yardstick, light) =
            (self.yardstick(Level::Side), self.plan.palette.light().unwrap_or(0));
        for (index, (value, cell)) in cells.iter_mut().zip(self.board.cells()).enumerate() {
            let kind = self.board.kinds[cell];
            *value = match relief {
                _ if kind < light => continue,
                Relief::Random(level) => level.draw(self.choices, bounds, yardstick),
                Relief::Shape(noise) if kind == self.ink.clear => {
                    low + uniform(self.choices, 0, noise)
                }
                Relief::Shape(noise) => high - uniform(self.choices, 0, noise),
                Relief::Walk | Relief::Shuffled => rung(ranks[index], steps),
                Relief::Slope(0) => {
                    rung(index / width + index % width, (width + self.board.height - 1) as i128)
                }
                Relief::Slope(1) if index / width % 2 == 1 => {
                    rung(index + width - 1 - 2 * (index % width), area)
                }
                Relief::Slope(_) => rung(index, area),
            } as i64;
        }
    }
}
