//! What a build needed, and what it has to say.

use std::fmt;
use std::path::Path;

/// A language that is built here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Rust.
    Rust,
    /// Java.
    Java,
    /// Kotlin, on the Java virtual machine.
    Kotlin,
    /// Go.
    Go,
    /// Python 3.
    Python,
}

impl Language {
    /// The language that a file's extension stands for, in capitals or not. `.C` is C++.
    pub fn of(path: &Path) -> Option<Language> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Language::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Language::Cpp,
            "rs" => Language::Rust,
            "java" => Language::Java,
            "kt" => Language::Kotlin,
            "go" => Language::Go,
            "py" => Language::Python,
            _ => return None,
        })
    }

    pub(super) fn has_sanitizers(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }
}

/// How a source was built. It is empty for an executable or a command.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The source's language.
    pub language: Option<Language>,
    /// The value of `-std` or `--edition`, if the usual one did not do: `gnu++98`, `2024`.
    pub dialect: Option<&'static str>,
    /// The headers that the source needs and does not include: `cctype`.
    pub headers: Vec<String>,
    /// The Java class that is run, with its package: `a.b.Outer$Inner`.
    pub main_class: Option<String>,
    /// The public Java class, without its package, after which the file must be named.
    pub public_class: Option<String>,
    /// Whether the sanitizers are in.
    pub is_sanitized: bool,
    /// What the user should hear at once. Each follows the program's name, as a sentence.
    pub notes: Vec<String>,
    /// The compiler's serious warnings, in the order of their lines. They explain a failure.
    pub warnings: Vec<CompilerWarning>,
}

impl Build {
    /// Whether the source could be built with sanitizers, and has not been.
    pub fn can_sanitize(&self) -> bool {
        self.language.is_some_and(Language::has_sanitizers) && !self.is_sanitized
    }

    pub(super) fn needs_dialect(&mut self, dialect: &'static str, name: &str, usual: &str) {
        self.dialect = Some(dialect);
        self.notes.push(format!(
            "does not compile as {usual}, so it was built as {name}; choose that on the judge"
        ));
    }
}

/// A warning of a kind that often makes a program wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CompilerWarning {
    /// The line of the source, from 1.
    pub line: u32,
    /// The compiler's words.
    pub message: String,
}

impl fmt::Display for CompilerWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
