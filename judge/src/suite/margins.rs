//! The runs by which a solution's margin to the time limit is measured.

use std::borrow::Cow;

use super::Suite;
use crate::grade::submission::Submission;

impl Suite {
    /// A partial solution's runs in the subtasks that it must pass, or all runs of any other.
    pub fn binding_runs<'a>(&self, solution: &'a Submission) -> Cow<'a, Submission> {
        let mut subtasks = self.passed_by(solution);
        let survivors = self.assessment.subtask_survivors.iter();
        for survivor in survivors.filter(|survivor| survivor.name == solution.name) {
            subtasks.retain(|&subtask| subtask != survivor.subtask);
        }
        if subtasks.is_empty() || solution.failures().next().is_none() {
            return Cow::Borrowed(solution);
        }
        let mut part = solution.clone();
        for (place, file) in self.files.iter().enumerate() {
            if !subtasks.iter().any(|&subtask| file.subtask == Some(subtask)) {
                (part.verdicts[place], part.times[place]) = (None, None);
            }
        }
        part.slowest = part.times.iter().flatten().copied().max().unwrap_or_default();
        Cow::Owned(part)
    }
}
