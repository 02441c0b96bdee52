//! A built-in problem on the terminal and in the pages.

use anyhow::Result;
use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::builtin::case::{self, Case};
use mazesmith_judge::builtin::diagnosis::first_wrong;
use mazesmith_judge::builtin::{BuiltIn, Catalogued, find_fault};
use mazesmith_judge::grade::assessment::{Row, Trial};
use mazesmith_judge::problem::Problem;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::stress::Failure;
use mazesmith_solver::Map;
use rayon::prelude::*;

use super::board::thumbnail;
use super::story::Story;
use super::{frames, player};
use crate::page::histogram;
use crate::present::{Chart, Culprits, Exhibit, Presented, Shown, map_anchor};
use crate::terminal::counted;

/// Further maps, and a longer route, are left to the page.
const MAPS_SHOWN: usize = 3;
const STEPS_SHOWN: usize = 24;

impl<P: Catalogued> Shown for BuiltIn<P> {
    fn title(&self) -> &str {
        let given = self.setup().and_then(|setup| setup.settings().title.as_ref());
        given.map_or(self.inner.spec().title, |title| &title.value)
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
}

impl<P: Catalogued> Presented for BuiltIn<P> {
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

    fn specimen(&self, title: &str, maps: &[Map<P>], _: bool) -> Markup {
        html! { div.specimen.thumbnails { @for &map in maps.iter().take(MAPS_SHOWN) {
            (thumbnail(&Story::of(title.to_owned(), map), None, html! { "Play the right route" }))
        } } }
    }

    fn exhibit(&self, files: &[TestFile], rows: &[Row], known: Culprits) -> Result<Exhibit> {
        let spec = self.inner.spec();
        let by_file: Vec<_> = files.iter().map(case::cases_of::<P>).try_collect()?;
        let cases = by_file.concat();
        let states: Vec<_> = cases.par_iter().map(|case| case.map.states()).collect();
        let answers = cases.iter().filter_map(|case| case.answer).map(u64::from).collect_vec();
        let (mut answer_bars, unsolved) = (histogram(&answers, 2), cases.len() - answers.len());
        answer_bars.extend((unsolved > 0).then(|| (spec.no_answer.to_owned(), unsolved)));
        let longest = answers.iter().max().unwrap_or(&0).to_string();
        let culprits: Culprits = culprits(&by_file, rows).into_iter().chain(known).collect();
        Ok(Exhibit {
            figure: (longest, format!("{}s in the longest answer", spec.step_noun)),
            charts: vec![
                Chart {
                    title: "Maps by answer".to_owned(),
                    hint: "The length of a shortest solution.".to_owned(),
                    bars: answer_bars,
                },
                Chart {
                    title: "Maps by states".to_owned(),
                    hint:
                        "A state is one placing of all the pieces. This counts those that can be \
                           reached from the start, which is the most work for a plain search."
                            .to_owned(),
                    bars: histogram(&states, 10),
                },
            ],
            hint: html! { p.hint {
                "Choose a map to play its solution. For each wrong solution \
                 that a file catches, one map that does so is marked ✕."
            } },
            galleries: (files.par_iter().zip(&by_file).enumerate())
                .map(|(place, (file, cases))| gallery(place, &file.name, cases, rows, &culprits))
                .collect(),
            culprits,
            closing: player::dialog(),
        })
    }
}

/// A map for each known mistake in each file that catches it.
fn culprits<P: Catalogued>(files: &[Vec<Case<P>>], rows: &[Row]) -> Culprits {
    let caught = (0..rows.len())
        .cartesian_product(0..files.len())
        .filter(|&(row, file)| rows[row].trials[file] == Trial::Caught);
    let faults = P::default().faults();
    let find = |(row, file): (usize, usize)| {
        let is_it = |name, class| (&*rows[row].name, rows[row].class) == (name, class);
        let fault = faults.iter().find(|fault| is_it(fault.name, fault.class.name()))?;
        Some(((row, file), fault.failure(&files[file])?))
    };
    caught.collect_vec().into_par_iter().filter_map(find).collect()
}

/// The maps of the file at that place, each with its answer and the mistakes that it catches.
fn gallery<P: Catalogued>(
    place: usize,
    name: &str,
    cases: &[Case<P>],
    rows: &[Row],
    culprits: &Culprits,
) -> Markup {
    let picture = |(index, case): (usize, &Case<P>)| {
        let mut story = Story::of(format!("File {name}, map {}", index + 1), case.map);
        let is_caught = |row: &usize| culprits.get(&(*row, place)) == Some(&index);
        let caught = (0..rows.len()).filter(is_caught).map(|row| &rows[row]).collect_vec();
        story.summary.extend(caught.iter().map(|row| match row.is_program() {
            true => format!("It catches `{}`.", row.name),
            false => format!("It catches a program that {} (`{}`).", row.behaviour, row.name),
        }));
        let caption = html! {
            b { "Map " (index + 1) }
            span { "answer " @match case.answer { Some(steps) => (steps), None => (P::default().spec().no_answer) } }
            @match caught[..] {
                [] => {},
                [row] => small.catches { "✕ " (row.name) },
                _ => small.catches { "✕ catches " (caught.len()) },
            }
        };
        thumbnail(&story, Some(&map_anchor(place, index)), caption)
    };
    html! { div.thumbnails { @for case in cases.iter().enumerate() { (picture(case)) } } }
}

/// The wrongly answered map: with the named fault's route if that is too short, or else with a
/// shortest solution.
fn culprit<P: Catalogued>(failure: &Failure<Map<P>>) -> Option<Story<P>> {
    let (index, said) = first_wrong(&failure.smallest)?;
    let cases = case::solved(&failure.smallest.maps);
    let title = format!("Map {}, where your program answers {said}", index + 1);
    let like_the_program = || {
        let fault = find_fault(P::default(), failure.diagnosis.fault?.0).ok()?;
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
