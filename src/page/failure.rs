//! The page of a saved failure.

use maud::{Markup, html};

/// The findings, a sentence each; the outputs, each with its label; and the maps.
pub(crate) fn failure(
    problem: &str,
    title: &str,
    findings: &[String],
    outputs: &[(&str, String)],
    figure: Markup,
) -> String {
    let body = html! {
        @for sentence in findings { p.finding { (sentence) } }
        div.outputs { @for (label, lines) in outputs { div { h3 { (label) } pre { (lines) } } } }
        (figure)
    };
    super::document(problem, title, body)
}
