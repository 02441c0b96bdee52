//! What came of one file of a stress test.

use anyhow::Result;

use super::corpus::Lesson;
use super::covered::Covered;
use super::uncompared::is_small;
use crate::problem::Problem;
use crate::problem::observation::Observation;
use crate::problem::referee::Stop;
use crate::problem::tester::Tester;
use crate::problem::verdict::Verdict;
use crate::work::fingerprint;

/// What becomes of a valid file that has no expected output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unanswered {
    /// Time, memory and crashes are tested on it.
    Run,
    /// It is of no use, as for a suite.
    Skip,
    /// No file has one, and only a crash counts, since the program is built with sanitizers.
    Sanitize,
}

/// Hundreds of these may wait for an earlier one, so only a failure keeps its bytes.
pub(super) struct FileOutcome<M> {
    /// The fingerprint of each of its maps, tested here or not.
    pub(super) prints: Vec<u64>,
    /// Why it could not be drawn.
    pub(super) unmet: Option<String>,
    pub(super) is_of_another_shard: bool,
    pub(super) covered: Covered,
    pub(super) lessons: Vec<Lesson<M>>,
    /// The maps of a file that passed, if they are few and small or were not compared.
    pub(super) passed: Option<Vec<M>>,
    pub(super) failure: Option<Observation<M>>,
}

impl<M> FileOutcome<M> {
    pub(super) fn untested(prints: Vec<u64>) -> Self {
        FileOutcome {
            prints,
            unmet: None,
            is_of_another_shard: false,
            covered: Covered::default(),
            lessons: Vec::new(),
            passed: None,
            failure: None,
        }
    }

    /// A file that is left out because the referee is too slow.
    pub(super) fn unrun(prints: Vec<u64>) -> Self {
        FileOutcome {
            covered: Covered { unrun_files: 1, ..Covered::default() },
            ..FileOutcome::untested(prints)
        }
    }

    /// Tests the program on a file.
    pub(super) fn tested<P: Problem<Map = M>>(
        problem: &P,
        tester: &mut Tester<P>,
        maps: Vec<M>,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        unanswered: Unanswered,
        stop: Stop,
    ) -> Result<Self>
    where
        M: std::hash::Hash,
    {
        let prints = maps.iter().map(fingerprint).collect();
        if expected.is_none() && unanswered == Unanswered::Skip {
            return Ok(FileOutcome::unrun(prints));
        }
        let ruling = tester.judge_confirmed(&input, expected.as_deref(), stop)?;
        let seen = Observation { maps, input, expected, ruling };
        let step =
            FileOutcome { covered: Covered::of(problem, &seen), ..FileOutcome::untested(prints) };
        // Under sanitizers, a program takes more time, memory and stack than it does on a judge.
        let is_crash = seen.ruling.verdict == Verdict::RuntimeError
            && !seen.ruling.run.first_errors.contains("stack-overflow");
        if unanswered == Unanswered::Sanitize && !is_crash {
            return Ok(step);
        }
        if seen.ruling.verdict != Verdict::Accepted {
            return Ok(FileOutcome { failure: Some(seen), ..step });
        }
        let is_kept = seen.expected.is_none() || is_small(problem, &seen.maps);
        Ok(FileOutcome { passed: is_kept.then_some(seen.maps), ..step })
    }
}
