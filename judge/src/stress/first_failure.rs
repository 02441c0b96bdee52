//! Runs a program on file after file, on all cores, up to the first in their order that fails.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use mazesmith_description::internal::Notation;

use super::corpus::LAG;
use super::covered::Covered;
use super::distinct::{Distinct, Tested};
use super::failure::Found;
use super::file_outcome::{FileOutcome, Unanswered};
use super::generated::Generated;
use super::uncompared::Samples;
use crate::problem::Problem;
use crate::problem::observation::Observation;
use crate::problem::referee::allowance;
use crate::problem::scope::Scope;
use crate::problem::tester::Tester;
use crate::run::Program;
use crate::work::Progress;
use crate::work::interrupt::unless_interrupted;
use crate::work::parallel::{self, Abandon};

/// A run gives up if this many files in a row cannot be drawn.
const MOST_BLANKS: u64 = 200;
/// It ends when files in a row bring no new map: several times as many as came before them, and
/// within these bounds.
const DRY_FILES: (u64, u64) = (600, 6000);

/// What came of a hunt.
pub(crate) struct SearchEnd<M> {
    pub(crate) covered: Covered,
    /// The first failing file.
    pub(crate) found: Option<(Observation<M>, Found)>,
    pub(super) samples: Samples<M>,
}

enum Work<'a, P: Problem> {
    Own(Vec<P::Map>),
    Generated(&'a Generated<'a, P>, u64),
}

/// Tests those valid files, and then the scope's.
pub(crate) fn hunt<P: Problem>(
    problem: &P,
    program: &Program,
    own: Vec<Vec<P::Map>>,
    scope: Option<&Scope>,
    unanswered: Unanswered,
    progress: &dyn Progress,
) -> Result<SearchEnd<P::Map>> {
    problem.prepare()?;
    let tested = Tested::default();
    let saves_time = unanswered == Unanswered::Run && program.build.can_sanitize();
    let generated =
        scope.map(|scope| Generated::new(problem, scope, &tested, unanswered, saves_time));
    let generated = generated.transpose()?;
    let own = own.into_iter().map(Work::Own);
    let numbered = generated.iter().flat_map(|run| {
        (0..).take_while(|&number| run.has(number)).map(move |number| Work::Generated(run, number))
    });
    let corpus = generated.as_ref().and_then(|run| run.schedule.corpus.as_ref());
    progress.stage(
        &format!("looking for a {} that breaks {}", problem.noun(), program.name),
        scope.and_then(Scope::share),
    );

    let work = |tester: &mut Tester<P>, task, abandon: &Abandon| -> Result<_> {
        let stop = &|| abandon.now();
        match task {
            Work::Own(maps) => {
                let input = problem.notation().write(&maps);
                let patience = 2 * allowance(problem.limits());
                let expected = tester.within(patience, |referee| referee.answer(&input, stop))?;
                Ok((
                    None,
                    FileOutcome::tested(problem, tester, maps, input, expected, unanswered, stop)?,
                ))
            }
            Work::Generated(run, number) => Ok((Some(number), run.step(tester, number, stop)?)),
        }
    };
    let mut hunted =
        SearchEnd { covered: Covered::default(), found: None, samples: Samples::default() };
    let mut course = Course::default();
    // Says whether the hunt is over.
    let mut take = |(number, mut step): (Option<u64>, FileOutcome<P::Map>)| -> Result<bool> {
        let origin = number.map_or(Ok(Found::Own), |number| course.follow(number, &step))?;
        tested.discount(&mut step);
        hunted.covered.add(&step.covered);
        progress.advance(step.covered.maps);
        if let Some((corpus, number)) = corpus.zip(number) {
            corpus.learn(number, step.lessons);
        }
        if let Some(maps) = step.passed {
            hunted.samples.offer(problem, maps, step.covered.uncompared_files == 0);
        }
        let is_by_the_clock = origin != Found::Own && hunted.covered.is_partial();
        let origin = if is_by_the_clock { Found::ByTheClock } else { origin };
        hunted.found = step.failure.map(|failure| (failure, origin));
        hunted.covered.has_run_dry = course.has_run_dry();
        Ok(hunted.found.is_some() || hunted.covered.has_run_dry)
    };
    let consume = |step: Result<_>| match step.and_then(&mut take) {
        Ok(false) => ControlFlow::Continue(()),
        ended => ControlFlow::Break(ended),
    };
    let tasks = own.chain(numbered);
    let window = (LAG as usize / rayon::current_num_threads()).max(1);
    let ended = parallel::in_order(tasks, window, || Tester::new(problem, program), work, consume);
    unless_interrupted(ended.transpose())?;
    Ok(hunted)
}

/// What the generated files have brought so far, in all shards together.
#[derive(Default)]
struct Course {
    drawn: Distinct,
    /// How many files in a row could not be drawn.
    blanks: u64,
    /// The number of the last file with a new map, and how many have been drawn since.
    last_new: u64,
    dry: u64,
}

impl Course {
    /// Takes note of the next file, and says how to reach it again.
    fn follow<M>(&mut self, number: u64, step: &FileOutcome<M>) -> Result<Found> {
        if let Some(reason) = &step.unmet {
            self.blanks += 1;
            if self.blanks > MOST_BLANKS {
                bail!("no file could be drawn: {reason}");
            }
        }
        let new = self.drawn.enter(&step.prints);
        if !step.prints.is_empty() {
            self.blanks = 0;
            (self.last_new, self.dry) =
                if new > 0 { (number, 0) } else { (self.last_new, self.dry + 1) };
        }
        // A run ends with its last new map, and so before a file that has only old ones.
        Ok(Found::After(self.drawn.count() + u64::from(new == 0)))
    }

    fn has_run_dry(&self) -> bool {
        self.dry >= (4 * self.last_new).clamp(DRY_FILES.0, DRY_FILES.1)
    }
}
