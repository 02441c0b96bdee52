//! Which maps a run is about.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use mazesmith_generator::Shape;
use mazesmith_judge::problem::Problem;
use mazesmith_judge::problem::scope::{Extent, Scope, Shard};
use mazesmith_judge::work::interrupt;

use super::values::{duration, flag, run_length, shard, size};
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
    /// With a grid, its size: WxH, or N for a square. Without one, N is the greatest length of any
    /// row, list or word, and the greatest vertex
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// For halloween: only maps with this many ghosts
    #[arg(long, value_name = "N")]
    pub(crate) ghosts: Option<usize>,
    /// Only this kind of case; `mazesmith profiles` lists them
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl ShapeOptions {
    pub(crate) fn shape(&self) -> Shape {
        let shape =
            self.size.map_or_else(Shape::new, |(width, height)| Shape::new().size(width, height));
        let shape = self.ghosts.into_iter().fold(shape, Shape::pieces);
        self.profile.iter().fold(shape, Shape::profile)
    }

    /// The flags that give this shape again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let size = self.size.map(|(width, height)| match width == height {
            true => width.to_string(),
            false => format!("{width}x{height}"),
        });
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
    /// Stop after this many cases, in all shards together
    #[arg(long, value_name = "N", value_parser = run_length, conflicts_with = "time")]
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
    pub(crate) fn refuse_if_empty(&self, has_tested: bool) -> Result<()> {
        let cause = match self.shard {
            Some(_) => "this shard got no cases; use fewer shards, or a longer run",
            None => "the run got no cases",
        };
        anyhow::ensure!(has_tested || interrupt::requested(), "nothing was tested, since {cause}");
        Ok(())
    }

    /// The flags that give the same shape and shard again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let shard = self.shard.map(|shard| format!("{}/{}", shard.index + 1, shard.count));
        [self.shape.flags(), flag("--shard", shard)].concat()
    }

    /// The scope, once it is known to make sense for the problem.
    pub(crate) fn scope(&self, problem: &impl Problem) -> Result<Scope> {
        anyhow::ensure!(
            self.shard.is_none() || self.seed.seed.is_some(),
            "--shard needs --seed, so that all shards split the same run"
        );
        let shape = self.shape.shape();
        problem.source(&shape)?;
        let time = Extent::Time(self.time.unwrap_or(Duration::from_secs(30)));
        // Without a description, a generator gets 1, 2, 3 and so on, as it does in a shell loop.
        let first = self.seed.seed.unwrap_or(1);
        Ok(Scope {
            seed: problem.setup().map_or(first, |_| self.seed.get()),
            shape,
            extent: self.count.map_or(time, Extent::Count),
            shard: self.shard(),
        })
    }
}
