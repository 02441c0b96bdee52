//! Makes one checker in testlib's protocol, and a setter's validator, serve every judge.
//!
//! An adapter stands before the setter's source in one file, since several judges build only one,
//! and leaves that source as it is.

use std::borrow::Cow;

use anyhow::Result;
use itertools::Itertools;

use super::contents::Contents;
use super::dialect::Dialect;
use super::materials::{Judging, SourceFile};
use crate::files::store::Entry;
use crate::problem::compare::{Comparison, Strictness, lines, words};
use crate::run::Language;

const WATCH: &str = include_str!("watch.cpp");
/// What closes the namespace and the condition of an adapter.
const END: &str = "}\n#endif\n\n";

/// How a judge talks to a checker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    /// By testlib's arguments and exit statuses.
    Testlib,
    /// The same, but the verdict is the start of standard error.
    Words,
    /// As an ICPC output validator.
    Icpc,
    /// As testlib, or as ICPC after a converter has put in a `testlib.h` of its own.
    Polygon,
    /// By a score on standard output.
    Cms,
}

impl Judging {
    /// Whether a judge's usual comparison will do.
    pub(super) fn is_usual(&self) -> bool {
        matches!(self, Judging::Compared(comparison) if *comparison == Comparison::default())
    }

    /// A checker at that path, and then its `testlib.h` if it has one.
    pub(super) fn checker(&self, path: &str, protocol: Protocol) -> Vec<Entry> {
        let (checker, has_words) = match self {
            Judging::Compared(comparison) => (Cow::Owned(comparer(*comparison)), true),
            Judging::Checked(checker) => (Cow::Borrowed(checker), checker.needs_testlib),
        };
        let is_ours = matches!(self, Judging::Compared(_));
        let mentions = |words: &[&str]| !is_ours && words.iter().any(|it| checker.mentions(it));
        let gives_credit = mentions(&["_pc", "quitp", "points", "partially"]);
        let words = [include_str!("words.cpp"), END].concat();
        let watching = |adapter| [WATCH, adapter, END].concat();
        let adapter = match protocol {
            Protocol::Words if !has_words => words,
            Protocol::Testlib | Protocol::Words if gives_credit => words,
            Protocol::Testlib | Protocol::Words => String::new(),
            // Here testlib may write its words to a file, and exit with the statuses of ICPC.
            Protocol::Polygon if checker.needs_testlib && mentions(&["_pc(", "quitp("]) => {
                let head = "#define PC_BASE_EXIT_CODE 50\n";
                return checker.entries(path, "the checker", [head, include_str!("testlib.cpp")]);
            }
            Protocol::Polygon if checker.needs_testlib => String::new(),
            Protocol::Polygon if gives_credit => watching(include_str!("icpc.cpp")) + &words,
            Protocol::Icpc | Protocol::Polygon => watching(include_str!("icpc.cpp")),
            Protocol::Cms => watching(include_str!("cms.cpp")),
        };
        let credit = if adapter.is_empty() { "" } else { include_str!("credit.cpp") };
        checker.entries(path, "the checker", [&[credit, &adapter].concat(), ""])
    }

    /// The dialect in which the checker is to be built.
    pub(super) fn dialect(&self) -> Dialect {
        match self {
            Judging::Compared(_) => Dialect::default(),
            Judging::Checked(checker) => checker.dialect,
        }
    }
}

impl SourceFile {
    /// Whether [`SourceFile::validator`] can adapt it.
    pub(super) fn is_adaptable(&self) -> bool {
        matches!(self.language(), Some(Language::Cpp | Language::Python))
            && self.needs_testlib == self.testlib.is_some()
    }

    /// This validator in that folder, made to exit with those statuses for valid and invalid input.
    pub(super) fn validator(&self, folder: &str, statuses: [u8; 2]) -> Vec<Entry> {
        let cpp = [WATCH, &constants(statuses), include_str!("validator.cpp"), END].concat();
        let adapters = [&cpp, include_str!("validator.py")];
        self.adapted(&format!("{folder}/own"), "the setter's validator", adapters)
    }

    /// This repair program in that folder, as a validator that refuses what it would change.
    pub(super) fn promise_validator(&self, folder: &str, statuses: [u8; 2]) -> Vec<Entry> {
        let adapter = include_str!("repair.cpp").replace("// STATUSES\n", &constants(statuses));
        let cpp = adapter + END;
        let adapters = [&cpp, include_str!("repair.py")];
        self.adapted(&format!("{folder}/repair"), "a validator of the promise", adapters)
    }

    /// The source at `stem` and its extension, after the adapter for its language.
    fn adapted(&self, stem: &str, purpose: &str, [cpp, python]: [&str; 2]) -> Vec<Entry> {
        if self.language() != Some(Language::Python) {
            return self.entries(&format!("{stem}.cpp"), purpose, [cpp, ""]);
        }
        // Python takes these imports only before all other code.
        let lines: Vec<_> = lines(&self.source).collect();
        let future = lines.iter().rposition(|line| line.starts_with(b"from __future__"));
        let (head, rest) = lines.split_at(future.map_or(0, |last| last + 1));
        let source = [head, &[python.as_bytes()], rest].concat().concat();
        vec![Entry::new(format!("{stem}.py"), purpose, source)]
    }

    fn entries(&self, path: &str, purpose: &str, [before, after]: [&str; 2]) -> Vec<Entry> {
        let source = [before.as_bytes(), &self.source, after.as_bytes()].concat();
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let header = |bytes: &Vec<u8>| {
            Entry::new(format!("{folder}testlib.h"), "a header that is included", bytes.clone())
        };
        [Entry::new(path, purpose, source)]
            .into_iter()
            .chain(self.testlib.iter().map(header))
            .collect()
    }
}

/// The statuses for valid and invalid input, in C++.
fn constants([valid, invalid]: [u8; 2]) -> String {
    format!("const int VALID = {valid}, INVALID = {invalid};\n\n")
}

/// A checker that does what [`Comparison::accepts`] does.
fn comparer(comparison: Comparison) -> SourceFile {
    let source = format!(
        "// Compares an output with the answer, word by word: checker INPUT OUTPUT ANSWER\n\
         #include <cmath>\n#include <cstdio>\n#include <cstdlib>\n#include <string>\n\n\
         const bool IGNORES_CASE = {}, MINDS_LINES = {};\n\
         // Absolute or relative. If it is negative, numbers are words like any other.\n\
         const double TOLERANCE = {:e};\n{}",
        comparison.strictness == Strictness::IgnoreCase,
        comparison.strictness == Strictness::Lines,
        comparison.tolerance.unwrap_or(-1.0),
        include_str!("compare.cpp"),
    );
    let name = "checker.cpp".to_owned();
    SourceFile { name, source: source.into(), ..SourceFile::default() }
}

impl Contents<'_> {
    /// Whether a judge that compares line by line could refuse an output that is right here.
    pub(super) fn needs_checker(&self) -> Result<bool> {
        let mut is_needed = !self.materials.judging.is_usual();
        for file in &self.suite.files {
            is_needed = is_needed || words(&file.answer.read()?).nth(1).is_some();
        }
        Ok(is_needed)
    }

    /// Our validator in that folder and then the setter's, for a judge that wants 0 on valid input.
    pub(super) fn plain_validators(&self, folder: &str) -> Vec<Entry> {
        let validators = &self.materials.validators;
        let ours =
            Entry::new(format!("{folder}/validator.cpp"), "the validator", &*validators.plain);
        let is_cpp = |source: &&SourceFile| source.language() == Some(Language::Cpp);
        let own = validators.own.iter().filter(is_cpp).flat_map(|it| it.validator(folder, [0, 1]));
        let repair = validators.repair.iter().filter(is_cpp);
        let repair = repair.flat_map(|it| it.promise_validator(folder, [0, 1]));
        [ours].into_iter().chain(own).chain(repair).unique_by(|entry| entry.path.clone()).collect()
    }
}
