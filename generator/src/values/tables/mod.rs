//! Fills every column of a case whose sizes and grids are known.
//!
//! A [`TablePlan`] sorts the rules once. [`fill`] then draws the kinds of the records; the numbers
//! that columns depend on; the columns, in order of dependence; and last the other numbers, which can
//! so follow from the columns. Each column goes through three stages:
//!
//! 1. A shape proposes it, with no regard for the rules. When a case is mended, its old values do.
//! 2. It is moved as little as need be to meet the rules that are built: its bounds, `distinct`, an
//!    order, a total and the like.
//! 3. Any other rule is tested record by record, and an element that breaks it is drawn anew.

mod budgets;
mod columns;
mod graphs;
mod kinds;
mod mend;
mod numbers;
mod pairs;
mod plan;
mod quotas;
mod records;
mod sites;
mod solve;
mod spelling;
mod step;
mod totals;
mod wish;
mod word_checks;
mod words;

use mazesmith_description::internal::{AxisId, Case, Column, Domains, Miss, Model, Unknowns, Var};
pub(crate) use plan::TablePlan;
pub use wish::{Queries, Wish};
pub(crate) use wish::{extreme, profiles, repetitive};

use crate::choices::{Choices, Seeded};
use crate::values::catalog::{Catalog, Entry};
use crate::values::graph::DrawnGraph;
use crate::values::number::{Level, NumberSet, Yardstick};
use crate::values::sequence::{Band, Ladder};

/// How often one element is drawn anew for a rule that is not built.
const TRIES: usize = 40;
/// A case with no longer axis than this is small.
const SMALL: i128 = 30;

/// What a case is filled from.
pub(crate) struct Filling<'a, 'b> {
    pub(crate) model: &'a Model,
    pub(crate) unknowns: &'a Unknowns,
    pub(crate) plan: &'a TablePlan,
    pub(crate) wish: &'a Wish,
    /// The sizes are fixed, and so is any number that must not be drawn.
    pub(crate) domains: &'b mut Domains<'a>,
    /// Its grids are done, its own tables have their lengths, and a shared word is in place or empty.
    pub(crate) case: &'b mut Case,
    pub(crate) yardstick: Yardstick,
    /// For the rows and words of records.
    pub(crate) max_length: Option<usize>,
    /// Each of its values is kept where the rules still allow it.
    pub(crate) old: Option<&'a Case>,
    pub(crate) choices: &'b mut dyn Choices,
}

/// A [`Filling`] under way.
struct Filler<'a, 'b> {
    model: &'a Model,
    unknowns: &'a Unknowns,
    plan: &'a TablePlan,
    wish: &'a Wish,
    domains: &'b mut Domains<'a>,
    case: &'b mut Case,
    yardstick: Yardstick,
    max_length: Option<usize>,
    old: Option<&'a Case>,
    choices: &'b mut dyn Choices,
    /// The range that most columns of the case share, and the seed of its details.
    band: (Band, u64),
    /// The letters that most of its words share.
    letters: Vec<u8>,
    /// After how many records those of its lists come again, if they do.
    period: Option<usize>,
    /// The numbers so far, which later ones may follow from.
    earlier: Vec<(Var, Vec<i64>)>,
    /// The words so far, likewise.
    earlier_words: Vec<Var>,
    /// The graphs so far, each with the axis of its vertices.
    graphs: Vec<(AxisId, DrawnGraph)>,
    /// The edges that the last graph wants heavy, and a column of their table.
    costly: Option<(Var, Vec<Option<usize>>)>,
    phrases: Vec<String>,
}

/// Writes every column, and returns a phrase for each that had a choice.
pub(crate) fn fill(filling: Filling) -> Result<Vec<String>, Miss> {
    let Filling { model, unknowns, plan, wish, domains, case, yardstick, max_length, old, choices } =
        filling;
    let mut filler = Filler {
        model,
        unknowns,
        plan,
        wish,
        domains,
        case,
        yardstick,
        max_length,
        old,
        choices,
        band: (Band::Full, 0),
        letters: Vec::new(),
        period: None,
        earlier: Vec::new(),
        earlier_words: Vec::new(),
        graphs: Vec::new(),
        costly: None,
        phrases: Vec::new(),
    };
    let result = filler.fill();
    // A word's column holds its lengths until its letters are drawn.
    for (variable, column) in model.variables.iter().zip(&mut filler.case.columns) {
        if variable.is_word() && matches!(column, Column::Numbers(_)) {
            *column = Column::Words(vec![String::new(); column.len()]);
        }
    }
    result.map(|()| filler.phrases)
}

impl Filler<'_, '_> {
    fn fill(&mut self) -> Result<(), Miss> {
        let plan = self.plan;
        if !plan.steps.is_empty() {
            self.band = (self.any_band(), self.choices.below(1 << 16) as u64);
            self.period = self.choose_period();
        }
        self.draw_kinds()?;
        self.draw_numbers(&plan.early)?;
        plan.steps.iter().try_for_each(|step| self.draw_step(step))?;
        self.draw_numbers(&plan.late)
    }

    fn is_small(&self) -> bool {
        self.yardstick.sides.iter().all(|&side| side <= SMALL)
    }

    /// Whether plain noise is wished for.
    fn is_noise(&self) -> bool {
        self.wish.numbers == Some(Level::Uniform)
    }

    /// True so often in a hundred, unless noise is wished for.
    fn at_times(&mut self, percent: usize) -> bool {
        !self.is_noise() && self.choices.chance(percent)
    }

    fn choose_period(&mut self) -> Option<usize> {
        let is_open = self.wish.queries.is_none() && self.wish.shapes().next().is_none();
        let repeats = self.wish.queries == Some(Queries::Repeated) || (is_open && self.at_times(3));
        (repeats && self.old.is_none()).then(|| self.choices.between(1, 3))
    }

    fn any_band(&mut self) -> Band {
        match self.wish.band {
            Some(band) => band,
            None if self.is_noise() => Band::Full,
            None if self.is_small() && !self.wish.is_extreme => Band::any_small(self.choices),
            None => Band::any(self.choices),
        }
    }

    /// The values for a column: mostly those of the others, as far as its set allows.
    fn ladder(&mut self, set: &NumberSet, len: usize) -> (Band, Ladder) {
        if self.choices.chance(if self.wish.is_extreme { 50 } else { 75 }) {
            let (band, seed) = self.band;
            return (band, band.ladder(set, len, &mut Seeded::new(seed, 0)));
        }
        let band = self.any_band();
        (band, band.ladder(set, len, self.choices))
    }

    /// The shape that is wished for, or else any.
    fn shape<F>(&mut self, catalog: &Catalog<F>) -> &'static Entry<F> {
        match self.wish.shape(catalog) {
            Some(shape) => shape,
            None if self.is_noise() => catalog.random(),
            None => catalog.any(self.wish.is_extreme, self.choices),
        }
    }

    fn is_damaged(&mut self) -> bool {
        self.wish.is_damaged.unwrap_or_else(|| self.wish.profile.is_none() && self.at_times(22))
    }

    /// Adds to the recipe what is special about those names.
    fn say(&mut self, vars: &[Var], words: &[&str]) {
        let names: Vec<_> = vars.iter().map(|&var| &*self.model.variables[var].name).collect();
        let words: Vec<_> = words.iter().copied().filter(|words| !words.is_empty()).collect();
        let phrase = [&names.join(" "), ": ", &words.join(", ")].concat();
        if !self.phrases.contains(&phrase) {
            self.phrases.push(phrase);
        }
    }
}

/// What a recipe says of damage.
fn damage_words(is_damaged: bool) -> &'static str {
    if is_damaged { "slightly damaged" } else { "" }
}
