//! What a problem brings to a package.

use std::collections::BTreeMap;

use crate::blob::Blob;
use crate::compare::Comparison;
use crate::test_file::TestFile;
use crate::verdict::Verdict;

/// The parts of a package that are not its secret data. [`Materials::overlaid`] adds the setter's.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    /// The problem's title.
    pub title: String,
    /// The contest or the judge that the problem comes from, unless a setter has made it theirs.
    pub origin: Option<String>,
    /// Who wrote it, and so owns it.
    pub author: Option<String>,
    /// Its licence, as the setter wrote it.
    pub license: Option<String>,
    /// The statement, without its samples.
    pub statement: Statement,
    /// The problem's own samples.
    pub samples: Vec<TestFile>,
    /// How an output is judged.
    pub judging: Judging,
    /// A C++ program that exits with 42 on valid input, and with 43 on any other.
    pub validator: String,
    /// The same for rules that were added to a problem whose own rules `validator` checks.
    pub added_validator: Option<String>,
    /// The same for each subtask.
    pub subtask_validators: Vec<String>,
    /// The same for a file of answers.
    pub answer_validator: Option<String>,
    /// The setter's validator, which exits with 0 or 42 on valid input.
    pub own_validator: Option<SourceFile>,
    /// The rules that no validator checks.
    pub unchecked: Vec<String>,
    /// The problem's own solutions, right and wrong.
    pub solutions: Vec<Solution>,
    /// The SHA-256 of what the suite was made from, by a name such as `description`.
    pub hashes: BTreeMap<&'static str, String>,
}

/// A problem's statement.
#[derive(Clone, Debug)]
pub enum Statement {
    /// In Markdown, with mathematics between dollar signs.
    Markdown(String),
    /// In TeX.
    Tex(String),
    /// Typeset.
    Pdf(Blob),
}

impl Default for Statement {
    fn default() -> Statement {
        Statement::Markdown(String::new())
    }
}

impl Statement {
    pub(super) fn bytes(&self) -> Blob {
        match self {
            Statement::Markdown(text) | Statement::Tex(text) => Blob::from(text.as_str()),
            Statement::Pdf(bytes) => bytes.clone(),
        }
    }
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

/// A checker or a validator of the setter's.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The name of its file.
    pub name: String,
    /// Its contents.
    pub source: Vec<u8>,
    /// The headers beside it that it includes, such as `testlib.h`, by name.
    pub headers: BTreeMap<String, Vec<u8>>,
}

/// A source file of a package.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its path below its verdict's folder.
    pub path: String,
    /// Its text.
    pub source: Vec<u8>,
    /// The verdicts of the files that it fails, in their order.
    pub failures: Vec<Verdict>,
}
