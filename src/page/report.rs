//! The report on test data.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use mazesmith_judge::grade::assessment::{Assessment, Coverage, Trial};
use mazesmith_judge::grade::breakage::{Breakage, Culprit};
use mazesmith_judge::run::Program;
use mazesmith_judge::work::Progress;

use super::chart::chart;
use super::subject::Subject;
use super::text::prose;
use super::{breakage, matrix, solutions};
use crate::present::{Exhibit, Presented, file_anchor};
use crate::terminal::{counted, grouped, named_subtasks};

/// By the places of a program's row and of a file with several cases: what breaks it there.
type Found = HashMap<(usize, usize), Culprit>;

/// A page with the solutions against the files, the coverage, charts, and the maps. `programs`
/// are the subject's wrong solutions, which are run again to see what breaks them.
pub(crate) fn report(
    problem: &impl Presented,
    subject: &Subject,
    programs: &[Program],
    progress: &dyn Progress,
) -> Result<String> {
    let Subject { files, assessment, .. } = *subject;
    let find = |(program, solution)| Breakage::find(problem, program, solution, files, progress);
    let breakages: Vec<_> = programs.iter().zip(subject.wrong).map(find).try_collect()?;
    let program_rows = assessment.rows.iter().positions(|row| row.is_program());
    let found: Found = (program_rows.zip(&breakages))
        .flat_map(|(row, it)| {
            it.culprits.iter().map(move |(&file, &culprit)| ((row, file), culprit))
        })
        .filter(|&((_, file), _)| files[file].maps > 1)
        .collect();
    let known = found.iter().filter_map(|(&cell, culprit)| Some((cell, culprit.case()?)));
    let exhibit = problem.exhibit(files, &assessment.rows, known.collect())?;
    let maps: usize = files.iter().map(|file| file.maps).sum();
    let held: usize = assessment.coverage.iter().map(|kind| kind.held.len()).sum();
    let missing: usize = assessment.coverage.iter().map(|kind| kind.missing.len()).sum();
    let (has_rows, noun) = (!assessment.rows.is_empty(), problem.noun());

    let body = html! {
        div.figures {
            @if has_rows {
                p { b { (assessment.killed().count()) " of " (assessment.rows.len()) } "wrong solutions caught" }
            }
            @if held + missing > 0 { p { b { (held) " of " (held + missing) } "behaviours covered" } }
            p { b { (grouped(maps)) } (noun) @if maps == 1 { " in " } @else { "s in " } (counted(files.len(), "file")) }
            p { b { (exhibit.figure.0) } (exhibit.figure.1) }
        }
        @for finding in subject.findings { p.finding { (prose(finding)) } }
        (survivors(assessment))
        (solutions::subtasks(subject))
        (solutions::solutions(subject))
        (breakage::section(problem, subject, &breakages))
        @if has_rows { (matrix::mistakes(subject, &exhibit.culprits, noun)) } @else {
            p.hint { (prose("No wrong solutions were tried. To see what the data catches, name some \
                with `--against SOURCE`, or with the key `wrong` in problem.toml.")) }
        }
        @if has_rows || !subject.right.is_empty() { (matrix::key(files, noun)) }
        div.charts { @for one in &exhibit.charts { (chart(one)) } }
        @if held + missing > 0 {
            h2 { "Coverage" }
            div.coverage { @for kind in &assessment.coverage { (coverage(kind)) } }
        }
        h2 { "Files and their " (noun) "s" }
        (exhibit.hint)
        div.files { @for index in 0..files.len() { (file(subject, &exhibit, &found, noun, index)) } }
        (exhibit.closing)
        script { (PreEscaped(include_str!("matrix.js"))) }
    };
    Ok(super::document(problem.title(), &subject.title, body))
}

fn survivors(assessment: &Assessment) -> Markup {
    html! {
        @for row in assessment.survivors_anywhere() { p.finding {
            b { (row.name) } " survives"
            @if row.kills() == 0 { ": it " (prose(&row.behaviour)) }
            @else { " in " (named_subtasks(&assessment.survived_by(row))) }
            "."
        } }
    }
}

/// A file's purpose, what it catches, and its maps.
fn file(subject: &Subject, exhibit: &Exhibit, found: &Found, noun: &str, index: usize) -> Markup {
    let (file, rows) = (&subject.files[index], subject.assessment.rows.iter().enumerate());
    let caught: Vec<_> = rows.filter(|(_, row)| row.trials[index] == Trial::Caught).collect();
    html! {
        section.file.single[file.maps == 1] id=(file_anchor(index)) {
            h3 {
                (file.name) " " small {
                    @if let Some(place) = file.subtask { "subtask " (place + 1) ": " }
                    (prose(&file.purpose))
                }
            }
            @if !caught.is_empty() { p.hint {
                "Catches "
                @for (order, (place, row)) in caught.iter().enumerate() {
                    @if order > 0 { ", " }
                    @let shown = exhibit.culprits.get(&(*place, index)).map(|&map| Culprit::Alone(map));
                    @match found.get(&(*place, index)).copied().or(shown) {
                        Some(culprit) => a href=(matrix::evidence(&exhibit.culprits, *place, index)) {
                            (row.name) " (" (breakage::whereabouts(culprit, noun)) ")"
                        },
                        None if file.maps > 1 => { (row.name) " (on which " (noun) " is not known)" },
                        None => (row.name),
                    }
                }
                "."
            } }
            (exhibit.galleries[index])
        }
    }
}

fn coverage(Coverage { group, held, missing }: &Coverage) -> Markup {
    html! {
        details.gap[!missing.is_empty()] {
            summary { b { @if missing.is_empty() { "✓ " } @else { "! " } (held.len()) " of " (held.len() + missing.len()) } (prose(group)) }
            @if !missing.is_empty() { p { "Missing: " (prose(&missing.join("; "))) } }
            @if !held.is_empty() { p { "Held: " (prose(&held.join("; "))) } }
        }
    }
}
