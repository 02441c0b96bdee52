//! Builds source files the way that judges do.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::launcher::Launcher;
use super::{Ending, Limits, Program};
use crate::interrupt::{self, Interrupted};

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30 };

/// Sanitizers cost time and memory that are not the program's fault, so limits grow by this much.
const SANITIZER_ALLOWANCE: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

fn language(path: &Path) -> Option<Language> {
    let extension = path.extension()?.to_str()?;
    Some(match extension.to_ascii_lowercase().as_str() {
        "c" if extension == "c" => Language::C,
        "c" | "cc" | "cpp" | "cxx" | "c++" => Language::Cpp,
        "rs" => Language::Rust,
        "java" => Language::Java,
        "py" => Language::Python,
        _ => return None,
    })
}

/// Those paths, with each folder replaced by the source files in and below it.
pub fn sources_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let before = sources.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let path = entry?.into_path();
            sources.extend((path.is_file() && language(&path).is_some()).then_some(path));
        }
        ensure!(sources.len() > before, "{} holds no source files", path.display());
    }
    Ok(sources.into_iter().unique().collect())
}

/// Sets the program's command to what runs the file at `path`.
pub(super) fn build(program: &mut Program, path: &Path, sanitize: bool) -> Result<()> {
    let name = path.display();
    let metadata = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(!metadata.is_dir(), "{name} is a folder; name a source file or an executable");
    let (source, language) = (std::path::absolute(path)?, language(path));
    let is_c_family = matches!(language, Some(Language::C | Language::Cpp));
    ensure!(
        is_c_family || !sanitize,
        "--sanitize needs a source file in C or C++, and {name} is not"
    );
    let Some(language) = language else {
        ensure!(
            metadata.permissions().mode() & 0o111 != 0,
            "{name} is neither an executable nor a source file (.c, .cpp, .rs, .java, .py); \
             for anything else, give the command that runs it after `--`"
        );
        program.command = vec![source.into()];
        return Ok(());
    };
    program.source = Some(source.clone());
    let binary = program.folder.path().join("program");
    let built = match language {
        Language::C | Language::Cpp => c_family(program, language, &source, &binary, sanitize),
        Language::Rust => rust(program, &source, &binary),
        Language::Java => java(program, &source),
        Language::Python => python(program, &source),
    };
    program.command = built.with_context(|| format!("cannot build {name}"))?;
    if sanitize {
        program.limits.time = program.limits.time.saturating_mul(SANITIZER_ALLOWANCE);
        program.limits.memory = program.limits.memory.saturating_mul(SANITIZER_ALLOWANCE.into());
        // Judges do not mind leaks.
        let options = ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=32");
        program.environment.extend(
            std::env::var_os(options.0).is_none().then(|| (options.0.into(), options.1.into())),
        );
    }
    Ok(())
}

fn c_family(
    program: &Program,
    language: Language,
    source: &Path,
    binary: &Path,
    sanitize: bool,
) -> Result<Vec<OsString>> {
    // Solutions come from many years of judges: some need C++20, and some still call `gets`.
    let (compiler, flags, standards): (_, _, &[_]) = match language {
        Language::C => (setting("CC", "cc")?, "CFLAGS", &["-std=gnu17", "-std=gnu89"]),
        _ => {
            (setting("CXX", "c++")?, "CXXFLAGS", &["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"])
        }
    };
    let sanitizers =
        if sanitize { "-g -fsanitize=address,undefined -fno-sanitize-recover=all" } else { "" };
    let flags = [words(sanitizers), setting("CPPFLAGS", "")?, setting(flags, "")?].concat();
    let files = [source.into(), "-o".into(), binary.into(), "-lm".into()];
    let libraries = [setting("LDFLAGS", "")?, setting("LDLIBS", "")?].concat();
    let mut first_error = None;
    for standard in standards {
        let usual = words(&format!("-O2 -DONLINE_JUDGE {standard}"));
        match compile(program, &[&compiler[..], &usual, &flags, &files, &libraries].concat()) {
            Ok(_) => return Ok(vec![binary.into()]),
            Err(error) => first_error.get_or_insert(error),
        };
        interrupt::check()?;
    }
    Err(first_error.expect("each language has a standard"))
}

fn rust(program: &Program, source: &Path, binary: &Path) -> Result<Vec<OsString>> {
    let usual = words("-O --edition=2021 --crate-name=main");
    let files = vec![source.into(), "-o".into(), binary.into()];
    compile(
        program,
        &[setting("RUSTC", "rustc")?, usual, setting("RUSTFLAGS", "")?, files].concat(),
    )?;
    Ok(vec![binary.into()])
}

/// The name of a Java source's public class, after which its file must be named.
pub(crate) fn java_class(source: &[u8]) -> String {
    let text = String::from_utf8_lossy(source);
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let mut triples = words.filter(|word| !word.is_empty() && *word != "final").tuple_windows();
    let public = triples.find(|&(first, second, _)| (first, second) == ("public", "class"));
    public.map_or("Main", |(_, _, name)| name).to_owned()
}

fn java(program: &Program, source: &Path) -> Result<Vec<OsString>> {
    let (folder, bytes) = (program.folder.path(), fs::read(source)?);
    let (copy, classes) = (folder.join(java_class(&bytes) + ".java"), folder.join("classes"));
    fs::write(&copy, bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))?;
    let files = vec![classes.clone().into(), copy.into()];
    compile(
        program,
        &[setting("JAVAC", "javac")?, words("-J-XX:-UsePerfData -encoding UTF-8 -d"), files]
            .concat(),
    )?;

    // A class file spells out each method's name with its length, and its signature.
    let has_main = |path: &PathBuf| {
        let class = fs::read(path).unwrap_or_default();
        let spells = |text: &[u8]| class.windows(text.len()).any(|window| window == text);
        spells(b"\x00\x04main") && spells(b"([Ljava/lang/String;)V")
    };
    let files = WalkDir::new(&classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let main = files.filter(has_main).min_by_key(|path| !path.ends_with("Main.class"));
    let main = main.context("no class has a `main` method")?.with_extension("");
    let main = main.strip_prefix(&classes)?.to_string_lossy().replace('/', ".");
    // Left alone, the collector would let garbage grow past the limit.
    let heap = (program.limits.memory / 4 * 3 / 1024).max(8 << 10);
    let options = words(&format!("-XX:+UseSerialGC -XX:-UsePerfData -Xss256m -Xmx{heap}k -cp"));
    Ok([setting("JAVA", "java")?, options, vec![classes.into(), main.into()]].concat())
}

fn python(program: &Program, source: &Path) -> Result<Vec<OsString>> {
    // This checks the syntax, and finds the interpreter behind any slow wrapper script.
    const PROBE: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
    let mut interpreter = setting("PYTHON", "python3")?;
    let found = compile(
        program,
        &[&interpreter[..], &["-c".into(), PROBE.into(), source.into()]].concat(),
    )?;
    if interpreter.len() == 1 && Path::new(found.trim()).is_file() {
        interpreter = vec![found.trim().into()];
    }
    Ok([interpreter, vec!["-B".into(), source.into()]].concat())
}

/// Runs a compiler where the user is, so that relative paths in flags work, and returns its output.
fn compile(program: &Program, command: &[OsString]) -> Result<String> {
    let request = super::Request { folder: None, ..program.request(command, COMPILER_LIMITS) };
    let report = Launcher::start()?
        .run(&request, &interrupt::requested)
        .context("install the compiler, or name another in CC, CXX, RUSTC, JAVAC or PYTHON")?;
    let report = report.ok_or(Interrupted)?;
    if report.ending != Ending::Exited(0) {
        bail!("{} {}:\n{}", command[0].display(), report.ending, report.first_errors.trim_end());
    }
    Ok(String::from_utf8_lossy(&report.output).into_owned())
}

/// The words of an environment variable, split as a shell would, or of `default` if it is unset.
fn setting(variable: &str, default: &str) -> Result<Vec<OsString>> {
    let value = std::env::var(variable).ok().filter(|value| !value.trim().is_empty());
    let words = shlex::split(value.as_deref().unwrap_or(default));
    let words = words.with_context(|| format!("{variable} has a quote that is not closed"))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}
