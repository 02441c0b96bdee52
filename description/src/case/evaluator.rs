//! What terms, expressions and conditions come to in one case. This is their one definition.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use num_rational::Ratio;

use super::Case;
use crate::model::{
    Aggregate, Expr, Fold, Form, GridId, GridRule, Kinds, Model, Number, Operator, Place, Scope,
    TableId, Term, Text, Undefined, Var,
};

type Value = Result<i128, Undefined>;

/// A position in a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct At {
    /// The record of a list, the element of a row of the case, or the cell of a matrix.
    pub record: usize,
    /// For a row in that record: the element's place in the whole column.
    pub element: usize,
}

impl At {
    /// That record.
    #[inline]
    pub fn record(record: usize) -> At {
        At { record, element: 0 }
    }
}

/// Reads values from a case whose columns fit its tables. It remembers those that take a pass to
/// find, and is cheap to make.
pub struct Evaluator<'a> {
    /// The case's model.
    pub model: &'a Model,
    /// The case.
    pub case: &'a Case,
    /// The number of cases and each sum, where a whole file is known.
    file: Option<(u64, &'a [Value])>,
    answer: Option<Ratio<i128>>,
    /// Each aggregate's value: one, or one for each record that holds its row.
    aggregates: OnceCell<Vec<OnceCell<Vec<Value>>>>,
    counts: RefCell<Vec<(Term, i128)>>,
    /// For each variable, whether all its words are ASCII, so that a character is a byte.
    is_ascii: OnceCell<Vec<bool>>,
    changing: &'a [(Var, &'a [Cell<i64>])],
}

impl<'a> Evaluator<'a> {
    /// One for which `cases`, sums and `answer` have no value.
    pub fn new(model: &'a Model, case: &'a Case) -> Evaluator<'a> {
        let (aggregates, counts, is_ascii) = Default::default();
        Evaluator {
            model,
            case,
            file: None,
            answer: None,
            aggregates,
            counts,
            is_ascii,
            changing: &[],
        }
    }

    /// The same for a case from which those columns of numbers were taken out, so that they can
    /// change meanwhile. An aggregate keeps the value that it had when it was first read.
    pub fn with_columns(self, changing: &'a [(Var, &'a [Cell<i64>])]) -> Self {
        Evaluator { changing, ..self }
    }

    /// The same in a file of so many cases with those sums, to which that is the answer.
    pub(crate) fn in_file(
        self,
        cases: u64,
        sums: &'a [Value],
        answer: Option<Ratio<i128>>,
    ) -> Self {
        Evaluator { file: Some((cases, sums)), answer, ..self }
    }

    /// The answer in words, if it has a fraction.
    pub(crate) fn fraction(&self) -> Option<String> {
        let answer = self.answer.filter(|answer| !answer.is_integer())?;
        Some((*answer.numer() as f64 / *answer.denom() as f64).to_string())
    }

    /// The place in a table's columns that a position means.
    #[inline]
    pub fn place(&self, table: Option<TableId>, at: At) -> usize {
        match table {
            None => 0,
            Some(table) if self.model.tables[table].parent.is_some() => at.element,
            Some(_) => at.record,
        }
    }

    /// The places in a table's columns of the list, or the one row, that a position is in.
    pub fn span(&self, table: TableId, at: At) -> Range<usize> {
        let records = &self.case.tables[table];
        if self.model.tables[table].parent.is_some() {
            records.span(at.record)
        } else {
            0..records.len
        }
    }

    /// The positions of a scope, in order.
    pub fn positions(&self, scope: Scope) -> impl Iterator<Item = At> + '_ {
        self.groups(scope).flat_map(move |group| self.positions_in(scope, group))
    }

    /// The records in each of which the scope begins afresh: one, unless it is a row in a record.
    pub fn groups(&self, scope: Scope) -> Range<usize> {
        0..scope
            .table
            .and_then(|table| self.model.tables[table].parent)
            .map_or(1, |list| self.case.tables[list].len)
    }

    /// The positions of a scope in one of its [`Evaluator::groups`].
    pub fn positions_in(&self, scope: Scope, group: usize) -> impl Iterator<Item = At> + '_ {
        let parent = scope.table.and_then(|table| self.model.tables[table].parent);
        let places = match (scope.table, scope.weights) {
            (Some(table), _) => self.span(table, At::record(group)),
            (None, Some(grid)) => 0..self.case.grids[grid].cells.len(),
            (None, None) => 0..1,
        };
        let tags = self.tags(parent.or(scope.table), scope.kinds);
        let all = places.map(move |at| {
            if parent.is_some() { At { record: group, element: at } } else { At::record(at) }
        });
        all.filter(move |&at| {
            tags.get(at.record).is_none_or(|&tag| scope.kinds.has(tag))
                && scope.after_first.is_none_or(|var| self.before(var, at).is_some())
                && scope.weights.is_none_or(|grid| {
                    let cell = self.case.grids[grid].cells.get(at.record);
                    self.model.grids[grid].alphabet.listed().all(|listed| listed != cell)
                })
        })
    }

    /// The tags that decide whether a record of that table is of those kinds, if any do.
    fn tags(&self, table: Option<TableId>, kinds: Kinds) -> &'a [u8] {
        let tagged = self.case.tables.iter().find(|records| !records.tags.is_empty());
        let is_of_case = table.is_some_and(|table| self.model.tables[table].parent.is_none());
        tagged.filter(|_| is_of_case && kinds != Kinds::ALL).map_or(&[], |records| &records.tags)
    }

    fn has(&self, var: Var, place: usize) -> bool {
        let variable = &self.model.variables[var];
        self.tags(variable.home.table(), variable.kinds)
            .get(place)
            .is_none_or(|&tag| variable.kinds.has(tag))
    }

    /// The place of the last value of the variable before that position.
    fn before(&self, var: Var, at: At) -> Option<usize> {
        let table = self.model.table_of(var)?;
        (self.span(table, at).start..self.place(Some(table), at))
            .rfind(|&place| self.has(var, place))
    }

    /// The variable and the place in its column that a term reads, if it reads just one.
    pub fn locate(&self, term: &Term, at: At) -> Result<(Var, usize), Undefined> {
        match *term {
            Term::Variable(var) | Term::Letters(var, _) => {
                Ok((var, self.place(self.model.table_of(var), at)))
            }
            Term::Previous(var) => Ok((var, self.before(var, at).ok_or(Undefined::Missing)?)),
            Term::Element(var, ref index) => {
                let index = self.value(index, at)?;
                let mut span = self.span(self.model.table_of(var).ok_or(Undefined::Missing)?, at);
                let place = self.offset(index).and_then(|offset| span.nth(offset));
                Ok((
                    var,
                    place.filter(|&place| self.has(var, place)).ok_or(Undefined::Outside(index))?,
                ))
            }
            _ => Err(Undefined::Missing),
        }
    }

    /// How far an index is from the origin.
    #[inline]
    pub fn offset(&self, index: i128) -> Option<usize> {
        usize::try_from(index.checked_sub(self.model.origin.into())?).ok()
    }

    /// The value of an expression.
    #[inline]
    pub fn value(&self, expr: &Expr, at: At) -> Value {
        match expr {
            Expr::Constant(value) => Ok(*value),
            Expr::Term(term) => self.term(term, at),
            _ => expr.value(&|term| self.term(term, at)),
        }
    }

    /// The value of a term. That of `answer` is rounded down.
    #[inline]
    pub fn term(&self, term: &Term, at: At) -> Value {
        if let Term::Variable(var) = *term
            && let Some(&number) =
                self.case.numbers(var).get(self.place(self.model.table_of(var), at))
        {
            return Ok(number.into());
        }
        self.derived(term, at)
    }

    fn derived(&self, term: &Term, at: At) -> Value {
        let file = || self.file.ok_or(Undefined::Missing);
        Ok(match term {
            Term::Variable(_) | Term::Previous(_) | Term::Element(..) => {
                let (var, place) = self.locate(term, at)?;
                match self.case.words(var).get(place) {
                    Some(word) if self.is_ascii(var) => word.len() as i128,
                    _ => match self.changing.iter().find(|column| column.0 == var) {
                        Some((_, column)) => column[place].get().into(),
                        None => self.case.get(var, place).into(),
                    },
                }
            }
            Term::Index(table) => {
                (self.place(Some(*table), at) - self.span(*table, at).start) as i128
                    + i128::from(self.model.origin)
            }
            Term::Letters(var, symbols) => {
                let count = || {
                    let word = &self.case.words(*var)[self.place(self.model.table_of(*var), at)];
                    let table = symbols.table();
                    word.bytes().filter(|&letter| table[usize::from(letter)]).count()
                };
                if self.model.table_of(*var).is_some() {
                    count() as i128
                } else {
                    self.remembered(term, count)
                }
            }
            Term::Aggregate(index) => return self.aggregate(*index, at),
            Term::Count(grid, symbols) => {
                self.remembered(term, || self.case.grids[*grid].cells.count(symbols))
            }
            Term::Cell(grid) => self.case.grids[*grid].cells.get(at.record).into(),
            Term::Cases => file()?.0.into(),
            Term::Sum(index) => return file()?.1[*index],
            Term::Answer => self.answer.ok_or(Undefined::Missing)?.floor().to_integer(),
        })
    }

    fn remembered(&self, term: &Term, count: impl FnOnce() -> usize) -> i128 {
        let known =
            self.counts.borrow().iter().find(|(known, _)| known == term).map(|known| known.1);
        known.unwrap_or_else(|| {
            let count = count() as i128;
            self.counts.borrow_mut().push((term.clone(), count));
            count
        })
    }

    fn is_ascii(&self, var: Var) -> bool {
        let of = |var| self.case.words(var).iter().all(|word| word.is_ascii());
        self.is_ascii.get_or_init(|| self.model.variables.indices().map(of).collect())[var.index()]
    }

    fn aggregate(&self, index: usize, at: At) -> Value {
        let Aggregate { fold, over, .. } = &self.model.aggregates[index];
        let of_group = |group: usize| {
            let mut positions = self.positions_in(*over, group);
            let (operator, inner) = match fold {
                Fold::Count(forms) => {
                    return positions.try_fold(0, |count, at| {
                        Ok(count + i128::from(self.all_hold(forms, at)?))
                    });
                }
                Fold::Total(inner) => (Operator::Add, inner),
                Fold::Min(inner) => (Operator::Min, inner),
                Fold::Max(inner) => (Operator::Max, inner),
            };
            let first = match operator {
                Operator::Add => 0,
                _ => self.value(inner, positions.next().ok_or(Undefined::Missing)?)?,
            };
            positions.try_fold(first, |all: i128, at| all.combine(operator, self.value(inner, at)?))
        };
        let all =
            self.aggregates.get_or_init(|| vec![OnceCell::new(); self.model.aggregates.len()]);
        let values = all[index].get_or_init(|| self.groups(*over).map(of_group).collect());
        let is_nested = over.table.is_some_and(|table| self.model.tables[table].parent.is_some());
        values[if is_nested { at.record } else { 0 }]
    }

    /// The characters of a text.
    pub fn text<'b>(&'b self, text: &'b Text, at: At) -> Result<&'b str, Undefined> {
        let word =
            |term| self.locate(term, at).map(|(var, place)| (var, &*self.case.words(var)[place]));
        match text {
            Text::Literal(text) => Ok(text),
            Text::Word(term) => Ok(word(term)?.1),
            Text::Letter(term, index) => {
                let ((var, word), index) = (word(term)?, self.value(index, at)?);
                let letter = self.offset(index).and_then(|offset| match self.is_ascii(var) {
                    true => word.get(offset..offset.checked_add(1)?),
                    false => word
                        .char_indices()
                        .nth(offset)
                        .map(|(at, it)| &word[at..at + it.len_utf8()]),
                });
                letter.ok_or(Undefined::Outside(index))
            }
        }
    }

    /// The index among a grid's cells of the cell at a place, if that is in the grid.
    pub fn cell(&self, grid: GridId, place: &Place, at: At) -> Option<usize> {
        let [row, column] = [&place.row, &place.column].map(|index| self.value(index, at).ok());
        self.case.grids[grid].index_at(self.model.origin, row?, column?)
    }

    /// Whether a form holds at one position. It is `None` for those that take more than that to
    /// decide: [`Form::is_collective`], and the rules on a grid as a whole.
    pub fn holds(&self, form: &Form, at: At) -> Option<Result<bool, Undefined>> {
        let is_whole = matches!(form, Form::Grid(_, rule) if !matches!(rule, GridRule::CellIn(..)));
        (!is_whole && !form.is_collective()).then(|| self.test(form, at))
    }

    fn all_hold(&self, forms: &[Form], at: At) -> Result<bool, Undefined> {
        forms
            .iter()
            .map(|form| self.test(form, at))
            .find(|verdict| *verdict != Ok(true))
            .unwrap_or(Ok(true))
    }

    fn test(&self, form: &Form, at: At) -> Result<bool, Undefined> {
        let fraction = self.answer.filter(|answer| !answer.is_integer());
        let exact = |expr: &Expr| {
            expr.value(&|term| match (term, fraction) {
                (Term::Answer, Some(answer)) => Ok(answer),
                _ => self.term(term, at).map(Ratio::from),
            })
        };
        Ok(match form {
            Form::Compare(a, relation, b) if fraction.is_some() => {
                relation.holds(exact(a)?, exact(b)?)
            }
            Form::Compare(a, relation, b) => relation.holds(self.value(a, at)?, self.value(b, at)?),
            Form::Among(value, all) => {
                let value = exact(value)?;
                value.is_integer() && all.binary_search(value.numer()).is_ok()
            }
            Form::Prime(value) => {
                let value = exact(value)?;
                value.is_integer()
                    && u64::try_from(*value.numer()).is_ok_and(|it| machine_prime::is_prime(it))
            }
            Form::Distinct(tuples) => {
                let values =
                    |tuple: &Vec<Expr>| tuple.iter().map(|it| self.value(it, at)).collect();
                let mut all: Vec<Vec<i128>> =
                    tuples.iter().map(values).collect::<Result<_, _>>()?;
                all.sort_unstable();
                all.windows(2).all(|two| two[0] != two[1])
            }
            Form::TextIn(text, symbols) => {
                let table = symbols.table();
                self.text(text, at)?
                    .bytes()
                    .fold(true, |all, letter| all & table[usize::from(letter)])
            }
            Form::TextAmong(text, all) => {
                let text = self.text(text, at)?;
                all.iter().any(|word| word == text)
            }
            Form::Matches(text, pattern) => pattern.fits(self.text(text, at)?),
            Form::CompareTexts(a, relation, b) => {
                relation.holds(self.text(a, at)?, self.text(b, at)?)
            }
            Form::Or(chains) => {
                let mut verdicts = chains.iter().map(|chain| self.all_hold(chain, at));
                verdicts.find(|verdict| *verdict != Ok(false)).unwrap_or(Ok(false))?
            }
            Form::If(condition, then) => {
                !self.all_hold(condition, at)? || self.all_hold(then, at)?
            }
            Form::Grid(grid, GridRule::CellIn(place, symbols)) => self
                .cell(*grid, place, at)
                .is_some_and(|cell| symbols.contains(self.case.grids[*grid].cells.get(cell))),
            _ => return Err(Undefined::Missing),
        })
    }
}
