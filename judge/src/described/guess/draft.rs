//! A description in the making, and its text.

use itertools::Itertools;
use mazesmith_description::internal::{DescriptionParts, MapParts, Type};
use mazesmith_description::{DescribedMap, Description};
use serde_json::Value;

use super::Guess;
use super::cells::Cells;
use super::columns::{Column, USUAL_SIDE, USUAL_SIZE, bounds};
use super::layout::{Amount, Form, Layout, Lines, Repeat, kinds};
use super::lines::Line;

/// A line of the description, and what is doubtful about it.
pub(super) type Doubted = (String, String);

pub(super) struct Draft<'a> {
    pub(super) layout: Layout,
    /// For each case, the lines of each piece.
    pub(super) split: Vec<Vec<Lines<'a>>>,
    pub(super) columns: Vec<Column<'a>>,
    pub(super) cells: Option<Cells>,
    pub(super) origin: i64,
    /// The rules besides plain bounds. One that begins with `#` is only suggested.
    pub(super) rules: Vec<Doubted>,
    /// The samples, as the reader has them.
    cases: Vec<DescribedMap>,
}

/// A TOML value. JSON's escapes are TOML's too, but it leaves one control character as it is.
pub(super) fn toml(value: impl Into<Value>) -> String {
    value.into().to_string().replace('\x7f', "\\u007f")
}

/// The text in a rule's quotes, which have no escapes.
pub(super) fn quoted(text: &str) -> Option<String> {
    let quote = ['\'', '"'].into_iter().find(|&quote| !text.contains(quote))?;
    Some(format!("{quote}{text}{quote}"))
}

impl<'a> Draft<'a> {
    /// The description with that layout, if it accepts the samples.
    pub(super) fn of(
        layout: Layout,
        lines: &'a [Vec<Line<'a>>],
        samples: &[(&str, &[u8])],
    ) -> Option<Self> {
        let (split, (columns, cells, rules, cases)) = (layout.split(lines)?, Default::default());
        let mut draft = Draft { layout, split, columns, cells, origin: 1, rules, cases };
        (0..draft.layout.pieces.len()).try_for_each(|piece| draft.add_columns(piece))?;
        draft.find_sizes();
        let read = |draft: &Draft| {
            let description = draft.description(None)?;
            let files = samples.iter().map(|(_, bytes)| description.read_maps(*bytes).ok());
            Some(files.collect::<Option<Vec<_>>>()?.concat())
        };
        draft.cases = read(&draft).filter(|cases| cases.len() == draft.split.len())?;
        draft.find_rules();
        read(&draft).map(|_| draft)
    }

    fn add_columns(&mut self, piece: usize) -> Option<()> {
        let lines = || self.split.iter().flat_map(|case| case[piece]);
        let at = |place, kind: Option<&'a str>| {
            let own = lines().filter(|line| kind.is_none_or(|kind| line.first() == kind));
            (kind, own.filter_map(|line| line.words().nth(place)).collect_vec())
        };
        let form = self.layout.pieces[piece].form;
        if self.layout.grid() == Some(piece) {
            self.cells = Cells::of(form, &lines().collect_vec(), self.split.len());
        }
        let columns = match form {
            Form::Row(_) | Form::Cells(_) if self.is_grid(piece) => Vec::new(),
            Form::Cells(_) => return None,
            Form::Items(items) => (0..items).map(|place| at(place, None)).collect(),
            Form::Text => vec![(None, lines().map(|line| line.raw.trim()).collect())],
            Form::Row(_) => vec![(None, lines().flat_map(Line::words).collect())],
            Form::Counted => {
                vec![at(0, None), (None, lines().flat_map(|it| it.words().skip(1)).collect())]
            }
            Form::Kinds => (kinds(lines())?.into_iter())
                .flat_map(|(first, items)| (1..items).map(move |place| (place, first)))
                .map(|(place, first)| at(place, Some(first)))
                .collect(),
        };
        for (kind, words) in columns {
            self.columns.push(Column::new(
                format!("item{}", self.columns.len()),
                piece,
                kind,
                words,
            ));
        }
        Some(())
    }

    fn is_grid(&self, piece: usize) -> bool {
        self.cells.is_some() && self.layout.grid() == Some(piece)
    }

    /// The columns of that piece.
    pub(super) fn of_piece(&self, piece: usize) -> Vec<usize> {
        self.columns.iter().positions(|column| column.piece == piece).collect()
    }

    /// The column of each item.
    pub(super) fn items(&self) -> Vec<usize> {
        self.columns.iter().positions(|it| self.layout.pieces[it.piece].items() > 0).collect()
    }

    pub(super) fn amount(&self, amount: Amount) -> String {
        let name = |item: usize| &self.columns[self.items()[item]].name;
        match amount {
            Amount::Fixed(amount) => amount.to_string(),
            Amount::Stated { item, factor: 1, offset: 0 } => name(item).clone(),
            Amount::Stated { item, factor: 1, offset } => {
                format!("{} {} 1", name(item), if offset < 0 { '-' } else { '+' })
            }
            Amount::Stated { item, factor, .. } => format!("{factor} * {}", name(item)),
        }
    }

    /// Gives a column the first of those names that is free, and returns it.
    pub(super) fn name(&mut self, column: usize, wishes: &str) -> String {
        self.columns[column].name.clear();
        let first = wishes.split(' ').next().unwrap_or_default().trim_end_matches('1');
        let mut all =
            wishes.split(' ').map(str::to_owned).chain((2..).map(|it| format!("{first}{it}")));
        let name =
            all.find(|name| self.columns.iter().all(|it| it.name != *name)).unwrap_or_default();
        self.columns[column].name.clone_from(&name);
        name
    }

    /// Whether the checker finds that all samples keep the rule.
    pub(super) fn holds(&self, rule: &str) -> bool {
        self.description(Some(rule)).is_some_and(|description| {
            let (model, last) = (description.model(), description.written_rules().len() - 1);
            self.cases.iter().all(|case| model.first_breach_from(case.data(), last).is_none())
        })
    }

    /// Adds the rule if it holds. It then stands in for the bounds of those columns.
    pub(super) fn attempt(&mut self, rule: String, doubt: &str, bounded: &[usize]) -> bool {
        let holds = self.holds(&rule);
        if holds {
            self.rules.push((rule, doubt.to_owned()));
            bounded.iter().for_each(|&column| self.columns[column].is_bounded = true);
        }
        holds
    }

    /// Adds the rule as a comment if it holds, for the user to switch on.
    pub(super) fn suggest(&mut self, rule: &str, doubt: &str) {
        if self.holds(rule) {
            self.rules.push((format!("#{rule}"), doubt.to_owned()));
        }
    }

    fn all_rules(&self) -> Vec<Doubted> {
        let mut rules = Vec::new();
        let [_, most] =
            bounds((1, self.split.len() as i64), if self.cells.is_some() { 10 } else { 10_000 });
        let limit = match self.layout.cases {
            Repeat::Once => None,
            Repeat::Times(_) => Some(format!("1 <= t <= {most}")),
            _ => Some(format!("cases <= {most}")),
        };
        rules.extend(limit.map(|rule| (rule, "the most cases in a file".to_owned())));
        let open = self.columns.iter().filter(|it| !it.is_bounded);
        for ((_, [low, high]), alike) in &open.chunk_by(|it| (it.piece, it.bounds().1)) {
            let names = alike.map(|it| it.bounds().0).join(", ");
            rules.push((format!("{low} <= {names} <= {high}"), format!("the bounds of {names}")));
        }
        let summed = self.columns.iter().filter(|it| it.usual == USUAL_SIZE && !it.is_bounded);
        for column in summed {
            let size = |word: &&str| {
                if column.is_word() { word.len() as i64 } else { word.parse().unwrap_or(0) }
            };
            let [_, most] =
                bounds((1, column.words.iter().map(size).fold(0, i64::saturating_add)), USUAL_SIZE);
            let fold = match (&self.layout.pieces[column.piece].repeat, &self.layout.cases) {
                (Repeat::Once, Repeat::Once) => continue,
                (_, Repeat::Once) => "total",
                _ => "sum",
            };
            let subject = column.bounds().0;
            rules.push((
                format!("{fold}({subject}) <= {most}"),
                format!("the greatest {fold} of {subject}"),
            ));
        }
        rules.extend(self.cells.iter().flat_map(Cells::weights));
        rules.extend(self.rules.iter().cloned());
        rules
    }

    fn find_sizes(&mut self) {
        let items = self.items();
        for (index, piece) in self.layout.pieces.clone().into_iter().enumerate() {
            let own = self.of_piece(index);
            let counter = own.first().copied().filter(|_| piece.form == Form::Counted);
            for column in
                piece.amounts().filter_map(Amount::item).map(|item| items[item]).chain(counter)
            {
                let is_side = piece.is_grid() || self.columns[column].usual == USUAL_SIDE;
                self.columns[column].retype(Type::Integer);
                self.columns[column].usual = if is_side { USUAL_SIDE } else { USUAL_SIZE };
            }
            for column in own {
                // Digits are a word if a number says how many there are, and chance is unlikely to.
                let is_digits = piece.items() == 1 && self.stated_length(column).is_some();
                let column = &mut self.columns[column];
                if is_digits
                    && column.of == Type::Integer
                    && column.span.0 >= 0
                    && column.span.1 >= 1000
                {
                    column.retype(Type::Word);
                }
                if piece.form == Form::Text {
                    column.retype(Type::Text);
                }
                if column.is_word() {
                    column.usual = if piece.items() > 0 { USUAL_SIZE } else { 20 };
                }
            }
        }
    }

    fn template(&self) -> Vec<String> {
        let always = |piece: usize, holds: fn(Lines) -> bool| {
            self.split.iter().all(|case| holds(case[piece]))
        };
        let has_blank =
            |piece| always(piece, |lines| lines.first().is_some_and(|it| it.follows_blank));
        let (has_cases, mut case) = (self.layout.cases != Repeat::Once, Vec::new());
        for (index, piece) in self.layout.pieces.iter().enumerate() {
            case.extend((has_blank(index) && (index > 0 || has_cases)).then(|| "blank".to_owned()));
            if let Some(cells) = self.cells.as_ref().filter(|_| self.is_grid(index)) {
                case.push(
                    cells.declared(&piece.amounts().map(|side| self.amount(side)).join(", ")),
                );
                continue;
            }
            let own =
                |kind| self.columns.iter().filter(move |it| (it.piece, it.kind) == (index, kind));
            let names = own(None).map(Column::declared).collect_vec();
            let lines = match piece.form {
                Form::Row(length) => vec![format!("row({}, {})", names[0], self.amount(length))],
                Form::Counted => vec![format!("{0} row({1}, {0})", names[0], names[1])],
                Form::Kinds => {
                    let kinds =
                        kinds(self.split.iter().flat_map(|case| case[index])).into_iter().flatten();
                    let line = |(first, _)| {
                        quoted(first)
                            .into_iter()
                            .chain(own(Some(first)).map(Column::declared))
                            .join(" ")
                    };
                    ["one of:".to_owned()]
                        .into_iter()
                        .chain(kinds.map(|it| format!("  {}", line(it))))
                        .collect()
                }
                _ => vec![names.join(" ")],
            };
            case.extend(block(
                &piece.repeat,
                |count| format!("{} times", self.amount(count)),
                "",
                lines,
            ));
        }
        // One blank line at the very end of a file says nothing of its format.
        let ends_in_blank = always(self.layout.pieces.len() - 1, |it| {
            it.last().is_some_and(|it| it.precedes_blank)
        });
        case.extend(
            (has_cases && !has_blank(0) && self.split.len() > 1 && ends_in_blank)
                .then(|| "blank".to_owned()),
        );
        block(&self.layout.cases, |_| "t\nt cases".to_owned(), "cases ", case)
    }

    /// The key `input`, and the lines of the other keys that the rules need.
    fn format(&self) -> (String, Vec<Doubted>) {
        let mut keys = self.cells.iter().flat_map(Cells::keys).collect_vec();
        keys.extend(
            (self.origin == 0).then(|| ("origin = 0".into(), "whether places count from 0".into())),
        );
        let input = self.template().join("\n").replace('\\', "\\\\");
        (format!("input = \"\"\"\n{input}\n\"\"\""), keys)
    }

    fn description(&self, last: Option<&str>) -> Option<Description> {
        let ((input, keys), rules) = (self.format(), self.all_rules());
        let rules =
            rules.iter().map(|(rule, _)| &**rule).filter(|rule| !rule.starts_with('#')).chain(last);
        let keys = keys.iter().map(|(line, _)| line).join("\n");
        format!("{input}\n{keys}\nrules = {}", toml(rules.collect_vec())).parse().ok()
    }

    pub(super) fn finish(&self, rival: Option<Draft>, given: &[(&str, Value)]) -> Guess {
        let (mut doubts, (input, keys)) = (Vec::new(), self.format());
        let mut marked = |line: &str, doubt: &str| {
            if doubt.is_empty() {
                return line.to_owned();
            }
            doubts.push(doubt.to_owned());
            format!("{line:31} # guess: {doubt}").trim_start().to_owned()
        };
        let mut lines = vec![
            "# Guessed from samples. Check each marked line against the statement.".to_owned(),
        ];
        lines.extend(given.iter().map(|(key, value)| format!("{key} = {}", toml(value.clone()))));
        if given.iter().all(|(key, _)| !["solution", "brute"].contains(key)) {
            lines.push(marked(
                "# solution = \"solution.cpp\"",
                "a trusted solution or a `brute`, to have answers compared",
            ));
        }
        lines.push(String::new());
        if let Some(rival) = rival {
            let other =
                rival.template().iter().flat_map(|it| it.lines()).map(str::trim).join(" / ");
            lines.push(marked(
                "",
                &format!("the layout, since `{}` fits too", other.replace(": / ", ": ")),
            ));
        }
        for piece in &self.layout.pieces {
            match piece.form {
                _ if piece.amounts().any(|it| it.item().is_none()) => {
                    lines.push(marked("", "whether the size is always the same"))
                }
                Form::Kinds => lines.push(marked("", "whether there are further kinds of record")),
                Form::Text => {
                    lines.push(marked("", "whether the line of text is part of the input"))
                }
                _ => {}
            }
        }
        lines.push(input);
        lines.extend(keys.iter().map(|(line, doubt)| marked(line, doubt)));
        lines.push("\nrules = [".to_owned());
        for (rule, doubt) in self.all_rules() {
            let line =
                rule.strip_prefix('#').map_or(toml(&*rule), |rule| format!("# {}", toml(rule)));
            lines.push(format!("  {}", marked(&format!("{line},"), &doubt)));
        }
        Guess { text: lines.join("\n") + "\n]\n", doubts: doubts.into_iter().unique().collect() }
    }
}

/// Those lines, under the head that repeats them.
fn block(
    repeat: &Repeat,
    counted: impl Fn(Amount) -> String,
    word: &str,
    lines: Vec<String>,
) -> Vec<String> {
    let head = match repeat {
        Repeat::Once => return lines,
        Repeat::Times(count) => format!("{}:", counted(*count)),
        Repeat::Until(closing) => format!("{word}until '{closing}':"),
        Repeat::UntilEnd => format!("{word}until end:"),
    };
    [head].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
}
