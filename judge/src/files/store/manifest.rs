//! The record of what mazesmith wrote, and how.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Entry;
use crate::files;

/// The manifest's file name.
pub const MANIFEST: &str = "manifest.json";
/// Its name where an importer would trip over that.
pub(super) const HIDDEN_MANIFEST: &str = ".mazesmith.json";

/// Raised when an older release would misread a manifest. Fields may be added without that.
const FORMAT_VERSION: u32 = 1;
const TOOL: &str = "mazesmith";

/// What a result is, what made it, and the hash of each of its files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u32,
    tool: String,
    version: String,
    pub(crate) kind: String,
    problem: String,
    pub(crate) seed: u64,
    /// What only this kind of result has.
    #[serde(flatten)]
    details: serde_json::Map<String, serde_json::Value>,
    pub(crate) files: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub(crate) path: String,
    pub(crate) purpose: String,
    pub(super) sha256: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) subtask: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
}

impl Listed {
    /// Whether the file in that folder or archive is as it was written.
    pub(crate) fn is_unchanged_in(&self, place: &Path) -> bool {
        let hash = files::open(&place.join(&self.path)).and_then(|(_, file)| Ok(sha256(file)?));
        hash.is_ok_and(|hash| hash == self.sha256)
    }
}

impl Manifest {
    /// A manifest with the fields of the struct `details` besides the usual ones.
    pub fn new(kind: &str, problem: &str, seed: u64, details: &impl Serialize) -> Manifest {
        let details = serde_json::to_value(details).unwrap_or_default();
        Manifest {
            format_version: FORMAT_VERSION,
            tool: TOOL.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            kind: kind.to_owned(),
            problem: problem.to_owned(),
            seed,
            details: details.as_object().cloned().unwrap_or_default(),
            files: Vec::new(),
        }
    }

    /// That of the result in a folder or an archive, if there is one.
    pub(crate) fn at(place: &Path) -> Result<Option<Manifest>> {
        for path in [MANIFEST, HIDDEN_MANIFEST].map(|name| place.join(name)) {
            let mut bytes = Vec::new();
            if files::is_file(&path) {
                files::open_whole(&path)?.1.read_to_end(&mut bytes)?;
            }
            let manifest = Manifest::parse(&bytes);
            let manifest = manifest.with_context(|| format!("cannot read {}", place.display()))?;
            if manifest.is_some() {
                return Ok(manifest);
            }
        }
        Ok(None)
    }

    /// One of the fields that only its kind of result has, if it is there.
    pub(crate) fn detail<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.details.get(name)?).ok()
    }

    /// Reads a manifest of ours. Anything else is `None`, and one from the future is an error.
    pub(super) fn parse(bytes: &[u8]) -> Result<Option<Manifest>> {
        let json: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        if json["tool"] != TOOL {
            return Ok(None);
        }
        let version = json["format_version"].as_u64().unwrap_or(0);
        ensure!(
            version <= FORMAT_VERSION.into(),
            "its manifest has format version {version}; upgrade mazesmith"
        );
        let manifest: Manifest = serde_json::from_value(json)?;
        let stays_inside = |file: &Listed| {
            Path::new(&file.path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        ensure!(
            manifest.files.iter().all(stays_inside),
            "its manifest lists a file outside the folder"
        );
        Ok(Some(manifest))
    }

    /// The manifest of those entries, as an entry with that name.
    pub(super) fn entry(mut self, name: &str, entries: &[Entry]) -> Result<Entry> {
        let list = |entry: &Entry| {
            let (path, purpose) = (entry.path.clone(), entry.purpose.clone());
            Ok(Listed {
                path,
                purpose,
                sha256: sha256(&*entry.bytes.read()?)?,
                subtask: entry.subtask,
                name: entry.name.clone(),
            })
        };
        self.files = entries.iter().map(list).collect::<Result<_>>()?;
        Ok(Entry::new(name, "the manifest", serde_json::to_string_pretty(&self)? + "\n"))
    }
}

pub(super) fn sha256(source: impl Read) -> io::Result<String> {
    digest(source).map(hex::encode)
}

/// The hash of a stream, which is never in memory as a whole.
pub(super) fn digest(source: impl Read) -> io::Result<[u8; 32]> {
    let (mut source, mut hash) = (BufReader::new(source), Sha256::new());
    while let chunk @ [_, ..] = source.fill_buf()? {
        hash.update(chunk);
        let length = chunk.len();
        source.consume(length);
    }
    Ok(hash.finalize().into())
}
