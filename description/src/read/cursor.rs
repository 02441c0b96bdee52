//! Walks over the lines of a file, and keeps account of the blank ones.

use std::io::Read;

use crate::model::Decimal;
use crate::text::diagnostic::Blemish;
use crate::text::lines::Lines;
use crate::text::{Diagnostic, ReadError};

pub(super) struct Cursor<R> {
    pub(super) lines: Lines<R>,
    /// Whether the current line has been looked at, and not taken.
    is_waiting: bool,
    is_at_end: bool,
    /// The blank lines before the current one that the template has not asked for.
    spare_blanks: u64,
    /// Whether one line of the layout may take several of the file, or several share one.
    may_reflow: bool,
    /// What was wrong with the first line that did. Unless all the rest is read, it is the error.
    pub(super) reflowed: Option<Diagnostic>,
    /// Where the items of the line last taken go on, if another line of the layout has them.
    pub(super) rest: Option<usize>,
}

impl<R: Read> Cursor<R> {
    pub(super) fn new(lines: Lines<R>, may_reflow: bool) -> Cursor<R> {
        Cursor {
            lines,
            is_waiting: false,
            is_at_end: false,
            spare_blanks: 0,
            may_reflow,
            reflowed: None,
            rest: None,
        }
    }

    /// Makes the next line the current one without taking it, if there is one.
    fn look(&mut self) -> Result<bool, ReadError> {
        if !self.is_waiting && !self.is_at_end {
            self.is_waiting = self.lines.next_line()?;
            self.is_at_end = !self.is_waiting;
        }
        Ok(self.is_waiting)
    }

    /// Moves to the next line that is not blank, without taking it. A line of blanks that is at
    /// least `row` long is not blank, since it may be a row of a grid.
    pub(super) fn peek(&mut self, row: Option<usize>) -> Result<bool, ReadError> {
        while self.look()? {
            let length = self.lines.whole().len();
            if !self.lines.text().is_empty() || row.is_some_and(|row| length >= row.max(1)) {
                return Ok(true);
            }
            self.pass_blank();
            self.spare_blanks += 1;
        }
        Ok(false)
    }

    fn pass_blank(&mut self) {
        self.is_waiting = false;
        if !self.lines.whole().is_empty() {
            self.lines.note(Blemish::TrailingBlanks, 0);
        }
    }

    /// Takes the line that [`Cursor::peek`] found, or the end of the file, blanks and all.
    pub(super) fn take_whole(&mut self) {
        self.is_waiting = false;
        if self.spare_blanks > 0 {
            self.lines.note_blank_above(std::mem::take(&mut self.spare_blanks));
        }
    }

    /// Takes the line that [`Cursor::peek`] found, which should have no blanks around it.
    pub(super) fn take(&mut self) {
        self.take_whole();
        self.lines.note_outer_blanks();
    }

    /// Takes a blank line if one is next, and tells whether it did.
    pub(super) fn try_blank(&mut self) -> Result<bool, ReadError> {
        if self.spare_blanks > 0 {
            self.spare_blanks -= 1;
            return Ok(true);
        }
        let is_blank = self.look()? && self.lines.text().is_empty();
        if is_blank {
            self.pass_blank();
        }
        Ok(is_blank)
    }

    /// Takes the blank line that the template has here. It means the same without.
    pub(super) fn blank(&mut self) -> Result<(), ReadError> {
        if !self.try_blank()? {
            self.lines.note(Blemish::NoBlankLine, 0);
        }
        Ok(())
    }

    /// Takes the next line if it is that closing line, and tells whether the block is over.
    pub(super) fn closes(&mut self, closing: &str, row: Option<usize>) -> Result<bool, ReadError> {
        if closing.is_empty() && self.try_blank()? {
            return Ok(true);
        }
        if !self.peek(row)? {
            self.lines.note(Blemish::NoClosingLine, 0);
            return Ok(true);
        }
        let text = self.lines.text();
        let is_exact = text == closing.as_bytes();
        if text.is_empty() || !(is_exact || words(text).eq(words(closing.as_bytes()))) {
            return Ok(false);
        }
        self.take();
        if !is_exact {
            self.lines.note(Blemish::NumberSpelling, self.lines.indent());
        }
        Ok(true)
    }

    /// Lets a line end elsewhere than the layout has it, where it `may`. Otherwise that is the error.
    pub(super) fn reflow(
        &mut self,
        may: bool,
        at: usize,
        error: impl FnOnce(&Lines<R>) -> ReadError,
    ) -> Result<(), ReadError> {
        if !(self.may_reflow && may) {
            return Err(error(&self.lines));
        }
        if self.reflowed.is_none()
            && let ReadError::Text(error) = error(&self.lines)
        {
            self.reflowed = Some(*error);
            self.lines.note(Blemish::Reflowed, self.lines.indent() + at);
        }
        Ok(())
    }

    /// Fails if items are left on the line last taken.
    pub(super) fn end_line(&self) -> Result<(), ReadError> {
        self.rest.and(self.reflowed.clone()).map_or(Ok(()), |error| Err(error.into()))
    }

    /// A number that grows with each line that is taken.
    pub(super) fn progress(&self) -> u64 {
        self.lines.number - self.spare_blanks - u64::from(self.is_waiting || self.is_at_end)
    }

    pub(super) fn blemishes(&self) -> &[(Blemish, Diagnostic)] {
        &self.lines.blemishes
    }
}

/// The words of a line.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The items of one line, taken from left to right.
pub(super) struct Items<'a> {
    text: &'a [u8],
    /// Where the item last taken begins, or the end of the line if there was none.
    pub(super) start: usize,
    pub(super) end: usize,
    /// Where the first thing is that is not written in the exact way.
    pub(super) untidy: Option<usize>,
}

/// Why a word is no number.
pub(super) enum NotANumber {
    Spelling,
    TooLarge,
    /// It has more digits after its point than it may.
    TooFine,
}

impl<'a> Items<'a> {
    /// Those after that offset.
    pub(super) fn new(text: &'a [u8], from: usize) -> Items<'a> {
        Items { text, start: from, end: from, untidy: None }
    }

    /// All the rest of the line, as one item.
    pub(super) fn rest(&mut self) -> Option<&'a [u8]> {
        self.word()?;
        self.end = self.text.len();
        Some(&self.text[self.start..])
    }

    /// The units of the decimal last taken.
    pub(super) fn decimal(
        &mut self,
        word: &[u8],
        digits: u32,
        is_exact: bool,
    ) -> Result<i64, NotANumber> {
        let text = str::from_utf8(word).ok().filter(|text| !text.contains(['e', 'E']));
        let written = text.and_then(Decimal::parse).ok_or(NotANumber::Spelling)?;
        if written.trimmed().digits > digits {
            return Err(NotANumber::TooFine);
        }
        if written.digits > digits
            || (is_exact && written.digits < digits)
            || written.to_string().as_bytes() != word
        {
            self.untidy.get_or_insert(self.start);
        }
        written.units_at(digits).and_then(|units| units.try_into().ok()).ok_or(NotANumber::TooLarge)
    }

    #[inline]
    pub(super) fn word(&mut self) -> Option<&'a [u8]> {
        let rest = self.text[self.end..].trim_ascii_start();
        self.start = self.text.len() - rest.len();
        if rest.is_empty() {
            return None;
        }
        if self.end > 0 && (self.start != self.end + 1 || self.text[self.end] != b' ') {
            self.untidy.get_or_insert(self.end);
        }
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.end = self.start + length;
        Some(&rest[..length])
    }

    /// Takes numbers into those slots while they are short and exactly written, as nearly all are,
    /// in one pass over their bytes. It returns how many.
    pub(super) fn exact_numbers(&mut self, slots: &mut [i64]) -> usize {
        for (taken, slot) in slots.iter_mut().enumerate() {
            let (start, rest) = match (self.end, &self.text[self.end..]) {
                (0, rest) => (0, rest),
                (end, [b' ', rest @ ..]) => (end + 1, rest),
                _ => return taken,
            };
            let digits = rest.strip_prefix(b"-").unwrap_or(rest);
            let (mut length, mut value) = (0, 0i64);
            while let Some(digit @ 0..=9) = digits.get(length).map(|it| it.wrapping_sub(b'0')) {
                (length, value) = (length + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
            }
            let whole = length + rest.len() - digits.len();
            let is_exact = (1..=18).contains(&length) && (digits[0] != b'0' || whole == 1);
            if !is_exact || digits.get(length).is_some_and(|&next| next != b' ') {
                return taken;
            }
            *slot = if whole > length { -value } else { value };
            (self.start, self.end) = (start, start + whole);
        }
        slots.len()
    }

    /// The value of the word last taken.
    #[inline]
    pub(super) fn number(&mut self, word: &[u8]) -> Result<i64, NotANumber> {
        let (is_negative, has_plus) = (word[0] == b'-', word[0] == b'+');
        let digits = &word[usize::from(is_negative || has_plus)..];
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(NotANumber::Spelling);
        }
        if has_plus || (digits[0] == b'0' && word.len() > 1) {
            self.untidy.get_or_insert(self.start);
        }
        // Counted downward, since the least number has no positive twin.
        let step = |n: i64, &digit: &u8| n.checked_mul(10)?.checked_sub(i64::from(digit - b'0'));
        let negative = digits.iter().try_fold(0, step);
        let value = if is_negative { negative } else { negative.and_then(i64::checked_neg) };
        value.ok_or(NotANumber::TooLarge)
    }
}
