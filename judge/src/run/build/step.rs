//! One run of a compiler or a linker, which the cache spares if all that goes into it is unchanged.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::tool::{Refusal, compile};
use crate::run::Program;

/// The variables that steer a compiler behind its command's back.
const VARIABLES: [&str; 7] = [
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "JDK_JAVAC_OPTIONS",
    "LD_RUN_PATH",
    "LIBRARY_PATH",
    "RUSTC_BOOTSTRAP",
    "SDKROOT",
];

/// The compiler's messages, or its refusal.
pub(super) type Outcome = Result<String, Refusal>;

/// All that a step reads, or `None` if there is no telling.
pub(super) type Inputs = Option<Vec<Vec<u8>>>;

pub(super) struct Step<'a> {
    pub(super) program: &'a Program,
    pub(super) command: &'a [OsString],
    /// Where it runs, if not where the user is.
    pub(super) folder: Option<&'a Path>,
    /// The file or folder that it makes in the program's folder.
    pub(super) product: &'a str,
    /// The source's folder, if the product would do as well for a copy of the source elsewhere.
    pub(super) movable_from: Option<&'a Path>,
}

impl Step<'_> {
    /// The error is one that no other flags would mend.
    pub(super) fn run(&self, inputs: impl Fn() -> Inputs) -> Result<Outcome> {
        let (cache, folder) = (Cache::of_user()?, self.program.folder.path());
        let slot = cache.and_then(|cache| Some((cache, self.key(inputs()?)?)));
        let note = slot.as_ref().and_then(|(cache, key)| cache.fetch(key, folder));
        if let Some(outcome) = note.and_then(|note| serde_json::from_str(&note).ok()) {
            return Ok(reworded(outcome, |text| self.with_folders(text)));
        }
        let outcome = compile(self.program, self.command, self.folder)?.map(|run| run.first_errors);
        // A file may have been saved while the compiler ran.
        if let Some((cache, key)) = slot
            && outcome.as_ref().err().is_none_or(Refusal::is_lasting)
            && inputs().and_then(|inputs| self.key(inputs)).as_ref() == Some(&key)
        {
            let note = reworded(outcome.clone(), |text| self.without_folders(text));
            let product = outcome.is_ok().then_some(self.product);
            cache.keep(&key, &serde_json::to_string(&note)?, folder, product);
        }
        Ok(outcome)
    }

    fn key(&self, inputs: Vec<Vec<u8>>) -> Option<String> {
        let mut hash = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hash.update(bytes.len().to_le_bytes());
            hash.update(bytes);
        };
        add(env!("CARGO_PKG_VERSION").as_bytes());
        add(identity(&self.command[0])?.as_bytes());
        for name in VARIABLES {
            add(std::env::var_os(name).unwrap_or_default().as_encoded_bytes());
        }
        for word in self.command {
            add(self.without_folders(word.to_str()?).as_bytes());
        }
        inputs.iter().for_each(|input| add(input));
        Some(hex::encode(hash.finalize()))
    }

    /// The folders that differ between builds of one source, each with what stands for it.
    fn folders(&self) -> impl Iterator<Item = (&str, &str)> {
        let folders = [Some(self.program.folder.path()), self.movable_from];
        let named = folders.into_iter().zip(["\0build\0", "\0source\0"]);
        named.filter_map(|(folder, mark)| Some((folder?.to_str()?, mark)))
    }

    fn without_folders(&self, text: &str) -> String {
        self.folders().fold(text.to_owned(), |text, (folder, mark)| text.replace(folder, mark))
    }

    fn with_folders(&self, text: &str) -> String {
        self.folders().fold(text.to_owned(), |text, (folder, mark)| text.replace(mark, folder))
    }
}

fn reworded(mut outcome: Outcome, reword: impl Fn(&str) -> String) -> Outcome {
    let (Ok(messages) | Err(Refusal { messages, .. })) = &mut outcome;
    *messages = reword(messages);
    outcome
}

/// Which file a tool is, and when that was installed or changed.
fn identity(tool: &OsStr) -> Option<String> {
    let places: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    places.iter().find_map(|place| {
        let path = place.join(tool).canonicalize().ok()?;
        let status = path.metadata().ok().filter(|it| it.is_file() && it.mode() & 0o111 != 0)?;
        Some(format!("{path:?} {} {} {}", status.len(), status.ctime(), status.ctime_nsec()))
    })
}
