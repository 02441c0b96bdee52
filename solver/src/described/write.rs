//! Writes the exact bytes of a described problem's files.

use super::data::{Cells, MapData};
use super::model::{Model, Part, Repeat, Var};

impl Model {
    /// A judge's file that holds those maps, whatever the rules on `cases` and `sum`. The shared
    /// numbers and words are the first map's.
    pub fn file<'a>(&self, maps: impl IntoIterator<Item = &'a MapData>) -> Vec<u8> {
        let maps: Vec<_> = maps.into_iter().collect();
        let empty = MapData::empty(self);
        let first = maps.first().copied().unwrap_or(&empty);
        let mut bytes = Vec::new();
        self.write_head(&mut bytes, first, maps.len() as u64);
        maps.iter().for_each(|map| self.write_case(&mut bytes, map));
        self.write_tail(&mut bytes, first, maps.len() as u64);
        bytes
    }

    /// Appends what comes before the cases of a file that holds that map.
    pub fn write_head(&self, bytes: &mut Vec<u8>, map: &MapData, cases: u64) {
        self.write_parts(bytes, &self.template.before, map, cases);
    }

    /// Appends one case.
    pub fn write_case(&self, bytes: &mut Vec<u8>, map: &MapData) {
        self.write_parts(bytes, &self.template.case, map, 1);
    }

    /// Appends what comes after the cases of a file that holds that map.
    pub fn write_tail(&self, bytes: &mut Vec<u8>, map: &MapData, cases: u64) {
        self.template.cases.iter().for_each(|repeat| write_closing(bytes, repeat));
        self.write_parts(bytes, &self.template.after, map, cases);
    }

    fn write_parts(&self, bytes: &mut Vec<u8>, parts: &[Part], map: &MapData, cases: u64) {
        for part in parts {
            match part {
                Part::Line(line) => self.write_line(bytes, line, map, 0, cases),
                Part::Grid => (0..map.height).for_each(|row| write_row(bytes, map, row)),
                Part::List(index) => {
                    let list = &self.template.lists[*index];
                    for record in 0..map.lists[*index].len {
                        for line in &list.lines {
                            self.write_line(bytes, line, map, record, cases);
                        }
                    }
                    write_closing(bytes, &list.repeat);
                }
            }
        }
    }

    pub(super) fn write_line(
        &self,
        bytes: &mut Vec<u8>,
        line: &[Var],
        map: &MapData,
        record: usize,
        cases: u64,
    ) {
        for (index, &var) in line.iter().enumerate() {
            if index > 0 {
                bytes.push(b' ');
            }
            if self.variables[var].is_word {
                bytes.extend_from_slice(map.word(self, var, record).as_bytes());
            } else if self.template.counter == Some(var) {
                write_number(bytes, cases as i64);
            } else {
                write_number(bytes, map.get(self, var, record));
            }
        }
        bytes.push(b'\n');
    }
}

pub(super) fn write_row(bytes: &mut Vec<u8>, map: &MapData, row: usize) {
    let span = row * map.width..(row + 1) * map.width;
    match &map.cells {
        Cells::Grid(cells) => bytes.extend_from_slice(&cells[span]),
        Cells::Matrix(cells) => {
            for (column, &number) in cells[span].iter().enumerate() {
                if column > 0 {
                    bytes.push(b' ');
                }
                write_number(bytes, number);
            }
        }
    }
    bytes.push(b'\n');
}

fn write_closing(bytes: &mut Vec<u8>, repeat: &Repeat) {
    if let Repeat::Until(line) = repeat {
        bytes.extend_from_slice(line.as_bytes());
        bytes.push(b'\n');
    }
}

fn write_number(bytes: &mut Vec<u8>, number: i64) {
    bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
