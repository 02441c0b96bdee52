//! What showing a problem to people takes, besides judging it.

use anyhow::Result;
use maud::Markup;
use mazesmith_judge::Judge;
use mazesmith_judge::stress::Failure;
use mazesmith_judge::test_file::TestFile;

/// A problem whose maps the terminal and the pages can draw.
pub(crate) trait Presented: Judge {
    /// Its title.
    fn title(&self) -> &str;

    /// The words that name it on a command line.
    fn arguments(&self) -> Vec<String> {
        self.setup().map_or_else(|| vec![self.name().to_owned()], |setup| setup.arguments.clone())
    }

    /// The name and the description of each kind of map that `--profile` takes.
    fn profiles(&self) -> Vec<(&'static str, &'static str)>;

    /// How an expected output is confirmed, to follow "all".
    fn confirmation(&self) -> &'static str;

    /// An input for the terminal, indented, and cut short if it is long.
    fn draw_input(&self, maps: &[Self::Map]) -> String;

    /// What else the terminal can show of a failure.
    fn draw_failure(&self, failure: &Failure<Self::Map>) -> Option<String>;

    /// The maps of a failure, for its page.
    fn failure_figure(&self, failure: &Failure<Self::Map>) -> Markup;

    /// The parts of a report that show the maps of those files.
    fn exhibit(&self, files: &[TestFile]) -> Result<Exhibit>;
}

/// The parts of a report that depend on the kind of problem.
pub(crate) struct Exhibit {
    /// A headline figure, and what it is.
    pub(crate) figure: (String, String),
    /// Each chart's title and bars.
    pub(crate) charts: Vec<(&'static str, Vec<(String, usize)>)>,
    /// What to know about the pictures.
    pub(crate) hint: &'static str,
    /// The pictures of each file's maps.
    pub(crate) galleries: Vec<Markup>,
    /// What follows the galleries, such as a player.
    pub(crate) closing: Markup,
}
