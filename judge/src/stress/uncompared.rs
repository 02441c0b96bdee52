//! Runs C and C++ under the sanitizers where answers could not be compared: on the largest such
//! files, and then on fresh ones while time remains.
//!
//! An overflow, or an array that is too small, gives a wrong answer and no crash, and there nothing
//! else would show it. A slip that the program also makes on a file that it answers right is not held against it.

use std::cmp::Reverse;
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;

use super::covered::Covered;
use super::file_outcome::Unanswered;
use super::first_failure::hunt;
use super::sanitizer::{self, Report};
use crate::problem::Problem;
use crate::problem::observation::Observation;
use crate::problem::referee::Stop;
use crate::problem::scope::{Extent, Scope};
use crate::problem::tester::Tester;
use crate::problem::verdict::Verdict;
use crate::run::Program;
use crate::work::Progress;
use crate::work::interrupt::{self, unless_stopped};

/// How many uncompared files are kept for their cost.
const COSTLIEST: usize = 8;
/// How many files that were answered right are kept, and the most that one may cost.
const RIGHT_FILES: usize = 60;
const SMALL: u64 = 10_000;
/// From so many uncompared files on, the referee is known to lag.
const LAGGING: u64 = 3;

pub(super) fn is_small<P: Problem>(problem: &P, maps: &[P::Map]) -> bool {
    cost(problem, maps) <= SMALL
}

fn cost<P: Problem>(problem: &P, maps: &[P::Map]) -> u64 {
    maps.iter().map(|map| problem.cost(map)).fold(0, u64::saturating_add)
}

/// The fresh files for the sanitizers, if there is time and need for any.
fn further(
    problem: &impl Problem,
    scope: &Scope,
    end: Option<Instant>,
    covered: &Covered,
) -> Option<Scope> {
    let has_answers = problem.answerer().is_some();
    // A referee that missed a file or two may well have compared those that come now.
    if has_answers && (covered.uncompared_files < LAGGING || problem.setup().is_none()) {
        return None;
    }
    let extent = match end {
        Some(end) => Extent::Time(end.checked_duration_since(Instant::now())?),
        None => Some(scope.extent).filter(|_| !has_answers)?,
    };
    Some(Scope { extent, ..scope.clone() })
}

/// A file without an expected output.
struct Sample<M> {
    maps: Vec<M>,
    cost: u64,
    /// The greatest value of each size.
    sizes: Vec<u64>,
}

/// Some of the files that a program has passed.
pub(super) struct Samples<M> {
    right: Vec<Vec<M>>,
    /// The costliest first; then those that go furthest in some size.
    uncompared: Vec<Sample<M>>,
}

impl<M> Default for Samples<M> {
    fn default() -> Self {
        Samples { right: Vec::new(), uncompared: Vec::new() }
    }
}

impl<M> Samples<M> {
    pub(super) fn offer<P: Problem<Map = M>>(
        &mut self,
        problem: &P,
        maps: Vec<M>,
        is_compared: bool,
    ) {
        if is_compared {
            self.right.extend((self.right.len() < RIGHT_FILES).then_some(maps));
            return;
        }
        let sizes =
            maps.iter().map(|map| problem.sizes(map).into_iter().map(|it| it.1).collect_vec());
        let sizes =
            sizes.reduce(|most, next| most.into_iter().zip(next).map(|(a, b)| a.max(b)).collect());
        self.uncompared.push(Sample {
            cost: cost(problem, &maps),
            sizes: sizes.unwrap_or_default(),
            maps,
        });
        self.uncompared.sort_by_key(|sample| Reverse(sample.cost));
        let (mut place, mut furthest) = (0, vec![0; self.uncompared[0].sizes.len()]);
        self.uncompared.retain(|sample| {
            let mut is_kept = place < COSTLIEST;
            for (furthest, &size) in furthest.iter_mut().zip(&sample.sizes) {
                is_kept |= size > *furthest;
                *furthest = size.max(*furthest);
            }
            place += 1;
            is_kept && place <= 2 * COSTLIEST
        });
    }

    /// The sanitized program and a file that it fails, if there is one. The first file is run even
    /// after the `end`.
    pub(super) fn sanitize<P: Problem<Map = M>>(
        self,
        problem: &P,
        program: &Program,
        (scope, end): (Option<&Scope>, Option<Instant>),
        covered: &mut Covered,
        progress: &dyn Progress,
    ) -> Result<Option<(Program, Observation<M>)>> {
        if self.uncompared.is_empty() || !program.build.can_sanitize() || interrupt::requested() {
            return Ok(None);
        }
        progress.stage("running it under the sanitizers", None);
        let Some(Ok(sanitized)) = program.sanitized() else {
            interrupt::check()?;
            covered.clues.push("It could not be built with sanitizers.".to_owned());
            return Ok(None);
        };
        let mut tester = Tester::new(problem, &sanitized);
        let mut run = |maps: Vec<M>, stop: Stop| -> Result<(Observation<M>, Option<Report>)> {
            let input = problem.notation().write(&maps);
            let ruling = tester.judge(&input, None, stop)?;
            let source =
                sanitized.source.as_ref().filter(|_| ruling.verdict == Verdict::RuntimeError);
            let report = source.and_then(|source| sanitizer::read(&ruling.run, source));
            Ok((Observation { maps, input, expected: None, ruling }, report))
        };
        let mut found = None;
        for (place, sample) in self.uncompared.into_iter().enumerate() {
            let is_late = || place > 0 && end.is_some_and(|end| Instant::now() > end);
            let stop = &|| interrupt::requested() || is_late();
            if stop() {
                break;
            }
            let Some((seen, report)) = unless_stopped(run(sample.maps, stop))? else { break };
            covered.sanitized_files += u64::from(seen.ruling.verdict == Verdict::Accepted);
            // Their frames are far larger, so only the usual build can tell that the stack is too small.
            if let Some((line, _)) = report.filter(|(_, what)| !what.contains("stack-overflow")) {
                found = Some((seen, line));
                break;
            }
        }
        if found.is_none()
            && let Some(scope) = scope.and_then(|scope| further(problem, scope, end, covered))
        {
            let hunted = hunt(
                problem,
                &sanitized,
                Vec::new(),
                Some(&scope),
                Unanswered::Sanitize,
                progress,
            )?;
            covered.sanitized_files += hunted.covered.files;
            if let Some((first, _)) = hunted.found {
                let (seen, report) = run(first.maps, &interrupt::requested)?;
                found = report.map(|(line, _)| (seen, line));
            }
        }
        let Some((seen, line)) = found else { return Ok(None) };
        for maps in self.right {
            if let Some(report) =
                run(maps, &interrupt::requested)?.1.filter(|report| report.0 == line)
            {
                covered
                    .clues
                    .push(sanitizer::sentence(&report, "even on input that it answers right"));
                return Ok(None);
            }
        }
        drop(tester);
        Ok(Some((sanitized, seen)))
    }
}
