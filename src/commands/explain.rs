use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mazesmith_description::internal::{Notation, Reading};
use mazesmith_judge::builtin::{BuiltIn, Catalogued, fault, find_fault};
use mazesmith_judge::described::Described;
use mazesmith_judge::problem::Problem;
use mazesmith_judge::problem::trusted::Role;

use crate::builtin::{Story, draw_story, player};
use crate::file::{FileArgument, Maps};
use crate::present::Shown;
use crate::task::{Status, TaskByKind, only_built_in};
use crate::terminal::{self, BOLD, counted};
use crate::{described, options, page};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith explain halloween maps.in --case 2
  mazesmith explain halloween maps.in --fault swaps --html swaps.html
  mazesmith explain problem.toml sample.in --html sample.html

A described problem's cases are drawn beside the output of its trusted solution.";

/// The most maps that are explained at once.
const MOST_MAPS: usize = 1000;

#[derive(Args)]
pub(crate) struct ExplainArgs {
    #[command(flatten)]
    file: FileArgument,
    /// Only this case of the file, counted from 1 [default: every case]
    #[arg(long, value_name = "K", value_parser = options::count)]
    case: Option<u64>,
    /// Show what this known mistake makes of the map, and mark its first illegal step (built-in problems)
    #[arg(long, value_name = "NAME")]
    fault: Option<String>,
    /// Also draw the cases in one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl TaskByKind for ExplainArgs {
    fn on_described(&self, problem: &Described) -> Result<Status> {
        if self.fault.is_some() {
            return Err(only_built_in("explain --fault", problem));
        }
        let page = self.html.as_deref().map(page::file).transpose()?;
        // Only where every map is kept does the size of the file matter.
        let open = if self.case.is_some() { Maps::open } else { Maps::open_whole };
        let mut maps = open(self.file.path(), |source| problem.notation().read(source))?;
        let chosen = self.choose(&mut maps, problem.noun(), |_, _| {})?;
        if !problem.has(Role::Solution) {
            terminal::warning("the description names no `solution`, so there is no output to show");
        }
        let explanations = described::explain(problem, chosen, page.is_some())?;
        if let Some(file) = page {
            let body = described::page_body(problem, &explanations);
            file.write(page::document(problem.title(), &maps.name, body).as_bytes())?;
        }
        print(explanations.into_iter().map(|it| (it.title, it.text)))
    }

    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        let fault = self.fault.as_ref().map(|name| find_fault(problem.inner, name)).transpose()?;
        let page = self.html.as_deref().map(page::file).transpose()?;
        let mut maps = Maps::open(self.file.path(), |source| problem.notation().read(source))?;

        let mut solver = fault.as_ref().map(|fault| (fault, fault.solver()));
        let chosen = self.choose(&mut maps, problem.noun(), |number, map| {
            // A stale mistake depends on the maps before.
            if let Some((fault, solver)) = &mut solver
                && fault.class == fault::Class::Stale
                && Some(number) < self.case
            {
                solver(map);
            }
        })?;
        let tell = |(number, map)| {
            let title = format!("Map {number}");
            match &mut solver {
                Some((fault, solver)) => Story::of_fault(title, map, fault, solver(&map)),
                None => Story::of(title, map),
            }
        };
        let stories: Vec<_> = chosen.into_iter().map(tell).collect();
        if let Some(file) = page {
            file.write(page::document(problem.title(), &maps.name, player(&stories)).as_bytes())?;
        }
        print(stories.iter().map(|story| (story.title.clone(), draw_story(story))))
    }
}

impl ExplainArgs {
    /// The maps to explain, with their numbers. `pass` sees each of the others.
    fn choose<M>(
        &self,
        maps: &mut Maps<impl Reading<M>>,
        noun: &str,
        mut pass: impl FnMut(u64, &M),
    ) -> Result<Vec<(u64, M)>> {
        let (name, mut warnings) = (maps.name.clone(), maps.warnings());
        let (mut chosen, mut count) = (Vec::new(), 0);
        while let Some(map) = maps.next_map()? {
            count += 1;
            if self.case.is_some_and(|case| case != count) {
                pass(count, &map);
                continue;
            }
            ensure!(
                chosen.len() < MOST_MAPS,
                "{name} has more than {MOST_MAPS} {noun}s; choose one with --case"
            );
            warnings.show(&maps.reading.defects(&map));
            chosen.push((count, map));
        }
        ensure!(
            !chosen.is_empty(),
            "there is no {noun} {}: {name} has {}",
            self.case.unwrap_or(1),
            counted(count, noun)
        );
        Ok(chosen)
    }
}

/// Prints each drawing under its title.
fn print(drawings: impl Iterator<Item = (String, String)>) -> Result<Status> {
    for (index, (title, drawing)) in drawings.enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        terminal::emit_styled(&format!("{gap}{BOLD}{title}{BOLD:#}\n{drawing}"))?;
    }
    Ok(Status::Fine)
}
