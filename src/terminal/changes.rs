//! What `suite --from` has kept, dropped and added, and which answers have changed.

use std::path::Path;

use itertools::Itertools;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::suite::Changes;

use super::{BOLD, counted, escaped, wrapped};

/// So many of each kind get a line of their own.
const DETAILED: usize = 5;

pub(crate) fn describe_changes(from: &Path, changes: &Changes, files: &[TestFile]) -> String {
    let Changes { kept, dropped, added, changed_answers } = changes;
    let mut text = format!("{BOLD}From {}{BOLD:#}\n", escaped(&from.display().to_string()));
    let mut section = |[head, none]: [String; 2], names: Vec<&str>, details: Vec<&str>| {
        let head = if names.is_empty() { none } else { format!("{head}: {}", runs(&names)) };
        text += &wrapped(&escaped(&format!("  {head}.")), "      ");
        let lines = names.iter().zip(&details).collect_vec();
        let lines = lines.chunk_by(|one, next| one.1 == next.1).collect_vec();
        for alike in lines.iter().take(DETAILED) {
            let some = match alike.len() {
                count if count == names.len() && count > 1 => "each".to_owned(),
                _ => runs(&alike.iter().map(|line| *line.0).collect_vec()),
            };
            text += &wrapped(&escaped(&format!("    {some}: {}", alike[0].1)), "      ");
        }
        text += if lines.len() > DETAILED { "    ...\n" } else { "" };
    };
    let heads = |verb: &str, count: usize| {
        [format!("{verb} {}", counted(count, "input")), format!("{verb} none")]
    };
    let names = kept.iter().map(|kept| &*files[kept.file].name);
    let names =
        names.sorted_by_key(|name| (name.parse().unwrap_or(u64::MAX), name.len(), *name)).collect();
    section(heads("Kept", kept.len()), names, Vec::new());
    let (names, reasons) = dropped.iter().map(|it| (&*it.was, &*it.reason)).unzip();
    section(heads("Dropped", dropped.len()), names, reasons);
    let (names, purposes) = added.iter().map(|&it| (&*files[it].name, &*files[it].purpose)).unzip();
    section(heads("Added", added.len()), names, purposes);
    let (names, differences) =
        changed_answers.iter().map(|it| (&*it.name, &*it.difference)).unzip();
    let changed = format!("{} changed", counted(changed_answers.len(), "answer"));
    section([changed, "No answer changed".to_owned()], names, differences);
    text + "\n"
}

/// `file 07`, or `files 01 to 04, 09, big`.
pub(crate) fn named_files<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = names.collect_vec();
    format!("file{} {}", if names.len() == 1 { "" } else { "s" }, runs(&names))
}

/// The names, with each run of those that count up told by its ends.
fn runs(names: &[&str]) -> String {
    let split = |name: &str| {
        let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
        let start = name[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        Some((
            name[..start].to_owned(),
            name[start..end].parse::<u64>().ok()?,
            name[end..].to_owned(),
        ))
    };
    let follows = |one: &&str, next: &&str| {
        split(one).zip(split(next)).is_some_and(|(one, next)| {
            (one.0, one.1.checked_add(1), one.2) == (next.0, Some(next.1), next.2)
        })
    };
    let run = |run: &[&str]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run.concat(),
    };
    names.chunk_by(follows).map(run).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_count_up_make_a_run() {
        let names = ["08", "09", "10", "12", "big", "a/1.in", "a/2.in", "b/3.in"];
        assert_eq!(runs(&names), "08 to 10, 12, big, a/1.in to a/2.in, b/3.in");
    }
}
