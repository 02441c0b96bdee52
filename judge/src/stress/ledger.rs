//! Numbers the maps of a run whose files are drawn on several threads at once.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::interrupt::Interrupted;
use crate::referee::Stop;

/// How many files have been entered, in their order, and how many maps they have.
#[derive(Default)]
pub(super) struct Ledger {
    totals: Mutex<(u64, u64)>,
    advanced: Condvar,
}

impl Ledger {
    /// Enters a file once all before it are entered, and says how many maps those have.
    pub(super) fn enter(&self, file: u64, maps: usize, stop: Stop) -> Result<u64, Interrupted> {
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        while totals.0 != file {
            if stop() {
                return Err(Interrupted);
            }
            let waited = self.advanced.wait_timeout(totals, Duration::from_millis(10));
            totals = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let before = totals.1;
        *totals = (file + 1, before + maps as u64);
        self.advanced.notify_all();
        Ok(before)
    }

    /// The number of maps so far.
    pub(super) fn maps(&self) -> u64 {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).1
    }
}
