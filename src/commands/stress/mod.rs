pub(super) mod outputs;
mod report;
mod undescribed;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use mazesmith_description::internal::{Notation, Reading};
use mazesmith_judge::files;
use mazesmith_judge::files::store::Destination;
use mazesmith_judge::problem::referee::TooSlow;
use mazesmith_judge::problem::scope::{Extent, Scope, Shard};
use mazesmith_judge::problem::{Problem, input};
use mazesmith_judge::run::{Limits, Program};
use mazesmith_judge::stress::{self, Covered, Failure, Found, INPUT, ORIGINAL, Plan};
use mazesmith_judge::work::{Progress, interrupt};

use super::disagreement;
use crate::failures;
use crate::file::Maps;
use crate::json::StressJson;
use crate::options::{self, OwnCodeOptions, ScopeOptions, flag};
use crate::present::{Presented, Shown};
use crate::problem::name::{self, NameParser};
use crate::task::{self, Status, Task};
use crate::terminal::{self, Bar, escaped};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith stress halloween mine.cpp
  mazesmith stress together --count 500 -- ./mine
  mazesmith stress problem.toml mine.cpp --brute brute.py
  mazesmith stress mine.cpp --generator gen.py --brute brute.py

This is not a sandbox: the program runs with your rights.";

/// A brute force is compared with the solution on so many files first, for so long at most.
const CROSSCHECKED: (u64, Duration) = (200, Duration::from_secs(3));

#[derive(Args)]
pub(crate) struct StressCommand {
    /// A name that `mazesmith problems` lists, a .toml file, or a folder with problem.toml; with
    /// --generator it may be left out
    #[arg(value_parser = NameParser, hide_possible_values = true)]
    #[arg(required_unless_present = "generators")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    task: StressArgs,
    #[command(flatten)]
    additions: OwnCodeOptions,
}

impl StressCommand {
    pub(crate) fn run(&self) -> Result<Status> {
        let StressCommand { problem, task, additions } = self;
        let has_program = task.source.is_some() || !task.command.is_empty();
        match problem {
            Some(problem) if has_program => task::run_on(problem, task, additions),
            None if has_program => undescribed::run(task, None, additions),
            Some(source) if !name::is_problem(source) => {
                undescribed::run(task, Some(source), additions)
            }
            _ => anyhow::bail!("the program to test is missing: give a SOURCE, or `-- COMMAND`"),
        }
    }
}

#[derive(Args)]
pub(crate) struct StressArgs {
    /// A source file in C, C++, Go, Java, Kotlin, Python or Rust, or an executable
    #[arg(conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A command to run as it is, without a shell
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    scope: ScopeOptions,
    /// Shrink this failing input of your own; with --count or --time, go on if it passes
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The time limit for one file [default: the problem's, or 2s]
    #[arg(long, value_name = "T", value_parser = options::duration)]
    time_limit: Option<Duration>,
    /// The memory limit for one file [default: the problem's, or 256M]
    #[arg(long, value_name = "M", value_parser = options::memory)]
    memory_limit: Option<u64>,
    /// Build C or C++ with the address and undefined-behaviour sanitizers, under 4 times the limits
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,
    /// Shrink a failure for at most this long
    #[arg(long, value_name = "T", default_value = "20s", value_parser = options::duration)]
    shrink_time: Duration,
    /// Save a failure in this new or empty folder [default: the next free mazesmith-failures/N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace what mazesmith wrote there before, and nothing else
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Task for StressArgs {
    fn run<P: Presented>(&self, problem: &P) -> Result<Status> {
        self.test(problem, self.source.as_deref())
    }
}

impl StressArgs {
    /// Tests that source, or else the command.
    fn test<P: Shown>(&self, problem: &P, source: Option<&Path>) -> Result<Status> {
        let destination =
            self.out.as_deref().map(|out| Destination::new(out, self.force)).transpose()?;
        destination.iter().try_for_each(|destination| destination.expect(&stress::SAVED))?;
        let from = self.from.as_deref().map(|path| own_maps(problem, path)).transpose()?;
        let generates = from.is_none() || self.scope.has_extent();
        let scope = generates.then(|| self.scope.scope(problem)).transpose()?;
        let seed = scope.as_ref().map_or(self.scope.seed.seed.unwrap_or(0), |scope| scope.seed);

        let bar = Bar::new();
        let (program, prepared) =
            rayon::join(|| self.program(problem, source, &bar), || problem.prepare());
        let program = prepared.and(program)?;
        if let Some(scope) = &scope {
            let extent = Extent::Files(CROSSCHECKED.0, CROSSCHECKED.1);
            let scope = Scope { extent, shard: Shard::WHOLE, ..scope.clone() };
            if let Some(found) = stress::crosscheck(problem, &scope, &bar)?
                && found.difference.is_some()
            {
                drop(bar);
                let (text, _) =
                    disagreement::describe(problem, &scope, &found, &self.scope.shape.flags());
                terminal::note(&text);
                anyhow::bail!("{} was not tested, since there is no answer to trust", program.name);
            }
        }
        let (plan, started) = (
            Plan { from: from.unwrap_or_default(), scope, shrink_time: self.shrink_time },
            Instant::now(),
        );
        let (covered, failure) = stress::stress(problem, &program, &plan, &bar)?;
        drop(bar);
        if covered.files == 0 && covered.is_partial() {
            return Err(TooSlow.into());
        }
        self.scope.refuse_if_empty(covered.maps > 0 || failure.is_some())?;
        if failure.is_none() && generates && !interrupt::requested() {
            refuse_if_idle(problem, &covered)?;
        }
        if covered.white_space_files > 0 {
            terminal::warning(
                "the output is right but for its white space, which some judges do not forgive",
            );
        }

        let from_saved = |failure: &Failure<P::Map>, file: PathBuf| {
            let sanitize = failure.needs_sanitizers.then(|| "--sanitize".to_owned());
            self.command_line(
                problem,
                source,
                [flag("--from", Some(file.display())), Vec::from_iter(sanitize)].concat(),
            )
        };
        let again = |failure: &Failure<P::Map>, folder: Option<&Path>| {
            let seeded = |count: Option<u64>| {
                [flag("--seed", Some(seed)), flag("--count", count), self.scope.flags()].concat()
            };
            let flags = match (failure.origin, folder) {
                (Found::Own, _) if self.from.is_some() => {
                    flag("--from", self.from.as_ref().map(|from| from.display()))
                }
                // A user's generator may take no notice of its seed.
                (Found::After(count), _) if problem.generators() == 0 => seeded(Some(count)),
                (_, Some(folder)) => return from_saved(failure, folder.join(ORIGINAL)),
                (_, None) if generates => seeded(None),
                (_, None) => flag("--from", self.from.as_ref().map(|from| from.display())),
            };
            self.command_line(problem, source, flags)
        };
        let retest = |failure: &Failure<P::Map>, folder: &Path| {
            escaped(&from_saved(failure, folder.join(INPUT)))
        };
        let saved = failure.as_ref().map(|failure| {
            let bundle = |folder: &Path| {
                let page = report::page(problem, &program, failure, &retest(failure, folder));
                failure.bundle(problem.name(), seed, page, &again(failure, Some(folder)))
            };
            match destination.zip(self.out.clone()) {
                Some((destination, out)) => destination.write(bundle(&out)).map(|()| out),
                None => failures::save_numbered(bundle),
            }
        });
        let folder = saved.as_ref().and_then(|saved| saved.as_ref().ok());
        let again = failure.as_ref().map(|failure| again(failure, folder.map(PathBuf::as_path)));

        if self.json {
            let failure = failure.as_ref();
            terminal::report_json(&StressJson {
                problem: problem.name(),
                seed,
                maps: covered.maps,
                files: covered.files,
                verdict: failure.map_or(covered.verdict(), |failure| failure.verdict.name()),
                compared_up_to: covered.compared_up_to().map(|sizes| {
                    sizes.iter().map(|(name, value)| (name.as_str(), *value)).collect()
                }),
                time_limit_seconds: program.limits.time.as_secs_f64(),
                memory_limit_bytes: program.limits.memory,
                diagnosis: failure
                    .and_then(|failure| failure.diagnosis.fault)
                    .map(|(name, _)| name),
                clues: failure.map_or(&covered.clues, |failure| &failure.diagnosis.clues),
                input: failure
                    .map(|failure| String::from_utf8_lossy(&failure.smallest.input).into_owned()),
                saved: folder.map(|folder| folder.display().to_string()),
                reproduce: again,
            })?;
        } else if let Some((failure, again)) = failure.as_ref().zip(again) {
            let mut text = report::failure(problem, &program, &covered, failure) + "\n";
            text += &format!("The limits were {}.\n", report::limits(&program));
            if let Some(folder) = folder {
                let retest = retest(failure, folder);
                text += &escaped(&format!(
                    "Saved in {}; open failure.html there to see it drawn.\n{}Test a fix: {retest}\n",
                    folder.display(),
                    report::keeping(problem, folder)
                ));
            }
            text += &format!("Reproduce:  {}\n", escaped(&again));
            let input = folder.map(|folder| folder.join(INPUT));
            terminal::report(&(text + &undescribed::advice(problem, input.as_deref())))?;
        } else if covered.files > 0 || !interrupt::requested() {
            let text = report::success(problem, &program, &covered, started.elapsed(), generates);
            terminal::report(&(text + &undescribed::advice(problem, None)))?;
        }
        saved.transpose()?;
        Ok(Status::finding_if(failure.is_some()))
    }

    fn program(
        &self,
        problem: &impl Problem,
        source: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Program> {
        let usual = problem.limits();
        let time = self.time_limit.unwrap_or(usual.time);
        let limits = Limits { time, memory: self.memory_limit.unwrap_or(usual.memory) };
        progress.stage("building", None);
        match source {
            Some(source) => {
                Program::from_file(source, limits, self.sanitize).inspect(terminal::build_notes)
            }
            None => Program::from_command(self.command.clone(), limits),
        }
    }

    /// A command that tests the same program under the same limits, with those other flags.
    fn command_line(
        &self,
        problem: &impl Shown,
        source: Option<&Path>,
        flags: Vec<String>,
    ) -> String {
        let command = self.command.iter().map(|word| word.to_string_lossy().into_owned());
        let words = [
            vec!["stress".to_owned()],
            problem.arguments(),
            Vec::from_iter(source.map(|source| source.display().to_string())),
            flags,
            flag("--time-limit", self.time_limit.map(options::spelled_time)),
            flag("--memory-limit", self.memory_limit.map(options::spelled_memory)),
            Vec::from_iter(self.sanitize.then(|| "--sanitize".to_owned())),
            source.is_none().then(|| "--".to_owned()).into_iter().chain(command).collect(),
        ];
        terminal::command_line(&words.concat())
    }
}

/// Fails if a run without a failure shows nothing, through the fault of one of the user's programs.
fn refuse_if_idle(problem: &impl Problem, covered: &Covered) -> Result<()> {
    let keys = problem.setup().map(|setup| setup.settings());
    anyhow::ensure!(
        keys.is_some() || covered.maps > 1 || !covered.has_run_dry,
        "the generator printed the same input every time; it is run as `GENERATOR SEED`, and must \
         seed its random numbers with that argument"
    );
    let is_brute = keys.is_none_or(|keys| keys.solution.is_none());
    match problem.answerer().filter(|_| is_brute && covered.compared_up_to().is_none()) {
        Some(name) if keys.is_none() || covered.files > 1 => anyhow::bail!(
            "the {name} answered none of {}: it is too slow for them, gives them up, or never ends",
            terminal::counted(covered.files, "input")
        ),
        _ => Ok(()),
    }
}

/// The maps of the user's file, or of a saved failure's folder. A program owes nothing to a map
/// that breaks the rules, so one that does is an error.
fn own_maps<P: Problem>(problem: &P, path: &Path) -> Result<Vec<P::Map>> {
    let path =
        if path.is_dir() || files::is_archive(path) { path.join(INPUT) } else { path.to_owned() };
    let mut maps = Maps::open_whole(&path, |source| problem.notation().read(source))?;
    let (mut own, mut referee) = (Vec::new(), problem.referee());
    while let Some(map) = maps.next_map()? {
        if let Some(defect) = input::defects(&maps.reading, &mut *referee, &map)?.into_iter().next()
        {
            return Err(maps.error(defect));
        }
        own.push(map);
    }
    let (name, noun) = (&maps.name, problem.noun());
    anyhow::ensure!(!own.is_empty(), "{name} holds no {noun}s");
    if let Some(blemish) = maps.reading.blemishes().first() {
        terminal::warning(&format!(
            "{name}: {}; the program gets its {noun}s in the exact format",
            blemish.message()
        ));
    }
    Ok(own)
}
