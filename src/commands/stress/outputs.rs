//! The outputs of a failure, side by side, with the first difference marked.

use itertools::Itertools;
use mazesmith_judge::problem::compare::Comparison;
use mazesmith_judge::problem::verdict::Verdict;
use mazesmith_judge::stress::Failure;

use crate::excerpt::{Excerpt, Line, spots};
use crate::terminal::{BAD, BOLD, grouped};

/// How many lines of standard error are shown: its last, or the first of a sanitizer's report.
const ERROR_LINES: usize = 12;
const SANITIZER_LINES: usize = 24;

/// The texts to compare.
pub(crate) fn of<M>(failure: &Failure<M>, comparison: Option<Comparison>) -> Vec<Excerpt> {
    let (expected, ruling) = (&failure.smallest.expected, &failure.smallest.ruling);
    let (output, comparison) = (&ruling.run.output, comparison.unwrap_or_default());
    let compared = expected.as_ref().filter(|_| ruling.opinion.is_some());
    let wrong = compared.and_then(|expected| spots(comparison, expected, output));
    let mut shown = wrong.map_or([None; 3], |[right, own]| [Some(right), Some(own), None]);
    if let Some(other) = &failure.other_run
        && let Some([own, next]) = spots(comparison, output, &other.output)
    {
        shown = [Some(own), Some(own), Some(next)];
    }
    let expected = expected.iter().map(|expected| Excerpt::new("Expected", expected, shown[0]));
    let mut excerpts = expected.chain([Excerpt::new("Yours", output, shown[1])]).collect_vec();
    let other = failure.other_run.as_ref();
    excerpts.extend(other.map(|other| Excerpt::new("Next run", &other.output, shown[2])));
    if ruling.verdict != Verdict::WrongAnswer && !ruling.run.errors.trim().is_empty() {
        excerpts.push(errors(&ruling.run.errors));
    }
    excerpts
}

fn errors(text: &str) -> Excerpt {
    let lines = text.lines().collect_vec();
    // The frames below such a line are in the clue, as far as they are the user's.
    if let Some((place, what)) = lines.iter().find_map(|line| line.split_once(": runtime error: "))
    {
        let file = place.rsplit('/').next().unwrap_or(place);
        return Excerpt::quoting("Stderr", [&*format!("{file}: runtime error: {what}")]);
    }
    // A sanitizer's report ends in a memory dump; its beginning says what happened.
    match lines.iter().position(|line| line.contains("ERROR: AddressSanitizer")) {
        Some(start) => {
            let report = lines[start..].iter().take_while(|line| !line.starts_with("Shadow bytes"));
            Excerpt::quoting("Stderr", report.copied().take(SANITIZER_LINES))
        }
        None => Excerpt::quoting("Stderr", lines.into_iter().tail(ERROR_LINES)),
    }
}

/// The excerpts for the terminal. The mark does not rely on colour.
pub(crate) fn draw(excerpts: &[Excerpt]) -> String {
    let mut text = String::new();
    for Excerpt { label, lines } in excerpts {
        for (index, line) in lines.iter().enumerate() {
            let label = if index == 0 { format!("{label}:") } else { String::new() };
            text += &format!("{BOLD}{label:9}{BOLD:#} {}\n", draw_line(line, lines.len() == 1));
        }
    }
    text
}

fn draw_line(line: &Line, is_alone: bool) -> String {
    let [before, marked, after] = line.parts();
    // One short line needs no pointer.
    let is_plain = is_alone && line.text.len() <= 24;
    if line.mark.is_none() {
        return line.text.clone();
    }
    let mut text = format!("{before}{BAD}{marked}{BAD:#}{after}");
    if !is_plain {
        let place = line.number.map(|number| format!(" line {}", grouped(number)));
        let carets = "^".repeat(marked.chars().count().max(1));
        let indent = 10 + before.chars().count();
        text += &format!("\n{:indent$}{BAD}{carets}{BAD:#}{}", "", place.unwrap_or_default());
    }
    text
}
