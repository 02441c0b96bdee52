//! The player, and the page that is nothing but a player.

use maud::{Markup, html};
use mazesmith_judge::Judge;

use super::board::thumbnail;
use crate::story::Story;

/// Something to say above the player.
pub(crate) enum Note {
    Sentence(String),
    /// A label, and lines to show as they are.
    Output(&'static str, String),
}

/// A page that plays the first story, and offers the others.
pub(crate) fn player<P: Judge>(title: &str, notes: &[Note], stories: &[Story<P>]) -> String {
    let body = html! {
        @for note in notes { @if let Note::Sentence(sentence) = note { p.finding { (sentence) } } }
        div.outputs {
            @for note in notes { @if let Note::Output(label, lines) = note { div { h3 { (label) } pre { (lines) } } } }
        }
        (controls())
        div.thumbnails hidden[stories.len() == 1] { @for story in stories { (thumbnail(story, &story.title)) } }
    };
    super::document(P::default().spec().title, title, body)
}

/// The empty player, which `player.js` fills from a thumbnail.
pub(super) fn controls() -> Markup {
    html! {
        section #player {
            div #stage { noscript { "The player needs JavaScript." } }
            div.panel {
                h2 #title {}
                div #summary {}
                p #caption aria-live="polite" {}
                input #slider type="range" min="0" max="0" value="0" aria-label="Step";
                div.buttons {
                    button #first type="button" { "Start" }
                    button #back type="button" { "Back" }
                    button #play type="button" { "Play" }
                    button #next type="button" { "Next" }
                    button #last type="button" { "End" }
                }
                label { input #trails type="checkbox" checked; " Show trails" }
                p.hint { "Filled shapes move; dashed ones are where they must end. Keys: ← → step, space plays, Home and End jump." }
            }
        }
    }
}
