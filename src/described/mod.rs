//! Shows a described problem's maps.

mod exhibit;
mod explanation;
mod listing;
mod picture;
mod present;
mod raster;
mod scene;

pub(crate) use explanation::{explain, page_body};
