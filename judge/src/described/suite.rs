//! Chooses a suite's maps.

use anyhow::Result;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Seeded;
use mazesmith_solver::DescribedMap;

use super::Described;
use crate::candidates::{Candidates, Layout, Packing};
use crate::room::Room;
use crate::source::{Slot, Stage};
use crate::{Judge, Progress, interrupt};

pub(super) struct Picks<'a>(&'a Described, u64);

pub(super) fn choose<'a>(problem: &'a Described, seed: u64, _: &dyn Progress) -> Result<Picks<'a>> {
    problem.prepare().map(|()| Picks(problem, seed))
}

impl Candidates<DescribedMap> for Picks<'_> {
    fn lay_out(&self, layout: &mut dyn Layout<DescribedMap>, _: &[DescribedMap]) -> Result<()> {
        let (source, mut referee) = (self.0.source(&Shape::new())?, self.0.referee());
        for file in 0..24 {
            let (stage, purpose) = [
                (Stage::Tiny, "tiny"),
                (Stage::Small, "small"),
                (Stage::Medium, "medium"),
                (Stage::Extreme, "extreme"),
            ][file as usize / 6];
            let (slot, mut room) =
                (Slot { stage, file, turn: file % 6, index: 0 }, Room::new(self.0));
            let Ok(mut maps) = source.draw_file(
                slot,
                source.file_length(),
                &mut |map| room.admit(map),
                &mut Seeded::new(self.1, file),
            ) else {
                continue;
            };
            referee
                .objections(&maps, &interrupt::requested)?
                .iter()
                .rev()
                .for_each(|(index, _)| _ = maps.remove(*index));
            layout.add(&format!("{purpose} maps"), Packing::InOrder, maps)?;
        }
        Ok(())
    }
}
