//! Builds Java, and finds the class to run.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use cafebabe::{ClassAccessFlags, MethodAccessFlags, ParseOptions};
use itertools::Itertools;
use walkdir::WalkDir;

use super::jvm;
use super::step::{Outcome, Step};
use super::tool::{answer, setting, words};
use crate::run::Program;

/// What follows the name of a public class in a file that is named otherwise.
const MISNAMED: &str = " is public, should be declared in a file named ";

pub(super) fn build(program: &mut Program, source: &Path) -> Result<Vec<OsString>> {
    let (folder, bytes) = (program.folder.path(), fs::read(source)?);
    let text = String::from_utf8_lossy(&bytes);
    let compile_as =
        |class: &str| compile(program, class, text.trim_start_matches('\u{feff}'), "classes");
    if let Err(refusal) = compile_as(&java_class(&bytes))? {
        let before = refusal.messages.split_once(MISNAMED).map(|(before, _)| before);
        match before.and_then(|before| before.rsplit(' ').next()) {
            Some(class) => drop(compile_as(class)??),
            None => return Err(refusal.into()),
        }
    }

    let classes = folder.join("classes");
    let found = read_classes(&classes)?;
    let public = found.iter().find(|class| class.is_public && !class.is_nested);
    let main = main_class(&found, source).context("no class has a `main` method")?;
    program.build.public_class = public.map(|class| class.simple_name().to_owned());
    program.build.main_class = Some(main.name.clone());
    jvm::command(program, &classes, &main.name)
}

/// Compiles that text under the name of that class, into a folder within the program's. That is
/// away from the user's folder, which `javac` would search for classes.
pub(super) fn compile(program: &Program, class: &str, text: &str, into: &str) -> Result<Outcome> {
    let (folder, copy) = (program.folder.path(), format!("{class}.java"));
    fs::write(folder.join(&copy), text)?;
    let options =
        "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8";
    let options = words(&format!("{options} -cp {into} -d {into}"));
    let javac = setting("JAVAC", "javac")?;
    let command = &[&javac[..], &options, &[copy.into()]].concat();
    // The launcher answers this without starting the virtual machine.
    let version = [javac, words("-J-fullversion")].concat();
    Step { program, command, folder: Some(folder), product: into, movable_from: None }
        .run(|| Some(vec![answer(program, &version)?, text.into()]))
}

/// A guess at the public class, which saves a run of the compiler when it is right.
fn java_class(source: &[u8]) -> String {
    let text = String::from_utf8_lossy(source);
    let code = text.lines().filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let mut triples = words.filter(|word| !word.is_empty() && *word != "final").tuple_windows();
    let public = triples.find(|&(first, second, _)| (first, second) == ("public", "class"));
    public.map_or("Main", |(_, _, name)| name).to_owned()
}

/// What a class file says.
struct ClassFile {
    /// With its package.
    name: String,
    parent: Option<String>,
    is_public: bool,
    is_nested: bool,
    /// Whether it declares `public static void main(String[])`.
    has_main: bool,
    /// Whether it declares any of the forms of `main` that Java 25 runs.
    has_new_main: bool,
    size: usize,
}

impl ClassFile {
    fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

fn read_classes(folder: &Path) -> Result<Vec<ClassFile>> {
    let read = |path: &Path| {
        let bytes = fs::read(path)?;
        let file = cafebabe::parse_class_with_options(
            &bytes,
            ParseOptions::default().parse_bytecode(false),
        )
        .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
        let mains = || file.methods.iter().filter(|method| method.name == "main");
        let is_usual = |method: &cafebabe::MethodInfo| {
            method.access_flags.contains(MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC)
                && method.descriptor.to_string() == "([Ljava/lang/String;)V"
        };
        Ok(ClassFile {
            name: file.this_class.replace('/', "."),
            parent: file.super_class.as_ref().map(|parent| parent.replace('/', ".")),
            is_public: file.access_flags.contains(ClassAccessFlags::PUBLIC),
            is_nested: file.this_class.contains('$'),
            has_main: mains().any(is_usual),
            has_new_main: mains().any(|method| {
                ["()V", "([Ljava/lang/String;)V"].contains(&&*method.descriptor.to_string())
            }),
            size: bytes.len(),
        })
    };
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    files.filter(|file| file.file_type().is_file()).map(|file| read(file.path())).collect()
}

/// Of the classes that can be run, the one that a judge would choose: the public one, or one with
/// a usual name. Failing that, a solution is larger than a helper's test.
fn main_class<'a>(classes: &'a [ClassFile], source: &Path) -> Option<&'a ClassFile> {
    let parent =
        |class: &&ClassFile| classes.iter().find(|it| Some(&it.name) == class.parent.as_ref());
    let has_main = |class| std::iter::successors(Some(class), parent).any(|class| class.has_main);
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    classes.iter().filter(|&class| has_main(class) || class.has_new_main).min_by_key(|&class| {
        let names = ["Main", &stem, "Solution"];
        let name = names.iter().position(|&name| name == class.simple_name());
        let rank = name.unwrap_or(names.len());
        (!has_main(class), class.is_nested, !class.is_public, rank, Reverse(class.size))
    })
}
