//! The report on test data.

use anyhow::Result;
use maud::{Markup, html};
use mazesmith_judge::assessment::{Assessment, Coverage, Trial};
use mazesmith_judge::test_file::TestFile;

use crate::present::Presented;
use crate::terminal::{counted, grouped};

/// A page with the matrix, the coverage, charts, and every map.
pub(crate) fn report(
    problem: &impl Presented,
    title: &str,
    files: &[TestFile],
    assessment: &Assessment,
    findings: &[String],
) -> Result<String> {
    let exhibit = problem.exhibit(files)?;
    let maps: usize = files.iter().map(|file| file.maps).sum();
    let held: usize = assessment.coverage.iter().map(|kind| kind.held.len()).sum();
    let missing: usize = assessment.coverage.iter().map(|kind| kind.missing.len()).sum();

    let body = html! {
        div.figures {
            p { b { (assessment.killed().count()) " of " (assessment.rows.len()) } "wrong solutions caught" }
            p { b { (held) " of " (held + missing) } "behaviours covered" }
            p { b { (grouped(maps)) } "maps in " (counted(files.len(), "file")) }
            p { b { (exhibit.figure.0) } (exhibit.figure.1) }
        }
        @for finding in findings { p.finding { (finding) } }
        @for row in assessment.survivors() { p.finding { b { (row.name) } " survives: it " (row.behaviour) "." } }
        h2 { "Wrong solutions against files" }
        p.hint { "✕ the file catches it; · it passes; – it was not run." }
        (matrix(files, assessment))
        div.charts { @for (title, bars) in &exhibit.charts { (chart(title, bars)) } }
        h2 { "Coverage" }
        div.coverage { @for kind in &assessment.coverage { (coverage(kind)) } }
        h2 { "Maps" }
        p.hint { (exhibit.hint) }
        @for (number, (file, gallery)) in (1..).zip(files.iter().zip(&exhibit.galleries)) {
            h3 id={ "file-" (number) } { (file.name) " " small { (file.purpose) } }
            div.thumbnails { (gallery) }
        }
        (exhibit.closing)
    };
    Ok(super::document(problem.title(), title, body))
}

fn matrix(files: &[TestFile], assessment: &Assessment) -> Markup {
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
pub(crate) fn histogram(values: &[u64], base: u64) -> Vec<(String, usize)> {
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
