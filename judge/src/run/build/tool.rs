//! Runs a compiler.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::run::launcher::Launcher;
use crate::run::protocol::{Request, Start};
use crate::run::{Ending, Limits, Program, Run};
use crate::work::interrupt::{self, Interrupted};

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30 };

/// How many bytes of a compiler's messages are read, and how many lines are shown.
const MESSAGES_READ: usize = 256 << 10;
const LINES_SHOWN: usize = 60;

/// A compiler has turned a source down.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{headline}:\n{}", messages.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n"))]
pub(super) struct Refusal {
    headline: String,
    pub(super) messages: String,
}

impl Refusal {
    /// Whether the source compiled, and only the linker objects.
    pub(super) fn is_from_linker(&self) -> bool {
        ["ld returned", "linker command failed"].iter().any(|sign| self.messages.contains(sign))
    }

    /// Whether it is about a place in the source, and not about a full disk or a killed compiler.
    pub(super) fn is_lasting(&self) -> bool {
        let has_place = |line: &str| {
            let place = line.split_once(": error: ").map_or("", |(place, _)| place);
            let numbers = place.rsplit(':').take_while(|part| part.parse::<u32>().is_ok());
            numbers.count() == 2 || line.starts_with("error[E")
        };
        self.messages.lines().any(has_place)
            && !["fatal error", "compiler error"].iter().any(|sign| self.messages.contains(sign))
    }

    /// Of the attempts at one source, the first of those that got furthest. The others also
    /// complain of the dialect, which is not what the user has to mend.
    pub(super) fn mildest(refusals: Vec<Refusal>) -> Refusal {
        let errors = |refusal: &Refusal| {
            let is_error = |line: &&str| line.starts_with("error") || line.contains(" error: ");
            (!refusal.is_from_linker(), refusal.messages.lines().filter(is_error).count())
        };
        refusals.into_iter().min_by_key(errors).expect("there was an attempt")
    }
}

/// Runs a compiler in that folder, or else where the user is, so that relative paths in flags
/// work. The outer error is one that no other flags would mend.
pub(super) fn compile(
    program: &Program,
    command: &[OsString],
    folder: Option<&Path>,
) -> Result<Result<Run, Refusal>> {
    let request = Request {
        command: command.to_vec(),
        arguments: Vec::new(),
        // Messages are read here, so they must be in English.
        environment: vec![
            ("TMPDIR".into(), program.folder.path().into()),
            ("LC_ALL".into(), "C.UTF-8".into()),
            ("LANGUAGE".into(), "en".into()),
        ],
        folder: folder.map(OsString::from),
        input: None,
        start: Start::Plainly,
        limits: LIMITS,
        output_limit: 1 << 20,
        errors_kept: MESSAGES_READ,
    };
    let run = Launcher::start()?
        .run(&request, &interrupt::requested)
        .context(
            "install the compiler, or name another in CC, CXX, GO, JAVAC, KOTLINC, PYTHON or RUSTC",
        )?
        .ok_or(Interrupted)?;
    let refusal = Refusal {
        headline: format!("{} {}", command[0].display(), run.ending),
        messages: run.first_errors.trim_end().to_owned(),
    };
    match run.ending {
        Ending::Exited(0) => Ok(Ok(run)),
        Ending::Exited(_) => Ok(Err(refusal)),
        _ => Err(refusal.into()),
    }
}

/// All that a tool says, unless it fails. The build itself will then show why.
pub(super) fn answer(program: &Program, command: &[OsString]) -> Option<Vec<u8>> {
    let run = compile(program, command, None).ok()?.ok()?;
    Some([run.output, run.first_errors.into_bytes()].concat())
}

/// The words of an environment variable, split as a shell would, or of `default` if it is unset.
pub(super) fn setting(variable: &str, default: &str) -> Result<Vec<OsString>> {
    let value = std::env::var(variable).ok().filter(|value| !value.trim().is_empty());
    let words = shlex::split(value.as_deref().unwrap_or(default));
    let words = words.with_context(|| format!("{variable} has a quote that is not closed"))?;
    let mut words: Vec<_> = words.into_iter().map(OsString::from).collect();
    // A tool that is named by a relative path may be started in another folder.
    if let Some(tool) = words.first_mut().filter(|_| !default.is_empty())
        && tool.as_encoded_bytes().contains(&b'/')
    {
        *tool = std::path::absolute(&tool)?.into();
    }
    Ok(words)
}

pub(super) fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}
