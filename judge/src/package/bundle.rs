//! A suite as the files of a result, with its manifest.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::contents::Contents;
use super::format::Format;
use super::materials::Packaged;
use super::solutions;
use crate::files::store::{Bundle, Manifest};
use crate::suite::{Search, Suite};
use crate::work::Progress;

/// What only a suite's manifest has.
#[derive(Serialize)]
struct SuiteFields<'a> {
    format: &'a str,
    maps: usize,
    command: &'a str,
    search: &'a Search,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sha256: &'a BTreeMap<&'static str, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subtasks: Vec<SubtaskFields<'a>>,
}

#[derive(Serialize)]
struct SubtaskFields<'a> {
    points: u32,
    rules: &'a [String],
    /// Their numbers from 1, with all that they include.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    includes: Vec<usize>,
}

impl Format {
    /// The files of a suite that `command` makes, and the warnings that [`Format::fit`] could not
    /// give before it was built.
    pub fn export(
        &self,
        problem: &impl Packaged,
        suite: &Suite,
        command: &str,
        progress: &dyn Progress,
    ) -> Result<(Bundle, Vec<String>)> {
        let (materials, mut warnings) = (problem.materials(&suite.assessment)?, Vec::new());
        let solutions = match self.files_solutions {
            true => solutions::gather(
                problem,
                &materials,
                suite,
                self.toolchains,
                progress,
                &mut warnings,
            )?,
            false => Vec::new(),
        };
        let contents = Contents { suite, limits: suite.limits, materials: &materials, solutions };
        Ok((self.bundle(problem.name(), &contents, command, &mut warnings)?, warnings))
    }

    pub(super) fn bundle(
        &self,
        problem: &str,
        contents: &Contents,
        command: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Bundle> {
        let (suite, subtasks) = (contents.suite, contents.suite.subtasks.iter());
        let fields = SuiteFields {
            format: self.name,
            maps: suite.files.iter().map(|file| file.maps).sum(),
            command,
            search: &suite.search,
            sha256: &contents.materials.hashes,
            subtasks: subtasks
                .map(|it| SubtaskFields {
                    points: it.points,
                    rules: &it.rules,
                    includes: it.includes.iter().map(|place| place + 1).collect(),
                })
                .collect(),
        };
        Ok(Bundle {
            entries: (self.lay_out)(contents, warnings)?,
            manifest: Manifest::new("suite", problem, suite.seed, &fields),
            hides_manifest: self.hides_manifest,
        })
    }
}
