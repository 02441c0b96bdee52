//! Makes a [`Plan`] of a description.

use std::sync::Arc;

use mazesmith_solver::Description;
use mazesmith_solver::internal::described::{
    DescriptionParts, End, Expr, Form, Home, Interval, MOST_CELLS, Model, Operator, Place,
    Relation, Repeat, Rule, Symbols, Term,
};

use super::board::Kind;
use super::palette::{MOST_KINDS, Palette, named_sets};
use super::plan::{Landmark, Plan, Summand, Terminal};
use super::system::{Id, Miss, System, binary, total, unknown};

impl Plan {
    pub(super) fn new(description: &Description) -> Result<Plan, Miss> {
        let model = description.model();
        let too_many = || Miss(format!("at most {MOST_KINDS} different symbols").into());
        let palette = Palette::new(model).ok_or_else(too_many)?;
        let mut system = System::default();
        system.bounds.extend(model.variables.iter().map(|variable| variable.bounds));
        model.template.counter.inspect(|&counter| system.bounds[counter] = Interval::point(1));
        let cells = Interval::new(0, MOST_CELLS as i128);
        let summand = |system: &mut System| {
            let [own, others, whole] = [0; 3].map(|_| system.unknown(Interval::ALL));
            Summand { own, others, whole }
        };
        let mut plan = Plan {
            description: description.clone(),
            width: system.unknown(model.bounds.columns),
            height: system.unknown(model.bounds.rows),
            area: system.unknown(cells),
            weight: system.unknown(if model.alphabet.has_weights {
                model.bounds.weights
            } else {
                Interval::point(0)
            }),
            cases: system.unknown(model.bounds.cases),
            lengths: model.bounds.records.iter().map(|&bounds| system.unknown(bounds)).collect(),
            sums: model.sums.iter().map(|_| summand(&mut system)).collect(),
            counted: vec![None; palette.len()],
            uncounted: system.unknown(cells),
            counts: Vec::new(),
            sites: Vec::new(),
            border: None,
            connected: Vec::new(),
            no_square: Vec::new(),
            paths: Vec::new(),
            has_record_path: false,
            distinct: Vec::new(),
            letters: (0..model.variables.len()).map(|var| letters(model, var)).collect(),
            twins: Vec::new(),
            palette,
            system,
        };
        model
            .rules
            .iter()
            .filter(|rule| !rule.scope.answer)
            .for_each(|rule| plan.add_rule(rule, model));
        plan.add_template(model);
        plan.add_cell_total(model);
        plan.twins = plan.find_twins(model);
        plan.system.close()?;
        Ok(plan)
    }

    fn add_rule(&mut self, rule: &Rule, model: &Model) {
        let text = &rule.text;
        match &rule.form {
            Form::Compare(a, relation, b) => {
                let (a, b) = (self.rewrite(a, text), self.rewrite(b, text));
                self.system.require(a, *relation, b, text.clone());
            }
            Form::CellIn(place, symbols) => _ = self.site(place, symbols, text),
            Form::Border(symbols) => self.restrict_border(symbols),
            Form::Distinct(arguments) => {
                for (index, first) in arguments.iter().enumerate() {
                    arguments[..index]
                        .iter()
                        .for_each(|second| self.add_unequal(first, second, text));
                }
            }
            Form::DistinctRecords(argument) => {
                let argument = argument.iter().map(|expr| self.rewrite(expr, text)).collect();
                self.distinct.extend(rule.scope.list.map(|list| (list, argument, text.clone())));
            }
            Form::Connected(symbols) => self.connected.push(self.palette.set(symbols)),
            Form::NoSquare(symbols) => self.no_square.push(self.palette.set(symbols)),
            Form::Path(from, to) => {
                let open = model.alphabet.open();
                if *from == End::Border {
                    self.restrict_border(&open);
                }
                let ends = [from, to].map(|end| match end {
                    End::Symbols(symbols) => Terminal::Cells(Box::new(self.palette.set(symbols))),
                    End::Place(place) => Terminal::Landmark(self.site(place, &open, text)),
                    End::Border => Terminal::Border,
                });
                self.has_record_path |= rule.scope.list.is_some();
                self.paths.push(ends);
            }
            Form::WordIn(..) => {}
        }
    }

    fn add_unequal(&mut self, first: &[Expr], second: &[Expr], text: &Arc<str>) {
        let mut pairs =
            first.iter().zip(second).map(|(a, b)| (self.rewrite(a, text), self.rewrite(b, text)));
        let gap = |(a, b)| Expr::Abs(Box::new(binary(Operator::Subtract, a, b)));
        let (a, b) = match (pairs.next(), pairs.next()) {
            (Some(rows), Some(columns)) => {
                (binary(Operator::Add, gap(rows), gap(columns)), Expr::Constant(0))
            }
            (only, _) => only.unwrap_or_default(),
        };
        self.system.require(a, Relation::Unequal, b, text.clone());
    }

    fn restrict_border(&mut self, symbols: &Symbols) {
        let set = self.palette.set(symbols);
        self.border = Some(self.border.as_ref().map_or(set.clone(), |old| old.meet(&set)));
    }

    fn add_template(&mut self, model: &Model) {
        let template = &model.template;
        let mut equal = vec![
            (self.width, &template.columns, "the grid's width".into()),
            (self.height, &template.rows, "the grid's height".into()),
        ];
        if let Some(Repeat::Times(cases)) = &template.cases {
            equal.push((self.cases, cases, "the number of cases".into()));
        }
        for (list, &length) in template.lists.iter().zip(&self.lengths) {
            if let Repeat::Times(records) = &list.repeat {
                equal.push((length, records, "the number of records".into()));
            }
        }
        for (index, (sum, summand)) in model.sums.iter().zip(&self.sums).enumerate() {
            let names_it = |rule: &&Rule| {
                rule.form.expressions().iter().any(|expr| expr.terms().contains(&&Term::Sum(index)))
            };
            let text: Arc<str> =
                model.rules.iter().find(names_it).map_or("sum".into(), |rule| rule.text.clone());
            let parts = total(&[summand.own, summand.others]);
            self.system.require(parts, Relation::Equal, unknown(summand.whole), text.clone());
            equal.push((summand.own, &sum.inner, text));
        }
        for (id, expr, text) in equal {
            let expr = self.rewrite(expr, &text);
            self.system.require(unknown(id), Relation::Equal, expr, text);
        }
        let product = binary(Operator::Multiply, unknown(self.width), unknown(self.height));
        self.system.require(unknown(self.area), Relation::Equal, product, "the number of cells");
    }

    /// Every cell is of one kind.
    fn add_cell_total(&mut self, model: &Model) {
        let mut parts: Vec<_> = self.counted.iter().flatten().copied().collect();
        if parts.is_empty() {
            return;
        }
        if parts.len() == self.palette.len() {
            self.system.bounds[self.uncounted] = Interval::point(0);
        }
        parts.push(self.uncounted);
        let counts = |rule: &&Rule| {
            matches!(rule.form, Form::Compare(..)) && !named_sets(&rule.form).is_empty()
        };
        let mut texts: Vec<_> = model.rules.iter().filter(counts).map(|rule| &*rule.text).collect();
        texts.dedup();
        self.system.require(
            total(&parts),
            Relation::Equal,
            unknown(self.area),
            texts.join("` with `"),
        );
    }

    fn find_twins(&self, model: &Model) -> Vec<Kind> {
        let sets = model.rules.iter().flat_map(|rule| named_sets(&rule.form));
        let sets: Vec<_> = sets.map(|symbols| self.palette.set(symbols)).collect();
        let are_twins = |a, b| {
            self.palette.role(a) == self.palette.role(b) && sets.iter().all(|set| set[a] == set[b])
        };
        let first = |kind| (0..kind).find(|&other| are_twins(kind, other)).unwrap_or(kind);
        self.palette.kinds().map(first).collect()
    }

    /// The index of the site at a place, which must hold one of those symbols.
    fn site(&mut self, place: &Place, symbols: &Symbols, text: &Arc<str>) -> usize {
        let allowed = self.palette.set(symbols);
        if let Some(index) = self.sites.iter().position(|site| site.place == *place) {
            self.sites[index].allowed = self.sites[index].allowed.meet(&allowed);
            return index;
        }
        let model = self.description.model();
        let origin = i128::from(model.origin);
        let homes = place
            .row
            .variables()
            .chain(place.column.variables())
            .map(|var| model.variables[var].home);
        let list = homes
            .filter_map(|home| if let Home::Record(list) = home { Some(list) } else { None })
            .next();
        let [row, column] =
            [(&place.row, self.height), (&place.column, self.width)].map(|(expr, side)| {
                let index = self.system.unknown(Interval::new(0, MOST_CELLS as i128));
                let written = binary(Operator::Add, unknown(index), Expr::Constant(origin));
                let expr = self.rewrite(expr, text);
                self.system.require(written, Relation::Equal, expr, text.clone());
                self.system.require(unknown(index), Relation::Less, unknown(side), text.clone());
                index
            });
        self.sites.push(Landmark {
            place: place.clone(),
            row,
            column,
            allowed,
            list,
            text: text.clone(),
        });
        self.sites.len() - 1
    }

    /// The expression with an unknown for each term.
    fn rewrite(&mut self, expr: &Expr, text: &Arc<str>) -> Expr {
        match expr {
            Expr::Constant(_) | Expr::Term(Term::Answer) => expr.clone(),
            Expr::Negate(inner) => Expr::Negate(Box::new(self.rewrite(inner, text))),
            Expr::Abs(inner) => Expr::Abs(Box::new(self.rewrite(inner, text))),
            Expr::Binary(operator, a, b) => {
                binary(*operator, self.rewrite(a, text), self.rewrite(b, text))
            }
            Expr::Term(Term::Variable(var)) if self.model().template.counter != Some(*var) => {
                unknown(*var)
            }
            Expr::Term(Term::Variable(_) | Term::Cases) => unknown(self.cases),
            Expr::Term(Term::Cell) => unknown(self.weight),
            Expr::Term(Term::Sum(index)) => unknown(self.sums[*index].whole),
            Expr::Term(Term::Count(symbols)) => unknown(self.count(symbols, text)),
        }
    }

    fn count(&mut self, symbols: &Symbols, text: &Arc<str>) -> Id {
        let set = self.palette.set(symbols);
        if let Some((_, id)) = self.counts.iter().find(|(known, _)| *known == set) {
            return *id;
        }
        let cells = Interval::new(0, MOST_CELLS as i128);
        let part = |kind| {
            *self.counted[usize::from(kind)].get_or_insert_with(|| self.system.unknown(cells))
        };
        let parts: Vec<_> = self.palette.members(&set).map(part).collect();
        let id = if let [only] = parts[..] { only } else { self.system.unknown(cells) };
        if parts.len() != 1 {
            self.system.require(unknown(id), Relation::Equal, total(&parts), text.clone());
        }
        self.counts.push((set, id));
        id
    }
}

/// What a word may hold: what its rules allow, or else small letters.
fn letters(model: &Model, var: Id) -> Vec<u8> {
    let sets = model.rules.iter().filter_map(|rule| match &rule.form {
        Form::WordIn(word, symbols) if *word == var => Some(symbols),
        _ => None,
    });
    let Some(first) = sets.clone().next() else { return (b'a'..=b'z').collect() };
    let allowed =
        first.listed().iter().filter(|&&letter| sets.clone().all(|set| set.contains(letter)));
    allowed.map(|&letter| letter as u8).filter(u8::is_ascii_graphic).collect()
}
