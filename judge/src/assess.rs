//! Measures test data: which mistakes it catches, and what behaviour it shows.

use anyhow::Result;
use itertools::Itertools;
use mazesmith_solver::internal::MapInside;
use rayon::prelude::*;

use crate::case::TestFile;
use crate::fault::Fault;
use crate::{Judge, Progress, coverage, interrupt};

/// A mistake has its kills when this many files catch it.
pub const KILLS: usize = 3;

/// What one file does to one wrong solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// The solution fails the file.
    Caught,
    /// It passes.
    Passed,
    /// It was not run, since it had its kills.
    Skipped,
}

/// A wrong solution against every file.
#[derive(Clone, Debug)]
pub struct Row {
    /// A fault's name, or a source's.
    pub name: String,
    /// The fault's class, or `program`.
    pub class: &'static str,
    /// What is wrong with it, as far as is known.
    pub behaviour: String,
    /// One for each file.
    pub trials: Vec<Trial>,
}

impl Row {
    /// The number of files known to catch it.
    pub fn kills(&self) -> usize {
        self.trials.iter().filter(|&&trial| trial == Trial::Caught).count()
    }
}

/// One kind of behaviour, in all its variations.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// The kind.
    pub group: &'static str,
    /// The variations that the data shows.
    pub held: Vec<String>,
    /// Those that it does not.
    pub missing: Vec<String>,
}

/// How strong some test data is.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// The catalogue's faults, then any programs.
    pub rows: Vec<Row>,
    /// The behaviour that it shows and lacks.
    pub coverage: Vec<Coverage>,
}

impl Assessment {
    /// The wrong solutions that some file catches.
    pub fn killed(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.kills() > 0)
    }

    /// Those that pass every file.
    pub fn survivors(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.kills() == 0)
    }
}

/// Runs the catalogue on the files. Without `whole_matrix`, a fault stops once it has its kills.
pub(crate) fn assess<P: Judge>(
    problem: P,
    files: &[TestFile<P>],
    whole_matrix: bool,
    progress: &dyn Progress,
) -> Result<Assessment> {
    let faults = problem.faults();
    progress.stage("running wrong solutions", Some(faults.len() as u64));
    let row = |fault: &Fault<P>| {
        let trials = trials(fault, files, whole_matrix);
        progress.advance(1);
        let (name, behaviour) = (fault.name.to_owned(), fault.behaviour.to_owned());
        Row { name, class: fault.class.name(), behaviour, trials }
    };
    let rows = faults.par_iter().with_max_len(1).map(row).collect();
    let coverage = survey(problem, files, progress);
    interrupt::check()?;
    Ok(Assessment { rows, coverage })
}

fn trials<P: Judge>(fault: &Fault<P>, files: &[TestFile<P>], whole_matrix: bool) -> Vec<Trial> {
    let trial = |file: &TestFile<P>| match interrupt::requested() {
        true => Trial::Skipped,
        false => fault.failure(&file.cases).map_or(Trial::Passed, |_| Trial::Caught),
    };
    if whole_matrix {
        return files.par_iter().with_max_len(1).map(trial).collect();
    }
    let cost =
        |&index: &usize| files[index].cases.iter().map(|case| case.map.state_bound()).sum::<u64>();
    let (mut trials, mut kills) = (vec![Trial::Skipped; files.len()], 0);
    for index in (0..files.len()).sorted_by_key(cost) {
        if kills < KILLS {
            trials[index] = trial(&files[index]);
            kills += usize::from(trials[index] == Trial::Caught);
        }
    }
    trials
}

fn survey<P: Judge>(problem: P, files: &[TestFile<P>], progress: &dyn Progress) -> Vec<Coverage> {
    let cases = files.iter().flat_map(|file| &file.cases).unique();
    let cases: Vec<_> = cases.sorted_by_key(|case| case.map.state_bound()).collect();
    let features = coverage::features(problem);
    progress.stage("measuring coverage", Some(features.len() as u64));
    let mut findings: Vec<_> = (features.into_par_iter().with_max_len(1))
        .map(|feature| {
            let is_held = cases.iter().any(|case| interrupt::requested() || (feature.test)(case));
            progress.advance(1);
            (feature.group, feature.name, is_held)
        })
        .collect();
    findings.extend(coverage::patterns(problem).into_iter().map(|pattern| {
        (pattern.group, pattern.name, files.iter().any(|file| (pattern.test)(&file.cases)))
    }));

    let summary = |group| {
        let names = |wanted: bool| {
            let matching =
                findings.iter().filter(|finding| (finding.0, finding.2) == (group, wanted));
            matching.map(|finding| finding.1.clone()).collect()
        };
        Coverage { group, held: names(true), missing: names(false) }
    };
    findings.iter().map(|finding| finding.0).unique().map(summary).collect()
}
