use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use mazesmith_judge::builtin::crosscheck::{self, Enumeration, Tally};
use mazesmith_judge::builtin::{BuiltIn, Catalogued, find_fault};
use mazesmith_judge::described::Described;
use mazesmith_judge::problem::Problem;
use mazesmith_judge::stress;
use mazesmith_judge::work::interrupt;
use mazesmith_solver::text;

use super::disagreement;
use crate::json::CrosscheckJson;
use crate::options::{self, ScopeOptions, flag};
use crate::present::Shown;
use crate::task::{Status, TaskByKind};
use crate::terminal::{self, BAD, Bar, GOOD, counted, escaped, grouped, seconds};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith crosscheck problem.toml --brute brute.py --count 200
  mazesmith crosscheck halloween --count 500
  mazesmith crosscheck together --exhaustive 3
  mazesmith crosscheck halloween --fault swaps

It stops at the first discrepancy, shrinks it, and prints the command that finds it again.";

#[derive(Args)]
pub(crate) struct CrosscheckArgs {
    #[command(flatten)]
    scope: ScopeOptions,
    /// Built-in problems: visit every map of this size, solvable or not
    #[arg(long, value_name = "SIZE", value_parser = options::size)]
    #[arg(conflicts_with_all = ["count", "time", "size", "profile"])]
    exhaustive: Option<(usize, usize)>,
    /// Built-in problems: let every map break rules (loops, rooms, no solution), not just a quarter of them
    #[arg(long)]
    relaxed: bool,
    /// Built-in problems: check this known mistake instead of the packed solver
    #[arg(long, value_name = "NAME")]
    fault: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl TaskByKind for CrosscheckArgs {
    fn on_described(&self, problem: &Described) -> Result<Status> {
        if self.exhaustive.is_some() || self.relaxed || self.fault.is_some() {
            bail!(
                "--exhaustive, --relaxed and --fault serve the built-in problems, halloween and together"
            );
        }
        let (scope, bar) = (self.scope.scope(problem)?, Bar::new());
        let found = stress::crosscheck(problem, &scope, &bar)?.context(
            "`crosscheck` holds a solution to a brute force, and needs both: give the keys `solution` \
             and `brute`, or --solution and --brute",
        )?;
        drop(bar);
        self.scope.refuse_if_empty(found.covered.maps > 0)?;
        disagreement::report(problem, &scope, &found, &self.scope.flags(), self.json)
    }

    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        if problem.arguments().len() > 1 {
            bail!(
                "a built-in problem's solvers are compared on all its maps, and by their answers alone; leave out {}",
                problem.arguments()[1]
            );
        }
        let fault = self.fault.as_ref().map(|name| find_fault(problem.inner, name)).transpose()?;
        let scope = self.exhaustive.is_none().then(|| self.scope.scope(problem)).transpose()?;
        interrupt::defer();
        let (bar, started) = (Bar::new(), Instant::now());
        let tally = match &scope {
            Some(scope) => {
                crosscheck::random(problem.inner, scope, self.relaxed, fault.as_ref(), &bar)?
            }
            None => {
                let (size, pieces) = (self.exhaustive.unwrap_or_default(), self.scope.shape.ghosts);
                let all =
                    Enumeration { size, pieces, relaxed: self.relaxed, shard: self.scope.shard() };
                crosscheck::exhaustive(problem.inner, all, fault.as_ref(), &bar)?
            }
        };
        drop(bar);
        self.scope.refuse_if_empty(tally.maps > 0)?;

        let seed = scope.map(|scope| scope.seed);
        let again =
            tally.discrepancy.as_ref().map(|found| self.command(problem, seed, found.count));
        if self.json {
            let found = tally.discrepancy.as_ref();
            terminal::report_json(&CrosscheckJson {
                problem: problem.name(),
                seed,
                maps: tally.maps,
                solvable: Some(tally.solvable),
                layouts: self.exhaustive.map(|_| tally.layouts),
                discrepancies: u8::from(found.is_some()),
                input: found.map(|found| text::input(&found.maps)),
                reproduce: again,
            })?;
        } else {
            terminal::report(&describe(&tally, started.elapsed(), again))?;
        }
        Ok(Status::finding_if(tally.discrepancy.is_some()))
    }
}

impl CrosscheckArgs {
    /// The command that finds a discrepancy again.
    fn command(&self, problem: &impl Problem, seed: Option<u64>, count: u64) -> String {
        let words = [
            vec!["crosscheck".to_owned(), problem.name().to_owned()],
            flag("--seed", seed),
            flag("--count", seed.map(|_| count)),
            flag(
                "--exhaustive",
                self.exhaustive.map(|(width, height)| format!("{width}x{height}")),
            ),
            self.scope.flags(),
            Vec::from_iter(self.relaxed.then(|| "--relaxed".to_owned())),
            flag("--fault", self.fault.as_ref()),
        ];
        terminal::command_line(&words.concat())
    }
}

fn describe<P: Catalogued>(tally: &Tally<P>, time: Duration, again: Option<String>) -> String {
    let layouts = if tally.layouts > 0 {
        format!(" on {}", counted(tally.layouts, "layout"))
    } else {
        String::new()
    };
    let (maps, solvable) = (counted(tally.maps, "map"), grouped(tally.solvable));
    let rate = grouped((tally.maps as f64 / time.as_secs_f64()) as u64);
    let summary = format!(
        "Checked {maps}{layouts} ({solvable} solvable) in {}, {rate} maps/s.\n",
        seconds(time)
    );
    let Some((found, again)) = tally.discrepancy.as_ref().zip(again) else {
        return format!("{summary}{GOOD}No discrepancies.{GOOD:#}\n");
    };
    let (what, input) = (&found.what, text::input(&found.maps));
    format!(
        "{summary}{BAD}Discrepancy:{BAD:#} {what}, on\n\n{input}\nReproduce: {}\n",
        escaped(&again)
    )
}
