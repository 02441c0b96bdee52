//! What `stress` tells the user.

use std::time::Duration;

use itertools::Itertools;
use mazesmith_judge::program::{OUTPUT_LIMIT, Program, Run, Verdict};
use mazesmith_judge::stress::{Covered, Failure};
use mazesmith_judge::{Judge, case, fault};

use crate::page;
use crate::story::Story;
use crate::terminal::{self, BAD, BOLD, GOOD, counted, escaped, mebibytes, seconds, wrapped};

/// How many lines of a program's output are shown, and how much of each.
const LINES_SHOWN: usize = 12;
const SANITIZER_LINES_SHOWN: usize = 24;
const COLUMNS_SHOWN: usize = 200;
/// A longer route is left to the page.
const STEPS_SHOWN: usize = 24;

pub(super) fn success(
    program: &Program,
    covered: &Covered,
    time: Duration,
    generated: bool,
) -> String {
    let Covered { longest_side, most_cells, longest_answer, .. } = covered;
    let (maps, files) = (counted(covered.maps, "map"), counted(covered.files, "file"));
    let advice =
        if generated { "" } else { " Leave out --from to search for a map that breaks it." };
    let details = format!(
        "They had sides up to {longest_side}, up to {most_cells} open cells and answers up to {longest_answer}. \
         A file took at most {} and {}.{advice}",
        seconds(covered.slowest),
        mebibytes(covered.peak_memory),
    );
    let name = escaped(&program.name);
    format!(
        "{GOOD}Accepted:{GOOD:#} {name} passed {maps} in {files}, in {}.\n{}",
        seconds(time),
        wrapped(&details, "")
    )
}

pub(super) fn failure<P: Judge>(
    program: &Program,
    covered: &Covered,
    failure: &Failure<P>,
) -> String {
    let cases = &failure.smallest.cases;
    let how = if failure.is_minimal {
        "The smallest input found"
    } else {
        "The input, which may not be the smallest"
    };
    let mut text = format!(
        "{BAD}{}{BAD:#} after {}. {how}:\n\n",
        heading(failure.verdict),
        counted(covered.maps, "map")
    );
    text.extend(cases.iter().take(3).map(|case| terminal::draw_map(&case.map)));
    if cases.len() > 3 {
        text += &format!("    (and {})\n", counted(cases.len() - 3, "more map"));
    }
    text.push('\n');

    for (label, block) in outputs(failure) {
        let (label, block) = (format!("{label}:"), block.replace('\n', &format!("\n{:10}", "")));
        text += &format!("{BOLD}{label:9}{BOLD:#} {block}\n");
    }
    text.push('\n');
    text.extend(findings(program, failure).iter().map(|sentence| wrapped(sentence, "")));
    let is_worth_drawing = |story: &Story<P>| (1..=STEPS_SHOWN).contains(&story.route.steps());
    if let Some(story) = culprit(failure).filter(is_worth_drawing) {
        text = text + "\n" + &terminal::draw_story(&story);
    }
    text
}

/// The saved page: the findings, the outputs, and a player for each map.
pub(super) fn page<P: Judge>(program: &Program, failure: &Failure<P>) -> String {
    let findings = findings(program, failure).into_iter().map(page::Note::Sentence);
    let outputs =
        outputs(failure).into_iter().map(|(label, block)| page::Note::Output(label, block));
    let maps = (1..)
        .zip(&failure.smallest.cases)
        .map(|(number, case)| Story::of(format!("Map {number}"), case.map));
    let is_repeat = |story: &Story<P>| story.foul.is_none() && failure.smallest.cases.len() == 1;
    let stories =
        culprit(failure).filter(|story| !is_repeat(story)).into_iter().chain(maps).collect_vec();
    page::player(
        &format!("{}: {}", heading(failure.verdict), program.name),
        &findings.chain(outputs).collect_vec(),
        &stories,
    )
}

fn heading(verdict: Verdict) -> String {
    let words = verdict.name().replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// The wrongly answered map: with the named fault's route if that is too short, or else with a
/// shortest solution.
fn culprit<P: Judge>(failure: &Failure<P>) -> Option<Story<P>> {
    let (index, said) = failure.wrong.clone()?;
    let (cases, title) = (&failure.smallest.cases, format!("Map {}, answered {said}", index + 1));
    let like_the_program = || {
        let fault = fault::find(P::default(), failure.diagnosis.fault?.0).ok()?;
        let mut solver = fault.solver();
        let attempt =
            cases[..=index].iter().map(|case| solver(&case.map)).reduce(|_, last| last)?;
        let is_alike =
            attempt.route.as_ref().is_some_and(|route| route.steps().to_string() == said);
        let is_too_low = cases[index]
            .answer
            .is_none_or(|steps| said.parse().is_ok_and(|said: u32| said < steps));
        (is_alike && is_too_low).then_some(attempt)
    };
    let story = Story::of(title, cases[index].map);
    Some(match like_the_program() {
        Some(attempt) => story.against(attempt),
        None => story,
    })
}

/// The outputs to compare, each with its label, safe to show.
fn outputs<P: Judge>(failure: &Failure<P>) -> Vec<(&'static str, String)> {
    let run = &failure.smallest.run;
    let mut outputs = vec![
        ("Expected", excerpt(case::output(&failure.smallest.cases).lines(), LINES_SHOWN)),
        (
            "Yours",
            excerpt(String::from_utf8_lossy(&run.output).split_terminator('\n'), LINES_SHOWN),
        ),
    ];
    if let Some(other) = &failure.other_run {
        outputs.push((
            "Next run",
            excerpt(String::from_utf8_lossy(&other.output).split_terminator('\n'), LINES_SHOWN),
        ));
    }
    if run.verdict != Verdict::WrongAnswer && !run.errors.is_empty() {
        let errors = String::from_utf8_lossy(&run.errors).replace('\t', "    ");
        let lines = errors.lines().collect_vec();
        // A sanitizer's report ends in a memory dump; its beginning says what happened.
        let block = match lines.iter().position(|line| line.contains("ERROR: AddressSanitizer")) {
            Some(start) => excerpt(
                lines[start..].iter().copied().take_while(|line| !line.starts_with("Shadow bytes")),
                SANITIZER_LINES_SHOWN,
            ),
            None => excerpt(
                lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().copied(),
                LINES_SHOWN,
            ),
        };
        outputs.push(("Stderr", block));
    }
    outputs
}

fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>, most: usize) -> String {
    let cut = |line: &str| {
        let mut characters = line.chars();
        escaped(&characters.by_ref().take(COLUMNS_SHOWN).collect::<String>())
            + characters.next().map_or("", |_| "...")
    };
    let mut shown = lines.by_ref().take(most).map(cut).collect_vec();
    shown.extend(lines.next().map(|_| "...".to_owned()));
    if shown.is_empty() { "(nothing)".to_owned() } else { shown.join("\n") }
}

/// What happened and what the mistake is, a sentence each.
fn findings<P: Judge>(program: &Program, failure: &Failure<P>) -> Vec<String> {
    let Run { ending, cpu, peak_memory, .. } = &failure.smallest.run;
    let (time, memory) = (seconds(program.limits.time), mebibytes(program.limits.memory));
    let mut sentences = Vec::from_iter(match failure.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => None,
        Verdict::RuntimeError => Some(format!("Your program {ending}.")),
        Verdict::OutputLimit => Some(format!("Your program wrote more than {} of output.", mebibytes(OUTPUT_LIMIT as u64))),
        Verdict::TimeLimit => Some(format!("Your program {ending}. It used {} of processor time; the limit is {time}.", seconds(*cpu))),
        Verdict::MemoryLimit => Some(format!("Your program ran out of memory, at {}; the limit is {memory}.", mebibytes(*peak_memory))),
        Verdict::Nondeterministic => Some(
            "Your program answers differently each time on this input. Look for memory that is read before it \
             is set or outside an array (--sanitize finds the latter), and for random numbers or threads."
                .to_owned(),
        ),
    });
    let diagnosis = &failure.diagnosis;
    sentences.extend(diagnosis.fault.map(|(name, behaviour)| {
        format!("Your program answers like one that {behaviour} (`{name}`).")
    }));
    if sentences.is_empty() {
        sentences.push("No known mistake gives just these answers.".to_owned());
    }
    [sentences, diagnosis.clues.clone()].concat()
}
