//! What each number may still be, given those that are chosen.
//!
//! Choosing one narrows the others, so that they can be drawn in any order and seldom in vain.

use mazesmith_solver::internal::described::{Expr, Interval, Relation, Term};

use super::system::{Constraint, Id, Miss, System};

pub(super) struct Domains<'a> {
    system: &'a System,
    now: Vec<Interval>,
    /// Each change, with what it replaced.
    trail: Vec<(Id, Interval)>,
    queue: Vec<usize>,
}

impl<'a> Domains<'a> {
    pub(super) fn new(system: &'a System) -> Self {
        Domains {
            system,
            now: system.bounds.clone(),
            trail: Vec::with_capacity(32),
            queue: Vec::new(),
        }
    }

    pub(super) fn get(&self, id: Id) -> Interval {
        self.now[id]
    }

    pub(super) fn is_fixed(&self, id: Id) -> bool {
        self.now[id].low == self.now[id].high
    }

    pub(super) fn range(&self, expr: &Expr) -> Interval {
        let term =
            |term: &Term| if let Term::Variable(id) = term { self.now[*id] } else { Interval::ALL };
        match expr {
            Expr::Term(leaf) => term(leaf),
            _ => expr.range(&term),
        }
    }

    /// A moment to [`undo`](Domains::undo) to.
    pub(super) fn moment(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, moment: usize) {
        for (id, before) in self.trail.drain(moment..).rev() {
            self.now[id] = before;
        }
    }

    /// Keeps the unknown within an interval, or changes nothing if the rules forbid it.
    pub(super) fn narrow(&mut self, id: Id, within: Interval) -> Result<(), Miss> {
        let moment = self.moment();
        if !self.meet(id, within) {
            return Err(self.system.blame(id));
        }
        self.propagate().inspect_err(|_| self.undo(moment))
    }

    pub(super) fn fix(&mut self, id: Id, value: i128) -> Result<(), Miss> {
        self.narrow(id, Interval::point(value))
    }

    /// Fixes the unknown at the value nearest to `wish` that the rules allow.
    pub(super) fn settle(&mut self, id: Id, wish: i128) -> Result<i128, Miss> {
        let wish = wish.clamp(self.now[id].low, self.now[id].high);
        let Err(miss) = self.fix(id, wish) else { return Ok(wish) };
        let below = self.first(id, Interval::at_most(wish - 1), false, &mut 200);
        let above = self.first(id, Interval::at_least(wish + 1), true, &mut 200);
        let value =
            below.into_iter().chain(above).min_by_key(|value| value.abs_diff(wish)).ok_or(miss)?;
        self.fix(id, value).map(|()| value)
    }

    /// What [`settle`](Domains::settle) would give, with nothing changed.
    pub(super) fn nearest(&mut self, id: Id, wish: i128) -> Result<i128, Miss> {
        let moment = self.moment();
        self.settle(id, wish).inspect(|_| self.undo(moment))
    }

    /// The lowest or highest allowed value in an interval, by halving, within so many `steps`.
    fn first(
        &mut self,
        id: Id,
        within: Interval,
        is_upward: bool,
        steps: &mut usize,
    ) -> Option<i128> {
        *steps = steps.checked_sub(1)?;
        let moment = self.moment();
        self.narrow(id, within).ok()?;
        let Interval { low, high } = self.now[id];
        let end = if is_upward { low } else { high };
        let is_allowed = self.fix(id, end).is_ok();
        self.undo(moment);
        if is_allowed {
            return Some(end);
        }
        let (low, high) = if is_upward { (low + 1, high) } else { (low, high - 1) };
        let middle = (low >> 1) + (high >> 1);
        let mut halves =
            [Interval::new(low, middle.min(high)), Interval::new(low.max(middle + 1), high)];
        if !is_upward {
            halves.reverse();
        }
        halves
            .into_iter()
            .filter(|half| !half.is_empty())
            .find_map(|half| self.first(id, half, is_upward, steps))
    }

    fn entails(&self, Constraint { left, relation, right, .. }: &Constraint) -> bool {
        let (a, b) = (self.range(left), self.range(right));
        match relation {
            Relation::Less | Relation::AtMost => relation.holds(a.high, b.low),
            Relation::Equal => a.low == b.high && a.high == b.low,
            Relation::Unequal => a.meet(b).is_empty(),
        }
    }

    /// Returns false if nothing would be left.
    pub(super) fn meet(&mut self, id: Id, within: Interval) -> bool {
        let (before, after) = (self.now[id], self.now[id].meet(within));
        if after != before && !after.is_empty() {
            self.trail.push((id, before));
            self.now[id] = after;
            for &watcher in &self.system.watchers[id] {
                if !self.queue.contains(&watcher) {
                    self.queue.push(watcher);
                }
            }
        }
        !after.is_empty()
    }

    fn propagate(&mut self) -> Result<(), Miss> {
        // Rules such as `x < y` with `y < x` creep on by one a round, so the rounds are limited.
        // That is safe, since every finished map is checked.
        for _ in 0..30 * self.system.constraints.len() {
            let Some(index) = self.queue.pop() else { break };
            let constraint = &self.system.constraints[index];
            if !self.revise(constraint) {
                self.queue.clear();
                return Err(Miss(constraint.text.clone()));
            }
        }
        self.queue.clear();
        Ok(())
    }

    fn revise(&mut self, Constraint { left, relation, right, .. }: &Constraint) -> bool {
        let (a, b) = (self.range(left), self.range(right));
        let gap = i128::from(*relation == Relation::Less);
        let without = |own: Interval, other: Interval| {
            let is_cut = |end: i128| i128::from(other == Interval::point(end));
            Interval::new(own.low.saturating_add(is_cut(own.low)), own.high - is_cut(own.high))
        };
        let (for_left, for_right) = match relation {
            Relation::Less | Relation::AtMost => {
                (Interval::at_most(b.high - gap), Interval::at_least(a.low.saturating_add(gap)))
            }
            Relation::Equal => (b, a),
            Relation::Unequal => (without(a, b), without(b, a)),
        };
        self.confine(left, a, for_left) && self.confine(right, b, for_right)
    }
}

impl System {
    /// Narrows the bounds as far as the constraints go, once all are known.
    pub(super) fn close(&mut self) -> Result<(), Miss> {
        self.watch(|_| true);
        if let Some(id) = self.bounds.iter().position(|bounds| bounds.is_empty()) {
            return Err(self.blame(id));
        }
        let mut domains = Domains::new(self);
        domains.queue.extend(0..self.constraints.len());
        domains.propagate()?;
        let is_open: Vec<_> =
            self.constraints.iter().map(|constraint| !domains.entails(constraint)).collect();
        self.bounds = domains.now;
        self.watch(|index| is_open[index]);
        Ok(())
    }
}
