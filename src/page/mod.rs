//! Single pages that work offline. All text goes through maud, which escapes it.

mod breakage;
mod chart;
mod failure;
mod matrix;
mod report;
mod solutions;
mod subject;
mod text;

use std::path::Path;

use anyhow::Result;
pub(crate) use chart::{Spread, histogram};
pub(crate) use failure::FailurePage;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use mazesmith_judge::files::store::PageFile;
pub(crate) use report::report;
pub(crate) use subject::Subject;
pub(crate) use text::quotation;

/// Every page begins so, which tells one that may be replaced from a user's own file.
const OPENING: &str =
    r#"<!DOCTYPE html><html lang="en"><head><meta name="generator" content="mazesmith">"#;

/// Nothing is loaded from anywhere.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The place for a page, once it is known to be free or to hold a page of ours.
pub(crate) fn file(path: &Path) -> Result<PageFile> {
    PageFile::new(path, OPENING)
}

pub(crate) fn document(problem: &str, title: &str, body: Markup) -> String {
    let has_pictures = body.0.contains("<div class=\"picture\"");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta name="generator" content="mazesmith";
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { p.problem { (problem) } h1 { (title) } }
                main { (body) }
                footer { "Made by mazesmith " (env!("CARGO_PKG_VERSION")) }
                @if has_pictures {
                    script { (PreEscaped(include_str!("pictures.js"))) (PreEscaped(include_str!("labels.js"))) }
                }
            }
        }
    };
    page.into_string() + "\n"
}
