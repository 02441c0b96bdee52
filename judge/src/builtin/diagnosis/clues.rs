//! What can be said of a mistake that has no name.

use itertools::Itertools;

use super::evidence::{Said, Sighting, Sightings};
use crate::builtin::Catalogued;
use crate::builtin::case::Case;
use crate::verdict::Verdict;

/// Sentences that hold of every failure seen.
pub(super) fn clues<P: Catalogued>(smallest: &Sighting<P>, evidence: &Sightings<P>) -> Vec<String> {
    let spec = P::default().spec();
    let mut clues = Vec::new();
    if smallest.verdict == Verdict::WrongAnswer {
        match smallest.answers().map(|answers| answers.len()) {
            None => clues.push(
                "Its output is not in the judge's format: compare the two word by word.".to_owned(),
            ),
            Some(count) if count != smallest.cases.len() => {
                clues.push(format!(
                    "It does not print one answer for each map: {count} for {}.",
                    smallest.cases.len()
                ));
            }
            Some(_) => {}
        }
    }

    let is_misshapen = !clues.is_empty();

    let wrong = evidence
        .iter()
        .flat_map(|seen| seen.wrong_answers().map(|(index, said)| (&seen.cases[index], said)));
    let wrong = wrong.unique_by(|(case, _)| *case).collect_vec();
    let tendency = |&(case, said): &(&Case<P>, Said)| match (said, case.answer.map(i64::from)) {
        (Said::Nothing(_), _) => "finds no solution where there is one",
        (_, None) => "finds a solution where there is none",
        (Said::Steps(said), Some(steps)) if said > steps => "answers too high",
        _ => "answers too low",
    };
    let tendencies = wrong.iter().map(tendency).unique().collect_vec();
    // More than that is no tendency.
    if (1..=2).contains(&tendencies.len()) {
        clues.push(format!("Whenever it is wrong, it {}.", tendencies.join(", or ")));
    }

    let passed = || evidence.iter().filter(|seen| seen.verdict == Verdict::Accepted);
    let passes_alone = |&case: &Case<P>| passed().any(|seen| seen.cases == [case]);
    if smallest.cases.len() > 1 && smallest.culprits().iter().all(passes_alone) {
        let advice = if is_misshapen {
            "look at how it reads each map, and how it ends each answer's line"
        } else {
            "look for what is not reset between maps"
        };
        clues.push(format!("It fails only after another map: {advice}."));
        return clues;
    }
    // A crash cannot be laid at one map's door, unless the map was alone.
    let crashed = evidence
        .iter()
        .filter(|seen| seen.verdict == Verdict::RuntimeError && seen.cases.len() == 1);
    let failed =
        wrong.iter().map(|&(case, _)| case).chain(crashed.map(|seen| &seen.cases[0])).collect_vec();
    type Measure<P> = fn(&Case<P>) -> usize;
    let measures: [(String, Measure<P>, usize); 4] = [
        (format!("{}s", spec.piece_noun), |case| case.map.starts().len(), 3),
        ("rows or columns".to_owned(), |case| case.map.width().max(case.map.height()), 8),
        ("open cells".to_owned(), |case| case.cells(), 30),
        (
            format!("{}s in the answer", spec.step_noun),
            |case| case.answer.unwrap_or(0) as usize,
            20,
        ),
    ];
    for (unit, measure, notable) in measures {
        let least = failed.iter().map(|case| measure(case)).min().unwrap_or(0);
        let below = passed()
            .flat_map(|seen| &seen.cases)
            .filter(|case| measure(case) < least)
            .unique()
            .count();
        if least >= notable && below >= 20 {
            clues.push(format!(
                "It failed only with at least {least} {unit}, and passed {below} maps with fewer."
            ));
        }
    }
    clues
}
