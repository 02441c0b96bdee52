//! The user's own solutions against test data.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::grade::assessment::{Row, Trial};
use crate::problem::Problem;
use crate::problem::test_file::TestFile;
use crate::problem::tester::Tester;
use crate::problem::verdict::{Opinion, Ruling, Verdict};
use crate::run::{Build, Limits, Program};
use crate::work::{Progress, interrupt, parallel};

/// A suggested time limit is this many times the slowest run of a right solution.
const SAFETY: u32 = 3;
/// The most characters that are kept of what was said about a run.
const REMARK: usize = 200;

/// One of the setter's solutions, and how it fares.
#[derive(Clone, Debug)]
pub struct Submission {
    /// What reports call it.
    pub name: String,
    /// Its source, unless it came as an executable.
    pub source: Option<PathBuf>,
    /// What its build needed.
    pub build: Build,
    /// Its verdict on each file. After a time limit, which is slow to repeat, there are none
    /// for the rest of that subtask.
    pub verdicts: Vec<Option<Verdict>>,
    /// Its processor time on each file that it has a verdict for.
    pub times: Vec<Option<Duration>>,
    /// Its most processor time for one file.
    pub slowest: Duration,
    /// Its most resident memory for one file, in bytes.
    pub peak_memory: u64,
    /// The last line of its crash on the first file that it fails, or what the checker said there.
    pub remark: String,
}

impl Submission {
    /// Each file that it fails, with the verdict.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let verdicts = self.verdicts.iter().enumerate();
        verdicts.filter_map(|(file, verdict)| {
            Some((file, verdict.filter(|&v| v != Verdict::Accepted)?))
        })
    }

    /// Whether it fails no file that `counts`, among those that it was judged on.
    pub(crate) fn passes(&self, files: &[TestFile], counts: impl Fn(&TestFile) -> bool) -> bool {
        self.failures().all(|(file, _)| !counts(&files[file]))
    }

    /// Whether it is so broken that it says nothing about the data. A time limit ends the runs
    /// early, and leaves that open.
    pub fn fails_everything(&self) -> bool {
        let mut verdicts = self.verdicts.iter().flatten().peekable();
        verdicts.peek().is_some()
            && verdicts.all(|verdict| !matches!(verdict, Verdict::Accepted | Verdict::TimeLimit))
    }

    pub(crate) fn row(&self) -> Row {
        let trial = |verdict: &Option<Verdict>| match verdict {
            Some(Verdict::Accepted) => Trial::Passed,
            Some(_) => Trial::Caught,
            None => Trial::Skipped,
        };
        let behaviour = match self.failures().next() {
            Some((_, verdict)) => format!("gets the verdict {}", verdict.name()),
            None if self.verdicts.iter().all(Option::is_none) => "met no valid file".to_owned(),
            None => "gave only right answers".to_owned(),
        };
        Row {
            name: self.name.clone(),
            class: "program",
            behaviour,
            trials: self.verdicts.iter().map(trial).collect(),
        }
    }
}

/// A time limit in whole seconds that leaves those right solutions room, if there are any.
pub fn suggested_limit<'a>(right: impl IntoIterator<Item = &'a Submission>) -> Option<Duration> {
    let slowest = right.into_iter().map(|solution| solution.slowest).max()?;
    Some(Duration::from_secs((slowest * SAFETY).as_secs() + 1))
}

/// What is kept of one run.
struct Judged {
    verdict: Verdict,
    cpu: Duration,
    peak_memory: u64,
    remark: String,
}

impl Judged {
    fn of(Ruling { verdict, opinion, run }: Ruling) -> Judged {
        let remark = match (verdict, &opinion) {
            (_, Some(Opinion::Wrong(remark))) => remark.lines().next(),
            (Verdict::RuntimeError, _) => run.errors.trim_end().lines().next_back(),
            _ => None,
        };
        let remark = remark.unwrap_or_default().trim().chars().take(REMARK).collect();
        Judged { verdict, cpu: run.cpu, peak_memory: run.peak_memory, remark }
    }
}

/// One program's runs so far, so that none is made twice.
#[derive(Default)]
pub(crate) struct Runs {
    /// By the input's fingerprint.
    made: HashMap<u64, Judged>,
    /// The limits, if they are not the program's own.
    limits: Option<Limits>,
}

impl Runs {
    pub(crate) fn under(limits: Option<Limits>) -> Runs {
        Runs { limits, ..Runs::default() }
    }

    /// Runs the program, on all cores, on those files that it has not seen, but in each subtask
    /// only up to its first time-out.
    pub(crate) fn judge<P: Problem>(
        &mut self,
        problem: &P,
        program: &Program,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Submission> {
        for files in files.chunk_by(|one, next| one.subtask == next.subtask) {
            let verdict = |file: &TestFile| Some(self.made.get(&file.fingerprint)?.verdict);
            let unseen = files.iter().filter(|file| verdict(file).is_none()).collect_vec();
            let is_over = files.iter().any(|file| verdict(file) == Some(Verdict::TimeLimit));
            if !is_over && !unseen.is_empty() {
                self.run(problem, program, &unseen, progress)?;
            }
        }
        Ok(self.submission(program, files))
    }

    fn run<P: Problem>(
        &mut self,
        problem: &P,
        program: &Program,
        files: &[&TestFile],
        progress: &dyn Progress,
    ) -> Result<()> {
        progress.stage(&format!("running {}", program.name), Some(files.len() as u64));
        let limits = self.limits.unwrap_or(program.limits);
        let run = |tester: &mut Tester<P>, file: &&TestFile, abandon: &parallel::Abandon| {
            let (input, answer) = (file.input.read()?, file.answer.read()?);
            let ruling = tester.judge_confirmed(&input, Some(&answer), &|| abandon.now())?;
            Ok((file.fingerprint, Judged::of(ruling)))
        };
        let consume = |run: Result<(u64, Judged)>| {
            let (file, outcome) =
                run.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
            progress.advance(1);
            let is_over = outcome.verdict == Verdict::TimeLimit;
            self.made.insert(file, outcome);
            if is_over { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) }
        };
        let tester = || {
            let mut tester = Tester::new(problem, program);
            tester.limits = limits;
            tester
        };
        parallel::in_order(files.iter(), files.len(), tester, run, consume).transpose()?;
        Ok(interrupt::check()?)
    }

    /// How the program fares on those files, as far as it has been run.
    pub(crate) fn submission(&self, program: &Program, files: &[TestFile]) -> Submission {
        let outcomes = files.iter().map(|file| self.made.get(&file.fingerprint)).collect_vec();
        let known = || outcomes.iter().flatten();
        let failure = known().find(|outcome| outcome.verdict != Verdict::Accepted);
        Submission {
            name: program.name.clone(),
            source: program.source.clone(),
            build: program.build.clone(),
            verdicts: outcomes.iter().map(|outcome| outcome.map(|it| it.verdict)).collect(),
            times: outcomes.iter().map(|outcome| outcome.map(|it| it.cpu)).collect(),
            slowest: known().map(|outcome| outcome.cpu).max().unwrap_or_default(),
            peak_memory: known().map(|outcome| outcome.peak_memory).max().unwrap_or(0),
            remark: failure.map(|outcome| outcome.remark.clone()).unwrap_or_default(),
        }
    }

    /// Gives the program another time limit, and forgets the runs that it would change.
    pub(crate) fn retime(&mut self, program: &mut Program, limit: Duration) {
        let is_raised = limit > program.limits.time;
        self.made.retain(|_, outcome| match outcome.verdict {
            Verdict::TimeLimit => !is_raised,
            _ => outcome.cpu <= limit,
        });
        program.limits.time = limit;
    }
}
