//! What breaks each of the user's wrong solutions: the case, and that case made small.

use maud::{Markup, html};
use mazesmith_judge::grade::breakage::{Breakage, Culprit, Specimen};
use mazesmith_judge::problem::observation::Observation;
use mazesmith_judge::problem::verdict::{Opinion, Verdict};
use mazesmith_judge::stress::Shrunk;

use super::failure::excerpt;
use super::solutions::words;
use super::subject::Subject;
use super::text::quotation;
use crate::excerpt::{Excerpt, spots};
use crate::present::{Presented, file_anchor, map_anchor};
use crate::terminal::{capitalised, escaped, grouped, mebibytes};

/// A larger input is shown only as its figure, which folds or draws it.
const INPUT_BYTES: usize = 2000;
/// How many characters of a checker's message are shown, and how many lines of standard error.
const MESSAGE_SHOWN: usize = 300;
const ERROR_LINES: usize = 4;

/// The `id` of what is shown of the wrong solution at that place.
pub(super) fn anchor(solution: usize) -> String {
    format!("breaks-{}", solution + 1)
}

/// Where in a file of several cases the culprit is, such as `case 3`.
pub(super) fn whereabouts(culprit: Culprit, noun: &str) -> String {
    match culprit {
        Culprit::Alone(case) => format!("{noun}\u{a0}{}", grouped(case + 1)),
        Culprit::AfterOthers(case) => {
            format!("{noun}\u{a0}{}, after those before it", grouped(case + 1))
        }
        Culprit::Together => format!("its {noun}s together"),
    }
}

/// There is one breakage for each wrong solution.
pub(super) fn section<J: Presented>(
    problem: &J,
    subject: &Subject,
    breakages: &[Breakage<J::Map>],
) -> Markup {
    html! {
        @if breakages.iter().any(|breakage| !breakage.specimens.is_empty()) { section #breakage {
            h2 { "What breaks each wrong solution" }
            @for (place, (solution, breakage)) in subject.wrong.iter().zip(breakages).enumerate() {
                div id=(anchor(place)) { @for specimen in &breakage.specimens { article {
                    h3 { (solution.name) ": " (words(specimen.verdict)) }
                    (origin(subject, breakage, specimen, problem.noun()))
                    @if let Some((smallest, _)) = &specimen.smallest {
                        (shown(problem, &solution.name, smallest))
                    }
                } } }
            }
        } }
    }
}

/// Where the failure comes from, and how small it has become.
fn origin<M>(
    subject: &Subject,
    breakage: &Breakage<M>,
    specimen: &Specimen<M>,
    noun: &str,
) -> Markup {
    let (place, file) = (specimen.file, &subject.files[specimen.file]);
    let culprit = breakage.culprits.get(&place).copied().filter(|_| file.maps > 1);
    let case = culprit.and_then(Culprit::case);
    let link = case.map_or(file_anchor(place), |case| map_anchor(place, case));
    html! { p {
        "It fails " a href={ "#" (link) } {
            "file " (file.name) @if let Some(culprit) = culprit { ", on " (whereabouts(culprit, noun)) }
        } ". "
        @match specimen.smallest {
            Some((_, Shrunk::Fully | Shrunk::Needless)) => "Shrinking leads to:",
            Some((_, Shrunk::CutShort)) => "Shrinking, which was cut short, leads to:",
            Some((_, Shrunk::UnderLimit)) => "This input is over the limit too, and may not be the smallest that is:",
            None => "That could not be repeated, so there is nothing to shrink.",
        }
    } }
}

fn shown<J: Presented>(problem: &J, name: &str, seen: &Observation<J::Map>) -> Markup {
    let (ruling, run) = (&seen.ruling, &seen.ruling.run);
    let mut excerpts = Vec::new();
    if let (Some(expected), Verdict::WrongAnswer) = (&seen.expected, ruling.verdict) {
        let spots = spots(problem.comparison().unwrap_or_default(), expected, &run.output);
        excerpts.push(Excerpt::new("Expected", expected, spots.map(|[right, _]| right)));
        excerpts.push(Excerpt::new("It prints", &run.output, spots.map(|[_, wrong]| wrong)));
    } else if ruling.verdict == Verdict::RuntimeError && !run.errors.trim().is_empty() {
        let lines: Vec<_> = run.errors.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(ERROR_LINES)..];
        excerpts.push(Excerpt::quoting("Stderr", last.iter().copied()));
    }
    let remark = match (ruling.verdict, &ruling.opinion) {
        (Verdict::RuntimeError | Verdict::OutputLimit, _) => Some(format!("It {}.", run.ending)),
        (Verdict::MemoryLimit, _) => Some(format!("It holds {}.", mebibytes(run.peak_memory))),
        (_, Some(Opinion::Wrong(message))) if !message.trim().is_empty() => {
            let message: String = message.trim().chars().take(MESSAGE_SHOWN).collect();
            Some(format!("The checker says: {message}"))
        }
        _ => None,
    };
    let title = format!("{} that breaks {name}", capitalised(problem.noun()));
    html! {
        div.outputs {
            @if seen.input.len() <= INPUT_BYTES { div { h3 { "Input" } (quotation(&seen.input, INPUT_BYTES)) } }
            @for one in &excerpts { (excerpt(one)) }
            (problem.specimen(&title, &seen.maps, seen.input.len() <= INPUT_BYTES))
        }
        @if let Some(remark) = remark { p.hint { (escaped(&remark)) } }
    }
}
