//! The sizes, the values and the answers of all cases of some test data, as charts.

use std::collections::HashMap;

use itertools::Itertools;
use mazesmith_description::internal::{Axis, AxisId, Case, Model, Var};
use mazesmith_judge::problem::compare::{last_number, stock_word};

use super::caption::{number, numbers};
use crate::page::{Spread, histogram};
use crate::present::Chart;
use crate::terminal::{capitalised, grouped};

/// The most answers that get a bar of their own, such as `NO` or `-1`.
const NAMED_ANSWERS: usize = 6;

/// A column, the whole parts of its values, and its least and greatest units.
type Values = (Var, Spread, Option<(i64, i64)>);

pub(super) struct Counts<'a> {
    model: &'a Model,
    /// How large each case is.
    extents: Vec<u64>,
    sizes: Vec<(AxisId, Spread)>,
    values: Vec<Values>,
    /// How many records there are of each kind, under `one of`.
    kinds: HashMap<u8, usize>,
    positive: Vec<u64>,
    /// How often each other number or word is the answer.
    named: HashMap<String, usize>,
}

/// How large a case is: its cells, or without a grid its numbers and letters.
pub(super) fn extent(model: &Model, case: &Case) -> usize {
    match model.grids.is_empty() {
        true => case.bulk(model),
        false => case.grids.iter().map(|grid| grid.cells.len()).sum(),
    }
}

impl<'a> Counts<'a> {
    pub(super) fn new(model: &'a Model) -> Counts<'a> {
        // `n - 1` says nothing that `n` has not.
        let follows = |axis: &Axis, earlier: &Axis| {
            let lengths = axis.length.as_ref().zip(earlier.length.as_ref());
            lengths.is_some_and(|(own, other)| own.excess_over(other).is_some())
        };
        let axes = model.axes.iter_enumerated().filter(|&(id, axis)| {
            axis.lengths.low < axis.lengths.high
                && !model.axes.iter().take(id.index()).any(|earlier| follows(axis, earlier))
        });
        let is_charted = |var: Var| {
            let variable = &model.variables[var];
            let is_size =
                |axis: &Axis| axis.length.as_ref().and_then(|it| it.as_variable()) == Some(var);
            let is_place = |axis: &Axis| axis.indices.iter().any(|it| it.var == var && it.is_sure);
            !variable.is_word()
                && !variable.is_size
                && model.template.counter != Some(var)
                && !model.axes.iter().any(|axis| is_size(axis) || is_place(axis))
        };
        let has_no_grid = model.grids.is_empty();
        let columns = model.variables.indices().filter(|&var| has_no_grid && is_charted(var));
        Counts {
            model,
            extents: Vec::new(),
            sizes: axes.filter(|_| has_no_grid).map(|(id, _)| (id, Spread::default())).collect(),
            values: columns.map(|var| (var, Spread::default(), None)).collect(),
            kinds: HashMap::new(),
            positive: Vec::new(),
            named: HashMap::new(),
        }
    }

    pub(super) fn count_case(&mut self, case: &Case) {
        let model = self.model;
        self.extents.push(extent(model, case) as u64);
        for (axis, spread) in &mut self.sizes {
            spread.add(case.measure(model, &model.axes[*axis]) as i64);
        }
        for (var, spread, range) in &mut self.values {
            let (units, unit) =
                (numbers(model, case, *var), 10i128.pow(model.variables[*var].digits()));
            units.iter().for_each(|&units| spread.add((i128::from(units) / unit) as i64));
            let earlier = range.iter().flat_map(|&(least, most)| [least, most]);
            *range = earlier.chain(units).minmax().into_option();
        }
        for &tag in case.tables.iter().flat_map(|records| &records.tags) {
            *self.kinds.entry(tag).or_default() += 1;
        }
    }

    /// An answer counts as its last number, or else as its last word if that is a plain one.
    pub(super) fn count_answer(&mut self, answer: &[u8]) {
        let name = match last_number(answer) {
            Some(number @ 1..) => return self.positive.push(number.try_into().unwrap_or(u64::MAX)),
            Some(number) => number.to_string(),
            None => match stock_word(answer) {
                Some(word) => word,
                None => return,
            },
        };
        *self.named.entry(name).or_default() += 1;
    }

    /// A headline figure, and what it is.
    pub(super) fn headline(&self) -> (String, String) {
        let largest = grouped(self.extents.iter().copied().max().unwrap_or(0));
        match self.sizes.first() {
            Some((axis, spread)) => (
                grouped(spread.range().map_or(0, |(_, most)| most)),
                format!("the greatest {}", self.model.axes[*axis].name),
            ),
            None if self.model.grids.is_empty() => {
                let answers = self.named.len() + self.positive.iter().unique().count();
                (grouped(answers), "different answers".to_owned())
            }
            None => (largest, "cells in the largest map".to_owned()),
        }
    }

    pub(super) fn charts(&self) -> Vec<Chart> {
        let (model, cases) = (self.model, capitalised(self.model.noun()) + "s");
        let mut charts = vec![Chart {
            title: format!("{cases} by answer"),
            hint: "An answer counts as its last number, or else its last word. Those with \
                   neither, or that cannot be told from their file's others, are left out."
                .to_owned(),
            bars: self.answers(),
        }];
        charts.extend((!model.grids.is_empty()).then(|| Chart {
            title: "Maps by cells".to_owned(),
            hint: "Columns times rows.".to_owned(),
            bars: histogram(&self.extents, 10),
        }));
        charts.extend(self.sizes.iter().filter_map(|(axis, spread)| {
            let (axis, (least, most)) = (&model.axes[*axis], spread.range()?);
            let greatest = if axis.within.is_some() { "the greatest " } else { "" };
            Some(Chart {
                title: format!("{cases} by {greatest}{}", axis.name),
                hint: format!("From {} to {}.", grouped(least), grouped(most)),
                bars: spread.bars(),
            })
        }));
        charts.extend(self.values.iter().filter_map(|&(var, ref spread, range)| {
            let [least, most] = <[i64; 2]>::from(range?).map(|units| number(model, var, units));
            let fractions =
                if model.variables[var].digits() > 0 { " Fractions are dropped." } else { "" };
            Some(Chart {
                title: format!("Values of {}", model.variables[var].name),
                hint: format!("From {least} to {most}.{fractions}"),
                bars: spread.bars(),
            })
        }));
        let headings = model.tables.iter().flat_map(|table| table.headings());
        let count = |tag| self.kinds.get(&tag).copied().unwrap_or(0);
        charts.push(Chart {
            title: "Records by kind".to_owned(),
            hint: "What the line begins with.".to_owned(),
            bars: (0..).zip(headings).map(|(tag, text)| (text.to_owned(), count(tag))).collect(),
        });
        charts
    }

    fn answers(&self) -> Vec<(String, usize)> {
        let base = if self.positive.iter().any(|&answer| answer >= 1024) { 10 } else { 2 };
        let named = self.named.clone().into_iter().sorted_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        let mut answers = named.collect_vec();
        let others: usize =
            answers.drain(answers.len().min(NAMED_ANSWERS)..).map(|bar| bar.1).sum();
        answers.extend(histogram(&self.positive, base));
        answers.extend((others > 0).then(|| ("others".to_owned(), others)));
        answers
    }
}
