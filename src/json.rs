//! What `--json` prints. Scripts rely on every field here, so fields are only ever added.

use std::collections::BTreeMap;

use mazesmith_judge::grade::assessment::Assessment;
use mazesmith_judge::grade::submission::Submission;
use mazesmith_judge::problem::test_file::TestFile;
use mazesmith_judge::problem::verdict::Verdict;
use mazesmith_judge::suite::{Changes, Suite};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub(crate) struct CrosscheckJson<'a> {
    pub(crate) problem: &'a str,
    pub(crate) seed: Option<u64>,
    pub(crate) maps: u64,
    pub(crate) solvable: Option<u64>,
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
    pub(crate) compared_up_to: Option<BTreeMap<&'a str, u64>>,
    pub(crate) time_limit_seconds: f64,
    pub(crate) memory_limit_bytes: u64,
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
            survived: assessment.survivors_anywhere().map(|row| &*row.name).collect(),
            gaps: gaps.collect(),
        }
    }
}

/// One of the user's programs.
#[derive(Serialize)]
pub(crate) struct SolutionJson<'a> {
    name: &'a str,
    /// `accepted` or `wrong`, as it was given.
    role: &'static str,
    /// That of the first file that it fails, if any.
    verdict: Option<&'static str>,
    points: Option<u64>,
    slowest_seconds: f64,
    files: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    file: &'a str,
    subtask: Option<usize>,
    verdict: &'static str,
    seconds: f64,
}

impl<'a> SolutionJson<'a> {
    pub(crate) fn new(solution: &'a Submission, is_right: bool, files: &'a [TestFile]) -> Self {
        let run = |(index, file): (usize, &'a TestFile)| {
            Some(RunJson {
                file: &file.name,
                subtask: file.subtask.map(|place| place + 1),
                verdict: solution.verdicts[index]?.name(),
                seconds: solution.times[index]?.as_secs_f64(),
            })
        };
        let files: Vec<_> = files.iter().enumerate().filter_map(run).collect();
        let verdict = solution.failures().next().map_or(Verdict::Accepted, |(_, verdict)| verdict);
        SolutionJson {
            name: &solution.name,
            role: if is_right { "accepted" } else { "wrong" },
            verdict: (!files.is_empty()).then(|| verdict.name()),
            points: None,
            slowest_seconds: solution.slowest.as_secs_f64(),
            files,
        }
    }

    /// The right solutions, and then the wrong ones.
    pub(crate) fn all(
        accepted: &'a [Submission],
        against: &'a [Submission],
        files: &'a [TestFile],
    ) -> Vec<Self> {
        let right = accepted.iter().map(|solution| Self::new(solution, true, files));
        right.chain(against.iter().map(|solution| Self::new(solution, false, files))).collect()
    }
}

#[derive(Serialize)]
struct SubtaskJson<'a> {
    points: u32,
    rules: &'a [String],
    includes: Vec<usize>,
    files: Vec<&'a str>,
    survived: Vec<&'a str>,
}

/// What `suite --from` has changed.
#[derive(Serialize)]
struct FromJson {
    kept: Vec<Value>,
    dropped: Vec<Value>,
    added: Vec<Value>,
    changed_answers: Vec<Value>,
}

impl FromJson {
    fn new(
        Changes { kept, dropped, added, changed_answers }: &Changes,
        files: &[TestFile],
    ) -> Self {
        let (added, changed) = (added.iter().map(|&file| &files[file]), changed_answers.iter());
        FromJson {
            kept: kept
                .iter()
                .map(|it| json!({ "file": files[it.file].name, "was": it.was }))
                .collect(),
            dropped: dropped
                .iter()
                .map(|it| json!({ "was": it.was, "reason": it.reason }))
                .collect(),
            added: added.map(|it| json!({ "file": it.name, "purpose": it.purpose })).collect(),
            changed_answers: changed
                .map(|it| json!({ "file": it.name, "difference": it.difference }))
                .collect(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct SuiteJson<'a> {
    #[serde(flatten)]
    data: DataJson<'a>,
    seed: u64,
    suggested_time_limit_seconds: Option<u64>,
    time_limit_seconds: f64,
    subtasks: Vec<SubtaskJson<'a>>,
    from: Option<FromJson>,
    solutions: Vec<SolutionJson<'a>>,
    /// The number of cases on which the solution and a brute force agreed.
    pub(crate) agreed: Option<u64>,
}

impl<'a> SuiteJson<'a> {
    pub(crate) fn new(problem: &'a str, suite: &'a Suite) -> Self {
        let Suite { files, assessment, accepted, against, .. } = suite;
        let mut solutions = SolutionJson::all(accepted, against, files);
        for (json, solution) in solutions.iter_mut().zip(accepted.iter().chain(against)) {
            json.points = suite.points(solution);
        }
        let subtasks = suite.subtasks.iter().enumerate().map(|(place, subtask)| {
            let files = files.iter().filter(|file| file.subtask == Some(place));
            let survivors = assessment.subtask_survivors.iter().filter(|it| it.subtask == place);
            SubtaskJson {
                points: subtask.points,
                rules: &subtask.rules,
                includes: subtask.includes.iter().map(|place| place + 1).collect(),
                files: files.map(|file| &*file.name).collect(),
                survived: survivors.map(|survivor| &*survivor.name).collect(),
            }
        });
        SuiteJson {
            data: DataJson::new(problem, files, assessment),
            seed: suite.seed,
            suggested_time_limit_seconds: suite.suggested_limit.map(|limit| limit.as_secs()),
            time_limit_seconds: suite.limits.time.as_secs_f64(),
            subtasks: subtasks.collect(),
            agreed: None,
            from: suite.changes.as_ref().map(|changes| FromJson::new(changes, files)),
            solutions,
        }
    }
}

/// `suite`, when a solution fails what it must pass.
#[derive(Serialize)]
pub(crate) struct RejectionJson<'a> {
    #[serde(flatten)]
    pub(crate) data: DataJson<'a>,
    pub(crate) seed: u64,
    pub(crate) time_limit_seconds: f64,
    pub(crate) rejected: &'a str,
    pub(crate) input: &'a str,
    pub(crate) subtask: Option<usize>,
    pub(crate) reproduce: &'a str,
    pub(crate) solutions: [SolutionJson<'a>; 1],
}

#[derive(Serialize)]
pub(crate) struct GradeJson<'a> {
    #[serde(flatten)]
    pub(crate) data: DataJson<'a>,
    pub(crate) invalid: Vec<&'a str>,
    pub(crate) wrong_answers: Vec<&'a str>,
    pub(crate) suggested_time_limit_seconds: Option<u64>,
    pub(crate) solutions: Vec<SolutionJson<'a>>,
}
