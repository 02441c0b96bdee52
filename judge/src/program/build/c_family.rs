//! Builds C and C++, in whichever dialect the source was written for.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::tool::{Refusal, compile, setting, words};
use super::{Language, headers, warnings};
use crate::program::{Program, Run};

/// Values of `-std`, with their names. Solutions come from many years of judges: some need C++20,
/// and some still call `gets`. The usual one is first.
const C: &[(&str, &str)] = &[("gnu17", "C17"), ("gnu89", "C89"), ("gnu2x", "C23")];
const CPP: &[(&str, &str)] = &[
    ("gnu++17", "C++17"),
    ("gnu++20", "C++20"),
    ("gnu++14", "C++14"),
    ("gnu++11", "C++11"),
    ("gnu++2b", "C++23"),
    ("gnu++98", "C++98"),
];

const FORK_SERVER: &str = "mazesmith-fork-server.c";

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

pub(super) fn build(program: &mut Program, source: &Path) -> Result<Vec<OsString>> {
    let is_c = program.build.language == Some(Language::C);
    let dialects = if is_c { C } else { CPP };
    let mut refusals = Vec::new();
    for &(dialect, name) in dialects {
        let mut attempt = Compilation {
            program,
            source,
            is_c,
            dialect,
            headers: Vec::new(),
            has_fork_server: false,
        };
        let run = match attempt.with_missing_headers()? {
            Ok(run) => run,
            Err(refusal) => {
                ensure!(!lacks_main(&refusal), "it has no `main` function");
                refusals.push(refusal);
                continue;
            }
        };
        let Compilation { headers, has_fork_server, .. } = attempt;
        program.has_fork_server = has_fork_server;
        let build = &mut program.build;
        if !refusals.is_empty() {
            build.needs_dialect(dialect, name, dialects[0].1);
        }
        if !headers.is_empty() {
            let lines = headers.iter().map(|header| format!("`#include <{header}>`")).join(" and ");
            build.notes.push(format!("lacks {lines}, which was added here; a judge may refuse it"));
        }
        (build.headers, build.warnings) = (headers, warnings::serious(&run.first_errors, source));
        return Ok(vec![program.folder.path().join("program").into()]);
    }
    Err(Refusal::mildest(refusals).into())
}

/// In the words of the GNU, LLVM and Apple linkers.
fn lacks_main(refusal: &Refusal) -> bool {
    let signs = ["reference to `main'", "undefined symbol: main\n", "\"_main\", referenced"];
    refusal.is_from_linker() && signs.iter().any(|sign| refusal.messages.contains(sign))
}

/// A source in one dialect.
struct Compilation<'a> {
    program: &'a Program,
    source: &'a Path,
    is_c: bool,
    dialect: &'static str,
    headers: Vec<String>,
    has_fork_server: bool,
}

impl Compilation<'_> {
    /// Builds it, again and again while the errors point to a header that it does not have yet.
    fn with_missing_headers(&mut self) -> Result<Result<Run, Refusal>> {
        let mut refusals = Vec::new();
        loop {
            let refusal = match self.quickest_to_start()? {
                Ok(run) => return Ok(Ok(run)),
                Err(refusal) => refusal,
            };
            let missing = headers::missing(&refusal.messages, self.is_c);
            let headers: Vec<_> = self.headers.iter().cloned().chain(missing).unique().collect();
            // A header that this dialect does not have ends the build with one error of our making.
            if refusals.is_empty() || !refusal.messages.contains("<command-line>") {
                refusals.push(refusal);
            }
            if headers == self.headers {
                return Ok(Err(Refusal::mildest(refusals)));
            }
            self.headers = headers;
        }
    }

    /// Builds it with the fork server, and statically, so that a copy is small. Whatever stands in
    /// the way of that, such as a missing library, leads to a plain build without a word.
    fn quickest_to_start(&mut self) -> Result<Result<Run, Refusal>> {
        self.has_fork_server = cfg!(target_os = "linux") && !self.program.build.is_sanitized;
        if self.has_fork_server {
            let server = self.program.folder.path().join(FORK_SERVER);
            std::fs::write(&server, include_str!("fork_server.c"))?;
            let is_ours = |refusal: &Refusal| {
                refusal.is_from_linker()
                    || ["-static", FORK_SERVER].iter().any(|sign| refusal.messages.contains(sign))
            };
            match self.compile(vec![server.into(), "-static".into()])? {
                Err(refusal) if is_ours(&refusal) => self.has_fork_server = false,
                outcome => return Ok(outcome),
            }
        }
        self.compile(Vec::new())
    }

    fn compile(&self, extra: Vec<OsString>) -> Result<Result<Run, Refusal>> {
        let (compiler, flags, language) = match self.is_c {
            true => (setting("CC", "cc")?, "CFLAGS", "c"),
            false => (setting("CXX", "c++")?, "CXXFLAGS", "c++"),
        };
        let beside = self.source.parent().unwrap_or(self.source);
        let command = [
            compiler,
            words(&format!("-O2 -DONLINE_JUDGE -std={} {}", self.dialect, warnings::FLAGS)),
            words(if self.program.build.is_sanitized { SANITIZERS } else { "" }),
            // Last of all, or a program called `queue` beside the source would hide that header.
            vec!["-idirafter".into(), beside.into()],
            setting("CPPFLAGS", "")?,
            setting(flags, "")?,
            self.headers.iter().flat_map(|header| ["-include".into(), header.into()]).collect(),
            vec!["-x".into(), language.into(), self.source.into()],
            extra,
            words("-x none"),
            vec!["-o".into(), self.program.folder.path().join("program").into(), "-lm".into()],
            setting("LDFLAGS", "")?,
            setting("LDLIBS", "")?,
        ];
        compile(self.program, &command.concat(), None)
    }
}
