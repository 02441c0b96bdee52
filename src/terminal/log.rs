//! Says now and then what a long job is doing, where there is no terminal to show a bar.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::grouped;

/// The least time before a line: one on a new stage, and one on the same stage again.
const PAUSES: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(15)];
const TICK: Duration = Duration::from_millis(250);

/// It says no more once it is dropped.
pub(super) struct Log(Option<(Sender<()>, JoinHandle<()>)>);

impl Log {
    /// Follows a bar that nobody sees.
    pub(super) fn of(bar: ProgressBar) -> Log {
        let (stop, stopped) = mpsc::channel();
        let follow = move || {
            let started = Instant::now();
            let (mut said, mut when) = (String::new(), started);
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let stage = bar.message();
                if when.elapsed() >= PAUSES[usize::from(stage == said)] {
                    super::note(&line(started.elapsed(), &stage, bar.position(), bar.length()));
                    (said, when) = (stage, Instant::now());
                }
            }
        };
        Log(Some((stop, thread::spawn(follow))))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Such as `[1:05] running slow.cpp: 12 of 57`.
fn line(time: Duration, stage: &str, done: u64, units: Option<u64>) -> String {
    let count = match units.filter(|&units| units != u64::MAX) {
        Some(units) => format!(": {} of {}", grouped(done), grouped(units)),
        None if done > 0 => format!(": {} so far", grouped(done)),
        None => String::new(),
    };
    format!("[{}:{:02}] {stage}{count}", time.as_secs() / 60, time.as_secs() % 60)
}
