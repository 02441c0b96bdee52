//! The options that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mazesmith_judge::export::DEFAULT_MEMORY;
use mazesmith_judge::program::{self, Limits, Program};
use mazesmith_judge::scope::{Extent, Scope, Shard, Wish};
use mazesmith_judge::{Judge, Progress, interrupt};

use crate::terminal;

#[derive(Args)]
pub(crate) struct SeedOption {
    /// Decides every random choice [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

impl SeedOption {
    /// The seed given, or a new one that is short enough to type and exact in any JSON reader.
    pub(crate) fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = rand::random_range(0..1_000_000_000);
            terminal::note(&format!("seed: {seed}"));
            seed
        })
    }
}

#[derive(Args)]
pub(crate) struct ShapeOptions {
    /// Only maps of this size: WxH, or N for a square
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// Only maps with this many ghosts
    #[arg(long, value_name = "N")]
    pub(crate) ghosts: Option<usize>,
    /// Only this kind of map; `mazesmith profiles` lists them
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl ShapeOptions {
    pub(crate) fn wish(&self) -> Wish {
        Wish { size: self.size, pieces: self.ghosts, profile: self.profile.clone() }
    }

    /// The flags that give this shape again.
    fn flags(&self) -> Vec<String> {
        let size = self.size.map(|(width, height)| format!("{width}x{height}"));
        [
            flag("--size", size),
            flag("--ghosts", self.ghosts),
            flag("--profile", self.profile.as_ref()),
        ]
        .concat()
    }
}

/// Which generated maps a run covers.
#[derive(Args)]
pub(crate) struct ScopeOptions {
    #[command(flatten)]
    pub(crate) seed: SeedOption,
    /// Stop after this many maps, in all shards together
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "time")]
    count: Option<u64>,
    /// Stop after this long, such as 500ms, 30s or 2h [default: 30s]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    pub(crate) shape: ShapeOptions,
    /// Run only part I of N, counted from 1; all parts need the same --seed
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

impl ScopeOptions {
    pub(crate) fn has_extent(&self) -> bool {
        self.count.is_some() || self.time.is_some()
    }

    pub(crate) fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// A run of no maps finds nothing, which must not pass for good news.
    pub(crate) fn warn_if_empty(&self, maps: u64) {
        if maps == 0 && !interrupt::requested() {
            let cause = if self.shard.is_some() { "this shard" } else { "the run" };
            terminal::warning(&format!("nothing was tested, since {cause} got no maps"));
        }
    }

    /// The flags that give the same shape and shard again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let shard = self.shard.map(|shard| format!("{}/{}", shard.index + 1, shard.count));
        [self.shape.flags(), flag("--shard", shard)].concat()
    }

    /// The scope, once it is known to make sense for the problem.
    pub(crate) fn scope(&self, problem: impl Judge) -> Result<Scope> {
        anyhow::ensure!(
            self.shard.is_none() || self.seed.seed.is_some(),
            "--shard needs --seed, so that all shards split the same run"
        );
        let wish = self.shape.wish();
        mazesmith_generator::Generator::new(problem, wish.shape())?;
        let time = Extent::Time(self.time.unwrap_or(Duration::from_secs(30)));
        Ok(Scope {
            seed: self.seed.get(),
            wish,
            extent: self.count.map_or(time, Extent::Count),
            shard: self.shard(),
        })
    }
}

/// The setter's wrong solutions, and the limits that they run under.
#[derive(Args)]
pub(crate) struct SetterOptions {
    /// A wrong solution of your own, or a folder of them; may be repeated
    #[arg(long, value_name = "SOURCE")]
    pub(crate) against: Vec<PathBuf>,
    /// The time limit for one file [default: 10s for halloween, 3s for together]
    #[arg(long, value_name = "T", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The memory limit for one file [default: 256M]
    #[arg(long, value_name = "M", value_parser = memory)]
    memory_limit: Option<u64>,
}

impl SetterOptions {
    pub(crate) fn limits(&self, problem: impl Judge) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(problem.materials().time_limit),
            memory: self.memory_limit.unwrap_or(DEFAULT_MEMORY),
        }
    }

    /// Builds those sources, and the sources in those folders.
    pub(crate) fn build(
        &self,
        problem: impl Judge,
        paths: &[PathBuf],
        progress: &dyn Progress,
    ) -> Result<Vec<Program>> {
        let build = |path: &PathBuf| {
            progress.stage(&format!("building {}", path.display()), None);
            Program::from_file(path, self.limits(problem), false)
        };
        program::sources_in(paths)?.iter().map(build).collect()
    }
}

/// A flag and its value, if it has one.
pub(crate) fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map(|value| vec![name.to_owned(), value.to_string()]).unwrap_or_default()
}

pub(crate) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("expected WxH or N, such as 16x12 or 9")
}

pub(crate) fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of at least 1")
}

pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or("expected a time above zero with a unit, such as 500ms, 30s or 2h")
}

pub(crate) fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = || {
        let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let unit = unit.to_ascii_lowercase();
        let power = ["k", "m", "g"]
            .iter()
            .position(|&letter| letter == unit.trim_end_matches('b').trim_end_matches('i'))?;
        digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power + 10)).filter(|&bytes| bytes > 0)
    };
    bytes().ok_or("expected an amount above zero with a unit, such as 256M or 1G")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(part, of)| count(part).ok().zip(count(of).ok()));
    let shard = numbers
        .filter(|(part, of)| part <= of)
        .map(|(part, count)| Shard { index: part - 1, count });
    shard.ok_or("expected I/N with I from 1 to N, such as 2/8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_need_their_units_and_ranges() {
        assert_eq!([size("16x12"), size("9")], [Ok((16, 12)), Ok((9, 9))]);
        assert_eq!(
            [memory("256M"), memory("256MiB"), memory("1g")],
            [Ok(1 << 28), Ok(1 << 28), Ok(1 << 30)]
        );
        assert_eq!(duration("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(shard("2/8"), Ok(Shard { index: 1, count: 8 }));
        assert!(
            ["256", "M", "0M", "99999999999999G"].into_iter().all(|text| memory(text).is_err())
        );
        assert!(["30", "0s", "-1s"].into_iter().all(|text| duration(text).is_err()));
        assert!(["0/2", "3/2", "2"].into_iter().all(|text| shard(text).is_err()));
        assert!(["4x", "x", "4x4x4"].into_iter().all(|text| size(text).is_err()));
    }
}
