//! Puts points, and other cells that rules name, on the board.

use super::draft::Draft;
use super::plan::Landmark;
use super::system::Miss;

impl Draft<'_> {
    /// The column and the row of a site, if the numbers leave it no choice.
    pub(super) fn fixed_place(&self, site: usize) -> Option<(usize, usize)> {
        let Landmark { row, column, .. } = self.plan.sites[site];
        let is_fixed = self.domains.is_fixed(row) && self.domains.is_fixed(column);
        is_fixed
            .then(|| (self.domains.get(column).low as usize, self.domains.get(row).low as usize))
    }

    /// Puts a site on that cell, if the numbers allow it.
    pub(super) fn try_site(&mut self, site: &Landmark, cell: usize) -> bool {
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

    fn place_site(&mut self, site: &Landmark, fixed: Option<usize>) -> Option<usize> {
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
