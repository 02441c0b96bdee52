//! The user's own solutions against test data.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::assessment::{Row, Trial};
use crate::program::Program;
use crate::test_file::TestFile;
use crate::tester::Tester;
use crate::verdict::Verdict;
use crate::{Judge, Progress, interrupt, parallel};

/// One of the setter's solutions, and how it fares.
#[derive(Clone, Debug)]
pub struct Submission {
    /// What reports call it.
    pub name: String,
    /// Its source, unless it came as an executable.
    pub source: Option<PathBuf>,
    /// Its verdict on each file. After a time limit, which is slow to repeat, there are none
    /// for the rest of that subtask.
    pub verdicts: Vec<Option<Verdict>>,
    /// Its processor time on each file that it has a verdict for.
    pub times: Vec<Option<Duration>>,
    /// Its most processor time for one file.
    pub slowest: Duration,
}

impl Submission {
    /// Each file that it fails, with the verdict.
    pub(crate) fn failures(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let verdicts = self.verdicts.iter().enumerate();
        verdicts.filter_map(|(file, verdict)| {
            Some((file, verdict.filter(|&v| v != Verdict::Accepted)?))
        })
    }

    pub(crate) fn row(&self) -> Row {
        let trial = |verdict: &Option<Verdict>| match verdict {
            Some(Verdict::Accepted) => Trial::Passed,
            Some(_) => Trial::Caught,
            None => Trial::Skipped,
        };
        let behaviour = match self.failures().next() {
            Some((_, verdict)) => format!("gets the verdict {}", verdict.name()),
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

/// Runs a program on the files, on all cores.
pub(crate) fn judge_on<J: Judge>(
    problem: &J,
    program: &Program,
    files: &[TestFile],
    progress: &dyn Progress,
) -> Result<Submission> {
    progress.stage(&format!("running {}", program.name), Some(files.len() as u64));
    let (mut verdicts, mut times, mut slowest) = (Vec::new(), Vec::new(), Duration::ZERO);
    let run = |tester: &mut Tester<J>, file: &TestFile, abandon: &parallel::Abandon| {
        let ruling =
            tester.judge_confirmed(&file.input.read()?, &file.answer.read()?, &|| abandon.now())?;
        Ok((ruling.verdict, ruling.run.cpu))
    };
    let consume = |run: Result<(Verdict, Duration)>| {
        let (verdict, cpu) =
            run.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
        progress.advance(1);
        verdicts.push(Some(verdict));
        times.push(Some(cpu));
        slowest = slowest.max(cpu);
        if verdict == Verdict::TimeLimit {
            ControlFlow::Break(Ok(()))
        } else {
            ControlFlow::Continue(())
        }
    };
    parallel::in_order(
        files.iter(),
        files.len().max(1),
        || Tester::new(problem, program),
        run,
        consume,
    )
    .transpose()?;
    interrupt::check()?;
    verdicts.resize(files.len(), None);
    times.resize(files.len(), None);
    let (name, source) = (program.name.clone(), program.source.clone());
    Ok(Submission { name, source, verdicts, times, slowest })
}
