//! In what way a run is wrong.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::answer::{Reply, labelled};
use crate::problem::compare::{Comparison, filled_lines, words};
use crate::problem::observation::Observation;
use crate::problem::verdict::Verdict;

/// A tendency takes this many failures. A fault of format needs only one.
const FEWEST_FAILURES: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    Silent,
    FewLines,
    ManyLines,
    RunTogether,
    LetterCase,
    Format,
    High,
    Low,
    /// A stock answer where a number is right.
    Says(String),
    /// A number where that stock answer is right.
    Misses(String),
    /// The first stock answer where the second is right.
    Confuses(String, String),
    Crash,
    /// Nothing that can be put in a few words.
    Other,
}

impl Symptom {
    /// All that is wrong with a failed run. Where answers have a sign, -1 is a number like any.
    pub(super) fn of<M>(
        seen: &Observation<M>,
        comparison: Option<Comparison>,
        is_signed: bool,
    ) -> Vec<Symptom> {
        let of_line = |right, found| of_line(right, found, is_signed);
        match seen.ruling.verdict {
            Verdict::WrongAnswer => {}
            Verdict::RuntimeError => return vec![Symptom::Crash],
            _ => return vec![Symptom::Other],
        }
        let Some(expected) = &seen.expected else { return vec![Symptom::Other] };
        let output = &seen.ruling.run.output;
        let (right, found) =
            (filled_lines(expected).collect_vec(), filled_lines(output).collect_vec());
        let letters = |text| words(text).flatten();
        let first = right.first().zip(found.first()).map(|(right, found)| of_line(right, found));
        let stock = first.filter(|first| first.is_stock() && seen.maps.len() == 1);
        vec![match comparison {
            _ if found.is_empty() => Symptom::Silent,
            // Of several right outputs, only whether there is a solution is sure to be the same.
            None => stock.unwrap_or(Symptom::Other),
            _ if found.len() < right.len() && letters(expected).eq(letters(output)) => {
                Symptom::RunTogether
            }
            Some(comparison) if found.len() == right.len() => {
                let wrong = right.iter().zip(&found).filter(|(a, b)| !comparison.accepts(a, b));
                let symptoms = wrong.map(|(right, found)| of_line(right, found)).sorted().dedup();
                return symptoms.pad_using(1, |_| Symptom::Format).collect();
            }
            _ if found.ends_with(&right) => Symptom::ManyLines,
            _ if found.len() < right.len() => stock.unwrap_or(Symptom::FewLines),
            _ => stock.unwrap_or(Symptom::ManyLines),
        }]
    }

    fn is_stock(&self) -> bool {
        matches!(self, Symptom::Says(_) | Symptom::Misses(_) | Symptom::Confuses(..))
    }

    /// Whether it is about how answers are printed.
    pub(super) fn is_of_format(&self) -> bool {
        *self <= Symptom::Format
    }

    fn words(&self) -> Option<String> {
        Some(match self {
            Symptom::Silent => "prints nothing".to_owned(),
            Symptom::FewLines => "prints too few lines".to_owned(),
            Symptom::ManyLines => "prints too many lines".to_owned(),
            Symptom::RunTogether => {
                "runs its answers together (look at how it ends each answer's line)".to_owned()
            }
            Symptom::LetterCase => "has the wrong letter case".to_owned(),
            Symptom::Format => "has the right answer, but not in the judge's format".to_owned(),
            Symptom::High => "answers too high".to_owned(),
            Symptom::Low => "answers too low".to_owned(),
            Symptom::Says(said) => format!("answers `{said}` in place of a number"),
            Symptom::Misses(right) => format!("gives a number where the answer is `{right}`"),
            Symptom::Confuses(said, right) => {
                format!("answers `{said}` where the answer is `{right}`")
            }
            Symptom::Crash => "crashes".to_owned(),
            Symptom::Other => return None,
        })
    }
}

fn of_line(right: &[u8], found: &[u8], is_signed: bool) -> Symptom {
    let ((label, answer), (own_label, own)) = (labelled(right), labelled(found));
    let lower = |line| words(line).map(<[u8]>::to_ascii_lowercase);
    let is_wordy = || {
        let figures = own.iter().filter(|word| word.iter().any(u8::is_ascii_digit));
        figures.eq(&answer) || (!label.is_empty() && own_label.is_empty() && own.ends_with(&answer))
    };
    if lower(right).eq(lower(found)) {
        return Symptom::LetterCase;
    } else if !answer.is_empty() && (answer == own || is_wordy()) {
        return Symptom::Format;
    }
    let reply = |line| match Reply::of(line) {
        Reply::Phrase(phrase) if is_signed && phrase == "-1" => Reply::Number(-1),
        reply => reply,
    };
    match (reply(right), reply(found)) {
        (Reply::Number(right), Reply::Number(found)) if found > right => Symptom::High,
        (Reply::Number(_), Reply::Number(_)) => Symptom::Low,
        (Reply::Number(_), Reply::Phrase(said)) => Symptom::Says(said),
        (Reply::Phrase(right), Reply::Number(_)) => Symptom::Misses(right),
        (Reply::Phrase(right), Reply::Phrase(said)) => Symptom::Confuses(said, right),
        _ => Symptom::Other,
    }
}

/// What all of that many failures have in common, if their symptoms are one or two that agree.
pub(super) fn tendency(symptoms: &BTreeSet<Symptom>, failures: usize) -> Option<String> {
    let is_covered =
        |symptom: &Symptom| *symptom == Symptom::Silent && symptoms.contains(&Symptom::FewLines);
    let symptoms = symptoms.iter().filter(|symptom| !is_covered(symptom)).collect_vec();
    let is_telling = match symptoms[..] {
        [Symptom::Crash]
        | [Symptom::High, Symptom::Low]
        | [Symptom::FewLines, Symptom::ManyLines] => false,
        [one, other] => !(one.is_stock() && other.is_stock()),
        _ => symptoms.len() == 1,
    };
    let is_sure = failures >= FEWEST_FAILURES || symptoms.iter().all(|it| it.is_of_format());
    let words = symptoms.iter().map(|symptom| symptom.words()).collect::<Option<Vec<_>>>()?;
    (is_telling && is_sure).then(|| format!("In every failure seen, it {}.", words.join(", or ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_read_without_knowing_the_problem() {
        for (right, found, symptom) in [
            ("Case 2: 7", "Case 2: 9", Symptom::High),
            ("#3 7", "#3 -8", Symptom::Low),
            ("Case 1: trapped", "Case 1: Trapped", Symptom::LetterCase),
            ("Case 1: 7", "Case #1: 7", Symptom::Format),
            ("Case 1: 7", "7", Symptom::Format),
            ("7", "7 steps", Symptom::Format),
            ("7", "7 7", Symptom::Other),
            ("7", "-1", Symptom::Says("-1".into())),
            ("IMPOSSIBLE", "0", Symptom::Misses("IMPOSSIBLE".into())),
            ("Yes", "No", Symptom::Confuses("No".into(), "Yes".into())),
            ("1 2", "1 3", Symptom::Other),
        ] {
            assert_eq!(of_line(right.as_bytes(), found.as_bytes(), false), symptom, "{found}");
        }
    }
}
