//! Where an ICPC judge builds and runs a solution otherwise than it was here.

use std::path::Path;

use anyhow::Result;

use crate::grade::submission::{Runs, Submission};
use crate::problem::Problem;
use crate::problem::verdict::Verdict;
use crate::run::{Build, Language, Program, rust_objections_as};
use crate::suite::Suite;
use crate::work::Progress;

/// The stack in MiB that they give Java and Kotlin.
const JVM_STACK: u32 = 64;

/// The toolchains behind one ICPC format. All run Python with PyPy.
#[derive(Clone, Copy, Debug)]
pub(in crate::package) struct Toolchains {
    /// Who builds Rust in the oldest edition, and which that is.
    pub(in crate::package) rust: (&'static str, &'static str),
}

impl Toolchains {
    /// Why the judge may give the source other verdicts. `wrong` is how it fared, unless it is right.
    pub(super) fn objection(
        problem: &impl Problem,
        (source, build): (&Path, &Build),
        wrong: Option<&Submission>,
        suite: &Suite,
        progress: &dyn Progress,
    ) -> Result<Option<String>> {
        let had =
            |verdict| move |file: usize| wrong.is_some_and(|it| it.verdicts[file] == Some(verdict));
        match build.language {
            Some(Language::Python) => {
                let is_slow = (0..suite.files.len()).any(had(Verdict::TimeLimit));
                let is_pypy = std::env::var("PYTHON").is_ok_and(|command| command.contains("pypy"));
                let doubt = "the judge runs it with PyPy, where it may be fast enough; set \
                             PYTHON=pypy3 to time it so";
                Ok((is_slow && !is_pypy).then(|| doubt.to_owned()))
            }
            Some(Language::Java | Language::Kotlin) => {
                let mut program = Program::from_file(source, suite.limits, false)?;
                program.set_java_stack(JVM_STACK);
                let there = Runs::default().judge(problem, &program, &suite.files, progress)?;
                let crash = there.failures().find(|&(file, verdict)| {
                    verdict == Verdict::RuntimeError && !had(verdict)(file)
                });
                Ok(crash.map(|(file, _)| {
                    let name = &suite.files[file].name;
                    format!("with the judge's stack of {JVM_STACK} MiB, it crashes on file {name}")
                }))
            }
            _ => Ok(None),
        }
    }

    /// What to tell the setter, if the source is in Rust and too new for one of the judges.
    pub(super) fn rust_warning(
        self,
        (source, build): (&Path, &Build),
        suite: &Suite,
    ) -> Result<Option<String>> {
        let (judge, edition) = self.rust;
        if build.language != Some(Language::Rust) {
            return Ok(None);
        }
        let name = source.file_name().unwrap_or_default().display();
        Ok(rust_objections_as(edition, source, suite.limits)?.map(|_| {
            format!(
                "{judge} builds Rust in the edition of {edition}, in which {name} does not \
                 compile; give its command `--edition {}`",
                build.dialect.unwrap_or("2021")
            )
        }))
    }
}
