//! The player.

use maud::{Markup, PreEscaped, html};
use mazesmith_judge::builtin::Catalogued;

use super::board::thumbnail;
use crate::builtin::story::Story;

/// A player that shows the first story, and offers the others.
pub(crate) fn player<P: Catalogued>(stories: &[Story<P>]) -> Markup {
    html! {
        (controls())
        div.thumbnails hidden[stories.len() == 1] { @for story in stories { (thumbnail(story, &story.title)) } }
        (script())
    }
}

/// A player that opens when one of the thumbnails above it is chosen.
pub(super) fn dialog() -> Markup {
    html! {
        dialog aria-labelledby="title" { form method="dialog" { button { "Close" } } (controls()) }
        (script())
    }
}

fn script() -> Markup {
    html! { script { (PreEscaped(include_str!("player.js"))) } }
}

/// The empty player, which `player.js` fills from a thumbnail.
fn controls() -> Markup {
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
