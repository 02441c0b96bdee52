use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mazesmith_judge::Judge;
use mazesmith_judge::builtin::{BuiltIn, Catalogued, fault};
use mazesmith_judge::described::Described;
use mazesmith_solver::internal::{Notation, Reading};

use crate::builtin::{Story, draw_story, player};
use crate::file::{FileArgument, Maps};
use crate::present::Presented;
use crate::task::{Status, TaskByKind};
use crate::terminal::{self, BOLD, counted};
use crate::{options, page};

pub(crate) const EXAMPLES: &str = "\
Examples:
  mazesmith explain halloween maps.in --case 2
  mazesmith explain halloween maps.in --fault swaps --html swaps.html";

/// The most maps that are explained at once.
const MOST_MAPS: usize = 1000;

#[derive(Args)]
pub(crate) struct ExplainArgs {
    #[command(flatten)]
    file: FileArgument,
    /// Only this map of the file, counted from 1 [default: every map]
    #[arg(long, value_name = "K", value_parser = options::count)]
    case: Option<u64>,
    /// Show what this known mistake makes of the map, and mark its first illegal step
    #[arg(long, value_name = "NAME")]
    fault: Option<String>,
    /// Also write a player, as one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl TaskByKind for ExplainArgs {
    fn on_described(&self, problem: &Described) -> Result<Status> {
        let mut maps = Maps::open(self.file.path(), |source| problem.notation().read(source))?;
        terminal::emit_styled(&problem.draw_input(&maps.read_all()?)).map(|()| Status::Fine)
    }

    fn on_built_in<P: Catalogued>(&self, problem: &BuiltIn<P>) -> Result<Status> {
        let fault = self.fault.as_ref().map(|name| fault::find(problem.inner, name)).transpose()?;
        let page = self.html.as_deref().map(page::file).transpose()?;
        let mut maps = Maps::open(self.file.path(), |source| problem.notation().read(source))?;
        let (name, mut warnings) = (maps.name.clone(), maps.warnings());

        let mut solver = fault.as_ref().map(|fault| (fault, fault.solver()));
        let (mut stories, mut count) = (Vec::new(), 0);
        while let Some(map) = maps.next_map()? {
            count += 1;
            if self.case.is_some_and(|case| case != count) {
                // A stale mistake depends on the maps before.
                let is_needed = |fault: &fault::Fault<P>| {
                    fault.class == fault::Class::Stale && Some(count) < self.case
                };
                solver
                    .iter_mut()
                    .filter(|(fault, _)| is_needed(fault))
                    .for_each(|(_, solver)| drop(solver(&map)));
                continue;
            }
            ensure!(
                stories.len() < MOST_MAPS,
                "{name} has more than {MOST_MAPS} maps; choose one with --case"
            );
            warnings.show(&maps.reading.defects(&map));
            let title = format!("Map {count}");
            stories.push(match &mut solver {
                Some((fault, solver)) => Story::of_fault(title, map, fault, solver(&map)),
                None => Story::of(title, map),
            });
        }
        ensure!(
            !stories.is_empty(),
            "there is no map {}: {name} has {}",
            self.case.unwrap_or(1),
            counted(count, "map")
        );

        if let Some(file) = page {
            file.write(page::document(problem.title(), &name, player(&stories)).as_bytes())?;
        }
        for (index, story) in stories.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            terminal::emit_styled(&format!(
                "{gap}{BOLD}{}{BOLD:#}\n{}",
                story.title,
                draw_story(story)
            ))?;
        }
        Ok(Status::Fine)
    }
}
