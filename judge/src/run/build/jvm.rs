//! How classes are run, from Java or from Kotlin.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::java;
use super::quick::{QuickBuild, Server};
use super::tool::{setting, words};
use crate::run::{Limits, Program};

const STACK: &str = "-Xss256m";

/// Ample for what a virtual machine uses to start.
const START: Limits = Limits { time: Duration::from_millis(400), memory: 60 << 20 };

/// The most heap of a resident machine, in bytes.
const RESIDENT_HEAP: u64 = 256 << 20;

/// The command that runs that class, from a folder or a jar.
pub(super) fn command(program: &mut Program, classes: &Path, main: &str) -> Result<Vec<OsString>> {
    // A class may have a name that is not ASCII.
    program.environment.push(("LC_ALL".into(), "C.UTF-8".into()));
    let (java, flags) = (setting("JAVA", "java")?, setting("JAVAFLAGS", "")?);
    let machine = |heap: u64| {
        let heap = (heap / 1024).max(8 << 10);
        let usual = "-XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true";
        [java.clone(), words(&format!("{usual} {STACK} -Xmx{heap}k"))].concat()
    };
    // The user's flags are about a machine that the program has to itself.
    let may_reside = cfg!(target_os = "linux") && flags.is_empty() && java.len() == 1;
    let text = include_str!("Resident.java");
    if may_reside && java::compile(program, "Resident", text, "resident").is_ok_and(|it| it.is_ok())
    {
        // A run that fits so small a heap is far within its limit.
        let machine = machine((program.limits.memory / 4).min(RESIDENT_HEAP));
        let resident = program.folder.path().join("resident");
        let target = [resident.into(), "Resident".into(), classes.into(), main.into()];
        let server = [machine, words("-XX:TieredStopAtLevel=1 -cp"), target.into()].concat();
        program.quick_build = Some(QuickBuild::new(Server::Resident(server), START, None));
    }
    // Left alone, the collector would let garbage grow past the limit. Of two `-Xmx`, the last holds.
    let target = vec!["-cp".into(), classes.into(), main.into()];
    Ok([machine(program.limits.memory / 4 * 3), flags, target].concat())
}

impl Program {
    /// Gives later runs of a Java or Kotlin program that much stack, in place of the usual.
    pub fn set_java_stack(&mut self, mebibytes: u32) {
        if let Some(flag) = self.command.iter_mut().find(|word| *word == STACK) {
            *flag = format!("-Xss{mebibytes}m").into();
            self.run_plainly();
        }
    }
}
