//! Where an input comes from, and how much of it is taken.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::unzip;

/// The most bytes and maps of a file that has to be in memory as a whole. A grid of 25 million
/// ten-digit numbers has about half of these bytes.
const MOST_BYTES: u64 = 512 << 20;
const MOST_MAPS: u64 = 1_000_000;

/// Whether the path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether there is a file at the path, which may lead into an archive.
pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file() || unzip::size(path).is_some()
}

/// Opens a file, or standard input for `-`, or a file in an archive for `data.zip/01.in`. Returns
/// what messages call it, too.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if is_stdin(path) {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = unzip::extract(path).unwrap_or_else(|| Ok(File::open(path)?));
    let file = file.with_context(|| format!("cannot read {name}"))?;
    Ok((name, Box::new(file)))
}

/// As [`open`], for a caller that keeps all that it reads: a stream without end becomes an error.
/// The caller also passes its number of maps to [`check_count`].
pub fn open_whole(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    let size = unzip::size(path).or_else(|| Some(path.metadata().ok()?.len())).unwrap_or(0);
    ensure!(size <= MOST_BYTES, "cannot read {}: {}", path.display(), too_long());
    let (name, source) = open(path)?;
    Ok((name, Box::new(Bounded { source, read: 0 })))
}

/// An error if one file has more maps than are kept in memory.
pub fn check_count(maps: u64) -> Result<()> {
    ensure!(maps <= MOST_MAPS, "it has more than a million cases, which is the limit for one file");
    Ok(())
}

fn too_long() -> String {
    format!("it is longer than {} MiB, which is the limit for one file", MOST_BYTES >> 20)
}

struct Bounded {
    source: Box<dyn Read + Send>,
    read: u64,
}

impl Read for Bounded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.read += length as u64;
        if self.read > MOST_BYTES { Err(io::Error::other(too_long())) } else { Ok(length) }
    }
}
