//! Why a program is over its time or its memory: on which shape, and how its need grows with the
//! size. No expected output is asked for.

mod growth;
mod ladder;
mod resource;
mod shape;

use std::time::Instant;

use anyhow::Result;
pub(crate) use resource::grouped;

use self::resource::Resource;
use super::{Clues, Diagnose};
use crate::problem::Problem;
use crate::problem::tester::{Asking, Tester};
use crate::problem::verdict::Verdict;
use crate::run::{Language, Limits, Program};
use crate::work::interrupt;

/// A judge that allows a language more gives it up to about so many times the limit.
const MOST_ALLOWANCE: f64 = 5.0;

/// What came of one run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reading {
    /// It ended, and needed so many seconds or bytes.
    Took(f64),
    /// It needed more than it was given.
    Over,
    /// The file is not valid, or the run failed in another way.
    Nothing,
}

/// Measures one resource. Past the deadline, a run is the error `Interrupted`.
struct Meter<'a, P: Problem> {
    tester: Tester<'a, P>,
    resource: Resource,
    limits: Limits,
    deadline: Instant,
}

impl<P: Problem> Meter<'_, P> {
    fn limit(&self) -> f64 {
        self.resource.limit(self.limits)
    }

    /// Runs the program on that file, if there is one, and gives it at most so much.
    fn read(&mut self, file: Option<Vec<P::Map>>, most: f64) -> Result<Reading> {
        let deadline = self.deadline;
        let is_late = || interrupt::requested() || Instant::now() > deadline;
        if is_late() {
            return Err(interrupt::Interrupted.into());
        }
        self.tester.limits = self.resource.limited(self.limits, most);
        let seen = file.map(|file| self.tester.observe(file, &is_late)).transpose()?;
        Ok(match seen.flatten().map(|seen| seen.ruling) {
            Some(it) if it.verdict == Verdict::Accepted => Reading::Took(self.resource.of(&it.run)),
            Some(it) if Resource::of_verdict(it.verdict) == Some(self.resource) => Reading::Over,
            _ => Reading::Nothing,
        })
    }
}

/// Says why the program gets that verdict on that file, which it would get through in the end.
/// Returns how many times the limit it should need there, if that can be told.
pub(crate) fn gather<P: Diagnose>(
    problem: &P,
    program: &Program,
    (file, verdict): (&[P::Map], Verdict),
    deadline: Instant,
    clues: &mut Clues,
) -> Result<Option<f64>> {
    let found = problem.experiments().sizing.zip(Resource::of_verdict(verdict));
    let Some((sizing, resource)) = found else { return Ok(None) };
    let mut tester = Tester::new(problem, program);
    tester.asking = Asking::Never;
    let meter = &mut Meter { tester, resource, limits: program.limits, deadline };
    let shape =
        clues.unless_stopped(shape::sentence(meter, &*sizing, file, problem.noun()))?.flatten();
    let growth = growth::find(meter, &*sizing, file, problem.noun());
    let (growth, need) = clues.unless_stopped(growth)?.flatten().unzip();
    clues.sentences.extend(growth.into_iter().chain(shape));
    Ok(need.map(|need| need / meter.limit()))
}

/// A word on judges that allow the program's language more, unless its `excess` is beyond that.
pub(crate) fn allowance(
    program: &Program,
    verdict: Verdict,
    excess: Option<f64>,
) -> Option<String> {
    let language = match program.build.language? {
        Language::Python => "Python",
        Language::Java => "Java",
        Language::Kotlin => "Kotlin",
        _ => return None,
    };
    let Limits { time, memory } = program.limits;
    let is_near = excess.map(|excess| excess <= MOST_ALLOWANCE);
    let what = match verdict {
        Verdict::MemoryLimit if is_near != Some(false) => "memory and time",
        Verdict::TimeLimit if is_near == Some(true) => "time and memory",
        _ => return None,
    };
    Some(format!(
        "Judges often allow {language} more {what} than the statement says. If yours \
         does, give its limits, as in `--memory-limit {}M --time-limit {}s`.",
        memory.div_ceil(1 << 20).saturating_mul(2),
        time.saturating_mul(3).as_secs_f64().ceil()
    ))
}
