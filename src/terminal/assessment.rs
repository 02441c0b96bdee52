//! The strength of test data, for `suite` and `grade`.

use itertools::Itertools;
use mazesmith_judge::grade::assessment::{Assessment, Coverage, Row, Trial};

use super::{BAD, BOLD, GOOD, counted, escaped, wrapped};

/// The table of coverage, the survivors, and the wrong solutions against the files if `matrix` has
/// a label for each.
pub(crate) fn describe_assessment(assessment: &Assessment, matrix: Option<&[String]>) -> String {
    let mut text = String::new();
    if !assessment.coverage.is_empty() {
        text += &format!("{BOLD}Coverage{BOLD:#}\n");
        text.extend(assessment.coverage.iter().map(coverage_line));
    }
    if assessment.rows.is_empty() {
        let advice = "No wrong solutions were tried. To see what the data catches, name some with \
            --against SOURCE, or with the key `wrong` in problem.toml.";
        return text + "\n" + &wrapped(advice, "");
    }
    if let Some(labels) = matrix {
        text += &draw_matrix(&assessment.rows, labels);
    }
    let (killed, all) = (assessment.killed().count(), assessment.rows.len());
    let style = if assessment.survivors_anywhere().next().is_none() { GOOD } else { BAD };
    text += &format!("\n{style}Caught {killed} of {}.{style:#}\n", counted(all, "wrong solution"));
    for row in assessment.survivors_anywhere() {
        let subtasks = named_subtasks(&assessment.survived_by(row));
        let fate = match (row.kills(), row.class) {
            (0, _) => format!(": it {}", row.behaviour),
            (_, "program") => {
                format!(" in {subtasks}; if it is meant to, list it under `passes` there")
            }
            _ => format!(" in {subtasks}: it {}", row.behaviour),
        };
        text += &wrapped(&format!("  {} survives{fate}.", escaped(&row.name)), "    ");
    }
    text
}

/// `subtask 1` or `subtasks 1, 3`, from their places.
pub(crate) fn named_subtasks(places: &[usize]) -> String {
    let plural = if places.len() == 1 { "" } else { "s" };
    format!("subtask{plural} {}", places.iter().map(|place| place + 1).format(", "))
}

fn coverage_line(Coverage { group, held, missing }: &Coverage) -> String {
    let line = format!("  {:>2} of {:<2}  {group}", held.len(), held.len() + missing.len());
    if missing.is_empty() || held.is_empty() {
        return line + "\n";
    }
    let more = if missing.len() > 6 { "; ..." } else { "" };
    wrapped(
        &format!("{line} (missing: {}{more})", missing.iter().take(6).join("; ")),
        &" ".repeat(14),
    )
}

/// One column for each file, in bands that fit the terminal.
fn draw_matrix(rows: &[Row], labels: &[String]) -> String {
    let names = rows.iter().map(|row| escaped(&row.name)).collect_vec();
    let margin = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let (files, height) = (labels.len(), labels.iter().map(String::len).max().unwrap_or(0));
    let mut text = format!("\n{BOLD}Wrong solutions against files{BOLD:#} (X caught, . passed)\n");
    for band in &(0..files).chunks((super::width().saturating_sub(margin + 3)).max(10)) {
        let band = band.collect_vec();
        for place in (0..height).rev() {
            let digit = |&file: &usize| labels[file].chars().nth_back(place).unwrap_or(' ');
            text += &format!("  {:margin$} {}\n", "", band.iter().map(digit).join(""));
        }
        for (row, name) in rows.iter().zip(&names) {
            let mark = |&file: &usize| match row.trials[file] {
                Trial::Caught => 'X',
                Trial::Passed => '.',
                Trial::Skipped => '-',
            };
            text += &format!("  {name:margin$} {}\n", band.iter().map(mark).join(""));
        }
    }
    text
}
