//! Shrinking with no edits: the one way to a shorter input is another seed.

use std::cell::RefCell;
use std::collections::HashMap;

use mazesmith_generator::internal::{Choices, Extent, Pass, Space, Tier};

use super::Undescribed;
use crate::problem::referee::Referee;
use crate::problem::{Problem, generators};
use crate::work::interrupt;

/// How many files are printed in search of a shorter failure.
const FILES: u64 = 1500;
/// The search begins at a multiple of this, so that it hardly depends on how far the threads were.
const ROUNDING: u64 = 500;

pub(super) struct OtherSeeds<'a> {
    problem: &'a Undescribed,
    first_seed: u64,
    referee: RefCell<Box<dyn Referee<Vec<u8>> + 'a>>,
    /// The length of each file that has been printed, by its number.
    lengths: RefCell<HashMap<u64, usize>>,
}

impl<'a> OtherSeeds<'a> {
    pub(super) fn new(problem: &'a Undescribed) -> Self {
        let first_seed = problem.trusted.last_seed() / ROUNDING * ROUNDING + 1;
        let referee = RefCell::new(problem.referee());
        OtherSeeds { problem, first_seed, referee, lengths: RefCell::default() }
    }
}

impl Space for OtherSeeds<'_> {
    type Map = Vec<u8>;
    /// The number of a file.
    type Edit = u64;
    type Size = usize;

    fn draw_file(&self, _: usize, choices: &mut dyn Choices) -> Option<Vec<Vec<u8>>> {
        self.tiny_file(choices.below(FILES as usize) as u64)
    }

    fn is_file(&self, cases: &[Vec<u8>]) -> bool {
        cases.len() == 1
    }

    fn size(&self, file: &[Vec<u8>]) -> usize {
        file.iter().map(Vec::len).sum()
    }

    /// An edit starts a process, so the shrinker is to look at its clock after every few.
    fn bulk(&self, _: &Vec<u8>) -> usize {
        1 << 21
    }

    fn passes(&self) -> Vec<Pass> {
        vec![Pass { name: "another seed", tier: Tier::Usual }]
    }

    fn edits(&self, _: usize, _: &Vec<u8>) -> Vec<u64> {
        (0..FILES).collect()
    }

    fn apply(&self, file: &[Vec<u8>], _: usize, &number: &u64, _: Extent) -> Option<Vec<Vec<u8>>> {
        let is_short = self.lengths.borrow().get(&number).is_none_or(|&it| it < self.size(file));
        is_short.then(|| self.tiny_file(number))?
    }

    fn is_tiny(&self, _: &[Vec<u8>]) -> bool {
        true
    }

    fn tiny_file(&self, number: u64) -> Option<Vec<Vec<u8>>> {
        let (count, referee) = (self.problem.generators() as u64, &mut **self.referee.borrow_mut());
        let (index, seed) = (number % count, generators::seed(self.first_seed, number / count));
        let file =
            generators::file(self.problem, referee, index as usize, seed, &interrupt::requested);
        let length = file.as_ref().map_or(usize::MAX, |file| self.size(file));
        self.lengths.borrow_mut().insert(number, length);
        file.ok()
    }
}
