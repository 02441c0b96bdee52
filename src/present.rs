//! What showing a problem to people takes, besides judging it.

use std::collections::HashMap;

use anyhow::Result;
use maud::Markup;
use mazesmith_judge::grade::assessment::Row;
use mazesmith_judge::package::Packaged;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::stress::{Diagnose, Failure};
use mazesmith_judge::suite::candidates::SuiteSource;

/// A problem whose failures the terminal and the pages can draw.
pub(crate) trait Shown: Diagnose {
    /// Its title.
    fn title(&self) -> &str;

    /// The words that name it on a command line.
    fn arguments(&self) -> Vec<String> {
        self.setup().map_or_else(|| vec![self.name().to_owned()], |setup| setup.arguments.clone())
    }

    /// A failure's input for the terminal, indented, and cut short if it is long.
    fn draw_input(&self, maps: &[Self::Map]) -> String;

    /// What else the terminal can show of a failure.
    fn draw_failure(&self, failure: &Failure<Self::Map>) -> Option<String>;

    /// The maps of a failure, for its page.
    fn failure_figure(&self, failure: &Failure<Self::Map>) -> Markup;
}

/// One that has test data to show as well.
pub(crate) trait Presented: Shown + SuiteSource + Packaged {
    /// The name and the description of each kind of map that `--profile` takes.
    fn profiles(&self) -> Vec<(&'static str, &'static str)>;

    /// How an expected output is confirmed, to follow "all".
    fn confirmation(&self) -> &'static str;

    /// The parts of a report that show the maps of those files, on which those rows were tried.
    /// `known` has the culprits of the user's programs.
    fn exhibit(&self, files: &[TestFile], rows: &[Row], known: Culprits) -> Result<Exhibit>;

    /// The maps of a failure for a report, which may have quoted their text already.
    fn specimen(&self, title: &str, maps: &[Self::Map], is_quoted: bool) -> Markup;
}

/// The parts of a report that depend on the kind of problem.
pub(crate) struct Exhibit {
    /// A headline figure, and what it is.
    pub(crate) figure: (String, String),
    pub(crate) charts: Vec<Chart>,
    /// What to know about the pictures.
    pub(crate) hint: Markup,
    /// The pictures of each file's maps.
    pub(crate) galleries: Vec<Markup>,
    pub(crate) culprits: Culprits,
    /// What follows the galleries, such as a player.
    pub(crate) closing: Markup,
}

/// By the places of a row and of a file: the place of a map that catches the row there, if one is
/// known. That map's picture has its [`map_anchor`].
pub(crate) type Culprits = HashMap<(usize, usize), usize>;

/// A bar chart.
pub(crate) struct Chart {
    pub(crate) title: String,
    /// What is counted.
    pub(crate) hint: String,
    /// Each bar's label and count.
    pub(crate) bars: Vec<(String, usize)>,
}

/// The `id` in a report of the file at that place.
pub(crate) fn file_anchor(file: usize) -> String {
    format!("file-{}", file + 1)
}

/// The same for one of its maps.
pub(crate) fn map_anchor(file: usize, map: usize) -> String {
    format!("{}-map-{}", file_anchor(file), map + 1)
}
