//! Where the parts of a case stood in its file.

use crate::described::check::{Breach, Spot};
use crate::described::data::MapData;
use crate::described::model::{Home, Model, Part, Var};
use crate::described::write::write_row;
use crate::text::Diagnostic;

/// A line's number and indentation.
type Location = (u64, usize);

/// Where a case stood in its file, so that a breach can be shown there.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The line of each variable that is not a record's.
    pub(super) variables: Vec<Location>,
    pub(super) rows: Vec<Location>,
    /// For each list, each line of each record.
    pub(super) records: Vec<Vec<Location>>,
    /// The number of cases that the file gives, as written.
    pub(super) counter: u64,
}

impl Places {
    pub(super) fn new(model: &Model) -> Places {
        Places {
            variables: vec![(1, 0); model.variables.len()],
            records: vec![Vec::new(); model.template.lists.len()],
            ..Places::default()
        }
    }

    /// The indentation of the last of the first so many variables.
    pub(super) fn margin(&self, known: usize) -> usize {
        self.variables[..known].last().map_or(0, |&(_, indent)| indent)
    }

    /// The breach at its place. The map is the one that was read.
    pub fn diagnostic(&self, model: &Model, map: &MapData, breach: &Breach) -> Diagnostic {
        let help = match breach.rule.map(|rule| model.rules[rule].scope) {
            Some(scope) if scope.file && !scope.answer && model.template.cases.is_some() => {
                "split the file, or validate it with --any-count"
            }
            Some(_) => "mend the input, or the rule if it is too strict",
            None => "mend the input",
        };
        self.remark(model, map, breach.spot, breach.message.clone(), help)
    }

    /// A remark about that spot. For the whole case, it points at the case's first line.
    pub fn remark(
        &self,
        model: &Model,
        map: &MapData,
        spot: Spot,
        message: String,
        help: &str,
    ) -> Diagnostic {
        let template = &model.template;
        let mut text = Vec::new();
        let spot = match (spot, super::aside::first_visible(&template.case)) {
            (Spot::Whole, Some(Part::Line(line))) => Spot::Variable(line[0], 0),
            (Spot::Whole, _) if !map.cells.is_empty() => Spot::Cell(0),
            _ => spot,
        };
        let ((number, indent), item) = match spot {
            Spot::Whole => ((1, 0), 0),
            Spot::Cell(cell) => {
                write_row(&mut text, map, cell / map.width);
                (self.rows[cell / map.width], cell % map.width)
            }
            Spot::Variable(var, record) => {
                let (place, line) = self.line_of(model, var, record);
                model.write_line(&mut text, line, map, record, self.counter);
                (place, line.iter().position(|&own| own == var).unwrap_or(0))
            }
        };
        let text = String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text));
        let index = match spot {
            Spot::Cell(_) if !template.is_matrix => item,
            _ => text.split(' ').take(item).map(|word| word.chars().count() + 1).sum(),
        };
        let line = std::iter::repeat_n(' ', indent).chain(text.chars());
        Diagnostic::at(number, indent + index, line, message, help.to_owned())
    }

    pub(super) fn at_variable(
        &self,
        model: &Model,
        map: &MapData,
        var: Option<Var>,
        message: String,
        help: &str,
    ) -> Diagnostic {
        match var {
            Some(var) => self.remark(model, map, Spot::Variable(var, 0), message, help),
            None => Diagnostic::of_file(&message, help),
        }
    }

    /// The line of the template that reads the variable, and where it stood.
    fn line_of<'a>(&self, model: &'a Model, var: Var, record: usize) -> (Location, &'a [Var]) {
        let template = &model.template;
        if let Home::Record(list) = model.variables[var].home {
            let lines = &template.lists[list].lines;
            let index = lines.iter().position(|line| line.contains(&var)).unwrap_or(0);
            return (self.records[list][record * lines.len() + index], &lines[index]);
        }
        let parts = template.before.iter().chain(&template.case).chain(&template.after);
        let mut lines = parts.filter_map(|part| match part {
            Part::Line(line) => Some(&line[..]),
            Part::Grid | Part::List(_) => None,
        });
        (self.variables[var], lines.find(|line| line.contains(&var)).unwrap_or_default())
    }
}
