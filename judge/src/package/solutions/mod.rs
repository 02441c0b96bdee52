//! The solutions of a package, each filed as a judge's own verification will find it.

mod portable;
mod toolchains;

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
pub(super) use toolchains::Toolchains;

use super::materials::{Materials, Solution};
use crate::grade::submission::Submission;
use crate::problem::Problem;
use crate::problem::tester::Tester;
use crate::problem::verdict::Verdict;
use crate::run::{Build, Limits, Program};
use crate::suite::Suite;
use crate::work::{Progress, interrupt};

/// A solution that is filed as too slow takes this many times the limit, so that it is too slow on
/// the judge's machine as well.
pub(super) const SLOW_MARGIN: f64 = 1.5;

/// The problem's solutions and the setter's, the right ones first. A wrong one that passes the
/// suite is left out.
pub(super) fn gather(
    problem: &impl Problem,
    materials: &Materials,
    suite: &Suite,
    toolchains: Option<Toolchains>,
    progress: &dyn Progress,
    warnings: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let mut solutions = materials.solutions.clone();
    let mut stems: HashSet<_> =
        solutions.iter().map(|solution| solution.path.replace(".cpp", "")).collect();
    let holds = |source: (&Path, &Build),
                 wrong: Option<&Submission>,
                 warnings: &mut Vec<String>| {
        let Some(toolchains) = toolchains else { return anyhow::Ok(true) };
        warnings.extend(toolchains.rust_warning(source, suite)?);
        let Some(cause) = Toolchains::objection(problem, source, wrong, suite, progress)? else {
            return Ok(true);
        };
        let file = source.0.file_name().unwrap_or_default().to_string_lossy();
        let name = wrong.map_or(&*file, |wrong| &wrong.name);
        warnings.push(format!("{name} is left out of the package: {cause}"));
        Ok(false)
    };
    // A brute force gives way to a right solution that keeps the limits.
    let is_over =
        |it: &Submission| it.slowest > suite.limits.time || it.peak_memory > suite.limits.memory;
    let gives_way = suite.trusted.as_ref().is_some_and(is_over)
        && suite.accepted.iter().any(|solution| solution.source.is_some());
    let trusted = materials.trusted.iter().filter(|_| !gives_way);
    let trusted = trusted.map(|(path, build)| (&**path, build));
    let accepted = suite.accepted.iter().filter_map(source_of);
    for (path, build) in trusted.chain(accepted).unique_by(|(path, _)| path.canonicalize().ok()) {
        if holds((path, build), None, warnings)? {
            solutions.push(portable::solution(path, build, &mut stems, warnings)?);
        }
    }
    for submission in &suite.against {
        let failures = submission.failures().collect_vec();
        let Some((path, build)) = source_of(submission).filter(|_| !failures.is_empty()) else {
            continue;
        };
        if !holds((path, build), Some(submission), warnings)? {
            continue;
        }
        if !is_clearly_slow(problem, submission, path, suite, progress)? {
            warnings.push(format!(
                "{} is left out of the package: it takes less than {SLOW_MARGIN} times the time \
                 limit, so a faster judge may accept it; lower --time-limit",
                submission.name
            ));
            continue;
        }
        solutions.push(Solution {
            passes: suite.passed_by(submission),
            fails_in: failures
                .iter()
                .filter_map(|&(at, _)| suite.files[at].subtask)
                .dedup()
                .collect(),
            failures: failures.iter().map(|&(_, verdict)| verdict).collect(),
            ..portable::solution(path, build, &mut stems, warnings)?
        });
    }
    solutions.sort_by_key(|solution| !solution.failures.is_empty());
    Ok(solutions)
}

fn source_of(submission: &Submission) -> Option<(&Path, &Build)> {
    Some((submission.source.as_deref()?, &submission.build))
}

/// Whether the solution, wherever it ran out of time, also does so with the margin: on that file,
/// or on a later one of the subtask.
fn is_clearly_slow(
    problem: &impl Problem,
    submission: &Submission,
    source: &Path,
    suite: &Suite,
    progress: &dyn Progress,
) -> Result<bool> {
    let slow = submission.failures().filter(|&(_, verdict)| verdict == Verdict::TimeLimit);
    let firsts = slow.map(|(at, _)| at).unique_by(|&at| suite.files[at].subtask).collect_vec();
    if firsts.is_empty() {
        return Ok(true);
    }
    progress.stage(&format!("timing {}", submission.name), None);
    let limits = Limits { time: suite.limits.time.mul_f64(SLOW_MARGIN), ..suite.limits };
    let program = Program::from_file(source, limits, false)?;
    let mut tester = Tester::new(problem, &program);
    'subtasks: for first in firsts {
        let subtask = suite.files[first].subtask;
        for file in suite.files[first..].iter().filter(|file| file.subtask == subtask) {
            let (input, answer) = (file.input.read()?, file.answer.read()?);
            if tester.judge(&input, Some(&answer), &interrupt::requested)?.verdict
                == Verdict::TimeLimit
            {
                continue 'subtasks;
            }
        }
        return Ok(false);
    }
    Ok(true)
}
