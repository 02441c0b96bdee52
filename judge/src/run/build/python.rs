//! Checks a Python source, and finds its interpreter.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::quick::{QuickBuild, Server};
use super::tool::{compile, setting};
use crate::run::{Limits, Program};

/// This checks the syntax, and finds the interpreter behind any slow wrapper script. It imports
/// nothing from the user's folder, where a file may be named like a module.
const PROBE: &str = "import sys; sys.tracebacklimit = 0; sys.path[:] = filter(None, sys.path); \
    import tokenize; compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec'); \
    print(sys.implementation.name, sys.executable)";

/// Ample for what CPython, and any other interpreter, uses to start.
const START: [Limits; 2] = [
    Limits { time: Duration::from_millis(150), memory: 16 << 20 },
    Limits { time: Duration::from_millis(300), memory: 96 << 20 },
];

pub(super) fn build(program: &mut Program, source: &Path) -> Result<Vec<OsString>> {
    let mut interpreter = setting("PYTHON", "python3")?;
    let probe = [&interpreter[..], &["-c".into(), PROBE.into(), source.into()]].concat();
    let output = compile(program, &probe, None)??.output;
    let output = String::from_utf8_lossy(&output);
    let (kind, found) = output.trim().split_once(' ').unwrap_or_default();
    let is_bare = interpreter.len() == 1 && Path::new(found).is_file();
    if is_bare {
        interpreter = vec![found.into()];
    }
    interpreter.push("-B".into());
    // Many containers set this. It would slow printing down, and hide output that is never flushed.
    program.environment.push(("PYTHONUNBUFFERED".into(), OsString::new()));
    // Flags or a wrapper may change how a source is run, in ways that the server would not follow.
    if is_bare && cfg!(target_os = "linux") {
        let server = program.folder.path().join("fork_server.py");
        std::fs::write(&server, include_str!("fork_server.py"))?;
        let server = Server::Forking([&interpreter[..], &[server.into(), source.into()]].concat());
        program.quick_build =
            Some(QuickBuild::new(server, START[usize::from(kind != "cpython")], None));
    }
    Ok([interpreter, vec![source.into()]].concat())
}
