use std::io::{BufRead, BufReader, Seek, Write};

use anyhow::{Context, Result};
use clap::Args;
use mazesmith_judge::{Judge, input};
use mazesmith_solver::internal::{append_map, file_head, file_tail};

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
    fn run<P: Judge>(&self, problem: P) -> Result<Status> {
        let maps = self.file.open::<P>()?;
        // The first maps of a broken file would look like a whole one, so they are held back.
        let mut held = tempfile::spooled_tempfile(4 << 20);
        let (mut warnings, mut count, mut bytes) = (maps.warnings(), 0, Vec::new());
        for item in maps {
            let (map, place) = item?;
            warnings.show(&input::violations(&map, None, &place));
            bytes.clear();
            append_map(&mut bytes, &map);
            held.write_all(&bytes).context("cannot write to a temporary file")?;
            count += 1;
        }
        held.rewind()?;
        terminal::emit(file_head(problem.spec(), count).as_bytes())?;
        let mut held = BufReader::new(held);
        while let chunk @ [_, ..] = held.fill_buf()? {
            let length = terminal::emit(chunk).map(|()| chunk.len())?;
            held.consume(length);
        }
        terminal::emit(file_tail(problem.spec()).as_bytes()).map(|()| Status::Fine)
    }
}
