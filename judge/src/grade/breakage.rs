//! Which case of a file breaks a wrong solution, and that case made small.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use crate::grade::submission::Submission;
use crate::problem::observation::Observation;
use crate::problem::referee::Stop;
use crate::problem::test_file::TestFile;
use crate::problem::tester::Tester;
use crate::problem::verdict::Verdict;
use crate::problem::{Problem, file_budget, input};
use crate::run::Program;
use crate::stress::Shrunk;
use crate::stress::reduce::reduce;
use crate::work::interrupt::{self, unless_stopped};
use crate::work::{Progress, parallel};

/// What one solution gets for the search in all of its files, and for shrinking one failure.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const SHRINK_TIME: Duration = Duration::from_secs(5);

/// What it is in a file that breaks a solution. Cases are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// That case, also in a file of its own.
    Alone(usize),
    /// That case, where it follows those before it.
    AfterOthers(usize),
    /// The time of several cases adds up.
    Together,
}

impl Culprit {
    /// The place of the case, if it is one.
    pub fn case(self) -> Option<usize> {
        match self {
            Culprit::Alone(case) | Culprit::AfterOthers(case) => Some(case),
            Culprit::Together => None,
        }
    }
}

/// A solution's first failure with one verdict.
pub struct Specimen<M> {
    /// The place of the file.
    pub file: usize,
    /// The verdict on it.
    pub verdict: Verdict,
    /// The failure made small, and how far that got, unless it did not happen again.
    pub smallest: Option<(Observation<M>, Shrunk)>,
}

/// What breaks one wrong solution.
pub struct Breakage<M> {
    /// By the place of each file that it fails, as far as there was time to tell.
    pub culprits: BTreeMap<usize, Culprit>,
    /// One for each of its verdicts.
    pub specimens: Vec<Specimen<M>>,
}

impl<M: Clone + Send> Breakage<M> {
    /// Looks into the failures of the program, which fared so on those files.
    pub fn find<P: Problem<Map = M>>(
        problem: &P,
        program: &Program,
        solution: &Submission,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let firsts = solution.failures().unique_by(|&(_, verdict)| verdict).collect_vec();
        let failures = firsts.iter().copied().chain(solution.failures()).unique().collect_vec();
        progress.stage(&format!("looking into what breaks {}", program.name), None);
        let culprits = culprits(problem, program, &failures, files)?;
        let specimen = |&(file, verdict): &(usize, Verdict)| -> Result<Specimen<M>> {
            let culprit = culprits.get(&file).copied();
            let smallest = smallest(problem, program, &files[file], culprit, verdict)?;
            Ok(Specimen { file, verdict, smallest })
        };
        let specimens = firsts.iter().map(specimen).try_collect()?;
        Ok(Breakage { culprits, specimens })
    }
}

fn culprits<P: Problem>(
    problem: &P,
    program: &Program,
    failures: &[(usize, Verdict)],
    files: &[TestFile],
) -> Result<BTreeMap<usize, Culprit>> {
    let (end, mut culprits) = (Instant::now() + SEARCH_TIME, BTreeMap::new());
    let work = |tester: &mut Tester<P>, &(file, verdict), abandon: &parallel::Abandon| {
        let (test, stop): (&TestFile, _) = (&files[file], || abandon.now() || Instant::now() > end);
        let found = match test.maps {
            1 => Some(Culprit::Alone(0)),
            _ if stop() => None,
            _ => unless_stopped(locate(problem, tester, test, verdict, &stop))?.flatten(),
        };
        Ok(found.map(|culprit| (file, culprit)))
    };
    let consume = |found: Result<Option<(usize, Culprit)>>| {
        found
            .map(|found| culprits.extend(found))
            .map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    let tester = || Tester::new(problem, program);
    let error = parallel::in_order(failures.iter(), failures.len(), tester, work, consume);
    interrupt::check()?;
    error.map_or(Ok(culprits), Err)
}

/// Finds the shortest start of the file that gets the verdict, and tries its last case alone. That
/// asks nothing of the output's form. There is no telling if parts of the file are not valid files.
fn locate<P: Problem>(
    problem: &P,
    tester: &mut Tester<P>,
    file: &TestFile,
    verdict: Verdict,
    stop: Stop,
) -> Result<Option<Culprit>> {
    let (maps, limit) = (file.read(problem.notation())?, tester.limits.time);
    let (mut passes, mut fails) = (0, maps.len());
    while passes + 1 < fails {
        // Most failures come early, and short starts are quick to run.
        let length = (2 * passes).clamp(1, (passes + fails) / 2);
        let Some(seen) = observe(problem, tester, &maps[..length], stop)? else { return Ok(None) };
        if seen.ruling.verdict == verdict {
            fails = length;
        } else if verdict == Verdict::TimeLimit && 4 * seen.ruling.run.cpu > limit {
            return Ok(Some(Culprit::Together));
        } else {
            passes = length;
        }
    }
    let alone = observe(problem, tester, &maps[passes..fails], stop)?;
    if alone.as_ref().is_some_and(|seen| seen.ruling.verdict == verdict) {
        return Ok(Some(Culprit::Alone(passes)));
    }
    // A program that fails now and then has led the search astray.
    let again = observe(problem, tester, &maps[..fails], stop)?;
    let is_sure = passes > 0 && again.is_some_and(|seen| seen.ruling.verdict == verdict);
    Ok(is_sure.then_some(Culprit::AfterOthers(passes)))
}

/// The run on a file that has those cases, if there is a valid one with an expected output.
fn observe<P: Problem>(
    problem: &P,
    tester: &mut Tester<P>,
    maps: &[P::Map],
    stop: Stop,
) -> Result<Option<Observation<P::Map>>> {
    let file = file_budget::complete(problem, maps.to_vec());
    let Some(file) = file.filter(|file| file.len() >= maps.len()) else { return Ok(None) };
    Ok(tester.observe(file, stop)?.filter(|seen| seen.expected.is_some()))
}

fn smallest<P: Problem>(
    problem: &P,
    program: &Program,
    file: &TestFile,
    culprit: Option<Culprit>,
    verdict: Verdict,
) -> Result<Option<(Observation<P::Map>, Shrunk)>> {
    let (maps, mut tester) = (file.read(problem.notation())?, Tester::new(problem, program));
    let maps = match culprit {
        Some(Culprit::Alone(case)) => &maps[case..=case],
        Some(Culprit::AfterOthers(case)) => &maps[..=case],
        Some(Culprit::Together) | None => &maps,
    };
    let first = observe(problem, &mut tester, maps, &interrupt::requested)?;
    let Some(first) = first.filter(|seen| seen.ruling.verdict == verdict) else { return Ok(None) };
    let (smallest, shrunk) = reduce(problem, program, first, Instant::now() + SHRINK_TIME)?;
    interrupt::check()?;
    let Some(expected) = &smallest.expected else { return Ok(None) };
    input::certify(problem, &mut *tester.referee, &smallest.input, expected)?;
    Ok(Some((smallest, shrunk)))
}
