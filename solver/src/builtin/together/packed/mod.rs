//! The packed solver: a breadth-first search from both ends over sorted triples of squares.
//!
//! Commands cannot be taken back, so the side that begins at the targets lists predecessors. If
//! either side runs dry, the robots are trapped. `docs/algorithms.md` says why it is exact.

mod moves;
mod side;

use self::moves::{Moves, Triple, sorted};
use self::side::{Marks, Side};
use crate::builtin::backend::Backend;
use crate::builtin::grid::{Grid, Position};
use crate::builtin::packed::{Packed, Sweep};

/// The packed solver for [`Together`](crate::Together).
pub struct TogetherSolver {
    moves: Box<Moves>,
    marks: Marks,
    forward: Side,
    backward: Side,
}

impl Packed for TogetherSolver {
    fn new(_backend: Backend) -> TogetherSolver {
        let moves = Box::new(Moves::new());
        TogetherSolver { moves, marks: Marks::new(), forward: Side::new(), backward: Side::new() }
    }

    fn answer(&mut self, grid: &Grid) -> Option<u32> {
        self.meet(grid)?;
        Some((self.forward.depth() + self.backward.depth()) as u32)
    }

    fn route(&mut self, grid: &Grid) -> Option<Vec<Position>> {
        let meeting = self.meet(grid)?;
        let leads = |from: Triple, to: Triple| self.moves.successors(from).contains(&to);
        let mut triples = vec![meeting];
        for depth in (0..self.forward.depth()).rev() {
            let later = triples[triples.len() - 1];
            triples.extend(self.forward.layer(depth).find(|&earlier| leads(earlier, later)));
        }
        triples.reverse();
        for depth in (0..self.backward.depth()).rev() {
            let earlier = triples[triples.len() - 1];
            triples.extend(self.backward.layer(depth).find(|&later| leads(earlier, later)));
        }

        // Triples do not say which robot is which, so follow the letters through the commands.
        let mut route = vec![grid.starts];
        for step in triples.windows(2) {
            let mut outcomes = (0..4).map(|command| self.moves.obey(step[0], command));
            let moved = self.moves.position(outcomes.find(|&to| sorted(to) == step[1])?);
            let robots = route[route.len() - 1];
            let rank = |robot| robots.iter().filter(|&&other| other < robot).count();
            route.push(robots.map(|robot| moved[rank(robot)]));
        }
        Some(route)
    }

    fn sweep(&mut self, grid: &Grid, until_goals: bool) -> Sweep {
        self.moves.lay_out(grid);
        let (starts, goals) = (self.moves.triple(grid.starts), self.moves.triple(grid.goals));
        let [stamp, _] = self.marks.renew();
        let side = &mut self.forward;
        side.begin(&mut self.marks, stamp, starts);
        while side.width() > 0 && !(until_goals && side.layer(side.depth()).any(|t| t == goals)) {
            side.grow::<true>(&self.moves, &mut self.marks);
        }
        let is_clear = |triple: &Triple| triple.iter().all(|square| !starts.contains(square));
        let depths = 0..=side.depth();
        Sweep {
            states: depths.clone().map(|depth| side.layer(depth).len() as u64).sum(),
            // Saved seeds depend on this choice, so it must not depend on the order of a layer.
            farthest: depths.rev().find_map(|depth| {
                Some((self.moves.position(side.layer(depth).filter(is_clear).min()?), depth as u32))
            }),
        }
    }
}

impl TogetherSolver {
    /// Grows the cheaper side until the two share a triple, which is in the newest layer of both.
    fn meet(&mut self, grid: &Grid) -> Option<Triple> {
        let TogetherSolver { moves, marks, forward, backward } = self;
        moves.lay_out(grid);
        let stamps = marks.renew();
        forward.begin(marks, stamps[0], moves.triple(grid.starts));
        backward.begin(marks, stamps[1], moves.triple(grid.goals));
        while forward.width() > 0 && backward.width() > 0 {
            let meeting = if forward.width() < backward.width() * 2 {
                forward.grow::<true>(moves, marks)
            } else {
                backward.grow::<false>(moves, marks)
            };
            if meeting.is_some() {
                return meeting;
            }
        }
        None
    }
}
