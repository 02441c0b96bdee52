//! Reads the rows of a grid or a matrix.

use std::io::Read;

use super::cursor::{Items, NotANumber};
use super::parts::{CUT_SHORT, Filling};
use crate::described::data::Cells;
use crate::described::model::{MOST_CELLS, Model, Symbols};
use crate::text::ReadError;
use crate::text::diagnostic::Blemish;
use crate::text::lines::Lines;

/// What all the rows of a case are held to.
struct GridRows<'a> {
    model: &'a Model,
    width: usize,
    any: Symbols,
    table: [bool; 256],
}

impl<R: Read> Filling<'_, R> {
    pub(super) fn grid(&mut self) -> Result<(), ReadError> {
        let template = &self.model.template;
        let height = self.amount(&template.rows, "rows", MOST_CELLS)?;
        let width = self.amount(&template.columns, "columns", MOST_CELLS)?;
        if height.saturating_mul(width) > MOST_CELLS {
            let message = format!("{height} rows of {width} cells are past the limit");
            return Err(self.error_at(&template.rows, message));
        }
        (self.map.width, self.map.height) = (width, height);
        let any = self.model.alphabet.any();
        let rows = GridRows { model: self.model, width, table: any.table(), any };
        (0..height).try_for_each(|row| self.row(&rows, row)).map_err(|error| self.blame(error))
    }

    fn row(&mut self, rows: &GridRows, row: usize) -> Result<(), ReadError> {
        if rows.width == 0 {
            return self.cursor.blank();
        }
        let has_spaces = rows.model.has_spaces();
        // The line above the first row shows how far the whole file is indented.
        let margin = self.places.margin(self.known);
        if !self.cursor.peek(has_spaces.then_some(rows.width))? {
            let message = format!("the file ends after {row} of the {} rows", self.map.height);
            return Err(self.cursor.lines.error(0, message, CUT_SHORT));
        }
        if has_spaces {
            self.cursor.lines.frame(margin, rows.width);
        }
        self.cursor.take();
        let lines = &mut self.cursor.lines;
        self.places.rows.push(lines.place());
        match &mut self.map.cells {
            Cells::Grid(cells) => rows.characters(lines, cells),
            Cells::Matrix(cells) => rows.numbers(lines, cells),
        }
    }
}

impl GridRows<'_> {
    fn characters(
        &self,
        lines: &mut Lines<impl Read>,
        cells: &mut Vec<u8>,
    ) -> Result<(), ReadError> {
        let text = lines.text();
        let is_symbol = |byte: &u8| self.table[usize::from(*byte)];
        // With no early exit, since nearly every row is right.
        if text.len() == self.width && text.iter().fold(true, |all, byte| all & is_symbol(byte)) {
            cells.extend_from_slice(text);
            return Ok(());
        }
        let (mut column, mut gap) = (0, None);
        for (index, byte) in text.iter().enumerate() {
            // Where a blank is not a cell, it can only be there for looks.
            if byte.is_ascii_whitespace() && !self.model.has_spaces() {
                gap.get_or_insert(index);
                continue;
            }
            if column == self.width {
                return Err(self.too_long(lines, index));
            }
            if !is_symbol(byte) {
                return Err(self.stray(
                    lines,
                    index,
                    &lines.character(index).escape_debug().to_string(),
                ));
            }
            cells.push(*byte);
            column += 1;
        }
        if column < self.width {
            return Err(self.too_short(lines, column));
        }
        gap.into_iter().for_each(|index| lines.note(Blemish::InnerBlanks, lines.indent() + index));
        Ok(())
    }

    fn numbers(&self, lines: &mut Lines<impl Read>, cells: &mut Vec<i64>) -> Result<(), ReadError> {
        let mut items = Items::new(lines.text());
        for column in 0..self.width {
            let word = items.word().ok_or_else(|| self.too_short(lines, column))?;
            let number = items.number(word).map_err(|why| {
                let message = match why {
                    NotANumber::Spelling => "this is not a whole number",
                    NotANumber::TooLarge => "this number does not fit in 64 bits",
                };
                lines.error(items.start, message.to_owned(), "mend it, or check the sizes above")
            })?;
            if !self.any.contains(number) {
                return Err(self.stray(lines, items.start, &number.to_string()));
            }
            cells.push(number);
        }
        if items.word().is_some() {
            return Err(self.too_long(lines, items.start));
        }
        if let Some(at) = items.untidy {
            lines.note(Blemish::NumberSpelling, lines.indent() + at);
        }
        Ok(())
    }

    fn too_long(&self, lines: &Lines<impl Read>, index: usize) -> ReadError {
        let message = format!("this row is longer than the map's width, {}", self.width);
        lines.error(index, message, "shorten it, or mend the size")
    }

    fn too_short(&self, lines: &Lines<impl Read>, cells: usize) -> ReadError {
        let plural = if cells == 1 { "" } else { "s" };
        let message =
            format!("this row has {cells} cell{plural}, but the map is {} wide", self.width);
        let help = if self.model.has_spaces() {
            "spaces are cells here, and editors and web pages drop them; put them back"
        } else {
            "add the missing cells, or mend the size"
        };
        lines.error(lines.text().len(), message, help)
    }

    fn stray(&self, lines: &Lines<impl Read>, index: usize, symbol: &str) -> ReadError {
        let symbols = self.model.spell_symbols(&self.any);
        let help = format!("the symbols are {symbols}; if this is no row, mend the size");
        lines.error(index, format!("`{symbol}` does not belong in this map"), &help)
    }
}
