//! A file of maps named on the command line.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use mazesmith_judge::input;
use mazesmith_solver::internal::{BuiltInNotation, BuiltInReading, Reading, Whereabouts};
use mazesmith_solver::text::{Diagnostic, ReadError};
use mazesmith_solver::{Map, Problem};

use crate::terminal::{self, Located};

/// After this many warnings about broken rules, the rest are only counted.
const WARNINGS_SHOWN: u64 = 10;

#[derive(Args)]
pub(crate) struct FileArgument {
    /// The file of maps [default: standard input]
    file: Option<PathBuf>,
}

impl FileArgument {
    pub(crate) fn open<P: Problem>(&self) -> Result<Maps<P>> {
        Maps::open(self.file.as_deref().unwrap_or(Path::new("-")))
    }
}

/// As [`input::open`], with a hint for someone who has to type the maps.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if input::is_stdin(path) && io::stdin().is_terminal() {
        terminal::note("reading maps from the terminal; end them with Ctrl-D");
    }
    input::open(path)
}

/// The maps of a file, each with its place. At the end it warns of any text that was skipped.
pub(crate) struct Maps<P: Problem> {
    pub(crate) name: String,
    reader: BuiltInReading<P, Box<dyn Read + Send>>,
    is_done: bool,
}

impl<P: Problem> Maps<P> {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, source) = open(path)?;
        Ok(Maps { name, reader: BuiltInNotation::default().reading(source), is_done: false })
    }

    pub(crate) fn first_blemish(&self) -> Option<Diagnostic> {
        self.reader.blemishes().into_iter().next()
    }

    pub(crate) fn warnings(&self) -> Warnings {
        Warnings { name: self.name.clone(), count: 0 }
    }
}

impl<P: Problem> Iterator for Maps<P> {
    type Item = Result<(Map<P>, Whereabouts)>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.reader.next();
        if item.is_none() && !std::mem::replace(&mut self.is_done, true) {
            for diagnostic in &self.reader.skipped_text() {
                terminal::warning_at(&self.name, diagnostic);
            }
        }
        Some(item?.map(|map| (map, self.reader.whereabouts())).map_err(|error| {
            self.is_done = true;
            match error {
                ReadError::Text(diagnostic) => {
                    Located { name: self.name.clone(), diagnostic: *diagnostic }.into()
                }
                other => anyhow::Error::new(other).context(format!("cannot read {}", self.name)),
            }
        }))
    }
}

/// Warns of the rules that a file's maps break, without flooding the terminal.
pub(crate) struct Warnings {
    name: String,
    count: u64,
}

impl Warnings {
    pub(crate) fn show(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.count += 1;
            if self.count <= WARNINGS_SHOWN {
                terminal::warning_at(&self.name, diagnostic);
            }
        }
    }
}

impl Drop for Warnings {
    fn drop(&mut self) {
        if self.count > WARNINGS_SHOWN {
            let more = terminal::counted(self.count - WARNINGS_SHOWN, "more broken rule");
            terminal::warning(&format!("{} has {more}", self.name));
        }
    }
}
