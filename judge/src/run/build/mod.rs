//! Builds source files the way that judges do.

mod c_family;
mod cache;
mod dialect;
mod go;
mod headers;
mod java;
mod jvm;
mod kotlin;
mod link;
mod preprocessed;
mod python;
mod quick;
mod record;
mod rust;
mod step;
mod tool;
mod warnings;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use dialect::{objections_as, rust_objections_as};
use itertools::Itertools;
pub(super) use quick::{QuickBuild, Server};
pub use record::{Build, CompilerWarning, Language};
use walkdir::WalkDir;

use super::Program;
use super::work_dir::Place;

/// Sanitizers cost time and memory that are not the program's fault, so limits grow by this much.
const SANITIZER_ALLOWANCE: u32 = 4;

/// Judges do not mind leaks. A trace leads from the library or an `abort` to the user's line.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=32:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Those paths, with each folder replaced by the source files in and below it.
pub fn sources_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let before = sources.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let path = entry?.into_path();
            sources.extend((path.is_file() && Language::of(&path).is_some()).then_some(path));
        }
        ensure!(sources.len() > before, "{} holds no source files", path.display());
    }
    Ok(sources.into_iter().unique().collect())
}

/// What a build of C or C++ looks out for as it runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checks {
    None,
    Sanitizers,
    /// The sanitizers and the library's own checks, without optimisation.
    Debugging,
}

/// Sets the program's command to what runs the file at `path`.
pub(super) fn build(program: &mut Program, path: &Path, checks: Checks) -> Result<()> {
    let sanitize = checks != Checks::None;
    let name = path.display();
    let metadata = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(!metadata.is_dir(), "{name} is a folder; name a source file or an executable");
    let (source, language) = (std::path::absolute(path)?, Language::of(path));
    ensure!(
        language.is_some_and(Language::has_sanitizers) || !sanitize,
        "--sanitize needs a source file in C or C++, and {name} is not"
    );
    let Some(language) = language else {
        ensure!(
            metadata.permissions().mode() & 0o111 != 0,
            "{name} is neither an executable nor a source file (.c, .cpp, .go, .java, .kt, .py, \
             .rs); for anything else, give the command that runs it after `--`"
        );
        program.place = Place::of_executable(&source);
        program.command = vec![source.into()];
        return Ok(());
    };
    (program.source, program.place) = (Some(source.clone()), Place::OwnFolder(Vec::new()));
    program.build = Build { language: Some(language), is_sanitized: sanitize, ..Build::default() };
    let built = match language {
        Language::C | Language::Cpp => c_family::build(program, &source, checks),
        Language::Rust => rust::build(program, &source),
        Language::Go => go::build(program, &source),
        Language::Java => java::build(program, &source),
        Language::Kotlin => kotlin::build(program, &source),
        Language::Python => python::build(program, &source),
    };
    program.command = built.with_context(|| format!("cannot build {name}"))?;
    if sanitize {
        program.limits.time = program.limits.time.saturating_mul(SANITIZER_ALLOWANCE);
        program.limits.memory = program.limits.memory.saturating_mul(SANITIZER_ALLOWANCE.into());
        let unset = SANITIZER_OPTIONS.iter().filter(|(name, _)| std::env::var_os(name).is_none());
        program.environment.extend(unset.map(|(name, value)| (name.into(), value.into())));
    }
    Ok(())
}
