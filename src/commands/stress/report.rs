//! What `stress` tells the user.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use mazesmith_judge::problem::Greatest;
use mazesmith_judge::problem::verdict::{Opinion, Verdict};
use mazesmith_judge::run::{Ending, Program, Run};
use mazesmith_judge::stress::{Covered, Failure, Shrunk};

use super::outputs;
use crate::page;
use crate::present::Shown;
use crate::terminal::{
    BAD, BOLD, GOOD, capitalised, counted, escaped, mebibytes, seconds, wrapped,
};

/// How many characters of a checker's message are shown.
const MESSAGE_SHOWN: usize = 600;

pub(super) fn success(
    problem: &impl Shown,
    program: &Program,
    covered: &Covered,
    time: Duration,
    generated: bool,
) -> String {
    let (noun, is_described) = (problem.noun(), problem.setup().is_some());
    let mut maps = counted(covered.maps, noun);
    maps.extend(is_described.then(|| format!(" in {}", counted(covered.files, "file"))));
    let mut sentences = Vec::from_iter(how_far(&covered.greatest));
    sentences.push(format!(
        "A file took at most {} and {}; the limits were {}.",
        seconds(covered.slowest),
        mebibytes(covered.peak_memory),
        limits(program)
    ));
    sentences.extend(gaps(covered, problem.answerer()));
    if !generated {
        sentences.push(format!("Leave out --from to search for a {noun} that breaks it."));
    } else if covered.has_run_dry && !is_described {
        let advice =
            "If the generator has more, see that it seeds its random numbers with its argument.";
        sentences.push(format!("It ended when no new {noun} came any more. {advice}"));
    } else if covered.has_run_dry {
        sentences.push(format!("It ended when no new {noun} came any more."));
    } else if is_described && covered.extreme_files == 0 && covered.unrun_files == 0 {
        sentences.push(format!("The largest {noun}s were never reached; raise --time or --count."));
    }
    let (name, time) = (escaped(&program.name), seconds(time));
    let heading = match covered.is_partial() {
        true => format!(
            "{BOLD}Partly checked:{BOLD:#} {name} ran on {maps} without a failure, in {time}."
        ),
        false => format!("{GOOD}Accepted:{GOOD:#} {name} passed {maps}, in {time}."),
    };
    format!("{heading}\n{}", wrapped(&escaped(&sentences.join(" ")), ""))
}

/// The sentence on the greatest of each measure, if the cases have any.
fn how_far(measures: &[Greatest]) -> Option<String> {
    let phrase = |Greatest { name, is_count, value }: &Greatest| match is_count {
        true => format!("up to {value} {name}"),
        false => format!("{name} up to {value}"),
    };
    let (last, others) = measures.split_last()?;
    let others: Vec<_> = others.iter().map(phrase).collect();
    let joint = if others.is_empty() { "" } else { " and " };
    Some(format!("They had {}{joint}{}.", others.join(", "), phrase(last)))
}

/// What was left out for want of a quick `answerer`, a sentence each.
fn gaps(covered: &Covered, answerer: Option<&str>) -> Vec<String> {
    let (mut sentences, files) = (Vec::new(), counted(covered.uncompared_files, "file"));
    let tested = "only time, memory and crashes were tested";
    match answerer {
        _ if covered.uncompared_files == 0 => {}
        Some(name) => {
            sentences.push(format!("The {name} is too slow for {files}, where {tested}."))
        }
        None => {
            let exception = match covered.files.saturating_sub(covered.uncompared_files) {
                0 => String::new(),
                samples => format!(", but for {}", counted(samples, "sample")),
            };
            sentences.push(format!(
                "Its answers were not checked{exception}, since there is no trusted solution: {tested}."
            ));
        }
    }
    if covered.sanitized_files > 0 {
        let files = counted(covered.sanitized_files, "file");
        sentences.push(format!("It also ran under the sanitizers, on {files}."));
    }
    sentences.extend(covered.clues.iter().cloned());
    if covered.unrun_files > 0 {
        sentences.push(format!(
            "{} could not be run, since the trusted solution is too slow to tell whether the rules on `answer` hold.",
            counted(covered.unrun_files, "file")
        ));
    }
    if covered.is_partial() && answerer.is_none() {
        sentences
            .push("To have answers compared, give a slow and simple program with --brute.".into());
    } else if covered.is_partial() {
        sentences.extend(match covered.compared_up_to() {
            None => Some("No answer was compared.".to_owned()),
            Some([]) => None,
            Some(sizes) => {
                let sizes = sizes.iter().map(|(name, value)| format!("{name}={value}"));
                Some(format!("Answers were compared up to {}.", sizes.format(", ")))
            }
        });
    }
    sentences
}

/// The limits for one file.
pub(super) fn limits(program: &Program) -> String {
    format!("{} and {}", seconds(program.limits.time), mebibytes(program.limits.memory))
}

/// A line on how to make a saved failure one of the problem's tests, if it has a description to edit.
pub(super) fn keeping(problem: &impl Shown, folder: &Path) -> String {
    let Some(setup) = problem.setup().filter(|setup| Path::new(&setup.file).is_file()) else {
        return String::new();
    };
    // A key's path is relative to the description.
    let [Ok(from), Ok(to)] = [&setup.folder.join("."), folder].map(Path::canonicalize) else {
        return String::new();
    };
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    let path: PathBuf =
        from.iter().skip(shared).map(|_| "..".as_ref()).chain(to.iter().skip(shared)).collect();
    // A JSON string is a TOML string too.
    let path = serde_json::Value::from(path.to_string_lossy());
    format!("Keep it:    tests = [{path}] in {}\n", setup.file)
}

pub(super) fn failure<J: Shown>(
    problem: &J,
    program: &Program,
    covered: &Covered,
    failure: &Failure<J::Map>,
) -> String {
    let how = match failure.shrunk {
        Shrunk::Needless => "The input",
        _ if problem.setup().is_none() => "The shortest failing input that was met",
        _ if problem.answerer().is_none() && failure.smallest.expected.is_some() => "The sample",
        Shrunk::Fully => "The smallest input found (no simpler edit that was tried fails alike)",
        Shrunk::CutShort => "The input, which may not be the smallest (shrinking was cut short)",
        Shrunk::UnderLimit => "The input, which may not be the smallest that is over the limit",
    };
    let (heading, maps) = (heading(failure.verdict), counted(covered.maps, problem.noun()));
    let mut text = wrapped(&format!("{BAD}{heading}{BAD:#} after {maps}. {how}:"), "") + "\n";
    text += &problem.draw_input(&failure.smallest.maps);
    text.push('\n');

    text += &outputs::draw(&outputs::of(failure, problem.comparison()));
    let findings = findings(problem, program, failure);
    text.extend((!findings.is_empty()).then_some('\n'));
    text.extend(findings.iter().map(|sentence| wrapped(sentence, "")));
    problem.draw_failure(failure).into_iter().fold(text, |text, more| text + "\n" + &more)
}

/// The saved page: the findings, the outputs, and the maps.
pub(super) fn page<J: Shown>(
    problem: &J,
    program: &Program,
    failure: &Failure<J::Map>,
    retest: &str,
) -> String {
    let title = format!("{}: {}", heading(failure.verdict), program.name);
    let page = page::FailurePage {
        title: &title,
        findings: &findings(problem, program, failure),
        input: &failure.smallest.input,
        outputs: &outputs::of(failure, problem.comparison()),
        retest,
        figure: problem.failure_figure(failure),
    };
    page.render(problem.title())
}

fn heading(verdict: Verdict) -> String {
    capitalised(&verdict.name().replace('-', " "))
}

/// What happened and what the mistake is, a sentence each.
fn findings<P: Shown>(problem: &P, program: &Program, failure: &Failure<P::Map>) -> Vec<String> {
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
    if failure.needs_sanitizers {
        sentences.push(
            "That is the build with sanitizers, which gets the inputs whose answers cannot be \
             compared. The usual build need not crash."
                .to_owned(),
        );
    }
    if let Some(name) = problem.answerer().filter(|_| failure.smallest.expected.is_none()) {
        sentences.push(format!("The {name} is too slow to answer this input."));
    }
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
