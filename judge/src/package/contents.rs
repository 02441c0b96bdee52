//! All that goes into a package, in the forms that several formats need.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::materials::{Materials, Solution};
use crate::files::store::Entry;
use crate::problem::test_file::TestFile;
use crate::run::Limits;
use crate::suite::Suite;

/// All that a format may need.
pub(super) struct Contents<'a> {
    pub(super) suite: &'a Suite,
    pub(super) limits: Limits,
    pub(super) materials: &'a Materials,
    /// The right ones come first.
    pub(super) solutions: Vec<Solution>,
}

/// Files that score all together or not at all.
pub(super) struct Group<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) points: u32,
    /// Its own files.
    pub(super) tests: Vec<&'a TestFile>,
    /// The numbers of all earlier groups whose files count for it too.
    pub(super) includes: Vec<usize>,
    /// The files of those, for a judge that has to be given them again.
    pub(super) included: Vec<&'a TestFile>,
}

impl<'a> Contents<'a> {
    pub(super) fn has_subtasks(&self) -> bool {
        !self.suite.subtasks.is_empty()
    }

    /// The subtasks. Without any, all files are one group, so that a wrong solution scores nothing.
    pub(super) fn groups(&self) -> Vec<Group<'a>> {
        let files = self.suite.files.iter();
        if !self.has_subtasks() {
            let (includes, included) = Default::default();
            return vec![Group {
                number: 1,
                points: 100,
                tests: files.collect(),
                includes,
                included,
            }];
        }
        (self.suite.subtasks.iter().enumerate())
            .map(|(index, subtask)| {
                let (tests, included) =
                    self.suite.files_for(index).partition(|file| file.subtask == Some(index));
                let includes = subtask.includes.iter().map(|place| place + 1).collect();
                Group { number: index + 1, points: subtask.points, tests, includes, included }
            })
            .collect()
    }

    /// The setter's samples, or else the problem's.
    pub(super) fn samples(&self) -> &'a [TestFile] {
        if self.suite.samples.is_empty() { &self.materials.samples } else { &self.suite.samples }
    }

    /// The time limit in milliseconds.
    pub(super) fn milliseconds(&self) -> u64 {
        self.limits.time.max(Duration::from_millis(1)).as_millis() as u64
    }

    /// The memory limit in MiB.
    pub(super) fn mebibytes(&self) -> u64 {
        self.limits.memory.div_ceil(1 << 20)
    }

    /// An output limit in MiB, if the answers come near the judge's usual one.
    pub(super) fn output_limit(&self, usual: usize) -> Option<usize> {
        let tests = self.suite.files.iter().chain(self.samples());
        let largest = tests.map(|test| test.answer.size()).max()?;
        Some((3 * largest).div_ceil(1 << 20)).filter(|&limit| limit > usual)
    }

    /// A name for the problem that any judge takes.
    pub(super) fn id(&self) -> String {
        let words = self.materials.title.split(|c: char| !c.is_ascii_alphanumeric());
        let id = words.filter(|word| !word.is_empty()).take(6).join("-").to_lowercase();
        if id.is_empty() { "problem".to_owned() } else { id }
    }
}

impl TestFile {
    /// Its input and its answers, at those paths.
    pub(super) fn entries_at(&self, input: String, answer: String) -> [Entry; 2] {
        let entries = [
            Entry::new(input, &self.purpose, self.input.clone()).named(&self.name),
            Entry::new(answer, "the answers", self.answer.clone()),
        ];
        entries.map(|entry| entry.in_subtask(self.subtask.map(|index| index + 1)))
    }

    /// Its input and its answers, at `stem` with `.in` and that extension.
    pub(super) fn entries(&self, stem: &str, answer_extension: &str) -> [Entry; 2] {
        self.entries_at(format!("{stem}.in"), format!("{stem}.{answer_extension}"))
    }
}

/// The entries of samples, whose paths are `prefix` and a number.
pub(super) fn sample_entries(samples: &[TestFile], prefix: &str, extension: &str) -> Vec<Entry> {
    let width = samples.len().to_string().len();
    let entries = |(number, sample): (usize, &TestFile)| {
        sample.entries(&format!("{prefix}{number:0width$}"), extension)
    };
    (1..).zip(samples).flat_map(entries).collect()
}

pub(super) fn yaml(path: &str, value: &serde_json::Value) -> Result<Entry> {
    Ok(Entry::new(path, "the importer's settings", serde_saphyr::to_string(value)?))
}
