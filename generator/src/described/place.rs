//! Finds cells for points and single marks.

use super::board::{Kind, Walk};
use super::dice::pick;
use super::domains::Miss;
use super::draft::Draft;
use super::plan::Site;
use super::request::Placement;

/// Beyond so many cells, only the first few marks are worth a walk over the map each.
const CHEAP_WALK: usize = 2500;

impl Draft<'_> {
    /// How the next point or mark is placed. Most in one map are placed alike.
    pub(super) fn placement(&mut self) -> Placement {
        let is_small = self.board.area() <= 100;
        let choices = &mut *self.choices;
        let mut any = || {
            if is_small && choices.chance(55) {
                Placement::Anywhere
            } else {
                Placement::any(choices)
            }
        };
        let usual = *self
            .recipe
            .placement
            .get_or_insert_with(|| self.request.placement.unwrap_or_else(&mut any));
        let other = any();
        if self.request.placement.is_none() && self.anchors.len() >= 2 && self.choices.chance(40) {
            other
        } else {
            usual
        }
    }

    /// A walk over the cells that are no walls, or the clear ones if the problem has no walls.
    pub(super) fn walk(&self, starts: &[usize]) -> Walk {
        let open = &self.plan.palette.open;
        let is_way =
            |&kind: &Kind| kind == self.ink.clear || (open[kind] && kind != self.ink.solid);
        Walk::new(&self.board, &self.plan.palette.kinds().filter(is_way).collect(), starts)
    }

    /// A walk from some cell of a large region.
    fn walk_from_anywhere(&mut self) -> Walk {
        let (clear, mut best) = (self.ink.clear, None::<Walk>);
        for _ in 0..3 {
            let is_new = |&cell: &usize| {
                self.board.kinds[cell] == clear
                    && best.as_ref().is_none_or(|walk| walk.missed[cell])
            };
            let start = self.board.scattered(20, self.choices).find(is_new);
            let walk = self.walk(start.as_slice());
            let is_enough = 4 * walk.order.len() >= self.count(clear);
            best = best.into_iter().chain([walk]).max_by_key(|walk| walk.order.len());
            if is_enough {
                break;
            }
        }
        best.expect("there was a first walk")
    }

    pub(super) fn any_cell(&mut self) -> usize {
        self.board.nth(self.choices.below(self.board.area()))
    }

    /// The cell at or near which the next point or mark should go, if it matters.
    fn aim(&mut self, placement: Placement) -> Option<usize> {
        let may_walk = self.anchors.len() < 3 || self.board.area() <= CHEAP_WALK;
        let (board, last) = (&self.board, self.anchors.last().copied());
        let middle = board.at((board.width - 1) / 2, (board.height - 1) / 2);
        Some(match (placement, last) {
            (Placement::Farthest, None) => *self.walk_from_anywhere().order.last()? as usize,
            (Placement::CutOff, None) => *self.walk_from_anywhere().order.first()? as usize,
            (Placement::Middle, None) => middle,
            (Placement::Farthest | Placement::Middle, _) if may_walk => {
                *self.walk(&self.anchors).order.last()? as usize
            }
            (Placement::CutOff, _) if may_walk => self.cut_off(),
            (Placement::Level, Some(last)) if may_walk && self.anchors.len() > 1 => {
                let walk = self.walk(&self.anchors[..1]);
                let distance =
                    walk.distance(walk.order.iter().position(|&cell| cell as usize == last)?);
                // A tie, or one step to either side of it.
                let level =
                    walk.level((distance + pick(self.choices, &[0, 1, 1, 2])).saturating_sub(1));
                *level.get(self.choices.below(level.len().max(1)))? as usize
            }
            (Placement::Corners, None) => pick(self.choices, &board.corners()),
            (Placement::Corners, Some(last)) => {
                let (x, y) = board.place(last);
                let gap = |&corner: &usize| {
                    board.place(corner).0.abs_diff(x) + board.place(corner).1.abs_diff(y)
                };
                board
                    .corners()
                    .into_iter()
                    .filter(|corner| !self.anchors.contains(corner))
                    .max_by_key(gap)?
            }
            (Placement::Border, _) => {
                let (x, y) = (self.choices.below(board.width), self.choices.below(board.height));
                pick(
                    self.choices,
                    &[
                        board.at(x, 0),
                        board.at(x, board.height - 1),
                        board.at(0, y),
                        board.at(board.width - 1, y),
                    ],
                )
            }
            (Placement::Together, Some(last)) => last,
            (Placement::Adjacent, Some(last)) => {
                let side = pick(self.choices, &board.sides(last));
                if board.kinds[side] == super::board::OUTSIDE { last } else { side }
            }
            (Placement::InLine, Some(last)) => {
                let (x, y) = board.place(last);
                let ends = [
                    board.at(x, self.choices.below(board.height)),
                    board.at(self.choices.below(board.width), y),
                ];
                pick(self.choices, &ends)
            }
            _ => return None,
        })
    }

    /// A cell that the anchors do not reach. If there is none, the farthest is walled in.
    fn cut_off(&mut self) -> usize {
        let walk = self.walk(&self.anchors);
        if let Some(cell) = self.board.scattered(20, self.choices).find(|&cell| walk.missed[cell]) {
            return cell;
        }
        let cell = walk.order.last().map_or(self.anchors[0], |&cell| cell as usize);
        for side in self.board.sides(cell) {
            if self.board.kinds[side] == self.ink.clear && self.is_safe(side, self.ink.solid) {
                self.paint(side, self.ink.solid);
            }
        }
        cell
    }

    /// The first cell that is `accepted`: the nearest to `aim`, or any.
    fn search(
        &mut self,
        aim: Option<usize>,
        mut accepted: impl FnMut(&mut Self, usize) -> bool,
    ) -> Option<usize> {
        match aim {
            Some(aim) => self.board.around(aim).find(|&cell| accepted(self, cell)),
            None => {
                let mut own = self.fork();
                let mut cells = self.board.scattered(30, &mut own);
                cells.find(|&cell| {
                    self.board.kinds[cell] != super::board::OUTSIDE && accepted(self, cell)
                })
            }
        }
    }

    /// Puts one mark on a cell of the `host` kind if it can, and else on the other tone.
    pub(super) fn place_mark(&mut self, kind: Kind, host: Kind, hint: Option<usize>) -> Option<()> {
        let placement = if self.old.is_some() { Placement::Anywhere } else { self.placement() };
        let aim = hint.or_else(|| self.aim(placement));
        // A mark that a walled border allows is a door in it.
        let may_be_door = placement == Placement::Border && self.plan.border.is_some();
        let is_host = |draft: &Self, cell: usize| {
            let old = draft.board.kinds[cell];
            old == host || (may_be_door && draft.ink.has(old) && draft.board.is_on_border(cell))
        };
        let is_ink = |draft: &Self, cell: usize| draft.ink.has(draft.board.kinds[cell]);
        let cell = self
            .search(aim, |draft, cell| is_host(draft, cell) && draft.is_safe(cell, kind))
            .or_else(|| {
                self.search(aim, |draft, cell| is_ink(draft, cell) && draft.is_safe(cell, kind))
            })
            .or_else(|| {
                self.needs_repair = true;
                self.search(aim, |draft, cell| is_ink(draft, cell) && draft.is_free(cell, kind))
            })?;
        self.paint(cell, kind);
        self.board.pinned[cell] = true;
        self.anchors.push(cell);
        Some(())
    }

    /// The column and the row of a site, if the numbers leave it no choice.
    pub(super) fn fixed_place(&self, site: usize) -> Option<(usize, usize)> {
        let Site { row, column, .. } = self.plan.sites[site];
        let is_fixed = self.domains.is_fixed(row) && self.domains.is_fixed(column);
        is_fixed
            .then(|| (self.domains.get(column).low as usize, self.domains.get(row).low as usize))
    }

    /// Puts a site on that cell, if the numbers allow it.
    pub(super) fn try_site(&mut self, site: &Site, cell: usize) -> bool {
        let (x, y) = self.board.place(cell);
        if !self.domains.get(site.row).contains(y as i128)
            || !self.domains.get(site.column).contains(x as i128)
        {
            return false;
        }
        let moment = self.domains.moment();
        let fits = self.domains.fix(site.row, y as i128).is_ok()
            && self.domains.fix(site.column, x as i128).is_ok();
        if !fits {
            self.domains.undo(moment);
        }
        fits
    }

    /// Places the sites that have no choice, or else all that are left.
    pub(super) fn place_sites(&mut self, only_fixed: bool) -> Result<(), Miss> {
        for (index, site) in self.plan.sites.iter().enumerate() {
            let fixed = self.fixed_place(index).map(|(x, y)| self.board.at(x, y));
            let is_unused = |list: usize| {
                self.old.map_or(self.domains.get(self.plan.lengths[list]).high == 0, |old| {
                    old.lists[list].len == 0
                })
            };
            if self.sites[index].is_some()
                || (only_fixed && fixed.is_none())
                || site.list.is_some_and(is_unused)
            {
                continue;
            }
            let moment = self.domains.moment();
            let cell = self.place_site(site, fixed).ok_or_else(|| Miss(site.text.clone()))?;
            // With no rule against it, a corner may well be a wall, and must stay free to be one.
            let kinds = self.plan.palette.kinds();
            self.board.pinned[cell] |= kinds.clone().any(|kind| !site.allowed[kind]);
            self.sites[index] = Some(cell);
            self.anchors.push(cell);
            if site.list.is_some() {
                self.domains.undo(moment);
            }
        }
        Ok(())
    }

    fn place_site(&mut self, site: &Site, fixed: Option<usize>) -> Option<usize> {
        let is_allowed = |draft: &Self, cell: usize| site.allowed[draft.board.kinds[cell]];
        let paint = self.paint_for(&site.allowed, true)?;
        let kept = self.old.and_then(|old| {
            Some(self.board.nth(old.index_of(self.plan.model(), &site.place, 0)?))
        });
        let aim = fixed.or(kept).or_else(|| {
            let placement = self.placement();
            self.aim(placement)
        });
        let stays = |draft: &mut Self, cell: usize| {
            (is_allowed(draft, cell) || draft.is_free(cell, paint)) && draft.try_site(site, cell)
        };
        let shuns_solid =
            site.allowed[self.ink.clear] && (aim.is_some() || self.choices.chance(70));
        let is_best = |draft: &Self, cell: usize| {
            is_allowed(draft, cell) && !(shuns_solid && draft.board.kinds[cell] == draft.ink.solid)
        };
        let cell = fixed
            .or(kept)
            .filter(|&cell| stays(self, cell))
            .or_else(|| {
                self.search(aim, |draft, cell| is_best(draft, cell) && draft.try_site(site, cell))
            })
            .or_else(|| {
                self.search(aim, |draft, cell| {
                    draft.is_safe(cell, paint) && draft.try_site(site, cell)
                })
            })
            .or_else(|| self.search(aim, stays))?;
        if !is_allowed(self, cell) {
            self.needs_repair |=
                !self.is_safe(cell, paint) && (fixed.is_none() || !self.ink.has(paint));
            self.paint(cell, paint);
        }
        Some(cell)
    }
}
