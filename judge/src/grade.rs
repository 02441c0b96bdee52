//! Says how good anyone's test data is.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, izip};
use mazesmith_solver::internal::decode;
use mazesmith_solver::text::Diagnostic;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::assess::{self, Assessment};
use crate::case::{self, Case, TestFile};
use crate::program::Program;
use crate::{Judge, Progress, input, suite};

/// The most defects that are kept for one file.
const DEFECTS_KEPT: usize = 20;

/// What is wrong with one file of test data.
#[derive(Debug, Default)]
pub struct Complaints {
    /// What messages call the input.
    pub name: String,
    /// The ways in which the input is invalid.
    pub defects: Vec<Diagnostic>,
    /// Whether the input could not be read to its end, and so was not used.
    pub is_unreadable: bool,
    /// The expected answers that are wrong, each as a sentence.
    pub wrong_answers: Vec<String>,
    /// Whether no file of answers lies beside it.
    pub lacks_answers: bool,
}

/// The judgement on some test data.
pub struct Grade<P: Judge> {
    /// The files that could be read, with the right answers.
    pub files: Vec<TestFile<P>>,
    /// One for every input file.
    pub complaints: Vec<Complaints>,
    /// How strong the readable files are.
    pub assessment: Assessment,
}

/// Grades those files, and the inputs in and below those folders. `-` is standard input.
pub fn grade<P: Judge>(
    problem: P,
    paths: &[PathBuf],
    against: &[Program],
    progress: &dyn Progress,
) -> Result<Grade<P>> {
    let inputs = inputs(paths)?;
    progress.stage("reading files", Some(inputs.len() as u64));
    let read = |path: &PathBuf| read(problem, path).inspect(|_| progress.advance(1));
    let (files, complaints): (Vec<_>, Vec<_>) =
        inputs.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let files = files.into_iter().flatten().collect_vec();

    let mut assessment = assess::assess(problem, &files, true, progress)?;
    for program in against {
        assessment.rows.push(suite::judge_on(program, &files, progress)?.row());
    }
    Ok(Grade { files, complaints, assessment })
}

fn inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_input = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            || path.ends_with("input.txt")
    };
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            // A pattern such as `data/*` names the answers and the manifest too.
            let is_companion = path.ends_with("manifest.json")
                || paths.iter().any(|input| input != path && answers_beside(input).contains(path));
            inputs.extend((!is_companion).then(|| path.clone()));
            continue;
        }
        let before = inputs.len();
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            inputs.extend(Some(entry?.into_path()).filter(|path| path.is_file() && is_input(path)));
        }
        ensure!(inputs.len() > before, "{} holds no files that end in .in", path.display());
    }
    Ok(inputs.into_iter().unique().collect())
}

/// Where an input's answers may be.
fn answers_beside(input: &Path) -> Vec<PathBuf> {
    let mut paths =
        ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension)).to_vec();
    paths.extend(input.ends_with("input.txt").then(|| input.with_file_name("expected.txt")));
    paths.retain(|path| path != input && !input::is_stdin(input));
    paths
}

fn read<P: Judge>(_problem: P, path: &Path) -> Result<(Option<TestFile<P>>, Complaints)> {
    let (mut cases, mut defects) = (Vec::new(), Vec::new());
    let on_defect = |defect| defects.extend((defects.len() < DEFECTS_KEPT).then_some(defect));
    let (name, source) = input::open(path)?;
    let audit = input::audit(
        &mazesmith_solver::internal::BuiltInNotation::<P>::default(),
        source,
        false,
        |map| cases.push(Case::new(map)),
        on_defect,
    )
    .with_context(|| format!("cannot read {name}"))?;
    let mut complaints = Complaints {
        name: name.clone(),
        defects,
        is_unreadable: !audit.is_whole,
        ..Complaints::default()
    };
    if !audit.is_whole {
        return Ok((None, complaints));
    }
    match answers_beside(path).into_iter().find(|path| path.is_file()) {
        Some(answers) => {
            // Right answers take under 100 bytes a map in any encoding, so more is not read.
            let theirs = File::open(&answers)
                .and_then(|file| decode(file.take(4096 + 100 * audit.maps)))
                .with_context(|| format!("cannot read {}", answers.display()))?;
            complaints.wrong_answers = compare(&cases, &theirs)?;
        }
        None => complaints.lacks_answers = !input::is_stdin(path),
    }
    Ok((Some(TestFile { name, purpose: String::new(), cases }), complaints))
}

fn compare<P: Judge>(cases: &[Case<P>], theirs: &str) -> Result<Vec<String>> {
    let ours = case::output(cases);
    let is_space = |c: char| c.is_whitespace() || c == '\u{1a}';
    let words_per_map = ours.split_whitespace().count() / cases.len().max(1);
    let words = theirs.split(is_space).filter(|word| !word.is_empty()).chunks(words_per_map.max(1));
    let theirs = words.into_iter().map(|mut words| words.join(" ")).collect_vec();
    let mut complaints = Vec::new();
    if theirs.len() != cases.len() {
        complaints.push(format!(
            "the number of answers is {}, and that of maps {}",
            theirs.len(),
            cases.len()
        ));
    }
    let pairs =
        izip!(1.., cases, ours.lines(), &theirs).filter(|(_, _, ours, theirs)| ours != theirs);
    for (number, case, ours, theirs) in pairs.take(DEFECTS_KEPT) {
        ensure!(
            case.map.solve_reference() == case.answer,
            "mazesmith's solvers disagree on\n{}",
            case.map
        );
        complaints.push(format!("map {number} expects {theirs:?}, but the answer is {ours:?}"));
    }
    Ok(complaints)
}
