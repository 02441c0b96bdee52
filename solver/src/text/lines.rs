//! Turns bytes, however they were saved, into trimmed lines, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use super::diagnostic::{Blemish, Diagnostic, ReadError};
use super::encoding::{Decoder, characters, decoder};

/// The longest line that is read, in bytes. No map needs more than 16.
const LONGEST_LINE: usize = 4096;
/// The most characters of a line that a diagnostic keeps.
const LONGEST_QUOTE: usize = 100;

/// Stands in a clean line for any character that is not ASCII.
const NOT_ASCII: u8 = 0xFF;

pub(crate) struct Lines<R> {
    source: BufReader<Decoder<R>>,
    /// The current line's number, counted from 1.
    pub(crate) number: u64,
    /// The current line as it was in the file, without its end.
    raw: Vec<u8>,
    /// The current line with one byte for each character, and every kind of space as a space.
    clean: Vec<u8>,
    /// The part of `clean` between its outer blanks.
    span: std::ops::Range<usize>,
    /// The first sighting of each kind of blemish.
    pub(crate) blemishes: Vec<(Blemish, Diagnostic)>,
    /// Whether the next call to `advance` stays on the current line.
    held: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn open(source: R) -> Result<Lines<R>, ReadError> {
        let (decoder, blemish) = decoder(source)?;
        let mut lines = Lines {
            source: BufReader::with_capacity(1 << 16, decoder),
            number: 0,
            raw: Vec::new(),
            clean: Vec::new(),
            span: 0..0,
            blemishes: Vec::new(),
            held: false,
        };
        if let Some(blemish) = blemish {
            lines.note(blemish, 0);
        }
        Ok(lines)
    }

    /// The current line without its outer blanks, one byte for each character.
    pub(crate) fn text(&self) -> &[u8] {
        &self.clean[self.span.clone()]
    }

    /// The number of blanks before [`Lines::text`].
    pub(crate) fn indent(&self) -> usize {
        self.span.start
    }

    /// Makes the next call to [`Lines::advance`] stay on this line.
    pub(crate) fn hold(&mut self) {
        self.held = true;
    }

    /// Moves to the next line that is not blank. At the end of the file it returns false.
    pub(crate) fn advance(&mut self) -> Result<bool, ReadError> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        loop {
            let ending = self.read_raw()?;
            self.clean_up();
            if self.raw.is_empty() && ending.is_none() {
                return Ok(false);
            }
            if self.raw.len() > LONGEST_LINE {
                let message = format!("this line is longer than {LONGEST_LINE} bytes");
                return Err(self.error(0, message, "check that this is a text file of maps"));
            }
            match ending {
                Some(b'\n') => {}
                Some(_) => self.note(Blemish::CarriageReturn, self.clean.len()),
                None => self.note(Blemish::NoFinalNewline, self.clean.len()),
            }
            if self.span.is_empty() {
                self.note(Blemish::BlankLine, 0);
                continue;
            }
            if self.span.start > 0 {
                self.note(Blemish::LeadingBlanks, 0);
            }
            if self.span.end < self.clean.len() {
                self.note(Blemish::TrailingBlanks, self.span.end);
            }
            return Ok(true);
        }
    }

    /// Reads one line into `raw`, or more than the longest, and returns the byte that ended it.
    fn read_raw(&mut self) -> io::Result<Option<u8>> {
        self.raw.clear();
        self.number += 1;
        while self.raw.len() <= LONGEST_LINE {
            let buffer = filled(&mut self.source)?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            self.raw.extend_from_slice(&buffer[..length]);
            self.source.consume(length + usize::from(ending.is_some()));
            if ending == Some(b'\r') && filled(&mut self.source)?.first() == Some(&b'\n') {
                self.source.consume(1);
            }
            if ending.is_some() || length == 0 {
                return Ok(ending);
            }
        }
        Ok(None)
    }

    fn clean_up(&mut self) {
        self.clean.clear();
        if self.raw.is_ascii() && !self.raw.ends_with(END_OF_FILE) {
            self.clean.extend_from_slice(&self.raw);
        } else {
            let characters = characters(&self.raw);
            self.clean.extend(characters.iter().map(|&character| match character {
                '\u{1a}' => b' ',
                _ if character.is_ascii() => character as u8,
                _ if character.is_whitespace() => b' ',
                _ => NOT_ASCII,
            }));
            let odd = characters.iter().zip(&self.clean).position(|(&c, &b)| b == b' ' && c != ' ');
            if let Some(index) = odd {
                self.note(Blemish::OddSpace, index);
            } else if characters.len() < String::from_utf8_lossy(&self.raw).chars().count() {
                self.note(Blemish::OddSpace, 0);
            }
        }
        let end = self.clean.trim_ascii_end().len();
        self.span = end - self.clean.trim_ascii().len()..end;
    }

    /// Records a blemish at that character of the current line, unless its kind was seen before.
    pub(crate) fn note(&mut self, blemish: Blemish, index: usize) {
        if self.blemishes.iter().all(|(seen, _)| *seen != blemish) {
            let help = "`mazesmith tidy` prints the file in the exact format";
            let diagnostic = self.diagnostic(index, blemish.message().to_owned(), help);
            self.blemishes.push((blemish, diagnostic));
        }
    }

    /// An error at that character of [`Lines::text`].
    pub(crate) fn error(&self, index: usize, message: String, help: &str) -> ReadError {
        self.diagnostic(self.indent() + index, message, help).into()
    }

    /// The character at that place of [`Lines::text`].
    pub(crate) fn character(&self, index: usize) -> char {
        characters(&self.raw)[self.indent() + index]
    }

    fn diagnostic(&self, index: usize, message: String, help: &str) -> Diagnostic {
        let visible = |character: char| match character {
            '\t' => '→',
            _ if character.is_control() => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        Diagnostic {
            line: self.number.max(1),
            column: index + 1,
            text: characters(&self.raw).into_iter().take(LONGEST_QUOTE).map(visible).collect(),
            message,
            help: help.to_owned(),
        }
    }
}

/// The next bytes, or none at the end. A read that a signal cuts short is tried again.
fn filled(source: &mut BufReader<impl Read>) -> io::Result<&[u8]> {
    while let Err(error) = source.fill_buf() {
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(source.buffer())
}

/// Ctrl-Z, with which some Windows tools end a file.
const END_OF_FILE: &[u8] = b"\x1a";
