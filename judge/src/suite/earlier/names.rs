//! What earlier tests are called in a new suite, and what their paths say of them.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::OldTest;
use crate::suite::hand_made::SAMPLE;

/// The longest name that is kept.
const LONGEST: usize = 60;
/// Packages have files of their own whose names begin so.
const RESERVED: [&str; 3] = ["sample", "testdata", "test_group"];

/// How files that have no name are numbered.
#[derive(Clone, Copy)]
pub(in crate::suite) struct Numbering {
    pub(in crate::suite) first: u64,
    /// How many digits a name has at least, unless that goes by the number of files.
    pub(in crate::suite) digits: Option<usize>,
}

impl Numbering {
    pub(in crate::suite) const FRESH: Numbering = Numbering { first: 1, digits: None };

    /// It goes on from the greatest number, so that the name of a dropped test is not used again.
    pub(super) fn after(tests: &[OldTest]) -> Numbering {
        let names = tests.iter().map(own_name).collect_vec();
        let numbers = names.iter().filter_map(|it| Some((it.parse::<u32>().ok()?, it.len())));
        let (numbers, digits): (Vec<_>, Vec<_>) = numbers.unzip();
        let first = numbers.into_iter().max().map_or(1, |last| u64::from(last) + 1);
        Numbering { first, digits: digits.into_iter().min() }
    }
}

/// A name for each test, or an empty one where its own cannot be kept. Tests that share a name
/// have their folder's before it.
pub(super) fn names(tests: &[&OldTest], is_taken_by_judge: fn(&str) -> bool) -> Vec<String> {
    let own = tests.iter().map(|test| own_name(test)).collect_vec();
    let (counts, mut used) = (own.iter().counts(), HashSet::new());
    let name = |(test, own): (&&OldTest, &String)| {
        let folder = Path::new(&test.path).parent().and_then(Path::file_name);
        let name =
            match folder.filter(|_| counts[own] > 1 && !own.is_empty() && test.name.is_none()) {
                Some(folder) => format!("{}-{own}", folder.display()),
                None => own.clone(),
            };
        let name = name.replace(['.', ' '], "-");
        let is_fit = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
            && name.len() <= LONGEST
            && !RESERVED.iter().any(|it| name.to_lowercase().starts_with(it))
            && is_taken_by_judge(&name);
        if is_fit && used.insert(name.to_lowercase()) { name } else { String::new() }
    };
    tests.iter().zip(&own).map(name).collect()
}

/// Its name, without what only its layout has added. A sample's number is no name for a test.
fn own_name(test: &OldTest) -> String {
    if test.was_sample() {
        return String::new();
    }
    if let Some(name) = &test.name {
        return name.clone();
    }
    let mut parts = test.path.rsplit('/');
    let file = parts.next().unwrap_or_default();
    if file == "input.txt" {
        return parts.next().unwrap_or_default().to_owned();
    }
    let stem = match file.rsplit_once(".in.") {
        Some((_, rest)) => rest,
        None => file.rsplit_once('.').map_or(file, |(stem, _)| stem),
    };
    let is_number = |text: &&str| text.parse::<u32>().is_ok();
    let of_input = ["input", "in"].iter().filter_map(|start| stem.strip_prefix(start));
    let of_input = of_input.map(|rest| rest.trim_start_matches(['_', '-'])).find(is_number);
    let is_ours = test.purpose.is_some() && stem.starts_with("subtask");
    let of_subtask = stem.split_once('-').filter(|_| is_ours).map(|(_, rest)| rest);
    of_input.or(of_subtask).unwrap_or(stem).to_owned()
}

/// The number in a path such as `subtask2/7.in` or `group2-7.in`.
pub(super) fn subtask_in(path: &str) -> Option<usize> {
    path.to_lowercase().split('/').find_map(|part| {
        let rest = part.strip_prefix("subtask").or(part.strip_prefix("group"))?;
        rest.trim_start_matches(['_', '-'])
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    })
}

impl OldTest {
    /// Whether its path is like `sample/1.in` or `test/sample-1.in`, or a manifest says that it was.
    pub(super) fn was_sample(&self) -> bool {
        let is_said =
            |purpose: &String| purpose.starts_with(SAMPLE) || purpose.ends_with("'s sample");
        self.path.to_lowercase().split('/').any(|part| part.starts_with("sample"))
            || self.purpose.as_ref().is_some_and(is_said)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_kept_where_it_is_plain_and_its_own() {
        let paths =
            "7.in|input/input08.txt|a/1.in|b/1.in|big tree.in|BIG.tree.in|é.in|x.in.2b|no.in";
        let test = |path: &str| OldTest {
            input: path.into(),
            answers: None,
            path: path.to_owned(),
            name: None,
            purpose: None,
            subtask: None,
        };
        let tests = paths.split('|').map(test).collect_vec();
        let names = names(&tests.iter().collect_vec(), |name| name != "no");
        assert_eq!(names, ["7", "08", "a-1", "b-1", "big-tree", "", "", "2b", ""]);
        assert_eq!(Numbering::after(&tests).first, 9);
    }
}
