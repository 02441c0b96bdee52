use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use itertools::Itertools;
use mazesmith_judge::grade::submission::suggested_limit;
use mazesmith_judge::grade::{self, Complaints, Grade};
use mazesmith_judge::problem::setup::TimeLimit;

use crate::json::{DataJson, GradeJson, SolutionJson};
use crate::options::SetterOptions;
use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal::{self, BAD, BOLD, Bar, Evidence, counted, escaped};
use crate::{page, rejection};

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith grade halloween maps.in --html report.html

It exits with 1 if a file is invalid, an expected answer is wrong, a wrong solution survives, \
or an --accepted one fails.";

#[derive(Args)]
pub(crate) struct GradeArgs {
    /// Input files, or folders with NAME.in beside NAME.ans or NAME.out; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    setter: SetterOptions,
    /// Write a report with the matrix, charts and the cases, as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Task for GradeArgs {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status> {
        let page = self.html.as_deref().map(page::file).transpose()?;
        ensure!(
            self.setter.time_limit != Some(TimeLimit::Auto),
            "--time-limit auto is for `suite`; `grade --accepted SOURCE` suggests a limit"
        );
        let (bar, limits) = (Bar::logged(), self.setter.limits(problem));
        let solutions = self.setter.build(problem, &bar)?;
        let grade = grade::grade(problem, &self.paths, &solutions, &bar)?;
        drop(bar);

        for complaints in &grade.complaints {
            complaints
                .defects
                .iter()
                .take(3)
                .for_each(|defect| terminal::error_at(&complaints.name, defect));
            if complaints.lacks_answers {
                terminal::warning(&format!(
                    "{} has no .ans or .out file beside it",
                    complaints.name
                ));
            }
        }
        grade.notes.iter().for_each(|note| terminal::warning(note));
        let evidence = Evidence::of_grade(&grade, limits);
        evidence.warn();
        let mut is_rejected = false;
        for solution in &grade.accepted {
            if let Some((file, verdict)) = solution.failures().next() {
                let (name, file) = (&solution.name, &grade.files[file].name);
                let stress = rejection::stress(problem, name, limits, &[], Some(file));
                terminal::error(&anyhow!(
                    "{name} should be accepted, but gets the verdict {} on {file}\n{}",
                    verdict.name(),
                    rejection::advice(verdict, limits, &stress)
                ));
                is_rejected = true;
            }
        }
        let is_timed = !is_rejected && grade.complaints.iter().any(|file| !file.breaks_rules);
        let suggested =
            suggested_limit(&grade.accepted).filter(|_| is_timed).map(|it| it.as_secs());
        let findings =
            grade.complaints.iter().flat_map(|file| sentences(file, &grade)).collect_vec();
        if let Some(file) = page {
            let subject = page::Subject::of_grade(&grade, limits, &findings);
            file.write(page::report(problem, &subject, &solutions.wrong, &Bar::new())?.as_bytes())?;
        }
        if self.json {
            let those = |test: fn(&&Complaints) -> bool| {
                grade.complaints.iter().filter(test).map(|file| &*file.name).collect()
            };
            let data = DataJson::new(problem.name(), &grade.files, &grade.assessment);
            terminal::report_json(&GradeJson {
                data: DataJson { files: grade.complaints.len(), ..data },
                invalid: those(|file| !file.defects.is_empty()),
                wrong_answers: those(|file| !file.wrong_answers.is_empty()),
                suggested_time_limit_seconds: suggested,
                solutions: SolutionJson::all(&grade.accepted, &grade.against, &grade.files),
            })?;
        } else {
            terminal::report(&describe(&grade, problem.noun(), &evidence, suggested, &findings))?;
        }
        Ok(Status::finding_if(
            is_rejected || !findings.is_empty() || grade.assessment.survivors().next().is_some(),
        ))
    }
}

/// What is wrong with one file.
fn sentences(complaints: &Complaints, grade: &Grade) -> Vec<String> {
    let name = &complaints.name;
    let state = match grade.files.iter().any(|file| file.name == *name) {
        true => "is invalid",
        false if complaints.is_unreadable => "cannot be read, and was left out",
        false => "is invalid, and was left out",
    };
    let invalid = complaints.defects.first().map(|defect| format!("{name} {state}: {defect}."));
    let wrong = complaints
        .wrong_answers
        .iter()
        .map(|sentence| format!("{name} has a wrong expected answer: {sentence}."));
    invalid.into_iter().chain(wrong).collect()
}

fn describe(
    grade: &Grade,
    noun: &str,
    evidence: &Evidence,
    suggested: Option<u64>,
    findings: &[String],
) -> String {
    let mut text = format!("{BOLD}Files{BOLD:#}\n");
    for (number, file) in (1..).zip(&grade.files) {
        text += &format!("  {number:>2}  {}, {}\n", escaped(&file.name), counted(file.maps, noun));
    }
    text =
        text + "\n" + &terminal::describe_assessment(&grade.assessment, Some(&evidence.labels()));
    text += &evidence.describe(true);
    if let Some(limit) = suggested {
        text += &format!("Suggested time limit on a machine like this one: {limit} s.\n");
    }
    if findings.is_empty() {
        return text + "Every file is valid, and every expected answer given is right.\n";
    }
    text += &format!("{BAD}The data has {}.{BAD:#}\n", counted(findings.len(), "defect"));
    findings.iter().fold(text, |text, finding| text + "  " + &escaped(finding) + "\n")
}
