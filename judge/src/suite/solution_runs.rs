//! The programs that are run on a suite, and the time limit that follows from the right ones.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Recipe;
use super::rejected::Rejected;
use super::subtasks::{Subtask, counts_for};
use crate::grade::solutions::Solutions;
use crate::grade::submission::{Runs, Submission, suggested_limit};
use crate::problem::referee::Unanswered;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;
use crate::problem::{OwnSolution, Problem};
use crate::run::{Limits, Program};
use crate::work::{Progress, interrupt};

/// What a right solution may take while it is measured rather than held to a limit.
const AMPLE: Limits = Limits { time: Duration::from_secs(30), memory: 4 << 30 };

/// The problem's own right solution.
enum Own<'a> {
    Trusted(&'a Program),
    /// The same, built for the package's limits.
    Rebuilt(Box<Program>),
    /// With the folder of its source.
    Shipped(Box<Program>, #[expect(dead_code, reason = "it is kept alive")] tempfile::TempDir),
}

pub(super) struct SolutionRuns<'a> {
    pub(super) solutions: &'a mut Solutions,
    /// The limits of the package, as far as they are known.
    pub(super) limits: Limits,
    subtasks: &'a [Subtask],
    is_auto: bool,
    own: Option<Own<'a>>,
    /// What that is held to, if no accepted solution shows that the limits can be kept.
    own_limits: Option<Limits>,
    own_runs: Runs,
    accepted_runs: Vec<Runs>,
    wrong_runs: Vec<Runs>,
}

/// How the right solutions fare.
pub(super) struct Right {
    pub(super) accepted: Vec<Submission>,
    pub(super) own: Option<Submission>,
    pub(super) suggested_limit: Option<Duration>,
}

impl<'a> SolutionRuns<'a> {
    pub(super) fn new<P: Problem>(
        problem: &'a P,
        subtasks: &'a [Subtask],
        solutions: &'a mut Solutions,
        recipe: &Recipe,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let (limits, is_auto) = (recipe.limits, recipe.is_time_auto);
        let own = match problem.own_solution()? {
            OwnSolution::Trusted(program) => Some(Own::Trusted(program)),
            OwnSolution::Shipped { source, .. } if is_auto && solutions.accepted.is_empty() => {
                let advice = "there is no solution to time; name one with --accepted";
                Some(shipped(source).context(advice)?)
            }
            // It takes a compiler, so it is timed only where there is a doubt.
            OwnSolution::Shipped { source, keeps } => {
                let is_tight = is_auto || limits.time < keeps.time || limits.memory < keeps.memory;
                let built = (recipe.packs_solutions && is_tight).then(|| shipped(source));
                interrupt::check()?;
                built.transpose().unwrap_or_else(|error| {
                    notes.push(format!("the package's own solution may be too slow for these limits, and could not be timed: {error:#}"));
                    None
                })
            }
        };
        if is_auto {
            solutions.accepted.iter_mut().for_each(|program| program.limits.time = AMPLE.time);
        }
        let runs = |programs: &[Program]| programs.iter().map(|_| Runs::default()).collect();
        let (accepted_runs, wrong_runs) = (runs(&solutions.accepted), runs(&solutions.wrong));
        let time = if is_auto { AMPLE.time } else { limits.time };
        let own_limits = solutions.accepted.is_empty().then_some(Limits { time, ..limits });
        Ok(SolutionRuns {
            solutions,
            limits,
            subtasks,
            is_auto,
            own,
            own_limits,
            own_runs: Runs::under(own_limits),
            accepted_runs,
            wrong_runs,
        })
    }

    /// Runs the setter's right solutions. If one fails, the error is [`Rejected`].
    pub(super) fn accept<P: Problem>(
        &mut self,
        problem: &P,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Vec<Submission>> {
        let accept = |(program, runs): (&Program, &mut Runs)| {
            let solution = runs.judge(problem, program, files, progress)?;
            Rejected::check(&solution, program.limits.time, files, None, |_| true)
                .map(|()| solution)
        };
        self.solutions.accepted.iter().zip(&mut self.accepted_runs).map(accept).collect()
    }

    /// Runs the problem's own solution. If it is over limits that it is held to, the error is
    /// [`Rejected`].
    fn try_own<P: Problem>(
        &mut self,
        problem: &P,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Option<Submission>> {
        let Some(own) = &self.own else { return Ok(None) };
        let solution = self.own_runs.judge(problem, own.program(), files, progress)?;
        let Some((file, verdict)) = solution.failures().next() else { return Ok(Some(solution)) };
        let is_over = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let Some(limits) = self.own_limits.filter(|_| is_over) else {
            bail!("{} does not give the same right output each time", solution.name);
        };
        // A heap that was sized for ample memory fills with garbage before it is collected.
        if let (Own::Trusted(_), Verdict::MemoryLimit, Some(source)) =
            (own, verdict, &solution.source)
        {
            let mut program = Program::from_file(source, limits, false)?;
            program.name = solution.name;
            (self.own, self.own_runs) = (Some(Own::Rebuilt(program.into())), Runs::default());
            return self.try_own(problem, files, progress);
        }
        Err(Rejected::of_own(solution, limits.time, files, file).into())
    }

    /// An input that the trusted solution was too slow for is in no file, but is valid all the
    /// same. If that solution is held to the limits, the error is [`Rejected`].
    pub(super) fn face_unanswered<P: Problem>(
        &mut self,
        problem: &P,
        notes: &mut Vec<String>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(Unanswered { input, time }) = problem.unanswered() else { return Ok(()) };
        if let Some((own, limits)) = self.own.as_ref().zip(self.own_limits)
            && limits.time <= time
        {
            let file = TestFile::new("a valid input that it could not answer", 1, &input, &[])?;
            let files = [TestFile { name: "01".to_owned(), ..file }];
            let solution = self.own_runs.judge(problem, own.program(), &files, progress)?;
            if solution.verdicts == [Some(Verdict::TimeLimit)] {
                return Err(Rejected::of_own(solution, limits.time, &files, 0).into());
            }
        }
        notes.push(format!(
            "the data lacks inputs that the trusted solution takes over {} s for; make a faster \
             one the `solution`",
            time.as_secs()
        ));
        Ok(())
    }

    /// Runs and times all right solutions, and settles the time limit by them if it is open.
    pub(super) fn measure<P: Problem>(
        &mut self,
        problem: &P,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Right> {
        let accepted = self.accept(problem, files, progress)?;
        let own = self.try_own(problem, files, progress)?;
        let counts = self.is_auto || matches!(self.own, Some(Own::Trusted(_) | Own::Rebuilt(_)));
        let suggested_limit = suggested_limit(accepted.iter().chain(own.iter().filter(|_| counts)));
        if let Some(limit) = suggested_limit.filter(|_| self.is_auto) {
            self.retime(limit);
        }
        Ok(Right { accepted, own, suggested_limit })
    }

    fn retime(&mut self, limit: Duration) {
        self.limits.time = limit;
        for (program, runs) in self.solutions.wrong.iter_mut().zip(&mut self.wrong_runs) {
            runs.retime(program, limit);
        }
    }

    /// Runs the solutions that a subtask lists. If one fails there, the error is [`Rejected`].
    pub(super) fn hold_to_passes<P: Problem>(
        &mut self,
        problem: &P,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<()> {
        for (subtask, places) in self.solutions.passes.clone().iter().enumerate() {
            for solution in self.try_wrong(problem, places, files, progress)? {
                let counts = |file: &TestFile| counts_for(self.subtasks, subtask, file);
                Rejected::check(&solution, self.limits.time, files, Some(subtask), counts)?;
            }
        }
        Ok(())
    }

    /// Holds all solutions to what they must pass, on files that are not final yet, and raises an
    /// open time limit to what those call for. It comes before any other run of a wrong solution.
    pub(super) fn screen<P: Problem>(
        &mut self,
        problem: &P,
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut right = self.accept(problem, files, progress)?;
        if self.is_auto || self.own_limits.is_some() {
            right.extend(self.try_own(problem, files, progress)?);
        }
        if self.is_auto {
            self.retime(suggested_limit(&right).unwrap_or_default().max(self.limits.time));
        }
        match self.hold_to_passes(problem, files, progress) {
            // Later files may yet raise an open limit.
            Err(error) if self.is_auto && error.downcast_ref().is_some_and(Rejected::is_slow) => {
                Ok(())
            }
            result => result,
        }
    }

    /// Runs the wrong solutions at those places.
    pub(super) fn try_wrong<P: Problem>(
        &mut self,
        problem: &P,
        places: &[usize],
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Vec<Submission>> {
        let judge = |&place: &usize| {
            self.wrong_runs[place].judge(problem, &self.solutions.wrong[place], files, progress)
        };
        places.iter().map(judge).collect()
    }

    /// Those of the places whose wrong solutions pass all the files.
    pub(super) fn survivors<P: Problem>(
        &mut self,
        problem: &P,
        places: &[usize],
        files: &[TestFile],
        progress: &dyn Progress,
    ) -> Result<Vec<usize>> {
        let results = places.iter().zip(self.try_wrong(problem, places, files, progress)?);
        Ok(results.filter(|(_, it)| it.failures().next().is_none()).map(|it| *it.0).collect())
    }
}

impl Own<'_> {
    fn program(&self) -> &Program {
        match self {
            Own::Trusted(program) => program,
            Own::Rebuilt(program) | Own::Shipped(program, _) => program,
        }
    }
}

fn shipped(source: &str) -> Result<Own<'static>> {
    interrupt::defer();
    let folder = tempfile::Builder::new().prefix("mazesmith-").tempdir()?;
    let path = folder.path().join("bfs.cpp");
    std::fs::write(&path, source)?;
    let mut program = Program::from_file(&path, AMPLE, false)?;
    program.name = "the package's bfs.cpp".to_owned();
    Ok(Own::Shipped(Box::new(program), folder))
}
