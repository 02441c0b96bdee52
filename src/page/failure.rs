//! The page of a saved failure.

use maud::{Markup, html};

use crate::excerpt::Excerpt;

/// The findings, a sentence each; the outputs, each with its label; and the maps.
pub(crate) fn failure(
    problem: &str,
    title: &str,
    findings: &[String],
    outputs: &[Excerpt],
    figure: Markup,
) -> String {
    let body = html! {
        @for sentence in findings { p.finding { (sentence) } }
        div.outputs { @for output in outputs { div { h3 { (output.label) } pre {
            @for line in &output.lines {
                @let [before, marked, after] = line.parts();
                (before) @if line.mark.is_some() { mark { (marked) } } (after) "\n"
            }
        } } } }
        (figure)
    };
    super::document(problem, title, body)
}
