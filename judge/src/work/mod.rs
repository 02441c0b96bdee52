//! What any long job needs: all cores, Ctrl-C, and a way to say how far it has come.

pub mod interrupt;
pub mod parallel;
mod progress;

use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) use progress::Prefixed;
pub use progress::Progress;

/// Stands in for a value that is too large to keep. It is the same in every run.
pub(crate) fn fingerprint<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
