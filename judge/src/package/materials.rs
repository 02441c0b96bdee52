//! What a problem brings to a package.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::dialect::Dialect;
use crate::files::blob::Blob;
use crate::grade::assessment::Assessment;
use crate::problem::Problem;
use crate::problem::compare::Comparison;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;
use crate::run::{Build, Limits, objections_as};

/// A problem that can be exported.
pub trait Packaged: Problem {
    /// What a package holds besides the data, which has been assessed so.
    fn materials(&self, assessment: &Assessment) -> Result<Materials>;
}

/// The parts of a package that are not its secret data.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    /// The problem's title, on one line.
    pub title: String,
    /// Who wrote it, and so owns it.
    pub author: Option<String>,
    /// Its licence, as the setter wrote it.
    pub license: Option<String>,
    /// The statement, without its samples.
    pub statement: Statement,
    /// The problem's own samples.
    pub samples: Vec<TestFile>,
    /// The points of each subtask.
    pub points: Vec<u32>,
    /// How an output is judged.
    pub judging: Judging,
    /// What checks the data.
    pub validators: Validators,
    /// The program that gave the answers, if it has a source, and what its build needed.
    pub trusted: Option<(PathBuf, Build)>,
    /// The problem's own solutions, right and wrong.
    pub solutions: Vec<Solution>,
    /// The SHA-256 of what the suite was made from, by a name such as `description`.
    pub hashes: BTreeMap<&'static str, String>,
}

/// A problem's statement.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// In Markdown, with mathematics between dollar signs. Beside `typeset` it is a stand-in, for
    /// a judge that cannot show that.
    pub markdown: String,
    /// Whether that says only what the description knows, and not what the task is.
    pub is_outline: bool,
    /// The setter's statement, if it is not in Markdown.
    pub typeset: Option<Typeset>,
    /// A command by which the statement in TeX may hide text, so that its source is not to be shown.
    pub doubt: Option<String>,
    /// What is to follow the statement, in Markdown: further constraints, and the subtasks.
    pub appendix: String,
    /// The pictures that `markdown` shows.
    pub pictures: Vec<Picture>,
}

/// A statement that cannot be converted.
#[derive(Clone, Debug)]
pub enum Typeset {
    /// In TeX, without a preamble.
    Tex(String),
    /// As a PDF.
    Pdf(Blob),
}

/// A picture in a statement.
#[derive(Clone, Debug)]
pub struct Picture {
    /// What the statement calls it.
    pub link: String,
    /// A name that every importer takes. It ends in `.png` or `.jpg`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// How an output is judged.
#[derive(Clone, Debug)]
pub enum Judging {
    /// By comparing it with the expected one.
    Compared(Comparison),
    /// By a program that speaks testlib's protocol.
    Checked(SourceFile),
}

impl Default for Judging {
    fn default() -> Judging {
        Judging::Compared(Comparison::default())
    }
}

/// The programs that check a package's data. All but the setter's are in C++.
#[derive(Clone, Debug, Default)]
pub struct Validators {
    /// Those that exit with 42 on valid input and with 43 on any other, by name. Together they
    /// check the rules of the problem, or with `--group N` those of subtask number N.
    pub icpc: Vec<(&'static str, String)>,
    /// One that exits with 0 and 1 instead.
    pub plain: String,
    /// One for a file of answers, which exits with 42 and 43.
    pub answers: Option<String>,
    /// The setter's, which exits with 0 or 42 on valid input.
    pub own: Option<SourceFile>,
    /// The setter's `repair`, which prints a valid input unchanged.
    pub repair: Option<SourceFile>,
    /// The rules on `answer` that those in `icpc` do not check.
    pub unchecked: Vec<String>,
}

/// A checker, a validator or a repair program of the setter's.
#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    /// The name of its file.
    pub name: String,
    /// Its contents. In C and C++, these hold the headers beside it, but for `testlib.h`.
    pub source: Vec<u8>,
    /// Whether it includes `testlib.h`.
    pub needs_testlib: bool,
    /// The `testlib.h` beside it, if it needs one.
    pub testlib: Option<Vec<u8>>,
    /// What it needs, if it is in C++.
    pub dialect: Dialect,
}

impl SourceFile {
    /// The first errors that a judge gets if it builds this as C++14, if there are any.
    pub(super) fn errors_as_cpp14(&self, limits: Limits) -> Result<Option<String>> {
        let header = self.testlib.as_deref().map(|header| ("testlib.h", header));
        let files = [("checker.cpp", &*self.source)].into_iter().chain(header).collect_vec();
        Ok(objections_as("c++14", &files, limits)?.map(|messages| {
            let errors = messages.lines().filter_map(|line| line.split_once("error: "));
            errors.map(|(_, error)| error).take(3).join("; ")
        }))
    }
}

/// A solution in a package.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Its path below its verdict's folder.
    pub path: String,
    /// Its text.
    pub source: Vec<u8>,
    /// The verdicts of the files that it fails, in their order.
    pub failures: Vec<Verdict>,
    /// The subtasks that it passes, counted from 0.
    pub passes: Vec<usize>,
    /// Those that own a file which it fails. It may lose others by what they include.
    pub fails_in: Vec<usize>,
    /// What it needs, if it is in C++.
    pub dialect: Dialect,
}
