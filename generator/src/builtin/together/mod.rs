//! Maps for Going Together.

mod harden;
mod profiles;

use mazesmith_solver::Together;

use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::frame::Frame;
use crate::builtin::problem::{Craft, Generate, Profile};

impl Generate for Together {
    fn profiles(&self) -> &'static [Profile] {
        &profiles::PROFILES
    }
}

impl Craft for Together {
    fn most_cells(&self, width: usize, height: usize) -> usize {
        width * height
    }

    fn climb(&self, objective: Objective, frame: Frame, _round: u64) -> Tactic {
        harden::climb(objective, frame)
    }

    fn records(&self) -> &'static str {
        include_str!("records.txt")
    }
}
