//! The samples to guess from: files, folders, what the editor plugin CPH saves, and what a generator
//! prints.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mazesmith_description::internal::{Settings, decode};
use mazesmith_judge::described::guess::LONGEST_SAMPLE;
use mazesmith_judge::files::answers_beside;
use mazesmith_judge::problem::Problem;
use mazesmith_judge::problem::referee::Printed;
use mazesmith_judge::undescribed::Undescribed;
use mazesmith_judge::work::interrupt;
use serde_json::Value;

use crate::file;
use crate::options::{Additions, ProgramOptions};

/// A generator is run with so many seeds, or until it has printed so much.
const SEEDS: u64 = 100;
const PRINTED_BYTES: usize = 1 << 16;

pub(super) struct Sample {
    /// What messages call it.
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) answer: Option<Vec<u8>>,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) all: Vec<Sample>,
    /// The title and the limits, as keys of a description.
    pub(super) keys: Vec<(&'static str, Value)>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    name: Option<String>,
    tests: Vec<CphTest>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
}

#[derive(serde::Deserialize)]
struct CphTest {
    input: String,
    #[serde(default)]
    output: String,
}

fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let ((name, source), mut bytes) = (file::open(path)?, Vec::new());
    source
        .take(LONGEST_SAMPLE + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= LONGEST_SAMPLE, "{name} is over 16 MiB; give a smaller sample");
    Ok((name, bytes))
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The `.in` files in that folder, or else in its `test`.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    for folder in [folder, &folder.join("test")].into_iter().filter(|it| it.is_dir()) {
        let entries =
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
        };
        paths.retain(|path| ends_in(path, "in") && !is_hidden(path));
        paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        if !paths.is_empty() {
            return Ok(paths);
        }
    }
    anyhow::bail!(
        "{} holds no file that ends in .in; name the samples one by one",
        folder.display()
    )
}

/// What the generators print for their first seeds, to guess from.
pub(super) fn printed(programs: &ProgramOptions) -> Result<Vec<Sample>> {
    let mut keys = Settings::default();
    programs.overlay(&mut keys)?;
    let problem = Undescribed::new(keys, Vec::new());
    let (mut referee, mut samples) = (problem.referee(), Vec::new());
    for generator in 0..problem.generators() {
        let mut length = 0;
        for seed in 1..=SEEDS {
            let Printed { command, bytes } =
                referee.generate(generator, seed, &interrupt::requested)?;
            length += bytes.len();
            samples.push(Sample {
                name: format!("the output of `{command}`"),
                input: bytes,
                answer: None,
            });
            if length > PRINTED_BYTES {
                break;
            }
        }
    }
    Ok(samples)
}

impl Samples {
    pub(super) fn of(paths: &[PathBuf]) -> Result<Samples> {
        let mut samples = Samples::default();
        // `test/*` names the answers too.
        let answers: Vec<_> =
            paths.iter().filter(|it| ends_in(it, "in")).flat_map(|it| answers_beside(it)).collect();
        for path in paths.iter().filter(|path| !answers.contains(path)) {
            if path.is_dir() {
                inputs_in(path)?.iter().try_for_each(|path| samples.add_file(path))?;
            } else if ends_in(path, "prob") {
                samples.add_problem(path)?;
            } else {
                samples.add_file(path)?;
            }
        }
        Ok(samples)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let (name, input) = read(path)?;
        let answer = answers_beside(path).into_iter().find(|path| path.is_file());
        let answer = answer.map(|path| read(&path)).transpose()?.map(|(_, bytes)| bytes);
        self.all.push(Sample { name, input, answer });
        Ok(())
    }

    fn add_problem(&mut self, path: &Path) -> Result<()> {
        let (name, bytes) = read(path)?;
        let problem: CphProblem = serde_json::from_str(&decode(&*bytes)?)
            .with_context(|| format!("{name} is not a problem as CPH saves it"))?;
        // The plugin keeps a test that was added and never filled in, and drops the last line end.
        let file = |text: String| {
            let end = if text.ends_with('\n') { "" } else { "\n" };
            (!text.trim().is_empty()).then(|| (text + end).into_bytes())
        };
        let before = self.all.len();
        self.all.extend((1..).zip(problem.tests).filter_map(|(number, test)| {
            let name = format!("test {number} of {name}");
            Some(Sample { name, input: file(test.input)?, answer: file(test.output) })
        }));
        ensure!(self.all.len() > before, "{name} holds no test");
        let limit = |amount: Option<f64>| amount.filter(|&amount| amount > 0.0);
        let keys = [
            ("title", problem.name.filter(|name| !name.is_empty())),
            ("time-limit", limit(problem.time_limit).map(|it| format!("{}s", it / 1000.0))),
            ("memory-limit", limit(problem.memory_limit).map(|it| format!("{}M", it.ceil()))),
        ];
        self.keys =
            keys.into_iter().filter_map(|(key, value)| Some((key, value?.into()))).collect();
        Ok(())
    }
}
