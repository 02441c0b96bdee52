//! A described problem on the terminal and in the pages.

use anyhow::Result;
use maud::{Markup, html};
use mazesmith_description::DescribedMap;
use mazesmith_generator::internal::described::profiles;
use mazesmith_judge::described::Described;
use mazesmith_judge::grade::assessment::Row;
use mazesmith_judge::problem::Problem;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::stress::Failure;

use super::figure::{Text, figures};
use super::graph::{Network, outline};
use super::grid::{Detail, key};
use super::{listing, report};
use crate::present::{Culprits, Exhibit, Presented, Shown};
use crate::terminal::{capitalised, counted};

/// The most cases that a failure's page draws.
const CASES_DRAWN: usize = 20;
/// The most trees of a failure that the terminal draws.
const TREES_DRAWN: usize = 3;

impl Shown for Described {
    fn title(&self) -> &str {
        let given = self.setup().and_then(|setup| setup.settings().title.as_ref());
        given.map_or(self.name(), |title| &title.value)
    }

    fn draw_input(&self, maps: &[DescribedMap]) -> String {
        listing::draw_input(self.notation(), maps)
    }

    fn draw_failure(&self, failure: &Failure<DescribedMap>) -> Option<String> {
        let (maps, noun) = (&failure.smallest.maps, self.model().noun());
        let outlines = (1..).zip(maps).flat_map(|(number, map)| {
            let owner = if maps.len() > 1 { format!(" of {noun} {number}") } else { String::new() };
            Network::all(map).into_iter().filter_map(move |network| outline(&network, &owner))
        });
        outlines.take(TREES_DRAWN).reduce(|text, more| text + "\n" + &more)
    }

    fn failure_figure(&self, failure: &Failure<DescribedMap>) -> Markup {
        let (maps, noun) = (&failure.smallest.maps, self.model().noun());
        let drawn = maps.len().min(CASES_DRAWN);
        html! {
            @for (number, map) in (1..).zip(&maps[..drawn]) {
                @let figures = figures(map, Detail::full(drawn), Text::IfFolded);
                @if !figures.0.is_empty() { section.explained {
                    h2 { @if maps.len() > 1 { (capitalised(noun)) " " (number) } @else { "The " (noun) } }
                    (figures)
                } }
            }
            @if maps.len() > drawn {
                p.hint { "The input has " (counted(maps.len() - drawn, &format!("more {noun}"))) "." }
            }
            (key(self.model()))
        }
    }
}

impl Presented for Described {
    fn profiles(&self) -> Vec<(&'static str, &'static str)> {
        profiles(self.model())
    }

    fn confirmation(&self) -> &'static str {
        "validated, and answered twice"
    }

    fn exhibit(&self, files: &[TestFile], rows: &[Row], known: Culprits) -> Result<Exhibit> {
        report::exhibit(self.notation(), files, rows, known)
    }

    fn specimen(&self, _: &str, maps: &[DescribedMap], is_quoted: bool) -> Markup {
        report::specimen(maps, is_quoted)
    }
}
