//! A built-in problem on the terminal and in the pages.

use anyhow::Result;
use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::Judge;
use mazesmith_judge::builtin::case::{self, Case};
use mazesmith_judge::builtin::diagnosis::first_wrong;
use mazesmith_judge::builtin::{BuiltIn, Catalogued, fault};
use mazesmith_judge::stress::Failure;
use mazesmith_judge::test_file::TestFile;
use mazesmith_solver::Map;
use rayon::prelude::*;

use super::board::thumbnail;
use super::story::Story;
use super::{frames, player};
use crate::page::histogram;
use crate::present::{Exhibit, Presented};
use crate::terminal::counted;

/// Further maps, and a longer route, are left to the page.
const MAPS_SHOWN: usize = 3;
const STEPS_SHOWN: usize = 24;

impl<P: Catalogued> Presented for BuiltIn<P> {
    fn title(&self) -> &str {
        let given = self.setup().and_then(|setup| setup.settings().title.as_ref());
        given.map_or(self.inner.spec().title, |title| &title.value)
    }

    fn profiles(&self) -> Vec<(&'static str, &'static str)> {
        self.inner
            .profiles()
            .iter()
            .map(|profile| (profile.name(), profile.description()))
            .collect()
    }

    fn confirmation(&self) -> &'static str {
        "checked by both solvers"
    }

    fn draw_input(&self, maps: &[Map<P>]) -> String {
        let mut text: String = maps.iter().take(MAPS_SHOWN).map(frames::draw_map).collect();
        if maps.len() > MAPS_SHOWN {
            text += &format!("    (and {})\n", counted(maps.len() - MAPS_SHOWN, "more map"));
        }
        text
    }

    fn draw_failure(&self, failure: &Failure<Map<P>>) -> Option<String> {
        let story = culprit(failure)?;
        (1..=STEPS_SHOWN).contains(&story.route.steps()).then(|| frames::draw_story(&story))
    }

    fn failure_figure(&self, failure: &Failure<Map<P>>) -> Markup {
        let maps = &failure.smallest.maps;
        let stories = (1..).zip(maps).map(|(number, &map)| Story::of(format!("Map {number}"), map));
        let culprit = culprit(failure).filter(|story| story.foul.is_some() || maps.len() > 1);
        player::player(&culprit.into_iter().chain(stories).collect_vec())
    }

    fn exhibit(&self, files: &[TestFile]) -> Result<Exhibit> {
        let spec = self.inner.spec();
        let by_file: Vec<_> = files.iter().map(case::cases_of::<P>).try_collect()?;
        let cases = by_file.concat();
        let states: Vec<_> = cases.par_iter().map(|case| case.map.states()).collect();
        let answers = cases.iter().filter_map(|case| case.answer).map(u64::from).collect_vec();
        let (mut answer_bars, unsolved) = (histogram(&answers, 2), cases.len() - answers.len());
        answer_bars.extend((unsolved > 0).then(|| (spec.no_answer.to_owned(), unsolved)));
        let longest = answers.iter().max().unwrap_or(&0).to_string();
        Ok(Exhibit {
            figure: (longest, format!("{}s in the longest answer", spec.step_noun)),
            charts: vec![
                ("Maps by answer", answer_bars),
                ("Maps by states", histogram(&states, 10)),
            ],
            hint: "Each shows its answer. Choose one to play its solution.",
            galleries: files
                .par_iter()
                .zip(&by_file)
                .map(|(file, cases)| gallery(&file.name, cases))
                .collect(),
            closing: player::dialog(),
        })
    }
}

fn gallery<P: Catalogued>(name: &str, cases: &[Case<P>]) -> Markup {
    html! {
        @for (index, case) in (1..).zip(cases) {
            @let answer = case.answer.map_or(P::default().spec().no_answer.to_owned(), |steps| steps.to_string());
            (thumbnail(&Story::of(format!("File {name}, map {index}"), case.map), &answer))
        }
    }
}

/// The wrongly answered map: with the named fault's route if that is too short, or else with a
/// shortest solution.
fn culprit<P: Catalogued>(failure: &Failure<Map<P>>) -> Option<Story<P>> {
    let (index, said) = first_wrong(&failure.smallest)?;
    let (cases, title) =
        (case::solved(&failure.smallest.maps), format!("Map {}, answered {said}", index + 1));
    let like_the_program = || {
        let fault = fault::find(P::default(), failure.diagnosis.fault?.0).ok()?;
        let mut solver = fault.solver();
        let attempt =
            cases[..=index].iter().map(|case| solver(&case.map)).reduce(|_, last| last)?;
        let is_alike =
            attempt.route.as_ref().is_some_and(|route| route.steps().to_string() == said);
        let is_too_low = cases[index]
            .answer
            .is_none_or(|steps| said.parse().is_ok_and(|said: u32| said < steps));
        (is_alike && is_too_low).then_some(attempt)
    };
    let story = Story::of(title, cases[index].map);
    Some(match like_the_program() {
        Some(attempt) => story.against(attempt),
        None => story,
    })
}
