use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mazesmith_judge::export::{self, FORMATS, Format};
use mazesmith_judge::interrupt;
use mazesmith_judge::store::Destination;
use mazesmith_judge::submission::Submission;
use mazesmith_judge::suite::{self, Recipe, Rejected};

use crate::json::{DataJson, RejectionJson, SuiteJson};
use crate::options::{self, SeedOption, SetterOptions};
use crate::page;
use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal::{self, BOLD, Bar, counted, escaped, seconds};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith suite halloween --out data
  mazesmith suite together --out together.zip --format icpc --seed 7 --files 5";

#[derive(Args)]
pub(crate) struct SuiteArgs {
    /// A new or empty folder, or a name that ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace what mazesmith wrote there before, and nothing else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    seed: SeedOption,
    /// The layout of the files
    #[arg(long, value_name = "NAME", default_value = FORMATS[0].name, value_parser = format())]
    format: &'static Format,
    /// Keep only the strongest N files; UVa and POJ use 1
    #[arg(long, value_name = "N", value_parser = options::count)]
    files: Option<u64>,
    /// A right solution, or a folder of them, which must pass; may be repeated
    #[arg(long, value_name = "SOURCE")]
    accepted: Vec<PathBuf>,
    #[command(flatten)]
    setter: SetterOptions,
    /// Exit with 1 if a wrong solution passes every file
    #[arg(long)]
    strict: bool,
    /// Run every known mistake on every file, and print the matrix
    #[arg(long)]
    matrix: bool,
    /// Write a report with the matrix, charts and every map, as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn format() -> impl TypedValueParser<Value = &'static Format> {
    let names =
        FORMATS.iter().map(|format| PossibleValue::new(format.name).help(format.description));
    PossibleValuesParser::new(names)
        .map(|name| FORMATS.iter().find(|format| format.name == name).unwrap_or(&FORMATS[0]))
}

impl Task for SuiteArgs {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status> {
        let destination = Destination::new(&self.out, self.force)?;
        let page = self.html.as_deref().map(page::file).transpose()?;
        let fit = self.format.fit(problem, self.setter.limits(problem))?;
        if self.force {
            let files = fit.files(self.files.map(|files| files as usize));
            let limits = self.setter.limits(problem);
            destination.expect(&self.format.foreseen_paths(problem, limits, files)?)?;
        }
        fit.warnings.iter().for_each(|warning| terminal::warning(warning));
        let (seed, started) = (self.seed.get(), Instant::now());

        let bar = Bar::new();
        let recipe = Recipe {
            seed,
            files: fit.files(self.files.map(|files| files as usize)),
            against: &self.setter.build(problem, &self.setter.against, &bar)?,
            accepted: &self.setter.build(problem, &self.accepted, &bar)?,
            whole_matrix: self.matrix || page.is_some(),
        };
        let built = suite::build(problem, &recipe, &bar);
        drop(bar);
        let suite = match built.map_err(anyhow::Error::downcast::<Rejected>) {
            Ok(suite) => suite,
            Err(rejected) => return self.reject(problem, seed, &rejected?),
        };
        let (materials, limits) =
            (problem.materials(&suite.assessment)?, self.setter.limits(problem));
        let bundle = export::export(problem.name(), &materials, &suite, self.format, limits)?;
        let report = || {
            page::report(
                problem,
                &format!("Suite with seed {seed}"),
                &suite.files,
                &suite.assessment,
                &[],
            )
        };
        let report = page.map(|file| report().map(|report| (file, report))).transpose()?;
        interrupt::check()?;
        destination.write(bundle)?;
        if let Some((file, report)) = report {
            file.write(report.as_bytes())?;
        }
        if let Some(objection) = self.format.objection_to(&self.out) {
            terminal::warning(&objection);
        }

        if self.json {
            terminal::report_json(&SuiteJson {
                data: DataJson::new(problem.name(), &suite.files, &suite.assessment),
                seed,
                suggested_time_limit_seconds: suggested_seconds(&suite.accepted),
            })?;
        } else {
            terminal::report(&self.describe(problem, &suite, started.elapsed()))?;
        }
        Ok(Status::finding_if(self.strict && suite.assessment.survivors().next().is_some()))
    }
}

impl SuiteArgs {
    fn reject(&self, problem: &impl Presented, seed: u64, rejected: &Rejected) -> Result<Status> {
        let stress =
            [vec!["stress".to_owned()], problem.arguments(), vec![rejected.name.clone()]].concat();
        let stress = terminal::command_line(&stress);
        terminal::error(&anyhow::anyhow!(
            "{rejected}\nNothing was written. To look for a small map that shows it: {stress}"
        ));
        if self.json {
            let data = DataJson { problem: problem.name(), ..DataJson::default() };
            terminal::report_json(&RejectionJson {
                data,
                seed,
                rejected: &rejected.name,
                input: &rejected.input,
            })?;
        }
        Ok(Status::Finding)
    }

    fn describe(&self, problem: &impl Presented, suite: &suite::Suite, time: Duration) -> String {
        let mut text = terminal::describe_assessment(&suite.assessment, self.matrix);
        for solution in &suite.accepted {
            let (name, slowest) = (escaped(&solution.name), seconds(solution.slowest));
            text += &format!("{name} passes every file, the slowest in {slowest}.\n");
        }
        if let Some(limit) = suggested_seconds(&suite.accepted) {
            text += &format!("Suggested time limit on a machine like this one: {limit} s.\n");
        }
        let maps: usize = suite.files.iter().map(|file| file.maps).sum();
        let (maps, files) = (counted(maps, "map"), counted(suite.files.len(), "file"));
        let out = escaped(&self.out.display().to_string());
        text + &format!(
            "{BOLD}Wrote {maps} in {files} to {out}{BOLD:#} in {}, all {}.\n",
            seconds(time),
            problem.confirmation()
        )
    }
}

/// Three times the slowest right solution, in whole seconds, if there is one.
fn suggested_seconds(accepted: &[Submission]) -> Option<u64> {
    accepted.iter().map(|solution| (solution.slowest * 3).as_secs() + 1).max()
}
