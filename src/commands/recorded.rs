//! The command line as a manifest records it.

use crate::terminal;

/// The flags that change nothing in a result, each with whether it takes a value.
const IDLE: [(&str, bool); 9] = [
    ("--out", true),
    ("--html", true),
    ("--jobs", true),
    ("-j", true),
    ("--seed", true),
    ("--force", false),
    ("--json", false),
    ("--matrix", false),
    ("--strict", false),
];

/// The command that is running, with its seed, and without what would make two equal results differ.
pub(super) fn command(seed: u64) -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = Vec::new();
    while let Some(word) = given.next() {
        match IDLE.iter().find(|(flag, _)| word.split('=').next() == Some(flag)) {
            Some((_, true)) if !word.contains('=') => drop(given.next()),
            Some(_) => {}
            None if word.starts_with("-j") => {}
            None => kept.push(word),
        }
    }
    kept.extend(["--seed".to_owned(), seed.to_string()]);
    terminal::command_line(&kept)
}
