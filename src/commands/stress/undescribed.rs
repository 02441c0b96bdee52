//! The classic loop: `stress` with a generator, and no description.

use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_description::internal::Settings;
use mazesmith_judge::stress::Failure;
use mazesmith_judge::undescribed::Undescribed;

use super::StressArgs;
use crate::excerpt::Excerpt;
use crate::failures;
use crate::options::{Additions, OwnCodeOptions, flag};
use crate::present::Shown;
use crate::task::Status;
use crate::terminal::{self, escaped};

/// The most lines of an input that the terminal shows.
const LINES_SHOWN: usize = 40;

pub(super) fn run(
    task: &StressArgs,
    source: Option<&Path>,
    given: &OwnCodeOptions,
) -> Result<Status> {
    ensure!(
        !given.second.generators.is_empty(),
        "there is nothing to take inputs from: name a problem before the program, as in `mazesmith \
         stress problem.toml mine.cpp`, or give --generator"
    );
    ensure!(given.rules().is_empty(), "--where needs a description, which `mazesmith init` writes");
    let mut keys = Settings::default();
    given.overlay(&mut keys)?;
    let problem = Undescribed::new(keys, given.flags());
    task.test(&problem, source).map_err(|error| failures::save_input(&problem, error))
}

/// For a problem without a description, the command that would write one, with that sample.
pub(super) fn advice(problem: &impl Shown, sample: Option<&Path>) -> String {
    if problem.setup().is_some() {
        return String::new();
    }
    let folders = ["problem".to_owned()].into_iter().chain((2..).map(|it| format!("problem-{it}")));
    let folder = folders.into_iter().find(|folder| !Path::new(folder).exists());
    let words = [
        ["init".to_owned()].into_iter().chain(folder).collect(),
        flag("--from", sample.map(Path::display)),
        problem.arguments(),
    ];
    format!(
        "\nWith a description, failures are shrunk and extreme inputs are tried too. To begin one:\n{}\n",
        escaped(&terminal::command_line(&words.concat()))
    )
}

impl Shown for Undescribed {
    fn title(&self) -> &str {
        "Stress test"
    }

    fn arguments(&self) -> Vec<String> {
        self.arguments.clone()
    }

    fn draw_input(&self, files: &[Vec<u8>]) -> String {
        let file = files.concat();
        let text = String::from_utf8_lossy(&file);
        let shown = Excerpt::quoting("", text.lines().take(LINES_SHOWN)).lines;
        let more = text.lines().count().checked_sub(LINES_SHOWN + 1);
        let more = more.map(|more| format!("(and {})", terminal::counted(more + 1, "more line")));
        shown.into_iter().map(|line| line.text).chain(more).map(|it| format!("    {it}\n")).join("")
    }

    fn draw_failure(&self, _: &Failure<Vec<u8>>) -> Option<String> {
        None
    }

    fn failure_figure(&self, _: &Failure<Vec<u8>>) -> Markup {
        html! {}
    }
}
