//! The player.

use maud::{Markup, PreEscaped, html};
use mazesmith_judge::builtin::Catalogued;

use super::board::thumbnail;
use crate::builtin::story::Story;

/// So few stories are offered above the player, where they cannot be missed.
const FEW: usize = 3;

/// A player that shows the first story, and offers the others.
pub(crate) fn player<P: Catalogued>(stories: &[Story<P>]) -> Markup {
    let has_foul = stories.iter().any(|story| story.foul.is_some());
    let choices = html! {
        div.thumbnails.choices hidden[stories.len() == 1] { @for story in stories {
            (thumbnail(story, None, html! {
                span { (story.title) }
                @if let Some(is_right) = story.is_right().filter(|_| has_foul) {
                    small { @if is_right { "✓ right route" } @else { "✕ wrong route" } }
                }
            }))
        } }
    };
    html! {
        @if stories.len() <= FEW { (choices) (controls()) } @else { (controls()) (choices) }
        (script())
    }
}

/// A player that opens when one of the thumbnails above it is chosen.
pub(super) fn dialog() -> Markup {
    html! {
        dialog aria-labelledby="title" { form method="dialog" { button #close { "Close" } } (controls()) }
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
            header { h2 #title {} p #route {} }
            div #stage { noscript { "The player needs JavaScript." } }
            div.panel {
                p #caption aria-live="polite" {}
                input #slider type="range" min="0" max="0" value="0" aria-label="Step";
                div.buttons {
                    button #first type="button" { "Start" }
                    button #back type="button" { "Back" }
                    button #play type="button" { "Play" }
                    button #next type="button" { "Next" }
                    button #last type="button" { "End" }
                }
                div #summary {}
                label { input #trails type="checkbox" checked; " Show trails" }
                p.hint { "Filled shapes move; dashed ones are where they must end. Keys: ← → step, space plays, Home and End jump." }
            }
        }
    }
}
