//! Maps for Going Together.

mod harden;
mod profiles;

use mazesmith_solver::Together;

use crate::harden::{Climb, Objective};
use crate::problem::{Generate, Profile};
use crate::shape::Frame;

impl Generate for Together {
    fn profiles(&self) -> &'static [Profile] {
        &profiles::PROFILES
    }

    fn most_cells(&self, width: usize, height: usize) -> usize {
        width * height
    }

    fn climb(&self, objective: Objective, frame: Frame, _round: u64) -> Climb {
        harden::climb(objective, frame)
    }

    fn records(&self) -> &'static str {
        include_str!("records.txt")
    }
}
