//! What `stress` tells the user.

use std::time::Duration;

use itertools::Itertools;
use mazesmith_judge::Reach;
use mazesmith_judge::program::{Ending, Program, Run};
use mazesmith_judge::stress::{Covered, Failure, Shrunk};
use mazesmith_judge::verdict::{Opinion, Verdict};

use super::outputs;
use crate::page;
use crate::present::Presented;
use crate::terminal::{BAD, GOOD, counted, escaped, mebibytes, seconds, wrapped};

/// How many characters of a checker's message are shown.
const MESSAGE_SHOWN: usize = 600;

pub(super) fn success(
    program: &Program,
    covered: &Covered,
    time: Duration,
    generated: bool,
) -> String {
    let Reach { side, open_cells, answer } = covered.reach;
    let answers = answer.map(|answer| format!(" and answers up to {answer}"));
    let (joint, answers) = answers.map_or((" and", String::new()), |answers| (",", answers));
    let (maps, files) = (counted(covered.maps, "map"), counted(covered.files, "file"));
    let mut advice = String::new();
    if !generated {
        advice += " Leave out --from to search for a map that breaks it.";
    } else if covered.unanswered_files > 0 {
        advice += &format!(
            " The trusted solution was too slow for {}, which went untested. So this says little \
             of its time or its array sizes; that takes a faster trusted solution.",
            counted(covered.unanswered_files, "large file")
        );
    } else if covered.extreme_files == 0 {
        advice += " The largest maps were never reached, so this says nothing of its time or its \
                   array sizes; raise --time or --count.";
    }
    let details = format!(
        "They had sides up to {side}{joint} up to {open_cells} open cells{answers}. \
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

pub(super) fn failure<J: Presented>(
    problem: &J,
    program: &Program,
    covered: &Covered,
    failure: &Failure<J::Map>,
) -> String {
    let how = match failure.shrunk {
        Shrunk::Fully => "The smallest input found (no simpler edit that was tried fails alike)",
        Shrunk::CutShort => "The input, which may not be the smallest (shrinking was cut short)",
        Shrunk::UnderLimit => "The input, which may not be the smallest that is over the limit",
        Shrunk::Needless => "The input",
    };
    let (heading, maps) = (heading(failure.verdict), counted(covered.maps, "map"));
    let mut text = wrapped(&format!("{BAD}{heading}{BAD:#} after {maps}. {how}:"), "") + "\n";
    text += &problem.draw_input(&failure.smallest.maps);
    text.push('\n');

    text += &outputs::draw(&outputs::of(failure, problem.comparison()));
    text.push('\n');
    text.extend(findings(program, failure).iter().map(|sentence| wrapped(sentence, "")));
    problem.draw_failure(failure).into_iter().fold(text, |text, more| text + "\n" + &more)
}

/// The saved page: the findings, the outputs, and the maps.
pub(super) fn page<J: Presented>(
    problem: &J,
    program: &Program,
    failure: &Failure<J::Map>,
    retest: &str,
) -> String {
    let title = format!("{}: {}", heading(failure.verdict), program.name);
    let page = page::FailurePage {
        title: &title,
        findings: &findings(program, failure),
        input: &failure.smallest.input,
        outputs: &outputs::of(failure, problem.comparison()),
        retest,
        figure: problem.failure_figure(failure),
    };
    page.render(problem.title())
}

fn heading(verdict: Verdict) -> String {
    let words = verdict.name().replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// What happened and what the mistake is, a sentence each.
fn findings<M>(program: &Program, failure: &Failure<M>) -> Vec<String> {
    let (ruling, diagnosis) = (&failure.smallest.ruling, &failure.diagnosis);
    let Run { ending, cpu, peak_memory, .. } = &ruling.run;
    let (time, memory) = (seconds(program.limits.time), mebibytes(program.limits.memory));
    let mut sentences = Vec::from_iter(match failure.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => None,
        Verdict::RuntimeError | Verdict::OutputLimit => Some(format!("Your program {ending}.")),
        Verdict::TimeLimit => {
            let end = match ending {
                Ending::Exited(_) => "was too slow".to_owned(),
                ending => ending.to_string(),
            };
            let cpu = seconds(*cpu);
            Some(format!(
                "Your program {end}. It used {cpu} of processor time; the limit is {time}."
            ))
        }
        Verdict::MemoryLimit => {
            let peak = mebibytes(*peak_memory);
            Some(format!("Your program ran out of memory, at {peak}; the limit is {memory}."))
        }
        Verdict::Nondeterministic => failure.other_run.as_ref().map(|other| {
            let how = match other.ending == *ending {
                true => "answers differently from run to run on this input".to_owned(),
                false => format!("{ending} on this input, and in another run it {}", other.ending),
            };
            format!(
                "Your program {how}. Look for memory that is read before it is set or outside an \
                 array, and for random numbers or threads."
            )
        }),
    });
    if let Some(Opinion::Wrong(message)) = &ruling.opinion
        && !message.trim().is_empty()
    {
        let message: String =
            message.split_whitespace().join(" ").chars().take(MESSAGE_SHOWN).collect();
        sentences.push(format!("The checker says: {message}"));
    }
    sentences.extend(diagnosis.fault.map(|(name, behaviour)| {
        format!("Your program answers like one that {behaviour} (`{name}`).")
    }));
    sentences.extend(diagnosis.clues.iter().cloned());
    if sentences.is_empty() && diagnosis.is_unknown {
        sentences.push("No known mistake gives just these answers.".to_owned());
    }
    sentences.iter().map(|sentence| escaped(sentence)).collect()
}
