//! How far a job has come.

/// Hears how far a job has come.
pub trait Progress: Sync {
    /// A new stage begins, of that many units if their number is known.
    fn stage(&self, name: &str, units: Option<u64>);

    /// That many more units are done.
    fn advance(&self, units: u64);
}

/// Hears nothing.
impl Progress for () {
    fn stage(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
}

/// Passes on what it hears, with some words before each stage's name.
pub(crate) struct Prefixed<'a> {
    pub(crate) prefix: String,
    pub(crate) progress: &'a dyn Progress,
}

impl Progress for Prefixed<'_> {
    fn stage(&self, name: &str, units: Option<u64>) {
        self.progress.stage(&format!("{}{name}", self.prefix), units);
    }

    fn advance(&self, units: u64) {
        self.progress.advance(units);
    }
}
