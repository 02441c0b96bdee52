//! What a format cannot carry of a problem, which is said before the work is done.

use std::ops::RangeBounds;

use anyhow::{Result, ensure};

use super::dialect::Dialect;
use super::materials::{Judging, Materials, Typeset};
use crate::run::Language;

/// How well a problem fits a format.
#[derive(Debug, Default)]
pub struct Compatibility {
    /// What will be missing, or is left for the setter to do.
    pub warnings: Vec<String>,
    /// The most files that the judge takes at these limits, over all subtasks together.
    pub most_files: Option<usize>,
}

/// Where a judge finds `testlib.h`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Testlib {
    /// It has one.
    Provided,
    /// In the package.
    Packaged,
}

impl Compatibility {
    /// The most files to keep, if the setter asks for that many.
    pub fn files(&self, asked: Option<usize>) -> Option<usize> {
        asked.into_iter().chain(self.most_files).min()
    }

    pub(super) fn warn_if(&mut self, holds: bool, warning: &str) {
        self.warnings.extend(holds.then(|| warning.to_owned()));
    }

    /// For a format that has a statement.
    pub(super) fn statement(&mut self, materials: &Materials) {
        let statement = &materials.statement;
        self.warn_if(
            statement.is_outline && statement.typeset.is_none(),
            "the statement gives the format and the constraints, but not the task; name one with \
             the key `statement`",
        );
        self.warn_if(
            matches!(statement.typeset, Some(Typeset::Pdf(_))) && !statement.appendix.is_empty(),
            "subtasks and further rules cannot be added to a statement in PDF; see that it has them",
        );
        let needs_files = |tex: &str| {
            ["\\includegraphics", "\\illustration", "\\input{"].iter().any(|it| tex.contains(it))
        };
        self.warn_if(
            matches!(&statement.typeset, Some(Typeset::Tex(tex)) if needs_files(tex)),
            "the files that the statement in TeX includes are not packaged; copy them beside it",
        );
    }

    /// For a format whose validators are all in C++.
    pub(super) fn cpp_validators(&mut self, materials: &Materials) {
        let programs = materials.validators.own.iter().chain(&materials.validators.repair);
        self.warnings.extend(programs.filter(|it| it.language() != Some(Language::Cpp)).map(
            |it| {
                format!(
                    "{} is not in C++, so the package's validators lack what it checks",
                    it.name
                )
            },
        ));
    }

    /// For a judge that shows the source of a statement in TeX, or converts it.
    pub(super) fn shown_tex(&mut self, materials: &Materials, judge: &str) {
        self.warnings.extend(materials.statement.doubt.iter().map(|command| {
            format!(
                "the statement may hide text by {command}, so {judge} gets only the format and the \
                 rules; remove that, or give the statement as a PDF"
            )
        }));
    }

    /// For a judge whose site takes a statement in Markdown.
    pub(super) fn pasted_statement(&mut self, materials: &Materials, judge: &str) {
        self.warn_if(
            materials.statement.typeset.is_some(),
            &format!("{judge} shows Markdown, so statement.md has only the format and the rules"),
        );
        self.warn_if(
            !materials.statement.pictures.is_empty(),
            &format!("the statement's pictures are not packaged; upload them to {judge}"),
        );
    }
}

/// Refuses a checker whose dialect is not among those.
pub(super) fn dialect(materials: &Materials, known: impl RangeBounds<Dialect>) -> Result<()> {
    let Judging::Checked(checker) = &materials.judging else { return Ok(()) };
    ensure!(
        known.contains(&checker.dialect),
        "{} needs C++{}, which the judge does not build it as; write it in C++17",
        checker.name,
        checker.dialect.year()
    );
    Ok(())
}

/// Refuses a checker that a judge could not build.
pub(super) fn checker(materials: &Materials, testlib: Testlib) -> Result<()> {
    let Judging::Checked(checker) = &materials.judging else { return Ok(()) };
    let name = &checker.name;
    ensure!(
        checker.language() == Some(Language::Cpp),
        "a package's checker must be in C++, and {name} is not; --format plain takes any"
    );
    ensure!(
        testlib == Testlib::Provided || !checker.needs_testlib || checker.testlib.is_some(),
        "{name} includes testlib.h, which the judge lacks; put a copy beside it"
    );
    Ok(())
}
