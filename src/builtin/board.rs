//! A map as a picture, which carries its story for the player.

use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::builtin::Catalogued;
use mazesmith_solver::{Cell, Map};
use serde_json::json;

use crate::builtin::story::Story;

/// A button that opens the story in the player. `anchor` is its `id`.
pub(super) fn thumbnail<P: Catalogued>(
    story: &Story<P>,
    anchor: Option<&str>,
    caption: Markup,
) -> Markup {
    let moments = 0..=story.route.steps();
    let cells = |steps| {
        story.route.position(steps).iter().map(|cell| [cell.column(), cell.row()]).collect_vec()
    };
    let data = json!({
        "title": story.title,
        "summary": story.summary,
        "isRight": story.is_right(),
        "unit": P::default().spec().step_noun,
        "positions": moments.clone().map(cells).collect_vec(),
        "moves": moments.map(|steps| story.phrases(steps).join(", ")).collect_vec(),
        "foul": story.foul.as_ref().map(|foul| json!({ "step": foul.step(), "reason": foul.reason() })),
    });
    html! {
        button.thumbnail type="button" id=[anchor] data-story=(data.to_string()) title=(story.title) {
            (board(&story.map))
            (caption)
        }
    }
}

/// Each piece has a shape and a letter as well as a colour.
fn board<P: Catalogued>(map: &Map<P>) -> Markup {
    let spec = P::default().spec();
    let place = |cell: &Cell| format!("transform:translate({}px,{}px)", cell.column(), cell.row());
    let shape = |piece: usize| {
        html! {
            @match piece {
                0 => circle cx=".5" cy=".5" r=".37" {},
                1 => rect x=".16" y=".16" width=".68" height=".68" rx=".08" {},
                _ => path d="M.5.04L.96.5.5.96.04.5z" {},
            }
        }
    };
    let letter = |letter: u8| html! { text x=".5" y=".67" { (char::from(letter)) } };
    html! {
        svg viewBox={ "0 0 " (map.width()) " " (map.height()) } role="img" aria-label={ "A map of " (map.width()) " columns and " (map.height()) " rows" } {
            path.floor d=(floor(map)) {}
            g.trails {}
            @for (goal, cell) in map.goals().iter().enumerate() {
                g class={ "goal" @if !spec.interchangeable { " p" (goal) } } style=(place(cell)) {
                    (shape(if spec.interchangeable { 1 } else { goal })) (letter(spec.goal_letters[goal]))
                }
            }
            @for (piece, cell) in map.starts().iter().enumerate() {
                g class={ "piece p" (piece) } style=(place(cell)) { (shape(piece)) (letter(spec.start_letters[piece])) }
            }
        }
    }
}

/// One rectangle for each run of open cells in a row.
fn floor<P: Catalogued>(map: &Map<P>) -> String {
    let runs = map.open_cells().map(|cell| (cell, 1)).coalesce(|(first, length), (next, _)| {
        let continues = (next.row(), next.column()) == (first.row(), first.column() + length);
        if continues { Ok((first, length + 1)) } else { Err(((first, length), (next, 1))) }
    });
    runs.map(|(cell, length)| format!("M{} {}h{length}v1h-{length}z", cell.column(), cell.row()))
        .collect()
}
