//! Shows a built-in problem's maps, with their routes.

mod board;
mod frames;
mod player;
mod present;
mod story;

pub(crate) use frames::draw_story;
pub(crate) use player::player;
pub(crate) use story::Story;
