//! What to say of a solution that has been held to its brute force.

use std::path::Path;

use anyhow::Result;
use mazesmith_judge::files::store::{Bundle, Destination, Entry, Manifest};
use mazesmith_judge::problem::scope::Scope;
use mazesmith_judge::problem::verdict::{Opinion, Verdict};
use mazesmith_judge::stress::{Crosscheck, Failure, Found, INPUT, ORIGINAL, Shrunk};

use super::stress::outputs;
use crate::failures::FAILURES;
use crate::json::CrosscheckJson;
use crate::options::flag;
use crate::present::Shown;
use crate::task::Status;
use crate::terminal::{self, BAD, GOOD, counted, escaped, wrapped};

/// Prints what came of it. `flags` give the scope's shape again.
pub(super) fn report<P: Shown>(
    problem: &P,
    scope: &Scope,
    found: &Crosscheck<P::Map>,
    flags: &[String],
    is_json: bool,
) -> Result<Status> {
    let (text, reproduce) = describe(problem, scope, found, flags);
    let input = found.difference.as_ref().map(|difference| &difference.smallest.input);
    match is_json {
        true => terminal::report_json(&CrosscheckJson {
            problem: problem.name(),
            seed: Some(scope.seed),
            maps: found.covered.maps,
            solvable: None,
            layouts: None,
            discrepancies: input.is_some().into(),
            input: input.map(|input| String::from_utf8_lossy(input).into_owned()),
            reproduce,
        })?,
        false => terminal::report(&text)?,
    }
    Ok(Status::finding_if(input.is_some()))
}

/// The sentence for two that agree.
pub(super) fn agreement<M>(found: &Crosscheck<M>, noun: &str) -> String {
    let (Crosscheck { names: [solution, brute], covered, .. }, count) = (found, found.covered.maps);
    let sizes = covered.compared_up_to().unwrap_or_default().iter();
    let sizes: Vec<_> = sizes.map(|(name, value)| format!("{name}={value}")).collect();
    let reach =
        if sizes.is_empty() { String::new() } else { format!(", up to {}", sizes.join(", ")) };
    escaped(&format!("{solution} and {brute} agreed on {}{reach}.", counted(count, noun)))
}

/// The whole text, and the command that finds a difference again. A difference is saved.
pub(super) fn describe<P: Shown>(
    problem: &P,
    scope: &Scope,
    found: &Crosscheck<P::Map>,
    flags: &[String],
) -> (String, Option<String>) {
    let (Crosscheck { names: [solution, brute], covered, .. }, noun) = (found, problem.noun());
    let Some(difference) = &found.difference else {
        let text = format!("{GOOD}No discrepancies.{GOOD:#} {}", agreement(found, noun));
        return (wrapped(&text, ""), None);
    };
    let heading = escaped(&format!(
        "{solution} and {brute} differ, after {}. The {}:",
        counted(covered.maps, noun),
        if difference.shrunk == Shrunk::Fully { "smallest input found" } else { "input" }
    ));
    let mut text = wrapped(&format!("{BAD}Discrepancy:{BAD:#} {heading}"), "") + "\n";
    text += &(problem.draw_input(&difference.smallest.maps) + "\n");
    let mut excerpts = outputs::of(difference, problem.comparison());
    excerpts.iter_mut().zip(["Brute", "Solution"]).for_each(|(it, label)| it.label = label);
    text += &(outputs::draw(&excerpts) + "\n");
    let ruling = &difference.smallest.ruling;
    let remark = match (&ruling.opinion, ruling.verdict) {
        (Some(Opinion::Wrong(words)), _) if !words.is_empty() => {
            format!("The checker, with the brute force's answer as the jury's, says: {words}")
        }
        (_, Verdict::WrongAnswer) => "Either may be the wrong one.".to_owned(),
        _ => format!("{solution} {}.", ruling.run.ending),
    };
    text += &wrapped(&escaped(&remark), "");

    match Destination::write_numbered(Path::new(FAILURES), bundle(problem, scope, difference)) {
        Ok(folder) => text += &escaped(&format!("Saved in {}.\n", folder.display())),
        Err(cause) => terminal::warning(&format!("the input could not be saved: {cause:#}")),
    }
    let count = if let Found::After(count) = difference.origin { Some(count) } else { None };
    let seeded = [flag("--seed", Some(scope.seed)), flag("--count", count)].concat();
    let words = [vec!["crosscheck".to_owned()], problem.arguments(), seeded, flags.to_vec()];
    let again = terminal::command_line(&words.concat());
    (format!("{text}Reproduce: {}\n", escaped(&again)), Some(again))
}

fn bundle<P: Shown>(problem: &P, scope: &Scope, difference: &Failure<P::Map>) -> Bundle {
    let (seen, first) = (&difference.smallest, &*difference.original);
    let entries = vec![
        Entry::new(INPUT, "the smallest input on which they differ", &*seen.input),
        Entry::new(
            "brute.txt",
            "the brute force's output",
            seen.expected.as_deref().unwrap_or_default(),
        ),
        Entry::new("solution.txt", "the solution's output", &*seen.ruling.run.output),
        Entry::new(ORIGINAL, "the input on which they differed first", first),
    ];
    let manifest = Manifest::new("disagreement", problem.name(), scope.seed, &());
    Bundle { entries, manifest, hides_manifest: false }
}
