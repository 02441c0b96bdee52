//! Tables with a column for each file, whose cells lead to the files and their maps.

use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::grade::assessment::{Row, Trial};
use mazesmith_judge::problem::test_file::TestFile;

use super::subject::Subject;
use super::text::prose;
use crate::present::{Culprits, file_anchor, map_anchor};
use crate::terminal::{capitalised, grouped};

/// With more files than this, the key to the columns begins folded.
const KEY_OPEN: usize = 12;
const SHORT_NAME: usize = 3;

/// What the classes of mistakes mean.
const CLASSES: [(&str, &str); 5] = [
    ("rule", "misreads the rules"),
    ("search", "searches inexactly"),
    ("stale", "keeps something from an earlier case"),
    ("capacity", "runs out of room"),
    ("program", "is one of yours"),
];

/// Those rows, which begin with a [`name`] and one more cell, below the files' numbers.
pub(super) fn table(files: &[TestFile], second: &str, rows: Markup) -> Markup {
    let groups = files.chunk_by(|one, next| one.subtask == next.subtask);
    html! {
        div.scroll { table.matrix {
            thead {
                @if files.iter().any(|file| file.subtask.is_some()) { tr {
                    th { "Subtask" } td {}
                    @for group in groups {
                        th.subtask colspan=(group.len()) { @if let Some(place) = group[0].subtask { (place + 1) } }
                    }
                } }
                tr {
                    th { "Solution" } th { (second) }
                    @for (index, file) in files.iter().enumerate() {
                        th scope="col" { a href={ "#" (file_anchor(index)) } title=(file.name) { (column(files, index)) } }
                    }
                }
            }
            tbody { (rows) }
        } }
    }
}

/// What heads the column of the file at that place: its name if all are short, or else its number.
pub(super) fn column(files: &[TestFile], place: usize) -> String {
    match files.iter().all(|file| file.name.len() <= SHORT_NAME) {
        true => files[place].name.clone(),
        false => (place + 1).to_string(),
    }
}

/// The pinned head of a row. A path breaks after its slashes.
pub(super) fn name(name: &str, remark: &str) -> Markup {
    html! {
        th scope="row" { div {
            @for part in name.split_inclusive('/') { (part) wbr; }
            " " small { (remark) }
        } }
    }
}

/// Where to see why that file catches that row.
pub(super) fn evidence(culprits: &Culprits, row: usize, file: usize) -> String {
    let map = culprits.get(&(row, file));
    format!("#{}", map.map_or(file_anchor(file), |&map| map_anchor(file, map)))
}

/// The wrong solutions against the files, and what each does wrong.
pub(super) fn mistakes(subject: &Subject, culprits: &Culprits, noun: &str) -> Markup {
    let (files, rows) = (subject.files, &subject.assessment.rows);
    let cells = html! {
        @for (index, row) in rows.iter().enumerate() { tr {
            (name(&row.name, row.class))
            td.survives[row.kills() == 0] { @if row.kills() == 0 { "none" } @else { (row.kills()) } }
            @for (file, trial) in row.trials.iter().enumerate() {
                @let link = evidence(culprits, index, file);
                @match trial {
                    Trial::Caught => td.caught { a href=(link) aria-label="caught" { "✕" } },
                    Trial::Passed => td { a href=(link) aria-label="passed" { "·" } },
                    Trial::Skipped => td { a href=(link) aria-label="not run" { "–" } },
                }
            }
        } }
    };
    html! {
        h2 { "Wrong solutions against files" }
        p.hint {
            "✕ the file catches it; · it passes; – it was not run. Choose a cell to see its file, \
             or the " (noun) " that catches it. The arrow keys move among the cells."
        }
        (table(files, "Files", cells))
        (meanings(rows))
    }
}

fn meanings(rows: &[Row]) -> Markup {
    let classes = CLASSES.iter().filter(|(class, _)| rows.iter().any(|row| row.class == *class));
    html! {
        details #meanings open {
            summary { "What each does wrong" }
            dl { @for row in rows { dt { (row.name) } dd { "It " (prose(&row.behaviour)) "." } } }
            p.hint { (classes.map(|(class, meaning)| format!("“{class}” {meaning}")).join("; ")) "." }
        }
    }
}

/// Which file each column stands for.
pub(super) fn key(files: &[TestFile], noun: &str) -> Markup {
    html! {
        details #key open[files.len() <= KEY_OPEN] {
            summary { "Key to the columns" }
            table.list {
                thead { tr { th { "Column" } th { "File" } th { (capitalised(noun)) "s" } } }
                tbody { @for (index, file) in files.iter().enumerate() { tr {
                    td { (column(files, index)) }
                    td { a href={ "#" (file_anchor(index)) } { (file.name) } " " small { (prose(&file.purpose)) } }
                    td { (grouped(file.maps)) }
                } } }
            }
        }
    }
}
