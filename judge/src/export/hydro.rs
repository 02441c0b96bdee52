//! Hydro, which silently ignores files that are not numbered.

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Export, Fit, Materials, yaml};
use crate::program::Limits;
use crate::store::Entry;

/// The most tests that an ordinary user may upload.
const MOST_TESTS: usize = 49;
/// The most that the tests' time limits may add up to. For Java, each counts double.
const MOST_MILLISECONDS: u128 = 60_000;

pub(super) fn fit(materials: &Materials, limits: Limits) -> Result<Fit> {
    let (time, least) = (limits.time.as_millis().max(1), materials.subtask_validators.len().max(1));
    let rule = "Hydro lets the tests' time limits add up to 60 s, and counts Java's double";
    let advice = format!("give --time-limit {}ms or less", MOST_MILLISECONDS / 2 / least as u128);
    let (for_all, for_most) = (MOST_MILLISECONDS / 2 / time, MOST_MILLISECONDS / time);
    ensure!(least <= MOST_TESTS, "Hydro takes {MOST_TESTS} tests, and each subtask needs one");
    ensure!(least as u128 <= for_most, "{rule}, so it would refuse every solution; {advice}");
    let most_files = (for_all as usize).clamp(least, MOST_TESTS);
    let warning = match least as u128 <= for_all {
        true => format!(
            "{rule}, so it gets the strongest {most_files} of the files; a lower --time-limit \
             makes room for more"
        ),
        false => format!("{rule}, so it will refuse solutions in Java; {advice}"),
    };
    let warnings = Vec::from_iter((most_files < MOST_TESTS).then_some(warning));
    Ok(Fit { warnings, most_files: Some(most_files) })
}

pub(super) fn lay_out(export: &Export) -> Result<Vec<Entry>> {
    let pairs: Vec<_> = (1..)
        .zip(export.tests)
        .map(|(number, test)| test.entries(&format!("{number}"), "out"))
        .collect();
    let cases =
        pairs.iter().map(|[input, answer]| json!({ "input": input.path, "output": answer.path }));
    let config = json!({
        "time": format!("{}ms", export.milliseconds()),
        "memory": format!("{}m", export.mebibytes()),
        "cases": cases.collect::<Vec<_>>(),
    });
    Ok([pairs.concat(), vec![yaml("config.yaml", &config)?]].concat())
}
