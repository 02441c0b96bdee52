//! DMOJ. Its limits are set on the site, not in the data.

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, Group, yaml};
use super::dialect::Dialect;
use super::format::Format;
use super::materials::Materials;
use crate::files::store::Entry;
use crate::problem::test_file::TestFile;
use crate::run::Limits;

pub(super) const FORMAT: Format =
    Format { judges_samples: false, ..Format::new("dmoj", "DMOJ", check, lay_out) };

/// The output limit in MiB of a problem that sets none.
const USUAL_OUTPUT: usize = 24;

fn check(materials: &Materials, _: Limits, fit: &mut Compatibility) -> Result<()> {
    fit.pasted_statement(materials, "DMOJ");
    compatibility::dialect(materials, ..=Dialect::Cpp20)?;
    compatibility::checker(materials, Testlib::Packaged)
}

fn lay_out(contents: &Contents, _: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (mut entries, mut batches) = (Vec::new(), Vec::new());
    // Judging ends at a failure that is worth no points. So those come last, and samples not at all.
    let groups =
        contents.groups().into_iter().sorted_by_key(|group| group.points == 0).collect_vec();
    for (place, group) in groups.iter().enumerate() {
        let is_included = |other: &Group| group.includes.contains(&other.number);
        // A batch can depend only on earlier ones, so it names the files of a later one itself.
        let later = groups[place..].iter().filter(|it| is_included(it)).flat_map(|it| &it.tests);
        let case = |test: &&TestFile| {
            let [input, answer] = test.entries(&test.name, "out");
            json!({ "in": input.path, "out": answer.path })
        };
        let cases = later.chain(&group.tests).map(case).collect_vec();
        let mut batch = json!({ "points": group.points, "batched": cases });
        let earlier = groups[..place].iter().positions(is_included).map(|at| at + 1).collect_vec();
        if !earlier.is_empty() {
            batch["dependencies"] = json!(earlier);
        }
        batches.push(batch);
        entries.extend(group.tests.iter().flat_map(|test| test.entries(&test.name, "out")));
    }
    let (mut config, judging) = (json!({}), &contents.materials.judging);
    if contents.needs_checker()? {
        let files = judging.checker("checker.cpp", Protocol::Testlib);
        let names = files.iter().map(|file| &file.path).collect_vec();
        let language = format!("CPP{}", judging.dialect().year().replace("98", "03"));
        let args = json!({ "files": names, "lang": language, "type": "testlib" });
        config["checker"] = json!({ "name": "bridged", "args": args });
        entries.extend(files);
    }
    if let Some(limit) = contents.output_limit(USUAL_OUTPUT) {
        config["output_limit_length"] = json!(limit << 20);
    }
    config["test_cases"] = json!(batches);
    entries.extend([yaml("init.yml", &config)?, contents.markdown_statement()?]);
    Ok(entries)
}
