//! What came of one file of a stress test.

use std::time::Duration;

use anyhow::Result;

use super::corpus::Lesson;
use crate::observation::Observation;
use crate::referee::Stop;
use crate::tester::Tester;
use crate::verdict::{Opinion, Verdict};
use crate::{Judge, Reach};

/// What the program was given.
#[derive(Clone, Debug, Default)]
pub struct Covered {
    /// The number of maps.
    pub maps: u64,
    /// The number of files.
    pub files: u64,
    /// How far they went.
    pub reach: Reach,
    /// The most processor time for a file.
    pub slowest: Duration,
    /// The most resident memory for a file.
    pub peak_memory: u64,
    /// How many files were answered right but for white space.
    pub white_space_files: u64,
    /// How many files had maps at the limits of the shape asked for.
    pub extreme_files: u64,
    /// How many large files were left out, because the trusted solution is too slow for them.
    pub unanswered_files: u64,
}

impl Covered {
    fn of<J: Judge>(problem: &J, seen: &Observation<J::Map>) -> Covered {
        Covered {
            maps: seen.maps.len() as u64,
            files: 1,
            reach: problem.reach(&seen.maps, &seen.expected),
            slowest: seen.ruling.run.cpu,
            peak_memory: seen.ruling.run.peak_memory,
            white_space_files: u64::from(seen.ruling.opinion == Some(Opinion::Untidy)),
            ..Covered::default()
        }
    }

    pub(super) fn add(&mut self, other: &Covered) {
        self.maps += other.maps;
        self.files += other.files;
        self.reach = Reach {
            side: self.reach.side.max(other.reach.side),
            open_cells: self.reach.open_cells.max(other.reach.open_cells),
            answer: self.reach.answer.max(other.reach.answer),
        };
        self.slowest = self.slowest.max(other.slowest);
        self.peak_memory = self.peak_memory.max(other.peak_memory);
        self.white_space_files += other.white_space_files;
        self.extreme_files += other.extreme_files;
        self.unanswered_files += other.unanswered_files;
    }
}

/// Hundreds of these may wait for an earlier one, so only a failure keeps its bytes.
pub(super) struct Step<M> {
    /// How many generated maps it adds to the run, tested here or not; or why it could not be drawn.
    pub(super) drawn: Result<u64, String>,
    pub(super) covered: Covered,
    pub(super) lessons: Vec<Lesson<M>>,
    pub(super) failure: Option<Observation<M>>,
}

impl<M> Step<M> {
    pub(super) fn untested(drawn: Result<u64, String>) -> Self {
        Step { drawn, covered: Covered::default(), lessons: Vec::new(), failure: None }
    }

    pub(super) fn unanswered(drawn: Result<u64, String>) -> Self {
        Step {
            covered: Covered { unanswered_files: 1, ..Covered::default() },
            ..Step::untested(drawn)
        }
    }

    /// Tests the program on a file.
    pub(super) fn tested<J: Judge<Map = M>>(
        problem: &J,
        tester: &mut Tester<J>,
        maps: Vec<M>,
        [input, expected]: [Vec<u8>; 2],
        stop: Stop,
    ) -> Result<Self> {
        let ruling = tester.judge_confirmed(&input, &expected, stop)?;
        let seen = Observation { maps, input, expected, ruling };
        let covered = Covered::of(problem, &seen);
        let failure = (seen.ruling.verdict != Verdict::Accepted).then_some(seen);
        Ok(Step { covered, failure, ..Step::untested(Ok(0)) })
    }
}
