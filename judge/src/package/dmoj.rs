//! DMOJ. Its limits are set on the site, not in the data.

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, yaml};
use super::dialect::Dialect;
use super::format::Format;
use super::materials::Materials;
use crate::files::store::Entry;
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
    for group in contents.groups().iter().sorted_by_key(|group| group.points == 0) {
        let pairs = group.tests.iter().map(|test| test.entries(&test.name, "out")).collect_vec();
        let cases =
            pairs.iter().map(|[input, answer]| json!({ "in": input.path, "out": answer.path }));
        batches.push(json!({ "points": group.points, "batched": cases.collect_vec() }));
        entries.extend(pairs.concat());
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
