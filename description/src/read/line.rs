//! Reads the items of one line of the template.

use std::io::Read;

use super::cursor::{Items, NotANumber};
use super::parts::{CUT_SHORT, Filling, MISFIT, PAST_LIMIT};
use crate::model::{Item, LONGEST_WORD, MOST_RECORDS, Model, Type, Var};
use crate::text::ReadError;
use crate::text::diagnostic::Blemish;
use crate::text::lines::Lines;

/// How far a line of the template has been read.
struct Progress<'a> {
    line: &'a [Item],
    /// The offset in the file's line after the last item.
    offset: usize,
    /// Whether it began where a line of the file does, and whether it has gone on to another.
    began_line: bool,
    has_wrapped: bool,
}

/// Where values go: those places of a variable's column.
struct Target {
    var: Var,
    places: std::ops::Range<usize>,
    is_row: bool,
}

impl<R: Read> Filling<'_, R> {
    /// Reads the line for that record, or for the case, and returns where it began.
    pub(super) fn line(&mut self, line: &[Item], record: usize) -> Result<(u64, usize), ReadError> {
        let model = self.model;
        let is_empty_row = |item: &Item| {
            let length = if let Item::Row(row) = item { model.tables[*row].length() } else { None };
            length.is_some_and(|length| self.try_amount(length, record, "elements", 0).is_ok())
        };
        if line.iter().all(is_empty_row) {
            self.cursor.rest.map_or_else(|| self.cursor.blank(), |_| Ok(()))?;
            return Ok(self.cursor.lines.place());
        }
        let rest = self.cursor.rest.take();
        if rest.is_none() {
            self.next_line(line)?;
        }
        let place = self.cursor.lines.place();
        let mut progress = Progress {
            line,
            offset: rest.unwrap_or(0),
            began_line: rest.is_none(),
            has_wrapped: false,
        };
        for item in line {
            let target = match item {
                Item::Fixed(text) => {
                    self.fixed(&mut progress, text)?;
                    continue;
                }
                &Item::Value(var) => Target { var, places: record..record + 1, is_row: false },
                &Item::Row(row) => {
                    let Some((var, length)) =
                        model.tables[row].element().zip(model.tables[row].length())
                    else {
                        continue;
                    };
                    let length =
                        self.try_amount(length, record, "elements", MOST_RECORDS - *self.records);
                    let length = length.map_err(|message| {
                        self.cursor.lines.error(progress.offset, message, PAST_LIMIT)
                    })?;
                    let records = &mut self.case.tables[row];
                    let places = records.len..records.len + length;
                    (records.len, *self.records) = (places.end, *self.records + length);
                    records.ends.last_mut().into_iter().for_each(|end| *end = places.end);
                    self.case.columns[var].resize(places.end);
                    Target { var, places, is_row: true }
                }
            };
            self.values(&mut progress, &target)?;
        }
        let mut items = Items::new(self.cursor.lines.text(), progress.offset);
        if items.word().is_some() {
            let at = items.start;
            self.cursor.reflow(!progress.has_wrapped, at, |lines| {
                misfit(model, lines, line, at, "more follows")
            })?;
            self.cursor.rest = Some(progress.offset);
        }
        Ok(place)
    }

    fn next_line(&mut self, line: &[Item]) -> Result<(), ReadError> {
        if !self.cursor.peek(None)? {
            let message =
                format!("the file ends where the line `{}` should be", self.model.spell_line(line));
            return Err(self.cursor.lines.error(0, message, CUT_SHORT));
        }
        self.cursor.take();
        Ok(())
    }

    fn fixed(&mut self, progress: &mut Progress, text: &str) -> Result<(), ReadError> {
        let lines = &mut self.cursor.lines;
        let mut items = Items::new(lines.text(), progress.offset);
        if items.word() != Some(text.as_bytes()) {
            return Err(misfit(
                self.model,
                lines,
                progress.line,
                items.start,
                &format!("`{text}` is missing"),
            ));
        }
        progress.offset = items.end;
        items
            .untidy
            .into_iter()
            .for_each(|at| lines.note(Blemish::NumberSpelling, lines.indent() + at));
        Ok(())
    }

    fn values(
        &mut self,
        progress: &mut Progress,
        Target { var, places, is_row }: &Target,
    ) -> Result<(), ReadError> {
        let (model, line, mut place) = (self.model, progress.line, places.start);
        let variable = &model.variables[*var];
        let name = |place: usize| match is_row {
            true => {
                format!("`{}[{}]`", variable.name, (place - places.start) as i64 + model.origin)
            }
            false => format!("`{}`", variable.name),
        };
        loop {
            let lines = &mut self.cursor.lines;
            let mut items = Items::new(lines.text(), progress.offset);
            if variable.of == Type::Integer {
                place += items.exact_numbers(&mut self.case.numbers_mut(*var)[place..places.end]);
            }
            while place < places.end
                && let Some(word) =
                    if variable.of == Type::Text { items.rest() } else { items.word() }
            {
                let number = match variable.of {
                    Type::Integer => items.number(word),
                    Type::Real { digits, is_exact } => items.decimal(word, digits, is_exact),
                    Type::Word | Type::Text => {
                        self.case.words_mut(*var)[place] =
                            read_word(lines, items.start, word, variable.of)?;
                        place += 1;
                        continue;
                    }
                };
                self.case.numbers_mut(*var)[place] = number.map_err(|why| {
                    let trouble = match why {
                        NotANumber::Spelling if variable.of == Type::Integer => {
                            "is not a whole number"
                        }
                        NotANumber::Spelling => "is not a plain decimal",
                        NotANumber::TooLarge => "does not fit in 64 bits",
                        NotANumber::TooFine => "has too many digits after its point",
                    };
                    misfit(model, lines, line, items.start, &format!("{} {trouble}", name(place)))
                })?;
                place += 1;
            }
            let Items { start, end, untidy, .. } = items;
            progress.offset = end;
            untidy
                .into_iter()
                .for_each(|at| lines.note(Blemish::NumberSpelling, lines.indent() + at));
            if place == places.end {
                return Ok(());
            }
            let missing = |lines: &Lines<R>| {
                misfit(model, lines, line, start, &format!("{} is missing", name(place)))
            };
            self.cursor.reflow(progress.began_line, start, missing)?;
            self.next_line(line)?;
            (progress.offset, progress.has_wrapped) = (0, true);
        }
    }
}

fn misfit(
    model: &Model,
    lines: &Lines<impl Read>,
    line: &[Item],
    at: usize,
    trouble: &str,
) -> ReadError {
    lines.error(
        at,
        format!("expected the line `{}`, but {trouble}", model.spell_line(line)),
        MISFIT,
    )
}

fn read_word(
    lines: &Lines<impl Read>,
    start: usize,
    word: &[u8],
    of: Type,
) -> Result<String, ReadError> {
    if word.len() > LONGEST_WORD {
        let message = "this word is past the limit of 25 million characters".to_owned();
        return Err(lines.error(start, message, "shorten it"));
    }
    let stray = word.iter().position(|byte| !(b' '..=b'~').contains(byte));
    let text = match (stray, of) {
        (None, _) => return Ok(String::from_utf8_lossy(word).into_owned()),
        (Some(at), Type::Text) => {
            return Err(lines.error(
                start + at,
                "a text holds only visible ASCII and spaces".to_owned(),
                "type it again",
            ));
        }
        _ => lines.original(start..start + word.len()),
    };
    text.filter(|text| !text.contains(|it: char| it.is_control() || it.is_whitespace())).ok_or_else(
        || {
            lines.error(
                start,
                "this word holds a control character, or is not UTF-8".to_owned(),
                "type it again",
            )
        },
    )
}
