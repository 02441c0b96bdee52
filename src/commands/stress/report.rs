//! What `stress` tells the user.

use std::time::Duration;

use mazesmith_judge::Reach;
use mazesmith_judge::program::{Program, Run};
use mazesmith_judge::stress::{Covered, Failure};
use mazesmith_judge::verdict::Verdict;

use super::outputs;
use crate::page;
use crate::present::Presented;
use crate::terminal::{BAD, GOOD, counted, escaped, mebibytes, seconds, wrapped};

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
    let advice =
        if generated { "" } else { " Leave out --from to search for a map that breaks it." };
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
    let Run { ending, cpu, peak_memory, .. } = &failure.smallest.ruling.run;
    let (time, memory) = (seconds(program.limits.time), mebibytes(program.limits.memory));
    let mut sentences = Vec::from_iter(match failure.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => None,
        Verdict::RuntimeError | Verdict::OutputLimit => Some(format!("Your program {ending}.")),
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
