//! The popular problems that ship inside the command.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::DESCRIPTION;

static GALLERY: Dir = include_dir!("$CARGO_MANIFEST_DIR/gallery");

/// Their names, in order.
pub(crate) fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = GALLERY.dirs().filter_map(|folder| folder.path().to_str()).collect();
    names.sort_by_key(|name| {
        (
            name.trim_end_matches(|c: char| !c.is_ascii_digit())
                .trim_end_matches(|c: char| c.is_ascii_digit()),
            name.len(),
            *name,
        )
    });
    names
}

/// The description of the one with that name.
pub(crate) fn description(name: &str) -> Option<&'static str> {
    GALLERY.get_file(Path::new(name).join(DESCRIPTION))?.contents_utf8()
}

/// Its files, each by its name, but for the wrong solutions.
pub(crate) fn files(name: &str) -> Vec<(&'static Path, &'static [u8])> {
    let files = GALLERY.get_dir(name).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((Path::new(file.path().file_name()?), file.contents()))).collect()
}
