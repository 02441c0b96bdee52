//! The user's own solutions in the report: verdicts, times, margins and points.

use std::time::Duration;

use itertools::Itertools;
use maud::{Markup, html};
use mazesmith_judge::grade::submission::Submission;
use mazesmith_judge::problem::verdict::Verdict;

use super::subject::Subject;
use super::{breakage, matrix};
use crate::present::file_anchor;
use crate::terminal::{counted, initials, margin, mebibytes, named_subtasks, seconds};

/// Each subtask's points, files and rules.
pub(super) fn subtasks(subject: &Subject) -> Markup {
    html! {
        @if !subject.subtasks().is_empty() {
            h2 { "Subtasks" }
            table.list #subtasks {
                thead { tr { th { "Subtask" } th { "Points" } th { "Files" } th { "Rules" } } }
                tbody { @for (place, subtask) in subject.subtasks().iter().enumerate() { tr {
                    @let files = subject.files.iter().positions(|file| file.subtask == Some(place));
                    td { (place + 1) } td { (subtask.points) }
                    td.tight { @if let Some((first, last)) = files.minmax().into_option() {
                        a href={ "#" (file_anchor(first)) } {
                            (matrix::column(subject.files, first))
                            @if last > first { "–" (matrix::column(subject.files, last)) }
                        }
                    } }
                    td {
                        @if subtask.rules.is_empty() { "no further rules" }
                        @for rule in &subtask.rules { div { code { (rule) } } }
                        @if !subtask.includes.is_empty() {
                            div { "The files of " (named_subtasks(&subtask.includes)) " count too." }
                        }
                    }
                } } }
            }
        }
    }
}

/// A sentence on each solution, and its verdict and time on each file.
pub(super) fn solutions(subject: &Subject) -> Markup {
    let limit = subject.limits.time;
    let rows = html! {
        @for (solution, is_right) in subject.solutions() { tr {
            (matrix::name(&solution.name, if is_right { "right" } else { "wrong" }))
            td { (margin(solution, subject.suite, limit)) }
            @for file in 0..subject.files.len() { (cell(solution, file, limit)) }
        } }
    };
    let verdicts = subject.solutions().flat_map(|(solution, _)| solution.failures());
    html! {
        @if subject.solutions().next().is_some() { section #solutions {
            h2 { "Your solutions" }
            dl { @for (place, (solution, is_right)) in subject.solutions().enumerate() {
                dt { (solution.name) }
                @let fails = solution.failures().next().is_some();
                dd.survives[is_right && fails] {
                    (fate(subject, solution))
                    @if let Some(place) = place.checked_sub(subject.right.len()).filter(|_| fails) {
                        " " a href={ "#" (breakage::anchor(place)) } { "See what breaks it" } "."
                    }
                }
            } }
            p.hint {
                "Seconds of processor time on each file; the limit is " (seconds(limit)) ". "
                "A bar shows the share of the limit. The margin is the limit over the slowest time"
                @if !subject.subtasks().is_empty() { ", for a partial solution in the subtasks that it must pass" }
                ". "
                @for verdict in verdicts.map(|(_, verdict)| verdict).unique() {
                    (initials(verdict)) " is " (words(verdict)) "; "
                }
                "– was not run."
                @if let Some(suggested) = subject.suite.and_then(|suite| suite.suggested_limit) {
                    " Suggested limit on a machine like this one: " (suggested.as_secs()) " s."
                }
            }
            (matrix::table(subject.files, "Margin", rows))
        } }
    }
}

pub(super) fn words(verdict: Verdict) -> String {
    verdict.name().replace('-', " ")
}

fn fate(subject: &Subject, solution: &Submission) -> Markup {
    html! {
        @match solution.failures().next() {
            Some((file, verdict)) => {
                "Fails " (counted(solution.failures().count(), "file")) ", first "
                a href={ "#" (file_anchor(file)) } { (subject.files[file].name) } ": " (words(verdict))
                @if !solution.remark.is_empty() { " (" (solution.remark) ")" } "."
            }
            None if solution.verdicts.iter().all(Option::is_none) => "Met no valid file.",
            None => { "Passes " (counted(solution.verdicts.iter().flatten().count(), "file")) "." }
        }
        " At most " (seconds(solution.slowest)) " and " (mebibytes(solution.peak_memory)) "."
        @if let Some(suite) = subject.suite {
            @if let Some(points) = suite.points(solution) {
                @let passed = suite.passed_by(solution);
                " " b { (counted(points, "point")) }
                @if !passed.is_empty() { ", for " (named_subtasks(&passed)) } "."
            }
        }
    }
}

fn cell(solution: &Submission, file: usize, limit: Duration) -> Markup {
    let link = format!("#{}", file_anchor(file));
    let Some((verdict, time)) = solution.verdicts[file].zip(solution.times[file]) else {
        return html! { td { a href=(link) aria-label="not run" { "–" } } };
    };
    let share = (100.0 * time.div_duration_f64(limit)).min(100.0);
    html! {
        td.timed.caught[verdict != Verdict::Accepted] style=(format!("--share:{share:.0}%")) {
            a href=(link) {
                @if verdict != Verdict::Accepted { b { (initials(verdict)) } " " }
                (format!("{:.2}", time.as_secs_f64()))
            }
        }
    }
}
