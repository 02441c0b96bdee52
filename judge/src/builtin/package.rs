//! What a built-in problem brings to a package.

use std::time::Duration;

use anyhow::Result;
use mazesmith_solver::Problem;

use crate::assessment::Assessment;
use crate::builtin::case;
use crate::export::{Materials, Solution, Statement};
use crate::test_file::TestFile;
use crate::verdict::Verdict;

/// The parts of a package that are written once for each problem.
#[derive(Debug)]
pub struct Kit {
    /// The time limit, unless the setter gives one.
    pub time_limit: Duration,
    /// The contest or the judge that the problem comes from.
    pub(crate) origin: &'static str,
    /// The statement, in TeX.
    pub(crate) statement: &'static str,
    /// The maps of the sample, each as text.
    pub(crate) sample: &'static [&'static str],
    /// A C++ program that exits with 42 on valid input, and with 43 on any other.
    pub(crate) validator: &'static str,
    /// The same for a file of answers.
    pub(crate) answer_validator: &'static str,
    /// A right solution in C++.
    pub(crate) accepted: &'static str,
    /// Wrong solutions.
    pub(crate) mutations: &'static [Mutation],
}

/// An edit that gives the accepted solution one of the catalogue's faults.
#[derive(Debug)]
pub(crate) struct Mutation {
    pub(crate) fault: &'static str,
    pub(crate) verdict: Verdict,
    pub(crate) replace: &'static str,
    pub(crate) with: &'static str,
}

impl Kit {
    /// The materials, with each wrong solution that the assessed data catches.
    pub(super) fn materials<P: Problem>(
        &self,
        problem: P,
        assessment: &Assessment,
    ) -> Result<Materials> {
        let solution = |stem: &str, source: String, failures| Solution {
            path: format!("{stem}.cpp"),
            source: source.into(),
            failures,
        };
        let mut solutions = vec![solution("bfs", self.accepted.to_owned(), Vec::new())];
        for Mutation { fault, verdict, replace, with } in self.mutations {
            if let Some(row) = assessment.killed().find(|row| row.name == *fault) {
                let source = format!(
                    "// Wrong on purpose: it {}.\n{}",
                    row.behaviour,
                    self.accepted.replace(replace, with)
                );
                solutions.push(solution(&fault.replace('-', "_"), source, vec![*verdict]));
            }
        }
        let maps: Vec<_> = self.sample.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        let cases = case::solved::<P>(&maps);
        let (input, answer) = (case::input(&cases), case::output(&cases));
        Ok(Materials {
            title: problem.spec().title.to_owned(),
            origin: Some(self.origin.to_owned()),
            statement: Statement::Tex(self.statement.to_owned()),
            samples: vec![TestFile::new(
                "the statement's sample",
                cases.len(),
                input.as_bytes(),
                answer.as_bytes(),
            )?],
            validator: self.validator.to_owned(),
            answer_validator: Some(self.answer_validator.to_owned()),
            solutions,
            ..Materials::default()
        })
    }
}
