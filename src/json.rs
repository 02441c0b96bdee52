//! What `--json` prints. Scripts rely on every field here, so fields are only ever added.

use mazesmith_judge::assessment::Assessment;
use mazesmith_judge::test_file::TestFile;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct CrosscheckJson<'a> {
    pub(crate) problem: &'a str,
    pub(crate) seed: Option<u64>,
    pub(crate) maps: u64,
    pub(crate) solvable: u64,
    pub(crate) layouts: Option<u64>,
    pub(crate) discrepancies: u8,
    pub(crate) input: Option<String>,
    pub(crate) reproduce: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct StressJson<'a> {
    pub(crate) problem: &'a str,
    pub(crate) seed: u64,
    pub(crate) maps: u64,
    pub(crate) files: u64,
    pub(crate) verdict: &'a str,
    pub(crate) diagnosis: Option<&'a str>,
    pub(crate) clues: &'a [String],
    pub(crate) input: Option<String>,
    pub(crate) saved: Option<String>,
    pub(crate) reproduce: Option<String>,
}

/// The fields that `suite` and `grade` share.
#[derive(Default, Serialize)]
pub(crate) struct DataJson<'a> {
    pub(crate) problem: &'a str,
    pub(crate) files: usize,
    pub(crate) maps: usize,
    pub(crate) killed: Vec<&'a str>,
    pub(crate) survived: Vec<&'a str>,
    pub(crate) gaps: Vec<String>,
}

impl<'a> DataJson<'a> {
    pub(crate) fn new(problem: &'a str, files: &[TestFile], assessment: &'a Assessment) -> Self {
        let gaps = (assessment.coverage.iter())
            .flat_map(|kind| kind.missing.iter().map(|name| format!("{}: {name}", kind.group)));
        DataJson {
            problem,
            files: files.len(),
            maps: files.iter().map(|file| file.maps).sum(),
            killed: assessment.killed().map(|row| &*row.name).collect(),
            survived: assessment.survivors().map(|row| &*row.name).collect(),
            gaps: gaps.collect(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct SuiteJson<'a> {
    #[serde(flatten)]
    pub(crate) data: DataJson<'a>,
    pub(crate) seed: u64,
    pub(crate) suggested_time_limit_seconds: Option<u64>,
}

/// `suite`, when a solution that should be right fails.
#[derive(Serialize)]
pub(crate) struct RejectionJson<'a> {
    #[serde(flatten)]
    pub(crate) data: DataJson<'a>,
    pub(crate) seed: u64,
    pub(crate) rejected: &'a str,
    pub(crate) input: &'a str,
}

#[derive(Serialize)]
pub(crate) struct GradeJson<'a> {
    #[serde(flatten)]
    pub(crate) data: DataJson<'a>,
    pub(crate) invalid: Vec<&'a str>,
    pub(crate) wrong_answers: Vec<&'a str>,
}
