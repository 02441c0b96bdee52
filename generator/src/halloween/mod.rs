//! Maps for The Morning after Halloween.

mod corridor;
mod harden;
mod profiles;
mod relax;
mod tree;

use mazesmith_solver::Halloween;
use mazesmith_solver::internal::Grid;

use crate::choices::Choices;
use crate::harden::{Climb, Objective};
use crate::problem::{Generate, Profile};
use crate::shape::Frame;

impl Generate for Halloween {
    fn profiles(&self) -> &'static [Profile] {
        &profiles::PROFILES
    }

    fn most_cells(&self, width: usize, height: usize) -> usize {
        tree::most_cells(width, height)
    }

    fn relax(&self, grid: &mut Grid, choices: &mut dyn Choices) {
        relax::relax(grid, choices);
    }

    fn climb(&self, objective: Objective, frame: Frame, round: u64) -> Climb {
        harden::climb(objective, frame, round)
    }

    fn records(&self) -> &'static str {
        include_str!("records.txt")
    }
}
