//! Compares an output with the expected one.

use itertools::Itertools;
pub use mazesmith_description::internal::Strictness;
use mazesmith_description::internal::{Printed, Settings};

/// How outputs are compared where there is no checker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// What matters besides the words.
    pub strictness: Strictness,
    /// By how much numbers may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
}

/// A line of the expected output, and the words that stand in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The line of the expected output, counted from 0. It is past the end for a surplus.
    pub line: usize,
    /// The line of the other output that has the first wrong word, or that ends too early.
    pub found_line: usize,
    /// The place of that word among those of the expected line.
    pub word: usize,
    /// The expected words, with one space between them.
    pub expected: String,
    /// Those found.
    pub found: String,
}

impl Comparison {
    /// What those keys ask for, unless they name a checker.
    pub(crate) fn of(
        Settings { compare, tolerance, checker, .. }: &Settings,
    ) -> Option<Comparison> {
        checker.is_none().then(|| Comparison {
            strictness: compare.as_ref().map(|key| key.value).unwrap_or_default(),
            tolerance: tolerance.as_ref().map(|key| key.value),
        })
    }

    /// Whether the output is right.
    pub fn accepts(self, expected: &[u8], found: &[u8]) -> bool {
        expected == found || self.differences(expected, found).next().is_none()
    }

    /// Each expected line that the output gets wrong, and then any surplus.
    pub fn differences(self, expected: &[u8], found: &[u8]) -> impl Iterator<Item = Difference> {
        let found_lines = lines(found).count();
        let mut found = (lines(found).enumerate())
            .flat_map(|(number, line)| words(line).map(move |word| (number, word)))
            .peekable();
        let mut taken = Vec::new();
        let expected = lines(expected).map(Some).chain([None]);
        expected.enumerate().filter_map(move |(line, text)| {
            taken.clear();
            match text {
                None => taken.extend(found.by_ref().take(SURPLUS_SHOWN)),
                Some(_) if self.strictness == Strictness::Lines => {
                    taken.extend(found.peeking_take_while(|&(number, _)| number == line));
                }
                Some(text) => taken.extend(found.by_ref().take(words(text).count())),
            }
            let text = text.unwrap_or_default();
            let word = words(text).zip_longest(&taken).position(|pair| {
                pair.both().is_none_or(|(expected, &(_, found))| !self.matches(expected, found))
            })?;
            let ended = if self.strictness == Strictness::Lines { line } else { found_lines };
            Some(Difference {
                line,
                found_line: taken.get(word).or(taken.last()).map_or(ended, |&(number, _)| number),
                word,
                expected: words(text).map(String::from_utf8_lossy).join(" "),
                found: taken.iter().map(|(_, word)| String::from_utf8_lossy(word)).join(" "),
            })
        })
    }

    fn matches(self, expected: &[u8], found: &[u8]) -> bool {
        let is_near = |tolerance: f64| {
            let (expected, found) = (number(expected)?, number(found)?);
            // Neither is exact in binary, so a difference of just the tolerance needs some slack.
            Some((expected - found).abs() <= (tolerance + 1e-15) * expected.abs().max(1.0))
        };
        expected == found
            || (self.strictness == Strictness::IgnoreCase && expected.eq_ignore_ascii_case(found))
            || self.tolerance.and_then(is_near) == Some(true)
    }
}

/// The most words of a surplus that a [`Difference`] keeps.
const SURPLUS_SHOWN: usize = 20;

fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The words of an output.
pub fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Its lines, each with its end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The lines that are not blank.
pub fn filled_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(text).filter(|line| words(line).next().is_some())
}

/// What a rule means by `answer`, rounded down.
pub fn last_number(text: &[u8]) -> Option<i128> {
    Printed::last_in(text).map(Printed::floor)
}

/// The last word of an output, if it reads like `NO` or `trapped`.
pub fn stock_word(text: &[u8]) -> Option<String> {
    let is_stock = |word: &&[u8]| word.len() <= 20 && word[0].is_ascii_alphabetic();
    words(text).next_back().filter(is_stock).map(|word| String::from_utf8_lossy(word).into_owned())
}

/// Each map's part of a file's output, if there is one map or one line for each.
pub fn parts(maps: usize, output: &[u8]) -> Option<Vec<&[u8]>> {
    match maps {
        1 => Some(vec![output]),
        _ => Some(filled_lines(output).take(maps + 1).collect_vec())
            .filter(|lines| maps > 0 && lines.len() == maps),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comparison_forgives_only_what_it_says() {
        let accepted = |strictness, tolerance| {
            [
                "Yes 1.0\n2\n",
                "Yes  1.0 \r\n2\n\n",
                "Yes 1.0 2",
                "yes 1.0\n2",
                "Yes 1.001\n2",
                "Yes nan\n2",
                "Yes 1.0",
                "Yes 1.0\n2\n3",
            ]
            .map(|found| {
                u8::from(
                    Comparison { strictness, tolerance }.accepts(b"Yes 1.0\n2\n", found.as_bytes()),
                )
            })
        };
        assert_eq!(accepted(Strictness::Tokens, None), [1, 1, 1, 0, 0, 0, 0, 0]);
        assert_eq!(accepted(Strictness::IgnoreCase, None), [1, 1, 1, 1, 0, 0, 0, 0]);
        assert_eq!(accepted(Strictness::Lines, None), [1, 1, 0, 0, 0, 0, 0, 0]);
        assert_eq!(accepted(Strictness::Tokens, Some(1e-3)), [1, 1, 1, 0, 1, 0, 0, 0]);
        assert_eq!(accepted(Strictness::Tokens, Some(1e-4)), [1, 1, 1, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_difference_has_its_place_in_both_outputs() {
        let found =
            Comparison::default().differences(b"a 1\nb 2\n", b"\na 1 b\n\n3 c").collect_vec();
        let places = found.iter().map(|at| (at.line, at.found_line, at.word, &*at.found));
        assert_eq!(places.collect_vec(), [(1, 3, 1, "b 3"), (2, 3, 0, "c")]);
        assert_eq!(
            [b"Case 1: -7 x", b"Case 1: #1  ", b"3 and 2.5000"].map(|text| last_number(text)),
            [Some(-7), None, Some(2)]
        );
    }
}
