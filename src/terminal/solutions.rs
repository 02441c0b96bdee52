//! How the user's own solutions fare on test data, for `suite` and `grade`.

use std::time::Duration;

use itertools::{Itertools, chain};
use mazesmith_judge::grade::Grade;
use mazesmith_judge::grade::submission::Submission;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::problem::verdict::Verdict;
use mazesmith_judge::run::Limits;
use mazesmith_judge::suite::Suite;

use super::assessment::named_subtasks;
use super::{BOLD, counted, escaped, mebibytes, seconds, warning, wrapped};

/// A judge's machine may be this many times slower than the setter's.
const SLOWER_JUDGE: u32 = 2;
/// The width of a column of the table of times.
const COLUMN: usize = 11;

/// The solutions, and what they ran on.
pub(crate) struct Evidence<'a> {
    files: &'a [TestFile],
    /// The trusted solution, if it was timed, and the accepted ones.
    right: Vec<&'a Submission>,
    wrong: &'a [Submission],
    limits: Limits,
    suite: Option<&'a Suite>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn of(suite: &'a Suite) -> Self {
        let Suite { files, against, limits, .. } = suite;
        let right = suite.right_solutions();
        Evidence { files, right, wrong: against, limits: *limits, suite: Some(suite) }
    }

    pub(crate) fn of_grade(grade: &'a Grade, limits: Limits) -> Self {
        let Grade { files, accepted, against, .. } = grade;
        Evidence { files, right: accepted.iter().collect(), wrong: against, limits, suite: None }
    }

    /// A short label for each file: the number that it is named by, or else its place.
    pub(crate) fn labels(&self) -> Vec<String> {
        let numbers = self.files.iter().map(|file| file.name.parse::<u16>().ok());
        let numbers: Option<Vec<_>> = numbers.collect();
        match numbers.filter(|numbers| self.suite.is_some() && numbers.iter().all_unique()) {
            Some(numbers) => numbers.iter().map(u16::to_string).collect(),
            None => (1..=self.files.len()).map(|place| place.to_string()).collect(),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Submission> {
        self.right.iter().copied().chain(self.wrong)
    }

    /// Warns of limits that are too tight for a right solution, and of wrong ones that are broken.
    pub(crate) fn warn(&self) {
        let Limits { time, memory } = self.limits;
        for solution in self.right.iter().filter(|solution| solution.failures().next().is_none()) {
            let Submission { name, slowest, peak_memory, .. } = solution;
            let (took, limit) = (seconds(*slowest), seconds(time));
            if *slowest * SLOWER_JUDGE > time {
                let state =
                    if *slowest > time { "is too tight" } else { "may be too tight on a judge" };
                warning(&format!(
                    "the time limit of {limit} {state} for {name}, which takes {took}; raise --time-limit"
                ));
            }
            if *peak_memory > memory {
                warning(&format!(
                    "the memory limit of {} is too tight for {name}, which takes {}; raise --memory-limit",
                    mebibytes(memory),
                    mebibytes(*peak_memory)
                ));
            }
        }
        for solution in self.wrong.iter().filter(|solution| solution.fails_everything()) {
            let verdicts =
                solution.failures().map(|(_, verdict)| verdict.name()).unique().join(", ");
            let colon = if solution.remark.is_empty() { "" } else { ": " };
            warning(&format!(
                "{} fails every file, so catching it may say little about the data ({verdicts}{colon}{})",
                solution.name, solution.remark
            ));
        }
    }

    /// A sentence for each solution, and with `matrix` a table of times before them.
    pub(crate) fn describe(&self, matrix: bool) -> String {
        let Some(_) = self.all().next() else { return String::new() };
        let table = if matrix { self.times() } else { String::new() };
        let lines = self.all().map(|solution| wrapped(&escaped(&self.sentence(solution)), "    "));
        format!("{table}\n{BOLD}Solutions{BOLD:#}\n{}\n", lines.format(""))
    }

    fn sentence(&self, solution: &Submission) -> String {
        let ran = solution.verdicts.iter().flatten().count();
        let fate = match solution.failures().next() {
            Some((file, verdict)) => {
                let TestFile { name, purpose, .. } = &self.files[file];
                let file = if purpose.is_empty() {
                    name.clone()
                } else {
                    format!("file {name} ({purpose})")
                };
                let more = match solution.failures().count() - 1 {
                    0 => String::new(),
                    more => format!(", and fails {more} more"),
                };
                format!("gets the verdict {} on {file}{more}", verdict.name())
            }
            None if ran == 0 => "met no valid file".to_owned(),
            None if solution.slowest > self.limits.time
                || solution.peak_memory > self.limits.memory =>
            {
                let (time, memory) = (seconds(solution.slowest), mebibytes(solution.peak_memory));
                format!("answers every file, but is over the limits, with {time} and {memory}")
            }
            None => {
                let valid = if ran < self.files.len() { "valid " } else { "" };
                format!("passes every {valid}file, the slowest in {}", seconds(solution.slowest))
            }
        };
        let score = self.suite.and_then(|suite| {
            let (points, passed) =
                (counted(suite.points(solution)?, "point"), suite.passed_by(solution));
            Some(match passed.len() {
                count if count == 0 || count == suite.subtasks.len() => format!(": {points}"),
                _ => format!(": {points}, for {}", named_subtasks(&passed)),
            })
        });
        format!("  {} {fate}{}.", solution.name, score.unwrap_or_default())
    }

    /// A row for each file and a column for each solution, in bands that fit the terminal.
    fn times(&self) -> String {
        let limit = self.limits.time;
        let mut text = format!(
            "\n{BOLD}Seconds on each file{BOLD:#} (the limit is {}; - not run)\n",
            seconds(limit)
        );
        let solutions = self.all().enumerate().collect_vec();
        for band in solutions.chunks((super::width().saturating_sub(10) / COLUMN).max(1)) {
            for (place, solution) in band {
                text += &format!("  #{} {}\n", place + 1, escaped(&solution.name));
            }
            let mut row = |label: &str, cell: &dyn Fn(usize, &Submission) -> String| {
                let cells = band.iter().map(|(place, it)| format!("{:>COLUMN$}", cell(*place, it)));
                text += &format!("  {label:>7}{}\n", cells.format(""));
            };
            row("file", &|place, _| format!("#{}", place + 1));
            for (file, label) in self.labels().iter().enumerate() {
                row(label, &|_, solution| cell(solution, file));
            }
            row("slowest", &|_, solution| format!("{:.2}", solution.slowest.as_secs_f64()));
            row("margin", &|_, solution| margin(solution, self.suite, limit));
        }
        let verdicts = self.all().flat_map(Submission::failures).map(|(_, verdict)| verdict);
        let key =
            verdicts.unique().map(|verdict| format!("{} is {}", initials(verdict), verdict.name()));
        let key = chain(["The margin is the limit over the slowest time".to_owned()], key);
        text + &wrapped(&format!("  {}.", key.format("; ")), "  ")
    }
}

fn cell(solution: &Submission, file: usize) -> String {
    match solution.verdicts[file].zip(solution.times[file]) {
        None => "-".to_owned(),
        Some((Verdict::Accepted, time)) => format!("{:.2}", time.as_secs_f64()),
        Some((verdict, time)) => format!("{} {:.2}", initials(verdict), time.as_secs_f64()),
    }
}

pub(crate) fn initials(verdict: Verdict) -> String {
    verdict.name().split('-').map(|word| word[..1].to_uppercase()).collect()
}

pub(crate) fn margin(solution: &Submission, suite: Option<&Suite>, limit: Duration) -> String {
    let binding = suite.map(|suite| suite.binding_runs(solution));
    let solution = binding.as_deref().unwrap_or(solution);
    let is_over = solution.verdicts.contains(&Some(Verdict::TimeLimit));
    match limit.div_duration_f64(solution.slowest) {
        _ if is_over => "none".to_owned(),
        100.0.. => ">100x".to_owned(),
        times => format!("{times:.1}x"),
    }
}
