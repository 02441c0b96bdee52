//! The report on test data.

use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::Judge;
use mazesmith_judge::assess::{Assessment, Coverage, Trial};
use mazesmith_judge::case::TestFile;
use rayon::prelude::*;

use super::board::thumbnail;
use super::player::controls;
use crate::story::Story;
use crate::terminal::{counted, grouped};

/// A page with the matrix, the coverage, charts, and every map.
pub(crate) fn report<P: Judge>(
    title: &str,
    files: &[TestFile<P>],
    assessment: &Assessment,
    findings: &[String],
) -> String {
    let spec = P::default().spec();
    let cases = files.iter().flat_map(|file| &file.cases).collect_vec();
    let states: Vec<_> = cases.par_iter().map(|case| case.map.states()).collect();
    let answers = cases.iter().filter_map(|case| case.answer).map(u64::from).collect_vec();
    let mut answer_bars = histogram(&answers, 2);
    answer_bars.extend(
        (answers.len() < cases.len())
            .then(|| (spec.no_answer.to_owned(), cases.len() - answers.len())),
    );
    let held: usize = assessment.coverage.iter().map(|kind| kind.held.len()).sum();
    let missing: usize = assessment.coverage.iter().map(|kind| kind.missing.len()).sum();
    let galleries: Vec<_> =
        files.par_iter().enumerate().map(|(index, file)| gallery(index + 1, file)).collect();

    let body = html! {
        div.figures {
            p { b { (assessment.killed().count()) " of " (assessment.rows.len()) } "wrong solutions caught" }
            p { b { (held) " of " (held + missing) } "behaviours covered" }
            p { b { (grouped(cases.len())) } "maps in " (counted(files.len(), "file")) }
            p { b { (answers.iter().max().unwrap_or(&0)) } (spec.step_noun) "s in the longest answer" }
        }
        @for finding in findings { p.finding { (finding) } }
        @for row in assessment.survivors() { p.finding { b { (row.name) } " survives: it " (row.behaviour) "." } }
        h2 { "Wrong solutions against files" }
        p.hint { "✕ the file catches it; · it passes; – it was not run." }
        (matrix(files, assessment))
        div.charts { (chart("Maps by answer", &answer_bars)) (chart("Maps by states", &histogram(&states, 10))) }
        h2 { "Coverage" }
        div.coverage { @for kind in &assessment.coverage { (coverage(kind)) } }
        h2 { "Maps" }
        p.hint { "Each shows its answer. Choose one to play its solution." }
        @for gallery in galleries { (gallery) }
        dialog aria-labelledby="title" { form method="dialog" { button { "Close" } } (controls()) }
    };
    super::document(spec.title, title, body)
}

fn matrix<P: Judge>(files: &[TestFile<P>], assessment: &Assessment) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table.matrix {
                thead { tr {
                    th { "Solution" } th { "Files" }
                    @for (number, file) in (1..).zip(files) { th title=(file.name) { a href={ "#file-" (number) } { (number) } } }
                } }
                tbody { @for row in &assessment.rows { tr {
                    th scope="row" title=(row.behaviour) { (row.name) " " small { (row.class) } }
                    td.survives[row.kills() == 0] { @if row.kills() == 0 { "none" } @else { (row.kills()) } }
                    @for trial in &row.trials { @match trial {
                        Trial::Caught => td.caught { "✕" },
                        Trial::Passed => td { "·" },
                        Trial::Skipped => td { "–" },
                    } }
                } } }
            }
        }
    }
}

fn coverage(Coverage { group, held, missing }: &Coverage) -> Markup {
    html! {
        details.gap[!missing.is_empty()] {
            summary { b { @if missing.is_empty() { "✓ " } @else { "! " } (held.len()) " of " (held.len() + missing.len()) } (group) }
            @if !missing.is_empty() { p { "Missing: " (missing.join("; ")) } }
            @if !held.is_empty() { p { "Held: " (held.join("; ")) } }
        }
    }
}

/// How many values lie from each power of `base` up to the next.
fn histogram(values: &[u64], base: u64) -> Vec<(String, usize)> {
    let most = values.iter().copied().max().unwrap_or(0);
    let lows =
        std::iter::successors(Some(1), |low| Some(low * base)).take_while(|&low| low <= most);
    let bar = |low: u64| {
        let high = low * base - 1;
        let label = if low == high {
            grouped(low)
        } else {
            format!("{}–{}", grouped(low), grouped(high))
        };
        (label, values.iter().filter(|value| (low..=high).contains(value)).count())
    };
    lows.map(bar).collect()
}

fn chart(title: &str, bars: &[(String, usize)]) -> Markup {
    let most = bars.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    html! {
        section {
            h2 { (title) }
            table.chart { @for (label, count) in bars { tr {
                th scope="row" { (label) }
                td { span.bar style={ "width:" ((count * 80).div_ceil(most)) "%" } {} (grouped(*count)) }
            } } }
        }
    }
}

fn gallery<P: Judge>(number: usize, file: &TestFile<P>) -> Markup {
    html! {
        h3 id={ "file-" (number) } { (file.name) " " small { (file.purpose) } }
        div.thumbnails { @for (index, case) in (1..).zip(&file.cases) {
            @let answer = case.answer.map_or(P::default().spec().no_answer.to_owned(), |steps| steps.to_string());
            (thumbnail(&Story::of(format!("File {}, map {index}", file.name), case.map), &answer))
        } }
    }
}
