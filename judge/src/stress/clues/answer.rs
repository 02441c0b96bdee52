//! Reads outputs without knowing their problem.

use itertools::Itertools;

use crate::problem::compare::words;

/// A longer text is no stock answer.
const LONGEST_PHRASE: usize = 24;

/// What a line says, apart from a label such as `Case 7:`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Number(i128),
    /// A stock answer, such as `NO`, `trapped` or `-1`.
    Phrase(String),
    Other,
}

impl Reply {
    pub(super) fn of(line: &[u8]) -> Reply {
        let said = labelled(line).1;
        if said.iter().map(|word| word.len()).sum::<usize>() > 2 * LONGEST_PHRASE {
            return Reply::Other;
        }
        let text = said.iter().map(|word| String::from_utf8_lossy(word)).join(" ");
        let is_phrase = text.len() <= LONGEST_PHRASE
            && text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphabetic() || " !.".contains(c));
        match text.parse::<i128>() {
            Ok(number) if number != -1 && number.to_string() == text => Reply::Number(number),
            _ if is_phrase || text == "-1" => Reply::Phrase(text),
            _ => Reply::Other,
        }
    }
}

/// The words of a line's label, and the others.
pub(super) fn labelled(line: &[u8]) -> (Vec<&[u8]>, Vec<&[u8]>) {
    let mut label = words(line).collect_vec();
    let is_last = |word: &&[u8]| {
        word.ends_with(b":") || matches!(word, [b'#', digit, ..] if digit.is_ascii_digit())
    };
    let length = label.iter().take(3).rposition(is_last).map_or(0, |last| last + 1);
    let said = label.split_off(length);
    (label, said)
}

/// How far from 0 the farthest whole number of a text is, as integer types count: -128 is like 127.
pub(super) fn magnitude(text: &[u8]) -> Option<i128> {
    let numbers = words(text).filter_map(|word| str::from_utf8(word).ok()?.parse::<i128>().ok());
    numbers.map(|number| number.max(!number)).max()
}
