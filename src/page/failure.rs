//! The page of a saved failure.

use maud::{Markup, html};
use mazesmith_judge::stress::INPUT;

use super::text::{prose, quotation};
use crate::excerpt::Excerpt;

/// The most bytes of the input that the page holds as text.
const INPUT_BYTES: usize = 64_000;

/// What the page of a failure shows.
pub(crate) struct FailurePage<'a> {
    pub(crate) title: &'a str,
    /// A sentence each.
    pub(crate) findings: &'a [String],
    pub(crate) input: &'a [u8],
    pub(crate) outputs: &'a [Excerpt],
    /// The command that runs the program on that input again.
    pub(crate) retest: &'a str,
    /// The maps.
    pub(crate) figure: Markup,
}

impl FailurePage<'_> {
    pub(crate) fn render(self, problem: &str) -> String {
        let body = html! {
            @for sentence in self.findings { p.finding { (prose(sentence)) } }
            div.outputs {
                div #input {
                    h3 { "Input " small { a href=(INPUT) { (INPUT) } } }
                    (quotation(self.input, INPUT_BYTES))
                }
                @for output in self.outputs { (excerpt(output)) }
            }
            (self.figure)
            h2 { "Test a fix" }
            p.hint { "Run this in the folder where you ran the test." }
            pre #retest { (self.retest) }
        };
        super::document(problem, self.title, body)
    }
}

/// The lines' numbers are drawn by the style sheet, so that they are not copied with the text.
pub(super) fn excerpt(Excerpt { label, lines }: &Excerpt) -> Markup {
    html! {
        div.output {
            h3 { (label) }
            pre.numbered[lines.iter().any(|line| line.number > Some(1))] { @for line in lines {
                @let [before, marked, after] = line.parts();
                span.differs[line.mark.is_some()] data-line=[line.number] {
                    (before) @if line.mark.is_some() { mark { (marked) } } (after)
                }
            } }
        }
    }
}
