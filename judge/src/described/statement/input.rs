//! The section "Input".

use itertools::Itertools;
use mazesmith_solver::internal::described::{End, Form, Part, Repeat, Rule, Symbols, Var};

use super::words::{Writer, code, sentence, series};

impl Writer<'_> {
    pub(super) fn input(&self) -> String {
        let template = &self.0.template;
        let list = |parts: &[Part]| {
            parts.iter().map(|p| format!("- {}", sentence(&self.part(p)))).join("\n")
        };
        let mut paragraphs = Vec::new();
        match &template.cases {
            None => paragraphs.push("The input has, in this order:".to_owned()),
            Some(repeat) => {
                if !template.before.is_empty() {
                    paragraphs
                        .extend(["The input begins with:".to_owned(), list(&template.before)]);
                }
                let opening =
                    if template.before.is_empty() { "The input holds" } else { "Then come" };
                let cases = self.repeated(repeat, "test cases");
                paragraphs.push(format!("{opening} {cases}. Each case has, in this order:"));
            }
        }
        paragraphs.push(list(&template.case));
        if !template.after.is_empty() {
            paragraphs.extend(["The input ends with:".to_owned(), list(&template.after)]);
        }
        let walls = Symbols::of(self.0.alphabet.wall.iter().copied());
        let mut remarks = vec!["Items on a line have one space between them.".to_owned()];
        if !walls.listed().is_empty() {
            remarks.push(format!("A cell that holds {} is a wall.", self.symbols(&walls)));
        }
        let has_place = |rule: &Rule| {
            matches!(
                rule.form,
                Form::CellIn(..) | Form::Path(End::Place(_), _) | Form::Path(_, End::Place(_))
            )
        };
        if self.0.rules.iter().any(has_place) {
            let origin = self.0.origin;
            remarks.push(format!(
                "A cell is given as (row, column), and the top left one is ({origin}, {origin})."
            ));
        }
        paragraphs.push(remarks.join(" "));
        paragraphs.join("\n\n")
    }

    fn repeated(&self, repeat: &Repeat, things: &str) -> String {
        match repeat {
            Repeat::Times(count) => format!("{} {things}", self.formula(count)),
            Repeat::Until(line) if line.is_empty() => format!("{things}, ended by an empty line"),
            Repeat::Until(line) => format!("{things}, ended by the line {}", code(line)),
            Repeat::UntilEnd => format!("{things}, up to the end of the file"),
        }
    }

    fn part(&self, part: &Part) -> String {
        let (template, alphabet) = (&self.0.template, &self.0.alphabet);
        match part {
            Part::Line(items) => self.line(items),
            Part::Grid => {
                let [rows, columns] = [&template.rows, &template.columns].map(|e| self.formula(e));
                let items = if template.is_matrix { "integers" } else { "characters" };
                let each = format!(", each of which is {}", self.symbols(&alphabet.any()));
                let each = if alphabet.has_weights { "" } else { &each };
                format!("the grid: {rows} lines of {columns} {items}{each}")
            }
            Part::List(index) => {
                let list = &template.lists[*index];
                let lines = series(list.lines.iter().map(|items| self.line(items)), "and then");
                format!("{}. Each is {lines}", self.repeated(&list.repeat, "records"))
            }
        }
    }

    fn line(&self, items: &[Var]) -> String {
        let variables = items.iter().map(|&var| &self.0.variables[var]);
        let groups = variables.chunk_by(|variable| variable.is_word);
        let groups = groups.into_iter().map(|(is_word, group)| {
            let names: Vec<_> = group.map(|variable| code(&variable.name)).collect();
            let (noun, plural) = (if is_word { "word" } else { "integer" }, names.len() > 1);
            format!("the {noun}{} {}", if plural { "s" } else { "" }, series(names, "and"))
        });
        if items.is_empty() {
            "an empty line".to_owned()
        } else {
            format!("a line with {}", groups.format(", then "))
        }
    }
}
