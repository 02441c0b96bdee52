//! What limits a list as a whole: `distinct` and `sum`.

use mazesmith_solver::internal::described::Interval;

use super::draft::Draft;
use super::plan::Landmark;
use super::system::Miss;

impl Draft<'_> {
    /// The cells that a point may be on.
    pub(super) fn cells_for(&self, site: &Landmark) -> Vec<u32> {
        let (rows, columns) = (self.domains.get(site.row), self.domains.get(site.column));
        let row = |y| {
            self.board.at(columns.low as usize, y as usize)
                ..self.board.at(columns.high as usize, y as usize) + 1
        };
        let cells = (rows.low..=rows.high).flat_map(row);
        cells.filter(|&cell| site.allowed[self.board.kinds[cell]]).map(|cell| cell as u32).collect()
    }

    /// Fixes the length of each list, to no more than there are different records for.
    pub(super) fn choose_lengths(&mut self) -> Result<(), Miss> {
        let plan = self.plan;
        for (list, argument, text) in &plan.distinct {
            let vars: Vec<_> = argument.iter().map(|expr| expr.as_variable()).collect();
            let is_it = |site: &&Landmark| {
                [site.place.row.as_variable(), site.place.column.as_variable()] == vars[..]
            };
            let sizes = argument
                .iter()
                .map(|expr| self.domains.range(expr))
                .map(|range| range.high.saturating_sub(range.low).saturating_add(1));
            let room =
                plan.sites.iter().find(is_it).map_or(sizes.fold(1, i128::saturating_mul), |site| {
                    self.cells_for(site).len() as i128
                });
            self.domains
                .narrow(plan.lengths[*list], Interval::at_most(room))
                .map_err(|_| Miss(text.clone()))?;
        }
        for (list, &id) in plan.lengths.iter().enumerate() {
            let wish = self.old.map_or_else(|| self.length(id), |old| old.lists[list].len as i128);
            self.domains.settle(id, wish)?;
        }
        Ok(())
    }

    /// Keeps a record from using what so many `later` ones need of a sum, or from more than an
    /// even share.
    pub(super) fn leave_room(
        &mut self,
        sum: usize,
        used: Interval,
        later: usize,
        is_even: bool,
    ) -> Result<(), Miss> {
        let (summand, later) = (&self.plan.sums[sum], later as i128);
        let own = self.domains.get(summand.own);
        let plus = |used: i128, each: i128| used.saturating_add(each.saturating_mul(later));
        let high = if used.has_high() { plus(used.high, own.high) } else { used.high };
        self.domains.narrow(summand.others, Interval::new(plus(used.low, own.low), high))?;
        if is_even {
            let share = self.domains.get(summand.whole).high.saturating_sub(used.low) / (later + 1);
            _ = self.domains.narrow(summand.own, Interval::at_most(share));
        }
        Ok(())
    }
}
