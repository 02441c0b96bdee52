//! What both kinds of ICPC package have in common.

use anyhow::Result;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::compatibility::{self, Compatibility, Testlib};
use super::contents::{Contents, sample_entries};
use super::dialect::Dialect;
use super::license;
use super::materials::{Judging, Materials, Solution, Typeset, Validators};
use crate::files::store::Entry;
use crate::problem::compare::Strictness;
use crate::problem::test_file::TestFile;
use crate::problem::verdict::Verdict;

/// The output limit in MiB of a package that sets none.
const USUAL_OUTPUT: usize = 8;

pub(super) fn check(materials: &Materials, fit: &mut Compatibility) -> Result<()> {
    fit.statement(materials);
    fit.warn_if(
        matches!(materials.statement.typeset, Some(Typeset::Pdf(_))),
        "problemtools and BAPCtools need TeX, so beside the PDF there is a problem.en.tex with only \
         the format and the rules",
    );
    fit.warnings.extend(license::of(materials).err());
    let Validators { own, repair, .. } = &materials.validators;
    for own in own.iter().chain(repair).filter(|own| !own.is_adaptable()) {
        fit.warnings.push(format!(
            "{} is left out: a package's validator is in Python, or in C++ with any testlib.h beside it",
            own.name
        ));
    }
    compatibility::dialect(materials, Dialect::Cpp17..)?;
    compatibility::checker(materials, Testlib::Packaged)
}

/// The arguments that make the default output validator judge rightly, if any do.
pub(super) fn validator_flags(judging: &Judging) -> Option<Vec<String>> {
    let Judging::Compared(comparison) = judging else { return None };
    let mut flags = match comparison.strictness {
        Strictness::Tokens => vec!["case_sensitive".to_owned()],
        Strictness::IgnoreCase => Vec::new(),
        Strictness::Lines => return None,
    };
    if let Some(tolerance) = comparison.tolerance {
        flags.extend(["float_tolerance".to_owned(), format!("{tolerance:e}")]);
    }
    Some(flags)
}

/// The folder that the package formats have for a verdict.
pub(super) fn folder_of(verdict: Option<&Verdict>) -> &'static str {
    match verdict {
        None => "accepted",
        Some(Verdict::TimeLimit) => "time_limit_exceeded",
        Some(Verdict::RuntimeError | Verdict::MemoryLimit) => "run_time_error",
        Some(_) => "wrong_answer",
    }
}

impl Contents<'_> {
    /// The name of a subtask's folder in `data/secret`. Judges go by the order of the names.
    pub(super) fn group_name(&self, index: usize) -> String {
        let width = self.suite.subtasks.len().to_string().len();
        format!("subtask{:0width$}", index + 1)
    }

    /// The path of a secret file, without its extension.
    pub(super) fn secret_stem(&self, test: &TestFile) -> String {
        let group = test.subtask.map(|index| self.group_name(index) + "/");
        format!("data/secret/{}{}", group.unwrap_or_default(), test.name)
    }
}

/// The data, the input validators and the solutions, each in the folder that `folder` gives it.
pub(super) fn entries(
    contents: &Contents,
    folder: fn(&Solution) -> &'static str,
    warnings: &mut Vec<String>,
) -> Vec<Entry> {
    let mut entries = sample_entries(contents.samples(), "data/sample/", "ans");
    if entries.is_empty() {
        warnings.push("the package has no sample; name one with the key `samples`".to_owned());
    }
    let files = contents.suite.files.iter();
    entries.extend(files.flat_map(|test| test.entries(&contents.secret_stem(test), "ans")));

    let validators = &contents.materials.validators;
    entries.extend(validators.icpc.iter().map(|(name, source)| {
        Entry::new(format!("input_validators/{name}.cpp"), "an input validator", &**source)
    }));
    let own = validators.own.iter().filter(|own| own.is_adaptable());
    entries.extend(own.flat_map(|own| own.validator("input_validators/own", [42, 43])));
    let mut unchecked = validators.unchecked.clone();
    match &validators.repair {
        // Tools go by the order of the names, so it meets no file that the others refuse.
        Some(repair) if repair.is_adaptable() => {
            entries.extend(repair.promise_validator("input_validators/validator_repair", [42, 43]));
        }
        Some(repair) => {
            unchecked.push(format!("the promise that {} keeps", repair.name.escape_debug()))
        }
        None => {}
    }
    if !unchecked.is_empty() {
        let text = format!(
            "The input validators do not check these rules, which need a program. They were \
             checked when the data was made.\n\n    {}\n",
            unchecked.join("\n    ")
        );
        entries.push(Entry::new("README.md", "what the validators do not check", text));
    }

    if contents.solutions.first().is_none_or(|solution| !solution.failures.is_empty()) {
        warnings
            .push("the package needs the source of a right solution; give --accepted".to_owned());
    }
    entries.extend(contents.solutions.iter().map(|solution| {
        let path = format!("submissions/{}/{}", folder(solution), solution.path);
        Entry::new(path, "a solution", solution.source.clone())
    }));
    entries
}

/// Adds what both kinds of `problem.yaml` say. They differ in their key for the author.
pub(super) fn add_settings(settings: &mut Value, contents: &Contents, author_key: &str) {
    let materials = contents.materials;
    let license = license::of(materials).unwrap_or("unknown");
    settings["name"] = json!(materials.title);
    settings["uuid"] = json!(uuid(contents));
    let owner = materials.author.as_ref().filter(|_| license != "public domain");
    let credits = [(author_key, materials.author.as_ref()), ("rights_owner", owner)];
    for (key, text) in credits.into_iter().filter(|(_, text)| text.is_some()) {
        settings[key] = json!(text);
    }
    settings["license"] = json!(license);
    settings["limits"]["memory"] = json!(contents.mebibytes());
    if let Some(limit) = contents.output_limit(USUAL_OUTPUT) {
        settings["limits"]["output"] = json!(limit);
    }
}

/// An identity that is the same whenever the same suite is exported again.
fn uuid(contents: &Contents) -> String {
    let (Materials { title, author, .. }, seed) = (contents.materials, contents.suite.seed);
    let author = author.as_deref().unwrap_or_default();
    let hash = Sha256::digest(format!("mazesmith {title} {seed}{author}"));
    uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index]))
        .into_uuid()
        .to_string()
}
