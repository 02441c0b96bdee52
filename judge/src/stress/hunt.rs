//! Runs a program on file after file, on all cores, up to the first in their order that fails.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use mazesmith_solver::internal::Notation;

use super::corpus::LAG;
use super::generated::Generated;
use super::step::{Covered, Step};
use crate::interrupt::unless_interrupted;
use crate::observation::Observation;
use crate::parallel::{self, Abandon};
use crate::program::Program;
use crate::scope::Scope;
use crate::tester::Tester;
use crate::{Judge, Progress};

/// A run gives up if this many files in a row cannot be drawn.
const MOST_BLANKS: u64 = 200;

/// The first failing file, and unless it is the user's own, the count of maps that reaches it.
type Found<M> = (Observation<M>, Option<u64>);

enum Work<'a, J: Judge> {
    Own(Vec<J::Map>),
    Generated(&'a Generated<'a, J>, u64),
}

/// Tests those valid files, and then the scope's.
pub(crate) fn hunt<J: Judge>(
    problem: &J,
    program: &Program,
    own: Vec<Vec<J::Map>>,
    scope: Option<&Scope>,
    progress: &dyn Progress,
) -> Result<(Covered, Option<Found<J::Map>>)> {
    problem.prepare()?;
    let generated = scope.map(|scope| Generated::new(problem, scope)).transpose()?;
    let own = own.into_iter().map(Work::Own);
    let numbered = generated.iter().flat_map(|run| {
        (0..).take_while(|&number| run.has(number)).map(move |number| Work::Generated(run, number))
    });
    let corpus = generated.as_ref().and_then(|run| run.schedule.corpus.as_ref());
    progress.stage(
        &format!("looking for a map that breaks {}", program.name),
        scope.and_then(Scope::share),
    );

    let work = |tester: &mut Tester<J>, task, abandon: &Abandon| -> Result<_> {
        let stop = &|| abandon.now();
        match task {
            Work::Own(maps) => {
                let input = problem.notation().write(&maps);
                let expected = tester.referee.answer(&input, stop)?;
                Ok((0, Step::tested(problem, tester, maps, [input, expected], stop)?))
            }
            Work::Generated(run, number) => {
                Ok((number, Generated::step(run, tester, number, stop)?))
            }
        }
    };
    let (mut covered, mut count, mut blanks) = (Covered::default(), 0, 0);
    let consume = |step: Result<(u64, Step<J::Map>)>| {
        let (number, step) =
            step.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
        covered.add(&step.covered);
        progress.advance(step.covered.maps);
        if let Some(corpus) = corpus {
            corpus.learn(number, step.lessons);
        }
        match step.drawn {
            Ok(maps) => (count, blanks) = (count + maps, 0),
            Err(_) if blanks < MOST_BLANKS => blanks += 1,
            Err(reason) => {
                return ControlFlow::Break(Err(anyhow!("no file could be drawn: {reason}")));
            }
        }
        let found = |failure| ControlFlow::Break(Ok((failure, (count > 0).then_some(count))));
        step.failure.map_or(ControlFlow::Continue(()), found)
    };
    let tasks = own.chain(numbered);
    let window = (LAG as usize / rayon::current_num_threads()).max(1);
    let found = parallel::in_order(tasks, window, || Tester::new(problem, program), work, consume);
    Ok((covered, unless_interrupted(found.transpose())?.flatten()))
}
