//! Asks the sanitizers about a failure of C or C++.

mod report;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::problem::Problem;
use crate::problem::compare::lines;
use crate::problem::observation::Observation;
use crate::problem::tester::Tester;
use crate::run::{Program, Run};
use crate::work::interrupt;

/// How long the sanitized program may run, beyond a few times what the plain one took.
const TIME: Duration = Duration::from_secs(2);
/// The build for debugging says more and is made sooner, but runs far slower. It gets a file of up
/// to so many bytes, which the plain one took so long for.
const SMALL: (usize, Duration) = (16 << 10, Duration::from_millis(30));
/// A longer line of the source is not quoted.
const LONGEST_QUOTE: usize = 72;

/// What the sanitizers find on that input, as a sentence. It costs a build.
pub(super) fn finding<P: Problem>(
    problem: &P,
    program: &Program,
    seen: &Observation<P::Map>,
) -> Result<Option<String>> {
    let Some(source) = &program.source else { return Ok(None) };
    let plain = if seen.ruling.is_cut_off() { Duration::ZERO } else { seen.ruling.run.cpu };
    let known = read(&seen.ruling.run, source).filter(|_| program.build.is_sanitized);
    let is_small = seen.input.len() <= SMALL.0 && (plain <= SMALL.1 || known.is_some());
    let built = if is_small { program.for_debugging() } else { program.sanitized() };
    // Not every system has them, and that is no reason to lose the report.
    let mut found = None;
    if let Some(Ok(built)) = built {
        let mut tester = Tester::new(problem, &built);
        tester.limits.time = tester.limits.time.min(TIME + 4 * plain);
        found = read(&tester.rerun(seen, &interrupt::requested)?.run, source);
    }
    let Some(report) = found.or(known) else { return Ok(None) };
    let quote = report.0.and_then(|line| quote(source, line));
    Ok(Some(sentence(&report, &(quote.unwrap_or_default() + "on this input"))))
}

/// That line in brackets, if it is short.
fn quote(source: &Path, line: u32) -> Option<String> {
    let text = std::fs::read(source).ok()?;
    let line = lines(&text).nth(line.checked_sub(1)? as usize)?.trim_ascii();
    let line = String::from_utf8_lossy(line).replace('\t', " ");
    (line.len() <= LONGEST_QUOTE).then(|| format!("(`{line}`) "))
}

/// A line of the source, and what the sanitizers found there.
pub(super) type Report = (Option<u32>, String);

pub(super) fn sentence((line, what): &Report, when: &str) -> String {
    let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
    format!("Built with sanitizers, it stops{place} {when}: {what}.")
}

pub(super) fn read(run: &Run, source: &Path) -> Option<Report> {
    let source = source.display().to_string();
    [&run.errors, &run.first_errors].into_iter().find_map(|text| report::parse(text, &source))
}
