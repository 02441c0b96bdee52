//! Tells when a program uses files in place of standard input and output.
//!
//! Reading the source only gives suspects, since a call may be guarded or never reached. So a copy
//! is built in which the names are those of the standard streams. It has to pass where the program
//! fails or, if there is a second mistake, to read or print where the program does not.

use std::fs;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::minimise::tiny_files;
use crate::problem::Problem;
use crate::problem::file_names::{Mention, mentions, uses};
use crate::problem::observation::Observation;
use crate::problem::tester::Tester;
use crate::problem::verdict::{Ruling, Verdict};
use crate::run::{Program, Run};
use crate::work::interrupt;

/// How many tiny files are tried, and for how long each may run.
const FILES: usize = 3;
const TIME: Duration = Duration::from_secs(1);
/// How often a difference must show, so that luck is ruled out.
const REPEATS: usize = 3;

/// What to tell the user, and a tiny failure that was not cut off, if there is one.
pub(super) struct Cause<M> {
    pub(super) sentence: String,
    pub(super) tiny: Option<Observation<M>>,
}

/// The cause of the program's failures, of which that is the `first`, if it is this.
pub(super) fn cause<P: Problem>(
    problem: &P,
    program: &Program,
    first: &Observation<P::Map>,
) -> Result<Option<Cause<P::Map>>> {
    let source = program.source.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
    let mut suspects = mentions(&source);
    if suspects.is_empty() {
        return Ok(None);
    }
    let mut tester = hasty(problem, program);
    let mut samples = Vec::new();
    for maps in tiny_files(problem) {
        samples.extend(tester.observe(maps, &interrupt::requested)?);
        if samples.len() == FILES {
            break;
        }
    }
    if !samples.iter().any(has_failed) {
        samples.push(first.clone());
    }
    // It may pass by chance with no input, but not both read and print.
    if samples.iter().any(|seen| !has_failed(seen) && !lacks_a_stream(&seen.ruling.run)) {
        return Ok(None);
    }
    samples.retain(has_failed);
    let Some(copy) = redirected(program, &source, &suspects)? else { return Ok(None) };
    let Some((seen, new)) = telling_run(&mut hasty(problem, &copy.program), &samples)? else {
        return Ok(None);
    };
    for _ in 1..if seen.ruling.is_cut_off() { 1 } else { REPEATS } {
        if !has_changed(&tester.rerun(seen, &interrupt::requested)?, &new) {
            return Ok(None);
        }
    }
    for index in (0..suspects.len()).rev() {
        let others = [&suspects[..index], &suspects[index + 1..]].concat();
        if !others.is_empty()
            && let Some(copy) = redirected(program, &source, &others)?
            && are_alike(&hasty(problem, &copy.program).rerun(seen, &interrupt::requested)?, &new)
        {
            suspects = others;
        }
    }
    let tiny = [seen].into_iter().chain(&samples).find(|seen| !seen.ruling.is_cut_off());
    let outcome = match (new.verdict, &seen.expected) {
        (Verdict::Accepted, Some(_)) => "it passed a test that it fails now",
        (Verdict::Accepted, None) => "it got through a test that it fails now",
        _ => "it still fails, so test it again for a second mistake",
    };
    let sentence = format!(
        "Your program uses files in place of standard input and output: it {}. Remove that, or \
         guard it as the judge allows (in C and C++, with `#ifndef ONLINE_JUDGE`). With the \
         standard streams put in their place, {outcome}.",
        uses(&source, &suspects)
    );
    Ok(Some(Cause { sentence, tiny: tiny.cloned() }))
}

fn has_failed<M>(seen: &Observation<M>) -> bool {
    seen.ruling.verdict != Verdict::Accepted
}

fn lacks_a_stream(run: &Run) -> bool {
    !run.has_read_input || run.output.is_empty()
}

/// Whether a copy does what the program did not, in a way that only the streams explain.
fn has_changed(old: &Ruling, new: &Ruling) -> bool {
    match new.verdict {
        _ if old.verdict == Verdict::Accepted => false,
        Verdict::Accepted => true,
        _ => lacks_a_stream(&old.run) && !are_alike(old, new),
    }
}

fn are_alike(one: &Ruling, other: &Ruling) -> bool {
    one.verdict == other.verdict
        && (one.verdict == Verdict::Accepted
            || one.is_cut_off()
            || one.run.output == other.run.output)
}

fn hasty<'a, P: Problem>(problem: &'a P, program: &'a Program) -> Tester<'a, P> {
    let mut tester = Tester::new(problem, program);
    tester.limits.time = tester.limits.time.min(TIME);
    tester
}

/// A failure, and the copy's run on its file.
type Change<'a, M> = (&'a Observation<M>, Ruling);

/// One in which the copy does something else each time. If it can be, it passes.
fn telling_run<'a, P: Problem>(
    copy: &mut Tester<P>,
    failures: &'a [Observation<P::Map>],
) -> Result<Option<Change<'a, P::Map>>> {
    let mut found = None;
    for seen in failures {
        let new = copy.rerun(seen, &interrupt::requested)?;
        let is_cure = new.verdict == Verdict::Accepted;
        if has_changed(&seen.ruling, &new) && (is_cure || found.is_none()) {
            let again = (1..REPEATS).map(|_| copy.rerun(seen, &interrupt::requested));
            if again.process_results(|mut again| again.all(|it| are_alike(&it, &new)))? {
                found = Some((seen, new));
                if is_cure {
                    break;
                }
            }
        }
    }
    Ok(found)
}

/// A copy of the program in which the suspects name the standard streams. It has the folder of its
/// source with it.
struct Redirected {
    program: Program,
    _folder: tempfile::TempDir,
}

/// A copy that does not build, for want of a header beside it, proves nothing.
fn redirected(
    program: &Program,
    source: &[u8],
    suspects: &[Mention],
) -> Result<Option<Redirected>> {
    let mut text = source.to_vec();
    for Mention { name, is_output, .. } in suspects.iter().rev() {
        text.splice(name.clone(), if *is_output { "/dev/stdout" } else { "/dev/stdin" }.bytes());
    }
    let folder = tempfile::Builder::new().prefix("mazesmith-").tempdir()?;
    let name = program.source.as_ref().and_then(|path| path.file_name()).unwrap_or_default();
    fs::write(folder.path().join(name), text)?;
    let copy = Program::from_file(&folder.path().join(name), program.limits, false);
    Ok(copy.ok().map(|program| Redirected { program, _folder: folder }))
}
