//! Opens a file of maps, and holds it to the judge's standard.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use mazesmith_solver::internal::Whereabouts;
use mazesmith_solver::text::{Diagnostic, ReadError, Reader};
use mazesmith_solver::{Map, Problem, Violation};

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

/// The rules that a map breaks, each at its place in the file. The caller may know already whether
/// it can be solved.
pub fn violations<P: Problem>(
    map: &Map<P>,
    is_solvable: Option<bool>,
    place: &Whereabouts,
) -> Vec<Diagnostic> {
    let describe = |violation: Violation| {
        let help = match violation {
            Violation::SeparateCorridor(_) => "join this cell to the rest, or make it a wall",
            Violation::LooseWall(_) => "join this wall to the border; a corner is not enough",
            Violation::OpenBlock(_) => "put a wall here, or to the right or below",
            _ => "`mazesmith explain` says what it can about why",
        };
        place.diagnostic(map, violation.cell(), violation.to_string(), help)
    };
    map.violations_given(is_solvable).into_iter().map(describe).collect()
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
pub fn audit<P: Problem>(
    problem: P,
    source: impl Read,
    any_count: bool,
    mut on_map: impl FnMut(Map<P>),
    mut on_defect: impl FnMut(Diagnostic),
) -> io::Result<Audit> {
    let mut reader = Reader::<P, _>::new(source);
    let mut audit = Audit { maps: 0, blemishes: 0, is_whole: true };
    while let Some(item) = reader.next() {
        match item {
            Ok(map) => {
                let place = reader.whereabouts();
                audit.maps += 1;
                if !any_count && audit.maps == problem.max_maps() as u64 + 1 {
                    let message = format!("a judge's file has at most {} maps", problem.max_maps());
                    let help = "split the file here, or validate it with --any-count";
                    on_defect(place.diagnostic(&map, None, message, help));
                }
                violations(&map, None, &place).into_iter().for_each(&mut on_defect);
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
    if audit.is_whole && audit.maps == 0 {
        on_defect(Diagnostic::of_file("a judge's file has at least one map", "add a map"));
    }
    audit.blemishes = reader.blemishes().count() as u64;
    reader.blemishes().cloned().for_each(on_defect);
    Ok(audit)
}
