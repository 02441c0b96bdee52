//! Sentences and files' contents, as parts of a page.

use maud::{Markup, html};

use crate::terminal::{escaped, grouped};

/// A sentence that was written for the terminal. What stands between backticks becomes code.
pub(super) fn prose(sentence: &str) -> Markup {
    let parts: Vec<_> = sentence.split('`').collect();
    html! {
        @for (index, part) in parts.iter().enumerate() {
            @if index % 2 == 0 { (part) }
            @else if index + 1 == parts.len() { "`" (part) }
            @else { code { (part) } }
        }
    }
}

/// Up to that many bytes of a file, with a remark if it has more.
pub(crate) fn quotation(bytes: &[u8], most: usize) -> Markup {
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).replace("\r\n", "\n");
    html! {
        // A browser drops a line end that directly follows `pre`.
        pre { code { (escaped(&shown)) } }
        @if bytes.is_empty() { small { "(nothing)" } }
        @if bytes.len() > most { small { "The first " (grouped(most)) " of " (grouped(bytes.len())) " bytes." } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_the_rest_stays_text() {
        assert_eq!(prose("a `<b>` c ` d").into_string(), "a <code>&lt;b&gt;</code> c ` d");
    }
}
