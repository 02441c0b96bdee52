//! Places in a description, and errors that point at them.

use std::fmt;
use std::sync::Arc;

use crate::text::Diagnostic;
use crate::text::diagnostic::diagnostic_at;

/// A mistake in a description. `Display` gives the place, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{diagnostic}; {}", diagnostic.help())]
pub struct DescriptionError {
    diagnostic: Box<Diagnostic>,
    provenance: Provenance,
}

impl DescriptionError {
    /// The line and column, the cause and the fix, each by itself.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

/// The text that an error's line and column refer to.
pub fn provenance(error: &DescriptionError) -> &Provenance {
    &error.provenance
}

pub(super) type Parsed<T> = Result<T, DescriptionError>;

/// Which text something was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The description that was loaded.
    File,
    /// The description of that base.
    Base(String),
    /// A rule or a key's value that was given by itself, as on a command line.
    Rule,
}

/// A place in the text of a description.
#[derive(Clone)]
pub struct Site {
    source: Arc<(Provenance, String)>,
    offset: usize,
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct Written<T> {
    /// The value.
    pub value: T,
    /// Where it begins.
    pub site: Site,
}

impl Site {
    /// The beginning of that text.
    pub(super) fn start(provenance: Provenance, text: &str) -> Site {
        Site { source: Arc::new((provenance, text.to_owned())), offset: 0 }
    }

    /// That byte of the same text.
    pub(super) fn at(&self, offset: usize) -> Site {
        Site { source: self.source.clone(), offset }
    }

    /// Which text it is in.
    pub fn provenance(&self) -> &Provenance {
        &self.source.0
    }

    /// The base that it is in, if any. A path is then relative to that base.
    pub fn base(&self) -> Option<&str> {
        match self.provenance() {
            Provenance::Base(name) => Some(name),
            Provenance::File | Provenance::Rule => None,
        }
    }

    /// An error that points here.
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> DescriptionError {
        let text = &self.source.1;
        let offset = (0..=self.offset).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let number = text[..start].matches('\n').count() as u64 + 1;
        let line = text[start..].lines().next().unwrap_or_default();
        let index = text[start..offset].chars().count();
        let diagnostic = diagnostic_at(number, index, line.chars(), message.into(), help.into());
        DescriptionError { diagnostic: Box::new(diagnostic), provenance: self.provenance().clone() }
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "byte {} of {:?}", self.offset, self.provenance())
    }
}

impl<T> Written<T> {
    /// A key's value that was given by itself.
    pub fn given(value: T) -> Written<T> {
        Written { value, site: Site::start(Provenance::Rule, "") }
    }
}

impl Written<String> {
    /// An error that points at that byte of the value.
    pub(super) fn error(
        &self,
        index: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> DescriptionError {
        let inside = match self.site.provenance() {
            Provenance::Rule => index,
            _ => offset_in_literal(&self.site.source.1[self.site.offset..], &self.value, index),
        };
        self.site.at(self.site.offset + inside).error(message, help)
    }
}

/// Where that byte of a string's value stands in the TOML literal that `raw` begins with.
fn offset_in_literal(raw: &str, value: &str, index: usize) -> usize {
    let has_escapes = raw.starts_with('"');
    let mut rest = match raw.strip_prefix("\"\"\"").or_else(|| raw.strip_prefix("'''")) {
        Some(rest) => rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')).unwrap_or(rest),
        None => raw.get(1..).unwrap_or_default(),
    };
    for (at, character) in value.char_indices() {
        // A backslash at the end of a line joins it to the next.
        while has_escapes && rest.starts_with('\\') && rest[1..].starts_with(char::is_whitespace) {
            rest = rest[1..].trim_ascii_start();
        }
        if at >= index {
            break;
        }
        let length = match rest.as_bytes() {
            [b'\\', b'x', ..] if has_escapes => 4,
            [b'\\', b'u', ..] if has_escapes => 6,
            [b'\\', b'U', ..] if has_escapes => 10,
            [b'\\', ..] if has_escapes => 2,
            [b'\r', ..] if character == '\n' => 2,
            _ => character.len_utf8(),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    raw.len() - rest.len()
}
