//! Builds source files the way that judges do.

mod c_family;
mod cache;
mod dialect;
mod go;
mod headers;
mod java;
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
pub use dialect::objections_as;
use itertools::Itertools;
pub(super) use quick::QuickBuild;
pub use record::{Build, CompilerWarning, Language};
use walkdir::WalkDir;

use super::Program;
use super::work_dir::Place;

/// Sanitizers cost time and memory that are not the program's fault, so limits grow by this much.
const SANITIZER_ALLOWANCE: u32 = 4;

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

/// Sets the program's command to what runs the file at `path`.
pub(super) fn build(program: &mut Program, path: &Path, sanitize: bool) -> Result<()> {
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
        Language::C | Language::Cpp => c_family::build(program, &source),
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
        // Judges do not mind leaks.
        let options = ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=32");
        program.environment.extend(
            std::env::var_os(options.0).is_none().then(|| (options.0.into(), options.1.into())),
        );
    }
    Ok(())
}
