//! Everything that is said to the user. Results go to standard output, and the rest to standard
//! error. Colour is stripped unless the stream is a terminal and `NO_COLOR` is unset.

mod assessment;
mod changes;
mod log;
mod progress;
mod solutions;
mod words;

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
pub(crate) use assessment::{describe_assessment, named_subtasks};
pub(crate) use changes::{describe_changes, named_files};
use mazesmith_judge::problem::located::Located;
use mazesmith_judge::run::Program;
use mazesmith_solver::text::Diagnostic;
pub(crate) use progress::Bar;
pub(crate) use solutions::{Evidence, initials, margin};
pub(crate) use words::{
    capitalised, command_line, counted, escaped, grouped, mebibytes, seconds, wrapped,
};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARN: Style = AnsiColor::Yellow.on_default().bold();

/// The number of columns to fill.
pub(crate) fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(80).max(20)
}

/// Writes exact bytes to standard output. A closed pipe is an error that ends the program quietly.
pub(crate) fn emit(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// As [`emit`], for text with colours.
pub(crate) fn emit_styled(text: &str) -> Result<()> {
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return emit(anstream::adapter::strip_str(text).to_string().as_bytes());
    }
    emit(text.as_bytes())
}

/// Prints the report of a finished job, whose exit status stands even if nobody reads it.
pub(crate) fn report(text: &str) -> Result<()> {
    emit_styled(text).or_else(|error| match error.downcast_ref::<io::Error>() {
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

pub(crate) fn report_json(value: &impl serde::Serialize) -> Result<()> {
    // JSON leaves DEL as it is, and the stripping of colours would drop it.
    report(&(serde_json::to_string(value)? + "\n").replace('\u{7f}', "\\u007f"))
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn warning(text: &str) {
    note(&format!("{WARN}warning{WARN:#}: {}", escaped(text)));
}

/// Says what it took to build a program.
pub(crate) fn build_notes(program: &Program) {
    for note in &program.build.notes {
        // The progress bar may be on this line. It comes back on the next.
        if io::stderr().is_terminal() {
            let _ = write!(anstream::stderr(), "\r\x1b[K");
        }
        warning(&format!("{} {note}", program.name));
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(Located { name, diagnostic }) => error_at(name, diagnostic),
        None => note(&format!("{BAD}error{BAD:#}: {}", escaped(&format!("{error:#}")))),
    }
}

pub(crate) fn warning_at(name: &str, diagnostic: &Diagnostic) {
    point_at(Level::WARNING, name, diagnostic);
}

pub(crate) fn error_at(name: &str, diagnostic: &Diagnostic) {
    point_at(Level::ERROR, name, diagnostic);
}

fn point_at(level: Level, name: &str, diagnostic: &Diagnostic) {
    // The place may be just past the end of the line.
    let column = diagnostic.column();
    let text = diagnostic.text();
    let text = text.to_owned() + &" ".repeat(column.saturating_sub(text.chars().count()));
    let span = text.char_indices().nth(column - 1).map_or(0..0, |(at, c)| at..at + c.len_utf8());
    let snippet =
        Snippet::source(text.as_str()).path(escaped(name)).line_start(diagnostic.line() as usize);
    let group = level
        .primary_title(diagnostic.message())
        .element(snippet.annotation(AnnotationKind::Primary.span(span)))
        .element(Level::HELP.message(diagnostic.help()));
    note(&Renderer::styled().render(&[group]));
}
