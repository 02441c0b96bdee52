//! Shows a described problem's maps.

use anyhow::Result;
use maud::{Markup, html};
use mazesmith_generator::internal::described::PATTERNS;
use mazesmith_judge::Judge;
use mazesmith_judge::described::Described;
use mazesmith_judge::stress::Failure;
use mazesmith_judge::test_file::TestFile;
use mazesmith_solver::DescribedMap;
use mazesmith_solver::internal::Notation;

use crate::present::{Exhibit, Presented};
use crate::terminal::escaped;

impl Presented for Described {
    fn title(&self) -> &str {
        let given = self.setup().and_then(|setup| setup.settings().title.as_ref());
        given.map_or(self.name(), |title| &title.value)
    }

    fn profiles(&self) -> Vec<(&'static str, &'static str)> {
        PATTERNS.iter().map(|pattern| (pattern.name, pattern.description)).collect()
    }

    fn confirmation(&self) -> &'static str {
        "validated, and answered twice"
    }

    fn draw_input(&self, maps: &[DescribedMap]) -> String {
        let input = self.notation().write(maps);
        let line =
            |line: &str| format!("    {}\n", escaped(&line.chars().take(76).collect::<String>()));
        String::from_utf8_lossy(&input).lines().take(40).map(line).collect()
    }

    fn draw_failure(&self, _: &Failure<DescribedMap>) -> Option<String> {
        None
    }

    fn failure_figure(&self, failure: &Failure<DescribedMap>) -> Markup {
        html! { pre { (self.draw_input(&failure.smallest.maps)) } }
    }

    fn exhibit(&self, files: &[TestFile]) -> Result<Exhibit> {
        let largest = files.iter().map(|file| file.input.size()).max().unwrap_or(0);
        let figure = (largest.to_string(), "bytes in the largest file".to_owned());
        Ok(Exhibit {
            figure,
            charts: Vec::new(),
            hint: "",
            galleries: vec![html! {}; files.len()],
            closing: html! {},
        })
    }
}
