//! What a number may be, alone or beside another: negative, at a bound, odd, the greater of two.

use itertools::Itertools;
use mazesmith_description::internal::{
    Case, Form, Keep, MapParts, Member, Model, Relation, Term, Var,
};
use mazesmith_generator::internal::Choices;
use mazesmith_solver::DescribedMap;

use super::roles::{Role, axis_of, is_index, name, places, role, values, with_role};
use super::{Measures, pick, property, valid};
use crate::stress::clues::{Measure, Variation};

/// How many pairs of names are compared, and how many columns are tried in rising order.
const MOST_PAIRS: usize = 12;
const MOST_SORTED: usize = 4;
/// An edit makes a length no longer than twice what it is and this.
const GROWTH: i64 = 8;

pub(super) fn measures(model: &Model) -> Measures<'_> {
    let is_single = |var: Var| model.table_of(var).is_none();
    let sizes = with_role(model, Role::Size).filter(|&var| is_single(var));
    let vars = sizes.chain(with_role(model, Role::Plain)).collect_vec();
    let mut all: Measures = vars.iter().flat_map(|&var| of_one(model, var)).collect();
    let pairs = vars.iter().copied().tuple_combinations();
    all.extend(
        pairs
            .map(|(a, b)| of_two(model, a, b))
            .filter(|it| !it.is_empty())
            .take(MOST_PAIRS)
            .flatten(),
    );
    for var in vars.into_iter().filter(|&var| model.variables[var].digits() == 0) {
        let name = name(model, var);
        if is_single(var) {
            all.push(Measure::number(name, move |map: &DescribedMap| map.data().get(var, 0)));
        } else if !is_index(model, var) {
            let is_signed = model.variables[var].bounds.low < 0;
            let name = format!("some {name}{}", if is_signed { ", without its sign," } else { "" });
            all.push(Measure::magnitude(name, move |map: &DescribedMap| {
                map.data().numbers(var).iter().map(|&it| i128::from(it).abs()).max().unwrap_or(0)
            }));
        }
    }
    all
}

fn of_one(model: &Model, var: Var) -> Measures<'_> {
    let (name, bounds) = (name(model, var), model.variables[var].bounds);
    let is_column = model.table_of(var).is_some();
    let subject = if is_column { format!("when some {name}") } else { format!("when {name}") };
    let some = |words: String, test| Test { model, var, other: None, test }.property(words, true);
    let every = |words: String, test| Test { model, var, other: None, test }.property(words, false);
    let mut all = Vec::new();
    if bounds.low < 0 && bounds.high >= 0 {
        let words = if is_column {
            format!("with a negative number in {name}")
        } else {
            format!("{subject} is negative")
        };
        all.push(some(words, Check::Below(0)));
        if is_column {
            all.push(every(format!("when every {name} is negative"), Check::Above(-1)));
            all.push(every(format!("when no {name} is positive"), Check::Above(0)));
        }
    }
    let is_size = role(model, var) == Role::Size;
    let ends = [(0, ""), (bounds.low, " (its least)"), (bounds.high, " (its greatest)")];
    let ends = ends.into_iter().take(if is_size { 2 } else { 3 }).unique_by(|end| end.0);
    for (value, note) in ends.filter(|end| bounds.contains(end.0)) {
        let note = if (0..=1).contains(&value) { "" } else { note };
        let spelled = model.spell_value(&Term::Variable(var), value);
        all.push(some(format!("{subject} is {spelled}{note}"), Check::Is(value as i64)));
    }
    if !is_column && model.variables[var].digits() == 0 {
        all.push(some(format!("{subject} is odd"), Check::Odd));
        all.push(every(format!("{subject} is even"), Check::Odd));
    }
    all
}

/// Two are compared if a rule does so, or if they stand side by side and have the same bounds.
fn of_two(model: &Model, one: Var, other: Var) -> Measures<'_> {
    let is_tied = model.rules.iter().any(|rule| match &rule.form {
        Form::Compare(a, Relation::AtMost, b) => {
            let pair = [a.as_variable(), b.as_variable()];
            pair.contains(&Some(one)) && pair.contains(&Some(other))
        }
        _ => false,
    });
    let [var, other] = if model.table_of(one).is_some() { [one, other] } else { [other, one] };
    let (own, its) = (&model.variables[var], &model.variables[other]);
    let is_beside = own.home == its.home && own.kinds == its.kinds;
    let are_alike = is_beside && own.bounds == its.bounds && role(model, var) == role(model, other);
    let is_comparable = is_beside || its.home.table().is_none();
    if !(are_alike || is_tied && is_comparable) || own.digits() != its.digits() {
        return Vec::new();
    }
    let [var, other] = if is_beside { [var.min(other), var.max(other)] } else { [var, other] };
    let (first, second) = (name(model, var), name(model, other));
    let subject = match model.table_of(var) {
        Some(_) if is_beside => format!("with a line in which {first}"),
        Some(_) => format!("when some {first}"),
        None => format!("when {first}"),
    };
    let tests = [
        ("equals", Check::Is(0)),
        ("differs from", Check::IsNot(0)),
        ("is less than", Check::Below(0)),
        ("is greater than", Check::Above(0)),
    ];
    let compare = |(verb, test)| {
        let words = format!("{subject} {verb} {second}");
        Test { model, var, other: Some(other), test }.property(words, true)
    };
    tests.into_iter().take(if is_tied { 1 } else { 4 }).map(compare).collect()
}

#[derive(Clone, Copy)]
enum Check {
    Is(i64),
    IsNot(i64),
    Below(i64),
    Above(i64),
    Odd,
}

/// A check on each value of a variable, or on how far it is above the other's.
#[derive(Clone, Copy)]
struct Test<'a> {
    model: &'a Model,
    var: Var,
    other: Option<Var>,
    test: Check,
}

impl<'a> Test<'a> {
    fn passes(&self, value: i64, other: i64) -> bool {
        let value = value.saturating_sub(other);
        match self.test {
            Check::Is(wanted) => value == wanted,
            Check::IsNot(unwanted) => value != unwanted,
            Check::Below(bound) => value < bound,
            Check::Above(bound) => value > bound,
            Check::Odd => value % 2 != 0,
        }
    }

    /// The value at that place, and the other's.
    fn at(&self, case: &Case, place: usize) -> (i64, i64) {
        let of_other = |other| case.get(other, self.model.table_of(other).map_or(0, |_| place));
        (case.get(self.var, place), self.other.map_or(0, of_other))
    }

    /// The places at which the check comes out so.
    fn places(&self, case: &Case, outcome: bool) -> Vec<usize> {
        let mut places = places(self.model, case, self.var);
        places.retain(|&place| {
            let (value, other) = self.at(case, place);
            self.passes(value, other) == outcome
        });
        places
    }

    /// That some value passes the check, or else that none does.
    fn property(self, words: String, is_some: bool) -> Measure<'a, DescribedMap> {
        let holds = move |case: &Case| self.places(case, true).is_empty() != is_some;
        property(words, holds, move |case, wanted, choices| {
            let outcome = wanted == is_some;
            let mut places = self.places(case, !outcome);
            if outcome {
                places = vec![pick(choices, &places)?];
            }
            places.into_iter().try_for_each(|place| self.turn(case, place, outcome, choices))
        })
    }

    /// Changes one of the two values at a place, so that the check comes out so.
    fn turn(
        &self,
        case: &mut Case,
        place: usize,
        outcome: bool,
        choices: &mut dyn Choices,
    ) -> Option<()> {
        let (model, (value, other)) = (self.model, self.at(case, place));
        let is_beside = |&it: &Var| model.table_of(it) == model.table_of(self.var);
        let second = self.other.filter(is_beside).filter(|_| choices.chance(50));
        let (var, old, fixed) = second.map_or((self.var, value, other), |var| (var, other, value));
        let mut tries = near(model, var, old, choices);
        let ends = [model.variables[var].bounds.low, model.variables[var].bounds.high];
        tries.extend([fixed, fixed.saturating_add(1), fixed.saturating_sub(1)]);
        tries.extend(ends.map(|end| end as i64));
        let new = tries.into_iter().find(|&new| {
            let (value, other) = if second.is_some() { (fixed, new) } else { (new, fixed) };
            model.variables[var].bounds.contains(new.into()) && self.passes(value, other) == outcome
        })?;
        set(model, case, var, place, new)
    }
}

/// Some values within its bounds that are like the old one, in any order.
pub(super) fn near(model: &Model, var: Var, old: i64, choices: &mut dyn Choices) -> Vec<i64> {
    let leap = choices.between(2, 40) as i64;
    let steps = [1, -1, 1, -1, 2, -2, leap, -leap].map(|step| old.saturating_add(step));
    let mut all = steps.into_iter().chain([old.saturating_neg()]).collect_vec();
    all.retain(|&new| model.variables[var].bounds.contains(new.into()));
    choices.shuffle(&mut all);
    all
}

/// Sets a number. What has it for a length is cut short, or repeats itself.
fn set(model: &Model, case: &mut Case, var: Var, place: usize, new: i64) -> Option<()> {
    if role(model, var) == Role::Plain {
        *case.numbers_mut(var).get_mut(place)? = new;
        return Some(());
    }
    let old = Some(case.get(var, place)).filter(|&old| old > 0 && new <= 2 * old + GROWTH)?;
    let places = (0..new).map(|place| (place % old) as usize);
    *case = case.keep(model, &[Keep::new(axis_of(model, var)?, places)])?;
    Some(())
}

/// Each list in the rising order of a column.
pub(super) fn variations(model: &Model) -> Vec<Variation<'_, DescribedMap>> {
    let sorted = |var: Var| {
        let table = model.table_of(var).filter(|&it| model.tables[it].parent.is_none())?;
        let axis = model.axes.position(|axis| axis.members.contains(&Member::Table(table)))?;
        let words = format!("in the rising order of {}", name(model, var));
        (model.tables[table].tags() == 1).then(|| {
            Variation::new(words, move |map: &DescribedMap| {
                let values = values(model, map.data(), var);
                let order = (0..values.len()).sorted_by_key(|&place| values[place]);
                let keep = Keep { guesses: false, ..Keep::new(axis, order) };
                valid(map, map.data().keep(model, &[keep])?)
            })
        })
    };
    let columns = with_role(model, Role::Plain).filter(|&var| !is_index(model, var));
    columns.filter_map(sorted).take(MOST_SORTED).collect()
}
