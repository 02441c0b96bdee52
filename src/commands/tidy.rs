use std::io::{BufRead, BufReader, Seek, Write};

use anyhow::{Context, Result};
use clap::Args;
use mazesmith_judge::Judge;
use mazesmith_solver::internal::{BuiltInNotation, Notation};

use crate::cli::{Status, Task};
use crate::source::FileArgument;
use crate::terminal;

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith tidy halloween maps.in > clean.in

It prints nothing unless it could read the whole file. Do not redirect it to the file that it reads: \
the shell would empty that first.";

#[derive(Args)]
pub(crate) struct Tidy {
    #[command(flatten)]
    file: FileArgument,
}

impl Task for Tidy {
    fn run<P: Judge>(&self, _: P) -> Result<Status> {
        let maps = self.file.open::<P>()?;
        // The first maps of a broken file would look like a whole one, so they are held back.
        let mut held = tempfile::spooled_tempfile(4 << 20);
        let (mut warnings, mut count, mut bytes) = (maps.warnings(), 0, Vec::new());
        for item in maps {
            let (map, place) = item?;
            warnings.show(&place.violations(&map, None));
            bytes.clear();
            BuiltInNotation::default().append(&mut bytes, &map);
            held.write_all(&bytes).context("cannot write to a temporary file")?;
            count += 1;
        }
        held.rewind()?;
        terminal::emit(&BuiltInNotation::<P>::default().frame(None, count)[0])?;
        let mut held = BufReader::new(held);
        while let chunk @ [_, ..] = held.fill_buf()? {
            let length = terminal::emit(chunk).map(|()| chunk.len())?;
            held.consume(length);
        }
        terminal::emit(&BuiltInNotation::<P>::default().frame(None, 0)[1]).map(|()| Status::Fine)
    }
}
