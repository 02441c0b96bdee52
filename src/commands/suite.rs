use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use mazesmith_generator::Shape;
use mazesmith_judge::files::store::Destination;
use mazesmith_judge::grade::solutions::Solutions;
use mazesmith_judge::package::{FORMATS, Format};
use mazesmith_judge::problem::scope::{Extent, Scope, Shard};
use mazesmith_judge::run::Limits;
use mazesmith_judge::stress;
use mazesmith_judge::suite::{self, Earlier, Recipe, Rejected, Suite};
use mazesmith_judge::work::{Progress, interrupt};

use super::disagreement;
use crate::json::SuiteJson;
use crate::options::{self, SeedOption, SetterOptions};
use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal::{self, BOLD, Bar, Evidence, counted, escaped, seconds, wrapped};
use crate::{page, rejection};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith suite halloween --out data
  mazesmith suite together --out together.zip --format icpc --seed 7 --files 5
  mazesmith suite problem.toml --out maze.zip --format icpc --time-limit auto
  mazesmith suite halloween --from data --out data-dmoj.zip --format dmoj

It exits with 1 if a wrong solution of yours survives, and the package is written all the same; \
or if a right one fails or is over the limits, and nothing is.";

/// The least time limit that is ever suggested.
const LEAST_AUTO: Duration = Duration::from_secs(1);
/// How far the solution is held to a brute force before any data is made.
const CROSSCHECKED: Extent = Extent::Files(1000, Duration::from_secs(10));

#[derive(Args)]
pub(crate) struct SuiteArgs {
    /// A new or empty folder, or a name that ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace what mazesmith wrote there before, and nothing else
    #[arg(long)]
    force: bool,
    /// Keep the inputs of this suite, folder or archive that are still valid, answer them again, and
    /// search only for what is missing; with --force it may be the same as --out
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedOption,
    /// The layout of the files
    #[arg(long, value_name = "NAME", default_value = FORMATS[0].name, value_parser = format())]
    format: &'static Format,
    /// Keep only the strongest N files; UVa and POJ use 1
    #[arg(long, value_name = "N", value_parser = options::count)]
    files: Option<u64>,
    #[command(flatten)]
    setter: SetterOptions,
    /// Exit with 1 if a known mistake survives, as for a wrong solution of yours
    #[arg(long)]
    strict: bool,
    /// Run every known mistake on every file, and print the matrix
    #[arg(long)]
    matrix: bool,
    /// Write a report with the matrix, charts and the cases, as one page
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
        self.setter.spare();
        let earlier = self.from.as_deref().map(Earlier::find).transpose()?;
        let mut destination = self.destination(earlier.as_ref())?;
        self.check_out_is_not_read(problem)?;
        let page = self.html.as_deref().map(page::file).transpose()?;
        let (mut limits, is_time_auto) =
            (self.setter.limits(problem), self.setter.is_time_auto(problem));
        if is_time_auto {
            limits.time = LEAST_AUTO;
        }
        let fit = self.format.fit(problem, limits)?;
        if self.force {
            let files = fit.files(self.files.map(|files| files as usize));
            destination.expect(&self.format.foreseen_paths(problem, limits, files)?)?;
        }
        fit.warnings.iter().for_each(|warning| terminal::warning(warning));
        let written = problem.setup().and_then(|setup| setup.settings().seed.as_ref());
        let known = written.map(|key| key.value).or(earlier.as_ref().and_then(|it| it.seed));
        let seed = self.seed.seed.or(known).unwrap_or_else(|| self.seed.get());
        if self.from.is_none() && Earlier::is_suite_at(&self.out) {
            let (out, hint) = (self.out.display(), self.hint_at_from());
            terminal::warning(&format!("--force is going to replace the inputs in {out}; {hint}"));
        }
        let (started, bar) = (Instant::now(), Bar::logged());
        let scope = Scope { seed, shape: Shape::new(), extent: CROSSCHECKED, shard: Shard::WHOLE };
        let checked = stress::crosscheck(problem, &scope, &bar)?;
        if let Some(found) = checked.as_ref().filter(|found| found.difference.is_some()) {
            drop(bar);
            terminal::warning("nothing was written to --out, since there is no answer to trust");
            return disagreement::report(problem, &scope, found, &[], self.json);
        }

        let recipe = Recipe {
            earlier: earlier.as_ref(),
            takes_name: self.format.takes_name,
            seed,
            files: self.files.map(|files| files as usize),
            most_files: fit.most_files,
            limits,
            is_time_auto,
            packs_solutions: self.format.files_solutions,
            judges_samples: self.format.judges_samples,
            whole_matrix: self.matrix || page.is_some(),
        };
        let mut solutions = self.setter.build(problem, &bar)?;
        let suite = match self
            .build(problem, &mut solutions, recipe, &fit.warnings, &bar)
            .map_err(anyhow::Error::downcast::<Rejected>)
        {
            Ok(suite) => suite,
            Err(rejected) => {
                drop(bar);
                let rejected = rejected?;
                let limits = Limits { time: rejected.time_limit, ..limits };
                return rejection::report(problem, seed, limits, &rejected, self.json);
            }
        };
        let command = super::recorded::command(seed);
        let (bundle, warnings) = self.format.export(problem, &suite, &command, &bar)?;
        bar.stage("writing the package", None);
        let report =
            || page::report(problem, &page::Subject::of_suite(&suite), &solutions.wrong, &bar);
        let report = page.map(|file| report().map(|report| (file, report))).transpose()?;
        interrupt::check()?;
        drop(bar);
        let dropped = suite.changes.iter().flat_map(|changes| &changes.dropped);
        destination.save_first(dropped.flat_map(|dropped| &dropped.files));
        destination.write(bundle)?;
        if let Some((file, report)) = report {
            file.write(report.as_bytes())?;
        }
        if let Some(objection) = self.format.objection_to(&self.out) {
            terminal::warning(&objection);
        }

        warnings.iter().chain(&suite.notes).for_each(|note| terminal::warning(note));
        let evidence = Evidence::of(&suite);
        evidence.warn();

        if self.json {
            let mut json = SuiteJson::new(problem.name(), &suite);
            json.agreed = checked.map(|found| found.covered.maps);
            terminal::report_json(&json)?;
        } else {
            let agreed = checked.map(|found| disagreement::agreement(&found, problem.noun()));
            agreed.iter().try_for_each(|text| terminal::report(&(wrapped(text, "") + "\n")))?;
            terminal::report(&self.describe(problem, &suite, &evidence, started.elapsed()))?;
        }
        let mut survivors = suite.assessment.survivors_anywhere();
        Ok(Status::finding_if(survivors.any(|row| self.strict || row.is_program())))
    }
}

impl SuiteArgs {
    /// Where the suite goes, in place of any earlier tests that lie there.
    fn destination(&self, earlier: Option<&Earlier>) -> Result<Destination> {
        let mut destination = Destination::new(&self.out, self.force).map_err(|error| {
            match !self.force && earlier.is_none() && Earlier::is_suite_at(&self.out) {
                true => {
                    anyhow!("{error:#}\n--force alone replaces its inputs; {}", self.hint_at_from())
                }
                false => error,
            }
        })?;
        destination.take_over(earlier.iter().flat_map(|earlier| earlier.files()));
        Ok(destination)
    }

    fn hint_at_from(&self) -> String {
        let out = self.out.display().to_string();
        let out = shlex::try_quote(&out).unwrap_or_default();
        format!("to keep those that are still valid, add --from {out}")
    }

    /// The next run would take what is written there for the setter's own, and publish it as
    /// samples, or build it as solutions.
    fn check_out_is_not_read(&self, problem: &impl Presented) -> Result<()> {
        let Some(setup) = problem.setup() else { return Ok(()) };
        let out = std::path::absolute(&self.out)?;
        let out = out.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or(out);
        for (key, path) in setup.named_paths() {
            ensure!(
                !path.canonicalize().is_ok_and(|path| out.starts_with(path)),
                "--out lies in {}, which `{key}` in {} names; write to another place",
                path.display(),
                setup.file
            );
        }
        Ok(())
    }

    /// `said` has the format's warnings so far.
    fn build(
        &self,
        problem: &impl Presented,
        solutions: &mut Solutions,
        mut recipe: Recipe,
        said: &[String],
        bar: &Bar,
    ) -> Result<Suite> {
        loop {
            let mut suite = suite::build(problem, solutions, &recipe, bar)?;
            if suite.limits == recipe.limits {
                return Ok(suite);
            }
            // A judge may take fewer files at the time limit that has come out.
            let fit = self.format.fit(problem, suite.limits)?;
            if fit.most_files.is_none_or(|most| suite.files.len() <= most) {
                suite.notes.extend(fit.warnings.into_iter().filter(|it| !said.contains(it)));
                return Ok(suite);
            }
            recipe.most_files = fit.most_files;
        }
    }

    fn describe(
        &self,
        problem: &impl Presented,
        suite: &Suite,
        evidence: &Evidence,
        time: Duration,
    ) -> String {
        let labels = evidence.labels();
        let matrix = self.matrix.then_some(&labels[..]);
        let mut text = subtasks(suite) + &terminal::describe_assessment(&suite.assessment, matrix);
        text += &evidence.describe(self.matrix);
        if let Some((from, changes)) = self.from.as_ref().zip(suite.changes.as_ref()) {
            text += if text.ends_with("\n\n") { "" } else { "\n" };
            text += &terminal::describe_changes(from, changes, &suite.files);
        }
        if let Some(limit) = suite.suggested_limit {
            let taken =
                if self.setter.is_time_auto(problem) { ", which the package has" } else { "" };
            let limit = limit.as_secs();
            text +=
                &format!("Suggested time limit on a machine like this one: {limit} s{taken}.\n");
        }
        let maps: usize = suite.files.iter().map(|file| file.maps).sum();
        let (maps, files) = (counted(maps, problem.noun()), counted(suite.files.len(), "file"));
        let out = escaped(&self.out.display().to_string());
        text + &format!(
            "{BOLD}Wrote {maps} in {files} to {out}{BOLD:#} in {}, all {}.\n",
            seconds(time),
            problem.confirmation()
        )
    }
}

/// A line for each subtask, with its points, files and rules.
fn subtasks(suite: &Suite) -> String {
    let line = |(place, subtask): (usize, &suite::Subtask)| {
        let names = suite.files.iter().filter(|file| file.subtask == Some(place));
        let files = terminal::named_files(names.map(|file| &*file.name));
        let rules = match &subtask.rules[..] {
            [] => "no further rules".to_owned(),
            rules => escaped(&rules.join("; ")),
        };
        let points = counted(subtask.points, "point");
        let more = match &subtask.includes[..] {
            [] => String::new(),
            places => format!(" and those of {}", terminal::named_subtasks(places)),
        };
        wrapped(&format!("  {:>2}  {points}, {files}{more}: {rules}", place + 1), "      ")
    };
    match &*suite.subtasks.iter().enumerate().map(line).join("") {
        "" => String::new(),
        lines => format!("{BOLD}Subtasks{BOLD:#}\n{lines}\n"),
    }
}
