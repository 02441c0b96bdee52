//! The options that change what the problem is.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazesmith_description::internal::{GeneratorKey, Settings, Written};
use mazesmith_judge::problem::compare::Strictness;
use serde_json::Value;

use super::flag;

const STRICTNESSES: [(&str, Strictness); 3] = [
    ("tokens", Strictness::Tokens),
    ("ignore-case", Strictness::IgnoreCase),
    ("lines", Strictness::Lines),
];

/// What a subcommand lets the user add to a problem.
pub(crate) trait Additions: Args {
    fn rules(&self) -> Vec<String> {
        Vec::new()
    }

    /// Lays what is given over the problem's keys.
    fn overlay(&self, _keys: &mut Settings) -> Result<()> {
        Ok(())
    }

    /// The flags that give the same again.
    fn flags(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) type JudgingOptions = Both<WhereOption, OutputOptions>;
pub(crate) type OwnCodeOptions = Both<JudgingOptions, ProgramOptions>;

#[derive(Args)]
pub(crate) struct NoAdditions;

impl Additions for NoAdditions {}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Both<A: Additions, B: Additions> {
    #[command(flatten)]
    pub(crate) first: A,
    #[command(flatten)]
    pub(crate) second: B,
}

impl<A: Additions, B: Additions> Additions for Both<A, B> {
    fn rules(&self) -> Vec<String> {
        [self.first.rules(), self.second.rules()].concat()
    }

    fn overlay(&self, keys: &mut Settings) -> Result<()> {
        self.first.overlay(keys)?;
        self.second.overlay(keys)
    }

    fn flags(&self) -> Vec<String> {
        [self.first.flags(), self.second.flags()].concat()
    }
}

#[derive(Args)]
pub(crate) struct WhereOption {
    /// One more rule, such as "w, h <= 8"; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true, display_order = 90)]
    rules: Vec<String>,
}

impl Additions for WhereOption {
    fn rules(&self) -> Vec<String> {
        self.rules.clone()
    }

    fn flags(&self) -> Vec<String> {
        self.rules.iter().flat_map(|rule| flag("--where", Some(rule))).collect()
    }
}

/// How an output is judged.
#[derive(Args)]
pub(crate) struct OutputOptions {
    /// How outputs are compared: by their words, in any letter case, or minding line breaks too
    #[arg(long, value_name = "NAME", value_parser = strictness(), display_order = 91)]
    compare: Option<Strictness>,
    /// Let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = tolerance, display_order = 92)]
    tolerance: Option<f64>,
    /// A testlib-style program that judges an output, where several are right
    #[arg(long, value_name = "SOURCE", display_order = 93)]
    #[arg(conflicts_with_all = ["compare", "tolerance"])]
    pub(crate) checker: Option<String>,
}

impl OutputOptions {
    /// What is given besides a checker, as keys of a description.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let compare = self.compare.map(|it| ("compare", STRICTNESSES[it as usize].0.into()));
        compare.into_iter().chain(self.tolerance.map(|it| ("tolerance", it.into())))
    }
}

impl Additions for OutputOptions {
    fn overlay(&self, keys: &mut Settings) -> Result<()> {
        if let Some((name, _)) = self.keys().next() {
            ensure!(
                keys.checker.is_none(),
                "--{name} does not apply, since the problem has a checker"
            );
        }
        keys.compare = self.compare.map(Written::given).or(keys.compare.take());
        keys.tolerance = self.tolerance.map(Written::given).or(keys.tolerance.take());
        if let Some(source) = &self.checker {
            keys.checker = Some(program("--checker", source, keys)?);
            (keys.compare, keys.tolerance) = (None, None);
        }
        Ok(())
    }

    fn flags(&self) -> Vec<String> {
        [
            flag("--compare", self.compare.map(|it| STRICTNESSES[it as usize].0)),
            flag("--tolerance", self.tolerance),
            flag("--checker", self.checker.as_ref()),
        ]
        .concat()
    }
}

/// The user's own programs.
#[derive(Args)]
pub(crate) struct ProgramOptions {
    /// The trusted solution, which gives the expected output
    #[arg(long, value_name = "SOURCE", display_order = 80)]
    pub(crate) solution: Option<String>,
    /// A slow program that is surely right; it answers what it can, and a solution is held to it
    #[arg(long, value_name = "SOURCE", display_order = 81)]
    pub(crate) brute: Option<String>,
    /// A program that prints an input when it is run as `SOURCE SEED`; may be repeated
    #[arg(long = "generator", value_name = "SOURCE", display_order = 82)]
    pub(crate) generators: Vec<String>,
}

impl Additions for ProgramOptions {
    fn overlay(&self, keys: &mut Settings) -> Result<()> {
        if let Some(source) = &self.solution {
            keys.solution = Some(program("--solution", source, keys)?);
        }
        if let Some(source) = &self.brute {
            keys.brute = Some(program("--brute", source, keys)?);
        }
        for source in &self.generators {
            let program = program("--generator", source, keys)?;
            keys.generators.push(GeneratorKey { program, arguments: Vec::new() });
        }
        Ok(())
    }

    fn flags(&self) -> Vec<String> {
        let generators = self.generators.iter().flat_map(|it| flag("--generator", Some(it)));
        let others = [("--solution", &self.solution), ("--brute", &self.brute)];
        generators.chain(others.iter().flat_map(|(name, it)| flag(name, it.as_ref()))).collect()
    }
}

/// The key for the program that a flag names.
fn program(flag: &str, source: &str, keys: &Settings) -> Result<Written<String>> {
    if let Some(name) = keys.built_in {
        anyhow::bail!(
            "`{name}` is built in, and takes no {flag}; `mazesmith init DIR --like {name}` writes a copy that does"
        );
    }
    Path::new(source)
        .metadata()
        .with_context(|| format!("cannot read {source}, which {flag} names"))?;
    Ok(Written::given(source.to_owned()))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number from 0 up, such as 1e-6")
}

fn strictness() -> impl TypedValueParser<Value = Strictness> {
    PossibleValuesParser::new(STRICTNESSES.map(|(name, _)| name)).map(|name| {
        STRICTNESSES
            .iter()
            .find(|(known, _)| *known == name)
            .map_or_else(Strictness::default, |found| found.1)
    })
}
