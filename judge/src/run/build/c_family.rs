//! Builds C and C++, in whichever dialect the source was written for.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::link::Link;
use super::preprocessed::{self, starts_with_any};
use super::quick::{QuickBuild, Server};
use super::step::{Outcome, Step};
use super::tool::{Refusal, setting, words};
use super::{Checks, Language, headers, warnings};
use crate::run::{Limits, Program};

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
const OBJECT: &str = "program.o";

/// Ample for what it takes to load a program with its libraries.
const START: Limits = Limits { time: Duration::from_millis(5), memory: 4 << 20 };

const ATCODER: &str = "it includes a header of the AtCoder Library that is not found. Get the \
    library from https://github.com/atcoder/ac-library, and either put its folder `atcoder` beside \
    the source, or name the folder that holds it: CPPFLAGS=-I/path/to/ac-library";

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

pub(super) fn build(program: &mut Program, source: &Path, checks: Checks) -> Result<Vec<OsString>> {
    let is_c = program.build.language == Some(Language::C);
    let dialects = if is_c { C } else { CPP };
    let mut refusals = Vec::new();
    for &(dialect, name) in dialects {
        let mut attempt = Compilation {
            program,
            source,
            is_c,
            checks,
            dialect,
            headers: Vec::new(),
            quick_build: None,
        };
        let messages = match attempt.with_missing_headers()? {
            Ok(messages) => messages,
            Err(refusal) => {
                ensure!(!lacks_main(&refusal), "it has no `main` function");
                ensure!(!lacks_atcoder(&refusal), ATCODER);
                refusals.push(refusal);
                continue;
            }
        };
        let Compilation { headers, quick_build, .. } = attempt;
        program.quick_build = quick_build;
        let build = &mut program.build;
        if !refusals.is_empty() {
            build.needs_dialect(dialect, name, dialects[0].1);
        }
        if !headers.is_empty() {
            let lines = headers.iter().map(|header| format!("`#include <{header}>`")).join(" and ");
            build.notes.push(format!("lacks {lines}, which was added here; a judge may refuse it"));
        }
        (build.headers, build.warnings) = (headers, warnings::serious(&messages, source));
        return Ok(vec![program.folder.path().join("program").into()]);
    }
    Err(Refusal::mildest(refusals).into())
}

/// In the words of the GNU, LLVM and Apple linkers.
fn lacks_main(refusal: &Refusal) -> bool {
    let signs = ["reference to `main'", "undefined symbol: main\n", "\"_main\", referenced"];
    refusal.is_from_linker() && signs.iter().any(|sign| refusal.messages.contains(sign))
}

/// In the words of GCC and Clang.
fn lacks_atcoder(refusal: &Refusal) -> bool {
    let signs = ["fatal error: atcoder/", "fatal error: 'atcoder/"];
    signs.iter().any(|sign| refusal.messages.contains(sign))
}

/// A source in one dialect.
struct Compilation<'a> {
    program: &'a Program,
    source: &'a Path,
    is_c: bool,
    checks: Checks,
    dialect: &'static str,
    headers: Vec<String>,
    quick_build: Option<QuickBuild>,
}

impl Compilation<'_> {
    /// Builds it, again and again while the errors point to a header that it does not have yet.
    fn with_missing_headers(&mut self) -> Result<Outcome> {
        let mut refusals = Vec::new();
        loop {
            let refusal = match self.quickest_to_start()? {
                Ok(messages) => return Ok(Ok(messages)),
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
    /// the way of that, such as a missing library, leads to a plain build without a word. The source
    /// is compiled apart, so that a plain build later costs only its linking.
    fn quickest_to_start(&mut self) -> Result<Outcome> {
        let program = self.program;
        let [object, server] = [OBJECT, FORK_SERVER].map(|name| program.folder.path().join(name));
        let headers = self.headers.iter().flat_map(|header| ["-include".into(), header.into()]);
        let source = [headers.collect(), self.as_source(self.source)].concat();
        let messages = match self.compile(&source, &object)? {
            Ok(messages) => messages,
            Err(refusal) if is_about_flags(&refusal) => {
                return Link { files: None, ..self.link(source, &[], "program")? }.run(program);
            }
            refused => return Ok(refused),
        };
        let plain = |product| self.link(vec![object.clone().into()], &[&object], product);
        if cfg!(target_os = "linux") && self.checks == Checks::None {
            std::fs::write(&server, include_str!("fork_server.c"))?;
            let inputs = [vec![object.clone().into()], self.as_source(&server), words("-static")];
            let quick = self.link(inputs.concat(), &[&object, &server], "program")?;
            if quick.run(program)?.is_ok() {
                let server = Server::Forking(quick.binary(program));
                self.quick_build = Some(QuickBuild::new(server, START, Some(plain("plain")?)));
                return Ok(Ok(messages));
            }
        }
        Ok(plain("program")?.run(program)?.map(|_| messages))
    }

    fn compile(&self, source: &[OsString], object: &Path) -> Result<Outcome> {
        let (program, start) = (self.program, [&self.compiler()?, source].concat());
        let command = &[&start[..], &words("-c -o"), &[object.into()]].concat();
        // Debugging and sanitizers put the source's path into the object.
        let has_path = start.iter().any(|word| starts_with_any(word, &["-g", "-fsanitize"]));
        let movable_from = self.source.parent().filter(|_| !has_path);
        Step { program, command, folder: None, product: OBJECT, movable_from }
            .run(|| preprocessed::inputs(program, &start, self.source))
    }

    fn as_source(&self, path: &Path) -> Vec<OsString> {
        let language = if self.is_c { "-x c" } else { "-x c++" };
        [words(language), vec![path.into()], words("-x none")].concat()
    }

    /// The user's compiler, and the user's flags for it.
    fn settings(&self) -> Result<[Vec<OsString>; 2]> {
        let (compiler, flags) = match self.is_c {
            true => (setting("CC", "cc")?, "CFLAGS"),
            false => (setting("CXX", "c++")?, "CXXFLAGS"),
        };
        Ok([compiler, [setting("CPPFLAGS", "")?, setting(flags, "")?].concat()])
    }

    /// The compiler with its flags.
    fn compiler(&self) -> Result<Vec<OsString>> {
        let [compiler, flags] = self.settings()?;
        let beside = self.source.parent().unwrap_or(self.source);
        let command = [
            compiler,
            words(&format!("-O2 -DONLINE_JUDGE -std={} {}", self.dialect, warnings::FLAGS)),
            words(if self.checks == Checks::None { "" } else { SANITIZERS }),
            words(if self.checks == Checks::Debugging { "-O0 -D_GLIBCXX_DEBUG" } else { "" }),
            // Last of all, or a program called `queue` beside the source would hide that header.
            vec!["-idirafter".into(), beside.into()],
            flags,
        ];
        Ok(command.concat())
    }

    /// What makes an executable of those inputs, which name those files.
    fn link(&self, inputs: Vec<OsString>, files: &[&Path], product: &'static str) -> Result<Link> {
        let output = ["-o".into(), self.program.folder.path().join(product).into(), "-lm".into()];
        let libraries = [setting("LDFLAGS", "")?, setting("LDLIBS", "")?].concat();
        let [compiler, flags] = self.settings()?;
        // On macOS, an executable finds its line numbers by the path of its object.
        let is_known = cfg!(target_os = "linux")
            && preprocessed::names_no_library(&[&compiler[1..], &flags, &libraries].concat());
        Ok(Link {
            command: [&self.compiler()?[..], &inputs, &output, &libraries].concat(),
            product,
            files: is_known.then(|| files.iter().map(Into::into).collect()),
        })
    }
}

/// Whether the user's flags name further sources or libraries, and so cannot go with `-c`.
fn is_about_flags(refusal: &Refusal) -> bool {
    let signs = ["with multiple files", "multiple output files", "unused-command-line-argument"];
    signs.iter().any(|sign| refusal.messages.contains(sign))
}
