//! A setter's solution, made to do on a judge what it did here.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::package::materials::{Solution, SourceFile};
use crate::package::sources::MACRO;
use crate::run::{Build, Language};

/// The source at that path, under a name of its own that every importer takes.
pub(super) fn solution(
    path: &Path,
    build: &Build,
    stems: &mut HashSet<String>,
    warnings: &mut Vec<String>,
) -> Result<Solution> {
    let mut file = SourceFile::read(path)?;
    file.built_as(build);
    let stem = free_stem(path, stems);
    let name = &file.name;
    let mut warn = |need: &str| warnings.push(format!("{name} may fail in the package: it {need}"));
    if let Some(dialect) = build.dialect.filter(|dialect| !dialect.contains("++2")) {
        warn(&format!("builds only as {dialect}"));
    }
    let path = match build.language {
        Some(Language::Java) => {
            // Judges run the class after which the file is named.
            let main = build.main_class.as_deref().unwrap_or("Main");
            let class = build.public_class.as_deref().unwrap_or(main);
            if class != main || main.contains(['.', '$']) {
                warn("has `main` in a package, or in another class than the public one");
            }
            if file.mentions(MACRO) {
                warn(&format!("asks for {MACRO}, which few judges define"));
            }
            format!("{stem}/{}.java", class.rsplit(['.', '$']).next().unwrap_or(class))
        }
        Some(Language::Python) => format!("{stem}.py"),
        Some(Language::Rust) => format!("{stem}.rs"),
        Some(Language::Go) => format!("{stem}.go"),
        Some(Language::Kotlin) => format!("{stem}/Main.kt"),
        Some(Language::C) => format!("{stem}.c"),
        _ => format!("{stem}.cpp"),
    };
    Ok(Solution { path, source: file.source, dialect: file.dialect, ..Solution::default() })
}

fn free_stem(path: &Path, taken: &mut HashSet<String>) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem =
        stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("_");
    let stem = if stem.is_empty() { "solution".to_owned() } else { stem };
    // CMS would link a file of such a name into every submission.
    let stem = if ["grader", "stub"].contains(&&*stem) { stem + "_solution" } else { stem };
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut stems = [stem.clone()].into_iter().chain(numbered);
    stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
}
