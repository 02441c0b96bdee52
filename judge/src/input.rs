//! Opens a file of maps, and holds it to the judge's standard.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use mazesmith_solver::internal::{Notation, Reading};
use mazesmith_solver::text::{Diagnostic, ReadError};

/// Whether the path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input for `-`. Returns what messages call it, too.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if is_stdin(path) {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok((name, Box::new(file)))
}

/// What an audit found, besides defects.
pub struct Audit {
    /// The number of maps read.
    pub maps: u64,
    /// How many of its defects `tidy` mends.
    pub blemishes: u64,
    /// Whether the file could be read to its end.
    pub is_whole: bool,
}

/// Reads a file, and passes on each map and each defect: of a rule, of the exact bytes, and
/// unless `any_count`, of the judge's limit on maps.
pub fn audit<N: Notation>(
    notation: &N,
    source: impl Read + Send,
    any_count: bool,
    mut on_map: impl FnMut(N::Map),
    mut on_defect: impl FnMut(Diagnostic),
) -> io::Result<Audit> {
    let mut reading = notation.read(source);
    let mut audit = Audit { maps: 0, blemishes: 0, is_whole: true };
    while let Some(item) = reading.next() {
        match item {
            Ok(map) => {
                audit.maps += 1;
                reading.defects(&map).into_iter().for_each(&mut on_defect);
                on_map(map);
            }
            Err(ReadError::Text(defect)) => {
                audit.is_whole = false;
                on_defect(*defect);
            }
            Err(ReadError::Io(error)) => return Err(error),
            Err(other) => return Err(io::Error::other(other)),
        }
    }
    if audit.is_whole {
        reading.file_defects(any_count).into_iter().for_each(&mut on_defect);
    }
    audit.blemishes = reading.blemishes().len() as u64;
    reading.blemishes().into_iter().for_each(on_defect);
    Ok(audit)
}
