//! The part of an output that is worth showing. The terminal and the page both draw from it.

use std::ops::Range;

use itertools::Itertools;
use mazesmith_judge::problem::compare::{Comparison, lines, words};

use crate::terminal::escaped;

/// How many lines are shown, and how many of them may follow a marked one.
const LINES_SHOWN: usize = 12;
const LINES_AFTER: usize = 2;
/// How many bytes of a line are shown, and how many of them may precede a marked place.
const COLUMNS_SHOWN: usize = 120;
const COLUMNS_BEFORE: usize = 30;
const GAP: &str = "...";

/// Some lines of a text, safe to show.
pub(crate) struct Excerpt {
    /// Whose text it is, such as `Expected`.
    pub(crate) label: &'static str,
    /// At least one.
    pub(crate) lines: Vec<Line>,
}

/// One line of an [`Excerpt`].
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Its number in the whole text, from 1. A remark of ours, such as `...`, has none.
    pub(crate) number: Option<usize>,
    /// What to show.
    pub(crate) text: String,
    /// On the line that differs, the bytes of `text` that do. They are none if a word is missing.
    pub(crate) mark: Option<Range<usize>>,
}

/// Where a text first departs from another.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// The line, from 0. It is past the last if the text ends too early.
    pub(crate) line: usize,
    /// The word of that line, likewise.
    pub(crate) word: usize,
    /// The byte of that word, which matters in a very long one.
    pub(crate) byte: usize,
}

/// Where two outputs first differ, in each of them.
pub(crate) fn spots(comparison: Comparison, expected: &[u8], found: &[u8]) -> Option<[Spot; 2]> {
    let difference = comparison.differences(expected, found).next()?;
    let [right, wrong] = [&difference.expected, &difference.found]
        .map(|line| line.split(' ').nth(difference.word).unwrap_or_default().bytes());
    let byte = right.zip(wrong).take_while(|(right, wrong)| right == wrong).count();
    // All words before it agree, so it has the same number in both outputs, however lines break.
    let words_above = |text, line| lines(text).take(line).flat_map(words).count();
    let number = words_above(expected, difference.line) + difference.word;
    let word = number.saturating_sub(words_above(found, difference.found_line));
    Some([
        Spot { line: difference.line, word: difference.word, byte },
        Spot { line: difference.found_line, word, byte },
    ])
}

impl Excerpt {
    /// The lines round the spot, or else the first.
    pub(crate) fn new(label: &'static str, text: &[u8], spot: Option<Spot>) -> Excerpt {
        let count = lines(text).count();
        let from = match spot {
            Some(spot) if spot.line >= LINES_SHOWN => spot.line.min(count).saturating_sub(3),
            _ => 0,
        };
        let to = match spot {
            Some(spot) if from > 0 => spot.line + 1 + LINES_AFTER,
            _ => LINES_SHOWN,
        };
        let remark = |text: &str, mark| Line { number: None, text: text.to_owned(), mark };
        let mut shown = Vec::from_iter((from > 0).then(|| remark(GAP, None)));
        shown.extend(lines(text).enumerate().take(to).skip(from).map(|(index, line)| {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            Line::new(index + 1, line, spot.filter(|spot| spot.line == index))
        }));
        let is_past_end = spot.is_some_and(|spot| spot.line >= count);
        if count > to {
            shown.push(remark(GAP, None));
        } else if count == 0 || is_past_end {
            let text = if count == 0 { "(nothing)" } else { "(nothing more)" };
            shown.push(remark(text, is_past_end.then_some(0..text.len())));
        }
        Excerpt { label, lines: shown }
    }

    /// Lines that were chosen elsewhere, such as a compiler's.
    pub(crate) fn quoting<'a>(
        label: &'static str,
        lines: impl IntoIterator<Item = &'a str>,
    ) -> Excerpt {
        let line = |text: &str| {
            let text = text.replace('\t', "    ");
            let end = text.char_indices().nth(2 * COLUMNS_SHOWN).map(|(end, _)| end);
            let text = escaped(&text[..end.unwrap_or(text.len())]) + end.map_or("", |_| GAP);
            Line { number: None, text, mark: None }
        };
        Excerpt { label, lines: lines.into_iter().map(line).collect() }
    }
}

impl Line {
    fn new(number: usize, line: &[u8], spot: Option<Spot>) -> Line {
        let place = |word: &[u8]| word.as_ptr().addr() - line.as_ptr().addr();
        let word = spot.and_then(|spot| words(line).nth(spot.word));
        let marked = word.map_or(line.len()..line.len(), |word| {
            // In a word that is too long to take in, such as a route, one letter is marked.
            let byte = spot.map_or(0, |spot| spot.byte).min(word.len());
            match word.len() > COLUMNS_BEFORE {
                true => place(word) + byte..place(word) + word.len().min(byte + 1),
                false => place(word)..place(word) + word.len(),
            }
        });
        let is_far =
            spot.is_some() && marked.end > COLUMNS_SHOWN / 2 && line.len() > 2 * COLUMNS_BEFORE;
        let (from, width) = match is_far {
            true => (marked.start.saturating_sub(COLUMNS_BEFORE), 2 * COLUMNS_BEFORE),
            false => (0, COLUMNS_SHOWN),
        };
        let to = line.len().min(from + width);
        let cuts =
            if spot.is_some() { [from, marked.start, marked.end, to] } else { [0, to, to, to] };
        let mut parts = (cuts.into_iter().tuple_windows())
            .map(|(from, to)| escaped(&String::from_utf8_lossy(&line[from..to])))
            .collect_vec();
        parts[0].insert_str(0, if from > 0 { GAP } else { "" });
        parts[2].push_str(if to < line.len() { GAP } else { "" });
        let mark = spot.map(|_| parts[0].len()..parts[0].len() + parts[1].len());
        Line { number: Some(number), text: parts.concat(), mark }
    }

    /// The text before, in and after the mark. Without a mark, all is before it.
    pub(crate) fn parts(&self) -> [&str; 3] {
        let Range { start, end } = self.mark.clone().unwrap_or(self.text.len()..self.text.len());
        [&self.text[..start], &self.text[start..end], &self.text[end..]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str, line: usize, word: usize, byte: usize) -> (Option<usize>, [String; 3]) {
        let excerpt = Excerpt::new("", text.as_bytes(), Some(Spot { line, word, byte }));
        let line = excerpt.lines.iter().filter(|line| line.mark.is_some()).exactly_one().unwrap();
        assert!(excerpt.lines.len() <= LINES_SHOWN + 1 && line.text.len() < 130);
        (line.number, line.parts().map(str::to_owned))
    }

    #[test]
    fn the_spot_is_shown_wherever_it_is() {
        let tall = (1..=500).map(|number| format!("Case {number}: x\n")).join("");
        assert_eq!(marked(&tall, 299, 2, 0), (Some(300), ["Case 300: ", "x", ""].map(Into::into)));
        assert_eq!(marked(&tall, 500, 0, 0), (None, ["", "(nothing more)", ""].map(Into::into)));
        assert_eq!(marked(&(0..9000).join(" "), 0, 7777, 0).1[1], "7777");
        assert_eq!(marked(&(0..9000).join(" "), 0, 9000, 0).1[1], "");
        let route = format!("{}U{}", "L".repeat(5000), "R".repeat(5000));
        let [before, mark, after] = marked(&route, 0, 0, 5000).1;
        assert!(before.starts_with("...L") && mark == "U" && after.ends_with("R..."));
    }
}
