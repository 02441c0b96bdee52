//! Holds one of the user's files, and the answers beside it, to the problem.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use mazesmith_solver::internal::{Notation, decode};
use mazesmith_solver::text::Diagnostic;

use crate::compare::{Difference, lines};
use crate::referee::Referee;
use crate::test_file::TestFile;
use crate::verdict::Opinion;
use crate::{Judge, input, interrupt};

/// The most characters of an answer that a complaint quotes.
const QUOTED: usize = 60;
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

/// The file, tidied and with the right answers, if it can be used; and what is wrong with it.
pub(crate) fn review<J: Judge>(
    problem: &J,
    referee: &mut dyn Referee<J::Map>,
    path: &Path,
) -> Result<(Option<TestFile>, Complaints)> {
    let (mut maps, mut defects) = (Vec::new(), Vec::new());
    let on_defect = |defect| defects.extend((defects.len() < DEFECTS_KEPT).then_some(defect));
    let (name, source) = input::open_whole(path)?;
    let on_map = |map| {
        maps.push(map);
        input::check_count(maps.len() as u64)
    };
    let audit = input::audit(problem, referee, source, false, on_map, on_defect)
        .with_context(|| format!("cannot read {name}"))?;
    let is_unreadable = !audit.is_whole;
    let mut complaints =
        Complaints { name: name.clone(), defects, is_unreadable, ..Complaints::default() };
    if is_unreadable {
        return Ok((None, complaints));
    }
    let input = problem.notation().write(&maps);
    let expected = referee.answer(&input, &interrupt::requested)?;
    match input::answers_beside(path).into_iter().find(|path| input::is_file(path)) {
        Some(answers) => {
            // No right answers are that long in any encoding, so more is not read.
            let most = (64 << 20) + 8 * expected.len() as u64;
            let theirs = decode(input::open(&answers)?.1.take(most))
                .with_context(|| format!("cannot read {}", answers.display()))?;
            let theirs = theirs
                .replace(|c: char| c == '\u{1a}' || (c.is_whitespace() && !c.is_ascii()), " ");
            let opinion =
                referee.check(&input, theirs.as_bytes(), &expected, &interrupt::requested)?;
            if let Opinion::Wrong(remark) = opinion {
                referee.confirm(&input, &expected)?;
                let unit = if lines(&expected).count() == maps.len() { "map" } else { "line" };
                complaints.wrong_answers = match problem.comparison() {
                    Some(comparison) => (comparison.differences(&expected, theirs.as_bytes()))
                        .take(DEFECTS_KEPT)
                        .map(|difference| describe(&difference, unit))
                        .collect(),
                    None => vec![format!("the checker says {remark:?}")],
                };
            }
        }
        None => complaints.lacks_answers = !input::is_stdin(path),
    }
    Ok((Some(TestFile { name, ..TestFile::new("", maps.len(), &input, &expected)? }), complaints))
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
