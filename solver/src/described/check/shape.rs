//! Whether a map fits the template, so that writing and reading it gives the same map.

use super::{Breach, Spot};
use crate::described::data::{Cells, MapData};
use crate::described::model::{
    Expr, Home, LONGEST_WORD, MOST_CELLS, MOST_RECORDS, Model, Part, Repeat,
};
use crate::described::write::write_row;

pub(super) fn check(model: &Model, map: &MapData) -> Result<(), Breach> {
    let template = &model.template;
    let whole = |message: &str| Err(Breach::of_template(Spot::Whole, message));
    let is = |expr: &Expr, size: usize| map.value(model, expr, 0) == Ok(size as i128);
    if !is(&template.rows, map.height) || !is(&template.columns, map.width) {
        return whole("the grid's size is not the one that its numbers give");
    }
    if map.width.checked_mul(map.height) != Some(map.cells.len()) {
        return whole("the cells do not fill the grid");
    }
    if map.cells.len().max(map.width).max(map.height) > MOST_CELLS {
        return whole("the case has more cells than the limit");
    }
    if map.lists.iter().map(|records| records.len).sum::<usize>() > MOST_RECORDS {
        return whole("the case has more records than the limit");
    }
    for (list, records) in template.lists.iter().zip(&map.lists) {
        let stored = (records.numbers.len(), records.words.len());
        let is_counted = !matches!(&list.repeat, Repeat::Times(count) if !is(count, records.len));
        if !is_counted || stored != (records.len * list.numbers, records.len * list.words) {
            return whole("a list's length is not the one that its numbers give");
        }
    }
    if let Some(index) = undeclared(model, &map.cells) {
        return Err(Breach::of_template(Spot::Cell(index), "this symbol is not declared"));
    }
    check_words(model, map)?;
    model.check_closing_lines(map)
}

fn undeclared(model: &Model, cells: &Cells) -> Option<usize> {
    let any = model.alphabet.any();
    match cells {
        Cells::Grid(bytes) => {
            let table = any.table();
            bytes.iter().position(|&byte| !table[usize::from(byte)])
        }
        Cells::Matrix(_) if model.alphabet.has_weights => None,
        Cells::Matrix(numbers) => numbers.iter().position(|&number| !any.contains(number)),
    }
}

fn check_words(model: &Model, map: &MapData) -> Result<(), Breach> {
    for (var, variable) in model.variables.iter().enumerate().filter(|(_, v)| v.is_word) {
        let records = if let Home::Record(list) = variable.home { map.lists[list].len } else { 1 };
        for record in 0..records {
            let word = map.word(model, var, record);
            let has_blank = word.contains(|c: char| c.is_whitespace() || c.is_control());
            if word.is_empty() || has_blank || word.len() > 4 * LONGEST_WORD {
                let message = "a word is empty, holds a blank, or is longer than the limit";
                return Err(Breach::of_template(Spot::Variable(var, record), message));
            }
        }
    }
    Ok(())
}

impl Model {
    /// A line that is read as `00 0` would be written as the closing line `0 0`, so a reader needs this too.
    pub(in crate::described) fn check_closing_lines(&self, map: &MapData) -> Result<(), Breach> {
        let template = &self.template;
        let mut line = Vec::new();
        let clash = |line: &[u8], closing: &str| {
            let first = line.split(|&byte| byte == b'\n').next().filter(|_| !line.is_empty());
            if first != Some(closing.as_bytes()) {
                return Ok(());
            }
            let message = format!("the line `{closing}` would be taken for the end of its block");
            Err(Breach::of_template(Spot::Whole, message))
        };
        if let Some(Repeat::Until(closing)) = &template.cases {
            match &template.case[0] {
                Part::Line(items) => self.write_line(&mut line, items, map, 0, 1),
                Part::Grid if map.height > 0 => write_row(&mut line, map, 0),
                Part::Grid | Part::List(_) => self.write_case(&mut line, map),
            }
            clash(&line, closing)?;
        }
        for (list, records) in template.lists.iter().zip(&map.lists) {
            let Repeat::Until(closing) = &list.repeat else { continue };
            for record in 0..records.len {
                line.clear();
                self.write_line(&mut line, &list.lines[0], map, record, 1);
                clash(&line, closing)?;
            }
        }
        Ok(())
    }
}
