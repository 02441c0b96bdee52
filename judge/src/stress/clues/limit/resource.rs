//! Time and memory, as seconds and bytes and in words.

use std::time::Duration;

use itertools::Itertools;

use crate::problem::verdict::Verdict;
use crate::run::{Limits, Run};

const MIB: f64 = (1 << 20) as f64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resource {
    Time,
    Memory,
}

impl Resource {
    pub(super) fn of_verdict(verdict: Verdict) -> Option<Resource> {
        match verdict {
            Verdict::TimeLimit => Some(Resource::Time),
            Verdict::MemoryLimit => Some(Resource::Memory),
            _ => None,
        }
    }

    pub(super) fn of(self, run: &Run) -> f64 {
        self.limit(Limits { time: run.cpu, memory: run.peak_memory })
    }

    pub(super) fn limit(self, limits: Limits) -> f64 {
        match self {
            Resource::Time => limits.time.as_secs_f64(),
            Resource::Memory => limits.memory as f64,
        }
    }

    pub(super) fn limited(self, limits: Limits, most: f64) -> Limits {
        match self {
            Resource::Time => Limits { time: Duration::from_secs_f64(most), ..limits },
            Resource::Memory => Limits { memory: most as u64, time: limits.time.saturating_mul(2) },
        }
    }

    /// The least that can be told from noise.
    pub(super) fn floor(self) -> f64 {
        if self == Resource::Time { 0.015 } else { 3.0 * MIB }
    }

    /// The most that an experiment is given under that limit.
    pub(super) fn cap(self, limit: f64) -> f64 {
        if self == Resource::Time { limit.clamp(2.0, 3.0) } else { limit }
    }

    /// An amount that was measured.
    pub(super) fn spell(self, amount: f64) -> String {
        match self {
            Resource::Time => format!("{amount:.2} s"),
            Resource::Memory => format!("{} MiB", grouped((amount / MIB).ceil() as u64)),
        }
    }

    /// One that is foretold.
    pub(super) fn spell_roughly(self, amount: f64) -> String {
        let units: &[(f64, &str)] = match self {
            Resource::Time => {
                &[(1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days")]
            }
            Resource::Memory => &[(MIB, "MiB"), (1024.0 * MIB, "GiB")],
        };
        let (unit, name) = units.iter().rfind(|unit| amount >= 3.0 * unit.0).unwrap_or(&units[0]);
        let count = amount / unit;
        if count < 2.95 {
            return format!("{count:.1} {name}");
        }
        let step = 10f64.powf((count / 3.0).log10().floor().max(0.0));
        format!("{} {name}", grouped(((count / step).round() * step) as u64))
    }
}

/// A number with commas between thousands.
pub(crate) fn grouped(number: u64) -> String {
    number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_foretold_has_no_more_digits_than_it_deserves() {
        let spelled =
            [1.24, 7.4, 23.2, 87.0, 1000.0, 4e8].map(|it| Resource::Time.spell_roughly(it));
        assert_eq!(spelled, ["1.2 s", "7 s", "23 s", "90 s", "17 minutes", "5,000 days"]);
    }
}
