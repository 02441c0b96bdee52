//! Runs the command in a folder of its own.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub(crate) const GHOSTS: &str = "6 4 2\n######\n##  B#\n#ba#A#\n######\n0 0 0\n";
pub(crate) const ROBOTS: &str = "2\n3\nAC.\nXXX\nB..\n3\nXC.\nXB.\n.XA\n";
pub(crate) const PROBLEMS: [&str; 2] = ["halloween", "together"];

pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A working folder whose name needs quoting, and a folder for temporary files.
pub(crate) struct Sandbox {
    root: tempfile::TempDir,
    allows_any_seed: bool,
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let ran = Ran {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        };
        assert!(!ran.err.contains("panicked"), "{ran:?}");
        ran
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, status, "\n{}\n{}", self.out, self.err);
        self
    }

    /// Either stream has the text, however its lines are wrapped.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Ran {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let all = format!("{}\n{}", self.out, self.err);
        assert!(flat(&all).contains(&flat(text)), "no {text:?} in\n{all}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        let sandbox = Sandbox { root: tempfile::tempdir().unwrap(), allows_any_seed: false };
        fs::create_dir(sandbox.path("")).unwrap();
        fs::create_dir(sandbox.root.path().join("tmp")).unwrap();
        sandbox.write("ghosts.in", GHOSTS);
        sandbox.write("robots.in", ROBOTS);
        sandbox
    }

    /// For a test that holds whichever seed the command picks. In any other, leaving out `--seed`
    /// fails at once, and not on some unlucky day.
    pub(crate) fn with_any_seed() -> Sandbox {
        Sandbox { allows_any_seed: true, ..Sandbox::new() }
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.root.path().join("Zoë's \"work\"").join(path)
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Copies a folder of the project.
    pub(crate) fn copy(&self, from: &str, to: &str) {
        tree(&project(from))
            .iter()
            .for_each(|(path, bytes)| self.write(&format!("{to}/{path}"), bytes));
    }

    pub(crate) fn tree(&self, path: &str) -> BTreeMap<String, Vec<u8>> {
        tree(&self.path(path))
    }

    pub(crate) fn has_temporary_files(&self) -> bool {
        fs::read_dir(self.root.path().join("tmp")).unwrap().next().is_some()
    }

    fn command(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_mazesmith")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("COLUMNS", "80");
        command
            .env("TMPDIR", self.root.path().join("tmp"))
            // All tests share a build cache, which is not the user's.
            .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
            .env_remove("MAZESMITH_CACHE_MIB")
            .env_remove("RUST_BACKTRACE")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a line of shell, in which `mazesmith` is the binary under test.
    pub(crate) fn sh(&self, script: &str) -> Ran {
        let ran = Ran::from(self.command(script).output().unwrap());
        let picked_a_seed = ran.err.lines().any(|line| line.starts_with("seed: "));
        assert!(self.allows_any_seed || !picked_a_seed, "this needs a --seed: {script}");
        ran
    }

    /// Runs `mazesmith` with those arguments.
    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.sh(&format!("mazesmith {arguments}"))
    }

    pub(crate) fn start(&self, arguments: &str) -> Child {
        self.command(&format!("exec mazesmith {arguments}")).spawn().unwrap()
    }
}

fn tree(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(root).unwrap().display().to_string();
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

/// Sends a signal to a process that this test started, and waits for its end.
pub(crate) fn signal(child: Child, name: &str) -> Ran {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never came to hold");
        std::thread::sleep(Duration::from_millis(10));
    }
}
