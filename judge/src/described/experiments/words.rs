//! What the letters of a word may be like.

use itertools::Itertools;
use mazesmith_description::internal::{Case, Form, Model, Var};
use mazesmith_generator::internal::Choices;
use mazesmith_solver::DescribedMap;

use super::roles::places;
use super::{Measures, pick, property};
use crate::stress::clues::Measure;

/// How many letters an edit changes, at most, before it gives up.
const MOST_CHANGES: usize = 400;

/// What a word is or has, and the places of the letters that make it so.
type Pattern = (&'static str, fn(&[u8]) -> Vec<usize>);

const PATTERNS: [Pattern; 7] = [
    ("has a space", |word| word.iter().positions(|&it| it == b' ').collect()),
    ("has a capital letter", |word| word.iter().positions(u8::is_ascii_uppercase).collect()),
    ("has a digit", |word| word.iter().positions(u8::is_ascii_digit).collect()),
    ("has a letter twice", |word| {
        let mut is_seen = [false; 256];
        word.iter()
            .positions(|&it| std::mem::replace(&mut is_seen[usize::from(it)], true))
            .collect()
    }),
    ("has a letter twice in a row", |word| {
        (1..word.len()).filter(|&at| word[at] == word[at - 1]).collect()
    }),
    ("ends with a letter twice", |word| match word {
        [.., a, b] if a == b => vec![word.len() - 2, word.len() - 1],
        _ => Vec::new(),
    }),
    ("begins and ends with the same letter", |word| match word {
        [a, .., b] if a == b => vec![0, word.len() - 1],
        _ => Vec::new(),
    }),
];

pub(super) fn measures(model: &Model) -> Measures<'_> {
    let mut all = Vec::new();
    for (var, variable) in model.variables.iter_enumerated().filter(|(_, it)| it.is_word()) {
        all.extend(PATTERNS.map(|pattern| of_pattern(model, var, pattern)));
        if model.table_of(var).is_some() {
            all.push(property(
                format!("when two of the words `{}` are equal", variable.name),
                move |case| !words(model, case, var).all_unique(),
                move |case, wanted, choices| repeat(model, case, var, wanted, choices),
            ));
        }
    }
    all
}

fn words<'a>(model: &Model, case: &'a Case, var: Var) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    places(model, case, var).into_iter().map(move |place| case.words(var)[place].as_bytes())
}

/// The letters that a rule allows, or else some usual ones.
fn alphabet(model: &Model, var: Var) -> Vec<u8> {
    let listed = model.rules.iter().find_map(|rule| match &rule.form {
        Form::TextIn(text, symbols) if text.as_variable() == Some(var) => Some(symbols),
        _ => None,
    });
    let is_allowed =
        |&it: &u8| listed.map_or(it.is_ascii_alphanumeric(), |all| all.contains(it.into()));
    (b' '..=b'~').filter(is_allowed).collect()
}

fn of_pattern(model: &Model, var: Var, (says, find): Pattern) -> Measure<'_, DescribedMap> {
    let (some, alphabet) = (model.table_of(var).map_or("", |_| "some "), alphabet(model, var));
    property(
        format!("when {some}`{}` {says}", model.variables[var].name),
        move |case| words(model, case, var).any(|word| !find(word).is_empty()),
        move |case, wanted, choices| {
            let mut places = places(model, case, var);
            if wanted {
                places = vec![pick(choices, &places)?];
            }
            for place in places {
                let old = case.words(var)[place].clone().into_bytes();
                let mut word = old.clone();
                (0..MOST_CHANGES).find(|_| {
                    let found = find(&word);
                    if found.is_empty() != wanted {
                        return true;
                    }
                    // One letter is enough to put it in, so a try that misses is undone.
                    let spots = if wanted { (0..word.len()).collect() } else { found };
                    let letters = if wanted && choices.chance(50) { &old } else { &alphabet };
                    if wanted {
                        word.clone_from(&old);
                    }
                    if let Some((spot, letter)) = pick(choices, &spots).zip(pick(choices, letters))
                    {
                        word[spot] = letter;
                    }
                    false
                })?;
                case.words_mut(var)[place] = String::from_utf8(word).ok()?;
            }
            Some(())
        },
    )
}

/// Makes one word like another, or changes a letter in each that has come before.
fn repeat(
    model: &Model,
    case: &mut Case,
    var: Var,
    wanted: bool,
    choices: &mut dyn Choices,
) -> Option<()> {
    let (places, alphabet) = (places(model, case, var), alphabet(model, var));
    let words = case.words_mut(var);
    if wanted {
        let (to, from) = pick(choices, &places).zip(pick(choices, &places))?;
        words[to] = words[from].clone();
        return Some(());
    }
    let mut seen = std::collections::HashSet::new();
    for place in places {
        (0..MOST_CHANGES).find(|_| {
            let is_new = seen.insert(words[place].clone());
            let mut word = words[place].clone().into_bytes();
            let spot = choices.below(word.len().max(1));
            if let Some((old, new)) =
                word.get_mut(spot).zip(pick(choices, &alphabet)).filter(|_| !is_new)
            {
                *old = new;
                words[place] = String::from_utf8_lossy(&word).into_owned();
            }
            is_new
        })?;
    }
    Some(())
}
