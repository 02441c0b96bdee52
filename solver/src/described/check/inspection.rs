//! Checks the rules of one map, and keeps what several rules can use.

use std::collections::HashSet;
use std::rc::Rc;

use super::regions::{Regions, Sieve};
use super::{Checked, Failure, Spot, fail};
use crate::described::data::MapData;
use crate::described::model::{End, Expr, Form, Model, Place, Rule, Symbols, Var};

pub(super) struct Inspection<'a> {
    pub(super) model: &'a Model,
    pub(super) map: &'a MapData,
    counts: Vec<(&'a Symbols, i128)>,
    /// The regions that were found last.
    regions: Option<(Symbols, Rc<Regions>)>,
}

impl<'a> Inspection<'a> {
    pub(super) fn new(model: &'a Model, map: &'a MapData) -> Inspection<'a> {
        Inspection { model, map, counts: Vec::new(), regions: None }
    }

    /// Checks a rule that one map decides.
    pub(super) fn check(&mut self, rule: &'a Rule) -> Checked {
        let map = self.map;
        let at_cell =
            |cell: Option<usize>, detail| cell.map_or(Ok(()), |c| fail(Spot::Cell(c), detail));
        match &rule.form {
            Form::Compare(a, relation, b) => self.compare(rule, (a, *relation, b), &|_| 0),
            Form::CellIn(place, symbols) => self.cell_in(rule, place, symbols),
            Form::Border(symbols) => {
                let stray = border(map).find(|&cell| !symbols.contains(map.cells.get(cell)));
                at_cell(stray, "this cell is on the border")
            }
            Form::Distinct(arguments) => self.distinct(rule, arguments),
            Form::DistinctRecords(argument) => self.distinct_records(rule, argument),
            Form::Connected(symbols) => {
                at_cell(self.regions(symbols).first_stray(), "this cell is cut off from the first")
            }
            Form::Path(from, to) => self.path(rule, from, to),
            Form::NoSquare(symbols) => {
                at_cell(Sieve::new(map, symbols).first_square(), "a 2×2 block begins here")
            }
            Form::WordIn(word, symbols) => self.word_in(rule, *word, symbols),
        }
    }

    /// How many records or cells the rule ranges over.
    pub(super) fn extent(&self, rule: &Rule) -> usize {
        match rule.scope.list {
            Some(list) => self.map.lists[list].len,
            None if rule.scope.weights => self.map.cells.len(),
            None => 1,
        }
    }

    pub(super) fn count(&mut self, symbols: &'a Symbols) -> i128 {
        if let Some(&(_, count)) = self.counts.iter().find(|(known, _)| *known == symbols) {
            return count;
        }
        let count = self.map.cells.count(symbols) as i128;
        self.counts.push((symbols, count));
        count
    }

    fn regions(&mut self, symbols: &Symbols) -> Rc<Regions> {
        let known =
            self.regions.take().filter(|(k, _)| k.is_within(symbols) && symbols.is_within(k));
        let found =
            known.unwrap_or_else(|| (symbols.clone(), Regions::of(self.map, symbols).into()));
        self.regions.insert(found).1.clone()
    }

    /// One expression or two, ready for [`Inspection::pair`].
    fn ready(&mut self, parts: impl IntoIterator<Item = &'a Expr>) -> [Expr; 2] {
        let mut parts = parts.into_iter().map(|part| self.settled(part, &|_| 0));
        [(); 2].map(|()| parts.next().unwrap_or_default())
    }

    fn pair(&self, rule: &Rule, [a, b]: &[Expr; 2], at: usize) -> Result<[i128; 2], Failure> {
        let value = |expr: &Expr| expr.value(&|term| self.varying(term, at));
        let both = value(a).and_then(|a| Ok([a, value(b)?]));
        both.map_err(|undefined| Failure { spot: self.spot(rule, at), detail: Err(undefined) })
    }

    /// The cell at a place, which must be in the grid.
    fn cell(&self, rule: &Rule, place: &[Expr; 2], at: usize) -> Result<usize, Failure> {
        let [row, column] = self.pair(rule, place, at)?;
        self.map.index_at(self.model, row, column).ok_or_else(|| Failure {
            spot: self.spot(rule, at),
            detail: Ok(format!("({row}, {column}) is outside the grid")),
        })
    }

    fn place_of(&self, cell: usize) -> String {
        let from_origin = |index: usize| index as i64 + self.model.origin;
        format!("({}, {})", from_origin(cell / self.map.width), from_origin(cell % self.map.width))
    }

    fn cell_in(&mut self, rule: &Rule, place: &'a Place, symbols: &Symbols) -> Checked {
        let place = self.ready([&place.row, &place.column]);
        (0..self.extent(rule)).try_for_each(|at| {
            let cell = self.cell(rule, &place, at)?;
            let value = self.map.cells.get(cell);
            if symbols.contains(value) {
                return Ok(());
            }
            let held = self.model.spell_symbols(&Symbols::of([value]));
            let spot =
                if rule.scope.list.is_some() { self.spot(rule, at) } else { Spot::Cell(cell) };
            fail(spot, format!("{} holds {held}", self.place_of(cell)))
        })
    }

    fn distinct(&mut self, rule: &Rule, arguments: &'a [Vec<Expr>]) -> Checked {
        let ready: Vec<_> = arguments.iter().map(|argument| self.ready(argument)).collect();
        let mut values = Vec::new();
        (0..self.extent(rule)).try_for_each(|at| {
            values.clear();
            for argument in &ready {
                values.push(self.pair(rule, argument, at)?);
            }
            values.sort_unstable();
            let Some(twice) = values.windows(2).find(|two| two[0] == two[1]) else { return Ok(()) };
            fail(self.spot(rule, at), repeated(twice[0], arguments[0].len()))
        })
    }

    fn distinct_records(&mut self, rule: &Rule, argument: &'a [Expr]) -> Checked {
        let ready = self.ready(argument);
        let records = 0..self.extent(rule);
        let mut values =
            records.clone().map(|at| self.pair(rule, &ready, at)).collect::<Result<Vec<_>, _>>()?;
        values.sort_unstable();
        let twice = values.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]);
        let (twice, mut seen): (HashSet<_>, _) = (twice.collect(), HashSet::new());
        for at in records.take_while(|_| !twice.is_empty()) {
            let value = self.pair(rule, &ready, at)?;
            if twice.contains(&value) && !seen.insert(value) {
                return fail(self.spot(rule, at), repeated(value, argument.len()));
            }
        }
        Ok(())
    }

    fn word_in(&self, rule: &Rule, word: Var, symbols: &Symbols) -> Checked {
        let table = symbols.table();
        (0..self.extent(rule)).try_for_each(|at| {
            let mut characters = self.map.word(self.model, word, at).chars();
            let Some(stray) = characters.find(|&c| table.get(c as usize) != Some(&true)) else {
                return Ok(());
            };
            fail(Spot::Variable(word, at), format!("it holds `{}`", stray.escape_debug()))
        })
    }

    fn path(&mut self, rule: &Rule, from: &'a End, to: &'a End) -> Checked {
        let (map, regions) = (self.map, self.regions(&self.model.alphabet.open()));
        let mut prepare = |end: &'a End| match end {
            End::Place(place) => (Some(self.ready([&place.row, &place.column])), Vec::new()),
            End::Symbols(symbols) => (None, Sieve::new(map, symbols).cells()),
            End::Border => (None, border(map).map(|cell| cell as u32).collect()),
        };
        let ((start, mut starts), (goal, goals)) = (prepare(from), prepare(to));
        let mut has_goal = vec![false; regions.labels().end];
        goals
            .iter()
            .filter_map(|&cell| regions.label(cell as usize))
            .for_each(|at| has_goal[at] = true);
        // One cell stands for its region, which matters where each record has a goal of its own.
        starts.dedup_by_key(|cell| regions.label(*cell as usize));
        (0..self.extent(rule)).try_for_each(|at| {
            let start = start.as_ref().map(|place| self.cell(rule, place, at)).transpose()?;
            for cell in starts.iter().map(|&cell| cell as usize).chain(start) {
                let goal = goal.as_ref().map(|place| self.cell(rule, place, at)).transpose()?;
                let reaches =
                    |label| has_goal[label] || goal.and_then(|g| regions.label(g)) == Some(label);
                if !regions.label(cell).is_some_and(reaches) {
                    let spot = if rule.scope.list.is_some() {
                        self.spot(rule, at)
                    } else {
                        Spot::Cell(cell)
                    };
                    return fail(spot, format!("there is no way from {}", self.place_of(cell)));
                }
            }
            Ok(())
        })
    }
}

fn repeated([first, second]: [i128; 2], parts: usize) -> String {
    if parts == 1 {
        format!("{first} comes twice")
    } else {
        format!("({first}, {second}) comes twice")
    }
}

/// The outermost cells, in order.
fn border(map: &MapData) -> impl Iterator<Item = usize> {
    let (width, height) = (map.width, map.height);
    (0..height).flat_map(move |row| {
        let step = if row == 0 || row + 1 == height { 1 } else { width.saturating_sub(1).max(1) };
        (row * width..(row + 1) * width).step_by(step)
    })
}
