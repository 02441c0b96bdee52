//! Builds Kotlin, for the Java virtual machine.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

use super::jvm;
use super::step::Step;
use super::tool::{answer, setting, words};
use crate::run::Program;

const JAR: &str = "program.jar";

/// The compiler's own run is too short to gain from the second just-in-time compiler.
const OPTIONS: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -nowarn -include-runtime";

pub(super) fn build(program: &mut Program, source: &Path) -> Result<Vec<OsString>> {
    let (folder, bytes) = (program.folder.path(), fs::read(source)?);
    fs::write(folder.join("Main.kt"), &bytes)?;
    let command =
        &[setting("KOTLINC", "kotlinc")?, words(&format!("{OPTIONS} Main.kt -d {JAR}"))].concat();
    let version = [setting("JAVA", "java")?, words("-fullversion")].concat();
    Step { program, command, folder: Some(folder), product: JAR, movable_from: None }
        .run(|| Some(vec![answer(program, &version)?, bytes.clone()]))??;

    let jar = folder.join(JAR);
    let mut archive = zip::ZipArchive::new(File::open(&jar)?)?;
    let manifest = std::io::read_to_string(archive.by_name("META-INF/MANIFEST.MF")?)?;
    // A long line of a manifest goes on after a space.
    let manifest = manifest.replace("\r\n ", "");
    let main = manifest.lines().find_map(|line| line.strip_prefix("Main-Class: "));
    jvm::command(program, &jar, main.context("it must have exactly one `main` function")?)
}
