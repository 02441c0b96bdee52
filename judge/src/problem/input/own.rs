//! Holds one of the user's files, and the answers beside it, to the problem.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mazesmith_description::internal::{Notation, Reading, decode};
use mazesmith_solver::text::Diagnostic;

use crate::files;
use crate::problem::compare::{Difference, lines};
use crate::problem::referee::Referee;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Opinion;
use crate::problem::{Problem, input};
use crate::work::interrupt;

/// The most characters of an answer that a complaint quotes.
const QUOTED: usize = 60;
/// The most defects that are kept for one file.
const DEFECTS_KEPT: usize = 20;

/// One of the user's files in the exact format.
pub(crate) struct Tidied {
    /// What messages call it.
    pub(crate) name: String,
    /// Its bytes, as far as it could be read.
    pub(crate) input: Vec<u8>,
    pub(crate) maps: usize,
    /// Those of its rules first, and then those that tidying has mended.
    pub(crate) defects: Vec<Diagnostic>,
    /// Whether it could be read to its end.
    pub(crate) is_whole: bool,
    /// Whether it is valid now.
    pub(crate) is_valid: bool,
}

pub(crate) fn tidied<P: Problem>(
    problem: &P,
    referee: &mut dyn Referee<P::Map>,
    path: &Path,
) -> Result<Tidied> {
    let (mut maps, mut defects, mut count) = (Vec::new(), Vec::new(), 0);
    let on_defect = |defect| {
        count += 1;
        defects.extend((defects.len() < DEFECTS_KEPT).then_some(defect));
    };
    let (name, source) = files::open_whole(path)?;
    let on_map = |map| {
        maps.push(map);
        files::check_count(maps.len() as u64)
    };
    let audit = input::audit(problem, referee, source, false, on_map, on_defect)
        .with_context(|| format!("cannot read {name}"))?;
    let (is_whole, is_valid) = (audit.is_whole, audit.is_whole && count == audit.blemishes);
    let input = if is_whole { problem.notation().write(&maps) } else { Vec::new() };
    Ok(Tidied { name, input, maps: maps.len(), defects, is_whole, is_valid })
}

/// The text that tidying drops from a file, though the user may have meant it to be read.
pub(crate) fn skipped_text<P: Problem>(problem: &P, path: &Path) -> Result<Vec<Diagnostic>> {
    let mut reading = problem.notation().read(files::open(path)?.1);
    reading.by_ref().for_each(drop);
    Ok(reading.skipped_text())
}

/// The file of answers beside the input at `path`, if there is one, and its text, which should have
/// about that length.
pub(crate) fn answers(path: &Path, length: usize) -> Result<Option<(PathBuf, String)>> {
    let Some(answers) = files::answers_beside(path).into_iter().find(|path| files::is_file(path))
    else {
        return Ok(None);
    };
    // No right answers are that long in any encoding, so more is not read.
    let most = (64 << 20) + 8 * length as u64;
    let text = decode(files::open(&answers)?.1.take(most))
        .with_context(|| format!("cannot read {}", answers.display()))?;
    let text = text.replace(|c: char| c == '\u{1a}' || (c.is_whitespace() && !c.is_ascii()), " ");
    Ok(Some((answers, text)))
}

/// The file of answers beside the input at `path`, if there is one, and a sentence for each that
/// is wrong.
pub(crate) fn check_answers<P: Problem>(
    problem: &P,
    referee: &mut dyn Referee<P::Map>,
    path: &Path,
    file: &TestFile,
) -> Result<Option<(PathBuf, Vec<String>)>> {
    let (input, expected) = (file.input.read()?, file.answer.read()?);
    let Some((answers, theirs)) = answers(path, expected.len())? else { return Ok(None) };
    let opinion = referee.check(&input, theirs.as_bytes(), &expected, &interrupt::requested)?;
    let Opinion::Wrong(remark) = opinion else { return Ok(Some((answers, Vec::new()))) };
    referee.confirm(&input, &expected)?;
    let unit = if lines(&expected).count() == file.maps { problem.noun() } else { "line" };
    let wrong = match problem.comparison() {
        Some(comparison) => (comparison.differences(&expected, theirs.as_bytes()))
            .take(DEFECTS_KEPT)
            .map(|difference| describe(&difference, unit))
            .collect(),
        None => vec![format!("the checker says {remark:?}")],
    };
    Ok(Some((answers, wrong)))
}

fn describe(difference: &Difference, unit: &str) -> String {
    let quote = |text: &str| match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    };
    let (number, ours, theirs) =
        (difference.line + 1, quote(&difference.expected), quote(&difference.found));
    match (difference.expected.is_empty(), difference.found.is_empty()) {
        (true, _) => format!("{theirs} is more than the input asks for"),
        (_, true) => format!("{unit} {number} has none, but the answer is {ours}"),
        _ => format!("{unit} {number} expects {theirs}, but the answer is {ours}"),
    }
}
