mod samples;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use mazesmith_description::internal::TWINS;
use mazesmith_judge::described::guess;
use mazesmith_judge::files::store::SingleFile;
use mazesmith_solver::{Halloween, Problem};
use samples::Samples;

use crate::options::{OutputOptions, ProgramOptions};
use crate::problem::{DESCRIPTION, gallery, name};
use crate::task::Status;
use crate::terminal::{self, escaped, wrapped};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith init variant --like halloween
  mazesmith init guessed --from 1.in 2.in --solution mine.cpp
  mazesmith init downloaded --from test
  mazesmith init classic --generator gen.py --brute brute.py

The programs that are named are copied into the folder. It never replaces a file.";

#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true).multiple(true).args(["like", "from", "generators"])))]
pub(crate) struct InitArgs {
    /// The folder to write to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy this built-in or gallery problem: its whole description and a C++ solution
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from", "ProgramOptions", "OutputOptions"])]
    like: Option<String>,
    /// Guess a description from these samples, and keep them: inputs, a folder of them, or a CPH .prob file
    #[arg(long, value_name = "SAMPLE", num_args = 1..)]
    from: Vec<PathBuf>,
    #[command(flatten)]
    programs: ProgramOptions,
    #[command(flatten)]
    output: OutputOptions,
}

/// The files to write, each by its name, and what to tell the user about them.
type Start = (Vec<(PathBuf, Vec<u8>)>, String);

impl InitArgs {
    pub(crate) fn run(&self) -> Result<Status> {
        let (files, remarks) = self.like.as_deref().map_or_else(|| self.guessed(), like)?;
        let place = |name: &Path| SingleFile {
            path: self.folder.join(name),
            may_replace: |_| false,
            advice: "init never replaces a file",
        };
        // A file that is there already as it would be written is in nobody's way.
        let is_new = |(name, bytes): &&(PathBuf, Vec<u8>)| {
            fs::read(self.folder.join(name)).ok().as_ref() != Some(bytes)
        };
        let files: Vec<_> = files.iter().filter(is_new).collect();
        ensure!(!self.folder.is_file(), "{} exists and is not a folder", self.folder.display());
        files.iter().try_for_each(|(name, _)| place(name).check())?;
        files.iter().try_for_each(|(name, bytes)| place(name).write(bytes))?;
        // A script or an executable must stay one.
        for (_, path) in self.sources() {
            let copy = self.folder.join(path.file_name().unwrap_or_default());
            fs::set_permissions(copy, fs::metadata(path)?.permissions())?;
        }

        let description = self.folder.join(DESCRIPTION).display().to_string();
        let command = |words: &[&str]| {
            terminal::command_line(&words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>())
        };
        let written: String = files
            .iter()
            .map(|(name, _)| format!("Wrote {}\n", self.folder.join(name).display()))
            .collect();
        let (look, test) =
            (command(&["generate", &description]), command(&["stress", &description, "SOURCE"]));
        terminal::report(&escaped(&format!(
            "{written}{remarks}See an input:   {look}\nTest a program: {test}\n"
        )))?;
        Ok(Status::Fine)
    }

    /// The programs to copy, each with its key.
    fn sources(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let ProgramOptions { solution, brute, generators } = &self.programs;
        let single = [("solution", solution), ("brute", brute), ("checker", &self.output.checker)];
        let single = single.into_iter().filter_map(|(key, path)| Some((key, path.as_ref()?)));
        single
            .chain(generators.iter().map(|path| ("generators", path)))
            .map(|(key, path)| (key, Path::new(path)))
    }

    fn guessed(&self) -> Result<Start> {
        let Samples { all, mut keys } = Samples::of(&self.from)?;
        let (mut files, mut generators) = (Vec::<(PathBuf, Vec<u8>)>::new(), Vec::new());
        for (key, path) in self.sources() {
            let source =
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            let name = path.file_name().unwrap_or_default();
            match files.iter().find(|(other, _)| other == name) {
                Some((_, other)) => ensure!(
                    *other == source,
                    "two programs are called {}; rename one",
                    name.display()
                ),
                None => files.push((PathBuf::from(name), source)),
            }
            match key {
                "generators" => generators.push(name.to_string_lossy()),
                _ => keys.push((key, name.to_string_lossy().into())),
            }
        }
        keys.extend((!generators.is_empty()).then(|| ("generators", generators.into())));
        keys.extend(self.output.keys());
        keys.extend((!all.is_empty()).then(|| ("samples", ["samples"].into())));
        let printed = samples::printed(&self.programs)?;
        let inputs = all.iter().chain(&printed).map(|sample| (&*sample.name, &*sample.input));
        let guess = guess::from_samples(&inputs.collect::<Vec<_>>(), &keys)?;
        for (number, sample) in (1..).zip(all) {
            files.push((format!("samples/{number}.in").into(), sample.input));
            files.extend(sample.answer.map(|it| (format!("samples/{number}.ans").into(), it)));
        }
        let mut remarks =
            "Samples cannot tell these; check the lines marked `# guess:` against the statement:\n"
                .to_owned();
        remarks.extend(guess.doubts.iter().map(|doubt| wrapped(&format!("  - {doubt}"), "    ")));
        files.insert(0, (DESCRIPTION.into(), guess.text.into()));
        Ok((files, remarks))
    }
}

fn like(word: &str) -> Result<Start> {
    let name = name::shipped(word)
        .with_context(|| format!("there is no problem {word}; {}", name::advice(word)))?;
    let files = match TWINS.iter().find(|(twin, _)| *twin == name) {
        Some((_, text)) => {
            let solution = if name == Halloween.name() {
                include_str!("../../../examples/halloween/general.cpp")
            } else {
                include_str!("../../../examples/together/right.cpp")
            };
            vec![
                (DESCRIPTION.into(), text.as_bytes().into()),
                ("solution.cpp".into(), solution.into()),
            ]
        }
        None => gallery::files(name)
            .into_iter()
            .map(|(name, bytes)| (name.into(), bytes.into()))
            .collect(),
    };
    Ok((files, String::new()))
}
