//! Where failures are saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mazesmith_judge::referee::TrustedFailure;
use mazesmith_judge::store::{Bundle, Destination, Entry, Manifest};
use mazesmith_judge::stress::INPUT;

/// The folder with a numbered folder for each, unless `--out` names another.
pub(crate) const FAILURES: &str = "mazesmith-failures";

/// Saves a failure that names its own folder in the first that is free.
pub(crate) fn save_numbered(bundle: impl Fn(&Path) -> Bundle) -> Result<PathBuf> {
    let mut folders = (1u64..).map(|number| Path::new(FAILURES).join(number.to_string()));
    let free = folders.find(|folder| !folder.exists()).expect("some number is free");
    let folder = Destination::write_numbered(Path::new(FAILURES), bundle(&free))?;
    if folder != free {
        // Another run took that one meanwhile.
        Destination::new(&folder, true)?.write(bundle(&folder))?;
    }
    Ok(folder)
}

/// If the error is a trusted program's failure, saves its input and adds where that is.
pub(crate) fn save_input(problem: &str, error: anyhow::Error) -> anyhow::Error {
    let Some(TrustedFailure { what, input, output }) = error.downcast_ref() else { return error };
    let mut entries =
        vec![Entry::new(INPUT, "the input that a trusted program failed on", &**input)];
    entries.extend(
        output.as_deref().map(|output| Entry::new("output.txt", "what was being checked", output)),
    );
    let bundle = Bundle {
        entries,
        manifest: Manifest::new("trusted-failure", problem, 0, &()),
        hides_manifest: false,
    };
    match Destination::write_numbered(Path::new(FAILURES), bundle) {
        Ok(folder) => anyhow::anyhow!(
            "{what}\nThe input is saved as {}. No other program is to blame.",
            folder.join(INPUT).display()
        ),
        Err(cause) => anyhow::anyhow!("{what}\nThe input could not be saved: {cause:#}"),
    }
}
