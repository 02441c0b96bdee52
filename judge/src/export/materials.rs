//! What a problem brings to a package.

use crate::test_file::TestFile;
use crate::verdict::Verdict;

/// The parts of a package that are not its secret data.
#[derive(Clone, Debug)]
pub struct Materials {
    /// The problem's title.
    pub title: String,
    /// The contest or the judge that the problem comes from.
    pub origin: String,
    /// The statement, in TeX.
    pub statement: String,
    /// The statement's samples.
    pub samples: Vec<TestFile>,
    /// A C++ program that exits with 42 on valid input, and with 43 on any other.
    pub validator: String,
    /// The same for a file of answers.
    pub answer_validator: String,
    /// The problem's own solutions, right and wrong.
    pub solutions: Vec<Solution>,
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
