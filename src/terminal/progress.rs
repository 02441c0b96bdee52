//! The progress bar, which only a terminal shows.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use mazesmith_judge::work::Progress;

use super::log::Log;

/// It vanishes when dropped.
pub(crate) struct Bar(ProgressBar, #[expect(dead_code, reason = "it is kept alive")] Option<Log>);

impl Bar {
    pub(crate) fn new() -> Bar {
        let bar = ProgressBar::no_length()
            .with_finish(ProgressFinish::AndClear)
            .with_style(style("{msg}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Bar(bar, None)
    }

    /// One that writes a line now and then if it cannot be shown.
    pub(crate) fn logged() -> Bar {
        let Bar(bar, _) = Bar::new();
        let log = bar.is_hidden().then(|| Log::of(bar.clone()));
        Bar(bar, log)
    }

    /// Prints a line to standard error, above the bar.
    pub(crate) fn note(&self, text: &str) {
        self.0.suspend(|| super::note(text));
    }
}

fn style(template: &str) -> ProgressStyle {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", super::grouped(state.per_sec() as u64));
    };
    let done = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        if state.pos() > 0 {
            let _ = write!(out, "{} in ", super::grouped(state.pos()));
        }
    };
    ProgressStyle::with_template(template)
        .expect("the template is ours")
        .with_key("rate", rate)
        .with_key("done", done)
        .progress_chars("=> ")
}

impl Progress for Bar {
    fn stage(&self, name: &str, units: Option<u64>) {
        self.0.reset();
        self.0.set_style(style(match units {
            Some(_) => "{msg} [{wide_bar}] {human_pos}/{human_len}, {rate}/s",
            None => "{spinner} {msg}: {done}{elapsed}",
        }));
        self.0.set_length(units.unwrap_or(u64::MAX));
        self.0.set_message(super::escaped(name));
    }

    fn advance(&self, units: u64) {
        self.0.inc(units);
    }
}
