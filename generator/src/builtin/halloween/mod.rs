//! Maps for The Morning after Halloween.

mod corridor;
mod harden;
mod profiles;
mod relax;
mod tree;

use mazesmith_solver::Halloween;
use mazesmith_solver::internal::Grid;

use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::frame::Frame;
use crate::builtin::problem::{Craft, Generate, Profile};
use crate::choices::Choices;

impl Generate for Halloween {
    fn profiles(&self) -> &'static [Profile] {
        &profiles::PROFILES
    }
}

impl Craft for Halloween {
    fn most_cells(&self, width: usize, height: usize) -> usize {
        tree::most_cells(width, height)
    }

    fn relax(&self, grid: &mut Grid, choices: &mut dyn Choices) {
        relax::relax(grid, choices);
    }

    fn climb(&self, objective: Objective, frame: Frame, round: u64) -> Tactic {
        harden::climb(objective, frame, round)
    }

    fn records(&self) -> &'static str {
        include_str!("records.txt")
    }
}
