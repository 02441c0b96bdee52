//! Where failures are saved.

use std::path::Path;

use mazesmith_judge::referee::TrustedFailure;
use mazesmith_judge::store::{Bundle, Destination, Entry, Manifest};
use mazesmith_judge::stress::INPUT;

/// The folder with a numbered folder for each, unless `--out` names another.
pub(crate) const FAILURES: &str = "mazesmith-failures";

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
