//! A map while it is being made, and single changes to its cells that keep the rules.

use mazesmith_solver::internal::described::MapData;

use super::board::{Board, Kind, Kinds};
use super::dice::bytes;
use super::domains::Domains;
use super::file::FileSoFar;
use super::plan::Plan;
use super::request::{Recipe, Request, Scale};
use super::system::Miss;
use crate::choices::Choices;

/// The kinds that a shape's two tones become. They are the same if only one kind is plentiful.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub(super) clear: Kind,
    pub(super) solid: Kind,
}

impl Ink {
    pub(super) fn has(self, kind: Kind) -> bool {
        kind == self.clear || kind == self.solid
    }

    /// The tone that is in the set, or out of it.
    pub(super) fn tone(self, set: &Kinds, is_member: bool) -> Option<Kind> {
        [self.clear, self.solid].into_iter().find(|&kind| set[kind] == is_member)
    }
}

pub(super) struct Draft<'a> {
    pub(super) plan: &'a Plan,
    pub(super) request: &'a Request,
    pub(super) file: &'a FileSoFar,
    pub(super) choices: &'a mut dyn Choices,
    /// The map to stay close to, when an edited one is mended.
    pub(super) old: Option<&'a MapData>,
    pub(super) domains: Domains<'a>,
    /// The request's scale, or the one drawn for it.
    pub(super) scale: Scale,
    pub(super) ink: Ink,
    pub(super) board: Board,
    /// How many cells each kind has.
    pub(super) census: Vec<usize>,
    /// The cells of the points and single marks so far, from which the next are placed.
    pub(super) anchors: Vec<usize>,
    /// The cell of each site. For a list's, it is one that would do.
    pub(super) sites: Vec<Option<usize>>,
    /// Whether a cell was painted with no regard for `connected` and `no_square`.
    pub(super) needs_repair: bool,
    pub(super) recipe: Recipe,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        request: &'a Request,
        file: &'a FileSoFar,
        choices: &'a mut dyn Choices,
    ) -> Self {
        Draft {
            plan,
            request,
            file,
            choices,
            old: None,
            domains: Domains::new(&plan.system),
            scale: request.scale,
            ink: Ink::default(),
            board: Board { width: 0, height: 0, kinds: Vec::new(), pinned: Vec::new() },
            census: Vec::new(),
            anchors: Vec::new(),
            sites: vec![None; plan.sites.len()],
            needs_repair: false,
            recipe: Recipe::default(),
        }
    }

    /// The width and the height, once they are chosen.
    pub(super) fn size(&self) -> (usize, usize) {
        (
            self.domains.get(self.plan.width).low as usize,
            self.domains.get(self.plan.height).low as usize,
        )
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.census[usize::from(kind)]
    }

    pub(super) fn recount(&mut self) {
        self.census = self.board.census(self.plan.palette.len());
    }

    pub(super) fn paint(&mut self, cell: usize, kind: Kind) {
        self.census[usize::from(self.board.kinds[cell])] -= 1;
        self.census[usize::from(kind)] += 1;
        self.board.kinds[cell] = kind;
    }

    /// Whether the cell may get that kind at all.
    pub(super) fn is_free(&self, cell: usize, kind: Kind) -> bool {
        !self.board.pinned[cell]
            && self
                .plan
                .border
                .as_ref()
                .is_none_or(|set| set[kind] || !self.board.is_on_border(cell))
    }

    /// Whether the cell's neighbours alone show that it may get that kind.
    pub(super) fn is_safe(&self, cell: usize, kind: Kind) -> bool {
        let (plan, kinds) = (self.plan, &self.board.kinds);
        let ring = |set: &Kinds| self.board.ring(cell, |cell| set[kinds[cell]]);
        let stays_joined = |set: &Kinds| match (set[kinds[cell]], set[kind]) {
            (true, false) => ring(set).is_joined(),
            (false, true) => {
                ring(set).touches() || plan.palette.members(set).all(|kind| self.count(kind) == 0)
            }
            _ => true,
        };
        self.is_free(cell, kind)
            && plan.connected.iter().all(stays_joined)
            && plan
                .no_square
                .iter()
                .all(|set| !set[kind] || set[kinds[cell]] || !ring(set).makes_square())
    }

    /// Turns up to so many cells from one kind into another, in that order as far as is safe.
    pub(super) fn spread(
        &mut self,
        from: Kind,
        to: Kind,
        count: usize,
        order: impl IntoIterator<Item = usize>,
    ) {
        let goal = self.count(to) + count.min(self.count(from));
        let has_shape_rules = !self.plan.connected.is_empty() || !self.plan.no_square.is_empty();
        // A cell that was not safe may become so when its neighbour changes.
        let mut was_refused = vec![false; if has_shape_rules { self.board.kinds.len() } else { 0 }];
        let (mut order, mut again) = (order.into_iter(), Vec::new());
        while self.count(to) < goal {
            let Some(cell) = again.pop().or_else(|| order.next()) else { break };
            if self.board.kinds[cell] != from {
                continue;
            }
            if self.is_safe(cell, to) {
                self.paint(cell, to);
                if has_shape_rules {
                    again.extend(
                        self.board
                            .sides(cell)
                            .into_iter()
                            .filter(|&side| std::mem::take(&mut was_refused[side])),
                    );
                }
            } else if has_shape_rules {
                was_refused[cell] = true;
            }
        }
    }

    /// As [`Draft::spread`], at random.
    pub(super) fn scatter(&mut self, from: Kind, to: Kind, count: usize) {
        let mut own = self.fork();
        let goal = self.count(to) + count;
        if count > 1000 {
            // Most of many are found in one sweep, which is kinder to the cache than probing.
            let share = 256 * count / self.count(from).max(1);
            let lots = self.board.cells().zip(bytes(&mut own, self.board.area()));
            self.spread(
                from,
                to,
                count,
                lots.filter(|&(_, lot)| usize::from(lot) < share).map(|(cell, _)| cell),
            );
        }
        let count = goal - self.count(to);
        let probes = if count < self.count(from) { self.board.area() + 16 } else { 0 };
        self.spread(from, to, count, self.board.scattered(probes, &mut own));
    }

    /// Choices for a loop that must also change the draft.
    pub(super) fn fork(&mut self) -> crate::choices::Seeded {
        crate::choices::Seeded::new(self.choices.below(1 << 30) as u64, 0)
    }

    /// Tells the numbers how many cells a kind has in the end.
    pub(super) fn fix_count(&mut self, kind: Kind) -> Result<(), Miss> {
        let count = self.count(kind) as i128;
        self.plan.counted[usize::from(kind)].map_or(Ok(()), |id| self.domains.fix(id, count))
    }
}
