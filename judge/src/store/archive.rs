//! Zip archives that are the same bytes for the same contents.

use std::io::{Cursor, Read, Write};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use super::{Bundle, MANIFEST};

/// The archive, with a seal of its contents as its comment.
pub(super) fn pack(Bundle { mut entries, manifest, hides_manifest }: Bundle) -> Result<Vec<u8>> {
    if !hides_manifest {
        entries.push(manifest.entry(MANIFEST, &entries)?);
    }
    // Left alone, the clock and the host system would be stamped into every entry.
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let (mut zip, mut seal) = (ZipWriter::new(Cursor::new(Vec::new())), Seal::default());
    for entry in &entries {
        zip.start_file(&entry.path, options)?;
        let bytes = entry.bytes.read()?;
        zip.write_all(&bytes)?;
        seal.add(entry.path.as_bytes(), &bytes);
    }
    zip.set_comment(seal.comment())?;
    Ok(zip.finish()?.into_inner())
}

/// Whether mazesmith wrote this archive, and nobody has changed it since.
pub(super) fn is_ours(bytes: &[u8]) -> bool {
    let check = || -> Result<bool> {
        let (mut zip, mut seal) = (ZipArchive::new(Cursor::new(bytes))?, Seal::default());
        if !zip.comment().starts_with(b"mazesmith ") {
            return Ok(false);
        }
        for index in 0..zip.len() {
            let (mut file, mut contents) = (zip.by_index(index)?, Vec::new());
            file.by_ref().take(64 << 20).read_to_end(&mut contents)?;
            seal.add(file.name_raw(), &contents);
        }
        Ok(zip.comment() == seal.comment().as_bytes())
    };
    check().unwrap_or(false)
}

#[derive(Default)]
struct Seal(Sha256);

impl Seal {
    fn add(&mut self, name: &[u8], contents: &[u8]) {
        self.0.update(Sha256::digest(name));
        self.0.update(Sha256::digest(contents));
    }

    fn comment(self) -> String {
        format!("mazesmith {}", hex::encode(self.0.finalize()))
    }
}
