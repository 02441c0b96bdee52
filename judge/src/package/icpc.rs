//! The legacy ICPC problem package, for Kattis's tools and DOMjudge.

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::adapter::Protocol;
use super::compatibility::Compatibility;
use super::contents::{Contents, yaml};
use super::dialect::Dialect;
use super::format::Format;
use super::icpc_common::{self, folder_of, validator_flags};
use super::materials::{Materials, Solution, Typeset};
use super::solutions::{SLOW_MARGIN, Toolchains};
use crate::files::store::Entry;
use crate::problem::test_file::TestFile;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format {
    files_solutions: true,
    names_problem: true,
    toolchains: Some(Toolchains { rust: ("DOMjudge", "2015") }),
    ..Format::new("icpc", "a legacy ICPC package: Kattis and DOMjudge", check, lay_out)
};

/// Kattis's time limit is this many times the slowest accepted solution, rounded up to a second.
const TIME_MULTIPLIER: f64 = 2.0;

fn check(materials: &Materials, limits: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.warn_if(
        materials.statement.shown_tex().is_some(),
        "DOMjudge does not typeset TeX, and will show its source; upload what problem2pdf makes",
    );
    fit.shown_tex(materials, "DOMjudge");
    fit.warn_if(
        !materials.points.is_empty(),
        "Kattis scores the subtasks, but DOMjudge 8 and 9 do not: there a solution must pass all",
    );
    let dialect = materials.judging.dialect();
    fit.warn_if(
        dialect > Dialect::Cpp17,
        &format!("on DOMjudge, add {} to the `build` script of the checker", dialect.flag()),
    );
    fit.warn_if(
        limits.time.subsec_nanos() > 0,
        "Kattis rounds the time limit up to a whole second",
    );
    icpc_common::check(materials, fit)
}

fn lay_out(contents: &Contents, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
    let materials = contents.materials;
    let mut entries = icpc_common::entries(contents, folder, warnings);
    let description = |test: &TestFile, stem: String| {
        Entry::new(stem + ".desc", "a description for the jury", format!("{}\n", test.purpose))
    };
    let files = contents.suite.files.iter();
    entries.extend(files.map(|test| description(test, contents.secret_stem(test))));
    // The format's own way is a symbolic link, which an archive or another system may not keep.
    for (index, group) in contents.groups().iter().enumerate() {
        for test in &group.included {
            let stem = format!("data/secret/{}/{}", contents.group_name(index), test.name);
            entries.extend(test.entries(&stem, "ans"));
            entries.push(description(test, stem));
        }
    }
    match pacemaker(contents) {
        Some(entry) => entries.push(entry),
        None => warnings.push(format!(
            "Kattis will make the time limit {TIME_MULTIPLIER} times the slowest accepted solution; \
             to keep yours, give --accepted with one in C++"
        )),
    }

    let mut settings = json!({});
    icpc_common::add_settings(&mut settings, contents, "author");
    settings["limits"]["time_multiplier"] = json!(TIME_MULTIPLIER);
    settings["limits"]["time_safety_margin"] = json!(SLOW_MARGIN);
    match validator_flags(&materials.judging) {
        Some(flags) if flags.is_empty() => {}
        Some(flags) => settings["validator_flags"] = json!(flags.join(" ")),
        None => {
            settings["validation"] = json!("custom");
            let path = "output_validators/checker/checker.cpp";
            entries.extend(materials.judging.checker(path, Protocol::Icpc));
        }
    }
    if contents.has_subtasks() {
        settings["type"] = json!("scoring");
        settings["grading"] = json!({ "show_test_data_groups": true });
        entries.extend(scoring(contents)?);
    }

    entries.extend(contents.icpc_statement("problem_statement"));
    // DOMjudge looks only here.
    entries.push(match &materials.statement.typeset {
        Some(Typeset::Pdf(bytes)) => Entry::new("problem.pdf", "the statement", bytes.clone()),
        _ => match materials.statement.shown_tex() {
            Some(tex) => contents.text_statement("problem.txt", tex)?,
            None => contents.html_statement("problem.html")?,
        },
    });
    let seconds = contents.limits.time.as_secs_f64();
    entries.extend([
        yaml("problem.yaml", &settings)?,
        Entry::new(".timelimit", "the time limit", format!("{seconds}\n")),
        // Hydro's import would keep quotes.
        Entry::new("domjudge-problem.ini", "the time limit", format!("timelimit={seconds}\n")),
    ]);
    Ok(entries)
}

/// Judging stops at the first file that fails, so that one gives the verdict.
fn folder(solution: &Solution) -> &'static str {
    match solution.passes.is_empty() {
        true => folder_of(solution.failures.first()),
        false => "partially_accepted",
    }
}

/// The settings by which each subtask gives all of its points or none, and samples give none.
fn scoring(contents: &Contents) -> Result<Vec<Entry>> {
    let settings = |on_reject, flags, points: u64| json!({ "on_reject": on_reject, "grader_flags": flags, "range": format!("0 {points}") });
    let groups = contents.groups();
    let total = groups.iter().map(|group| u64::from(group.points)).sum();
    let secret = settings("continue", "first_error accept_if_any_accepted", total);
    let mut entries = vec![yaml("data/secret/testdata.yaml", &secret)?];
    if contents.samples().is_empty() {
        entries.push(yaml("data/testdata.yaml", &settings("continue", "first_error", total))?);
    } else {
        let mut sample = settings("continue", "first_error", 0);
        sample["accept_score"] = json!(0);
        entries.push(yaml("data/sample/testdata.yaml", &sample)?);
        entries.push(yaml("data/testdata.yaml", &settings("continue", "ignore_sample", total))?);
    }
    for (index, group) in groups.iter().enumerate() {
        let mut settings = settings("break", "min", group.points.into());
        settings["accept_score"] = json!(group.points);
        settings["input_validator_flags"] = json!(format!("--group {}", group.number));
        let path = format!("data/secret/{}/testdata.yaml", contents.group_name(index));
        entries.push(yaml(&path, &settings)?);
    }
    Ok(entries)
}

/// A right solution that takes just so long, on any machine, that Kattis arrives at our time limit.
/// It tells its one slow file by the size.
fn pacemaker(contents: &Contents) -> Option<Entry> {
    let is_usable = |it: &&Solution| it.failures.is_empty() && it.path.ends_with(".cpp");
    let solution = contents.solutions.iter().find(is_usable)?;
    let sizes = contents.suite.files.iter().map(|file| file.input.size()).counts();
    let (size, _) = sizes.into_iter().min_by_key(|&(size, count)| (count, size))?;
    let limit = contents.limits.time.as_secs_f64().ceil();
    let head = format!(
        "// Kattis takes the time limit from the slowest accepted solution. This is {}, slowed\n\
         // down on one file so that the limit comes to {limit} s.\n\
         #include <sys/stat.h>\n#include <time.h>\n\n\
         static struct Pacemaker {{\n    \
             struct stat input;\n    \
             Pacemaker() {{ fstat(0, &input); }}\n    \
             ~Pacemaker() {{ while (input.st_size == {size} && clock() < {} * CLOCKS_PER_SEC) {{}} }}\n\
         }} pacemaker;\n\n",
        solution.path,
        (limit - 0.5) / TIME_MULTIPLIER,
    );
    let source = [head.as_bytes(), &solution.source].concat();
    Some(Entry::new("submissions/accepted/sets-time-limit.cpp", "sets the time limit", source))
}
