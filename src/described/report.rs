//! A described problem's part of the report on test data.

use anyhow::Result;
use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_description::internal::{DescriptionParts, MapParts, Notation};
use mazesmith_description::{DescribedMap, Description};
use mazesmith_judge::grade::assessment::Row;
use mazesmith_judge::problem::compare::parts;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::work::interrupt;

use super::charts::{Counts, extent};
use super::figure::{Text, figures};
use super::grid::{Detail, key};
use crate::page::quotation;
use crate::present::{Culprits, Exhibit, map_anchor};
use crate::terminal::{capitalised, counted, grouped};

/// How many of a file's first cases are drawn, besides its largest and those that catch something.
const FIRST_CASES: usize = 3;
/// The pixels of one file's pictures, and the bytes that are quoted of an answer.
const PIXELS: usize = 200 * 200;
const ANSWER_BYTES: usize = 300;
/// The most numbers and letters of a case that is shown as text.
const LISTED: usize = 200;

/// Only one file is in memory at a time.
pub(super) fn exhibit(
    description: &Description,
    files: &[TestFile],
    rows: &[Row],
    culprits: Culprits,
) -> Result<Exhibit> {
    let (mut counts, noun) = (Counts::new(description.model()), description.noun());
    let gallery = |(place, file)| {
        let caught = rows.iter().enumerate();
        let caught =
            caught.filter_map(|(row, it)| Some((*culprits.get(&(row, place))?, &*it.name)));
        gallery(description, (place, file), &caught.collect_vec(), &mut counts)
    };
    let galleries = files.iter().enumerate().map(gallery).try_collect()?;
    Ok(Exhibit {
        figure: counts.headline(),
        charts: counts.charts(),
        hint: html! {
            @if files.iter().any(|file| file.maps > 1) { p.hint {
                "Each file shows its first " (noun) "s and its largest, with their answers. For each \
                 wrong solution that it catches, the first " (noun) " that does so is marked ✕."
            } }
            (key(description.model()))
        },
        galleries,
        culprits,
        closing: html! {},
    })
}

/// The first cases of a failure, with their text unless that is quoted.
pub(super) fn specimen(maps: &[DescribedMap], is_quoted: bool) -> Markup {
    let text = if is_quoted { Text::IfFolded } else { Text::Always };
    let detail = Detail { pixels: PIXELS, lettered: 20 };
    let figures = maps.iter().take(FIRST_CASES).map(|map| figures(map, detail, text));
    html! {
        @for figures in figures.filter(|it| !it.0.is_empty()) { div.specimen { (figures) } }
        @if maps.len() > FIRST_CASES && !is_quoted {
            p.hint { "And " (grouped(maps.len() - FIRST_CASES)) " more." }
        }
    }
}

/// `caught` has the name of each wrong solution that fails the file, after the place of the case.
fn gallery(
    description: &Description,
    (place, file): (usize, &TestFile),
    caught: &[(usize, &str)],
    counts: &mut Counts,
) -> Result<Markup> {
    interrupt::check()?;
    let (input, output, noun) = (file.input.read()?, file.answer.read()?, description.noun());
    let catches = |index: usize| caught.iter().filter(move |it| it.0 == index).map(|it| it.1);
    let is_wanted = |index: usize| index < FIRST_CASES || catches(index).next().is_some();
    let (mut shown, mut largest) = (Vec::<(usize, DescribedMap)>::new(), 0);
    for (index, map) in description.read(&*input).enumerate() {
        let map = map?;
        counts.count_case(map.data());
        let extent = extent(description.model(), map.data());
        if extent > largest {
            shown.retain(|&(index, _)| is_wanted(index));
        }
        if is_wanted(index) || extent > largest {
            shown.push((index, map));
        }
        largest = largest.max(extent);
    }
    let answers = parts(file.maps, &output).unwrap_or_default();
    answers.iter().for_each(|answer| counts.count_answer(answer));

    let detail = Detail { pixels: PIXELS / shown.len().max(1), lettered: 12 };
    Ok(html! {
        div.cards { @for (index, map) in &shown { div.card.breaks[catches(*index).next().is_some()] id=(map_anchor(place, *index)) {
            @if file.maps > 1 { h4 { (capitalised(noun)) " " (grouped(index + 1)) } }
            (figures(map, detail, Text::UpTo(LISTED)))
            @if let Some(answer) = answers.get(*index) { (quoted("Answer", answer)) }
            @for name in catches(*index) { small.catches { "✕ " (name) } }
        } } }
        @if file.maps > shown.len() {
            p.hint { "And " (counted(file.maps - shown.len(), &format!("more {noun}"))) "." }
        }
        @if answers.is_empty() { (quoted("The file's answer", &output)) }
    })
}

fn quoted(label: &str, answer: &[u8]) -> Markup {
    html! { div.answer { small { (label) } (quotation(answer, ANSWER_BYTES)) } }
}
