use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use mazesmith_judge::grade::{self, Complaints};

use crate::json::{DataJson, GradeJson};
use crate::options::SetterOptions;
use crate::page;
use crate::present::Presented;
use crate::task::{Status, Task};
use crate::terminal::{self, BAD, BOLD, Bar, counted, escaped};

pub(crate) const EXAMPLES: &str = "\
Example:
  mazesmith grade halloween maps.in --html report.html

It exits with 1 if a file is invalid, an expected answer is wrong, or a wrong solution survives.";

#[derive(Args)]
pub(crate) struct GradeArgs {
    /// Input files, or folders with NAME.in beside NAME.ans or NAME.out; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    setter: SetterOptions,
    /// Write a report with the matrix, charts and every map, as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Task for GradeArgs {
    fn run<J: Presented>(&self, problem: &J) -> Result<Status> {
        let page = self.html.as_deref().map(page::file).transpose()?;
        let bar = Bar::new();
        let against = self.setter.build(problem, &self.setter.against, &bar)?;
        let grade = grade::grade(problem, &self.paths, &against, &bar)?;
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
        let findings = grade.complaints.iter().flat_map(sentences).collect_vec();
        if let Some(file) = page {
            file.write(
                page::report(
                    problem,
                    "Graded test data",
                    &grade.files,
                    &grade.assessment,
                    &findings,
                )?
                .as_bytes(),
            )?;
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
            })?;
        } else {
            terminal::report(&describe(&grade, &findings))?;
        }
        Ok(Status::finding_if(
            !findings.is_empty() || grade.assessment.survivors().next().is_some(),
        ))
    }
}

/// What is wrong with one file.
fn sentences(complaints: &Complaints) -> Vec<String> {
    let name = &complaints.name;
    let state =
        if complaints.is_unreadable { "cannot be read, and was left out" } else { "is invalid" };
    let invalid = complaints.defects.first().map(|defect| format!("{name} {state}: {defect}."));
    let wrong = complaints
        .wrong_answers
        .iter()
        .map(|sentence| format!("{name} has a wrong expected answer: {sentence}."));
    invalid.into_iter().chain(wrong).collect()
}

fn describe(grade: &grade::Grade, findings: &[String]) -> String {
    let mut text = format!("{BOLD}Files{BOLD:#}\n");
    for (number, file) in (1..).zip(&grade.files) {
        text += &format!("  {number:>2}  {}, {}\n", escaped(&file.name), counted(file.maps, "map"));
    }
    text = text + "\n" + &terminal::describe_assessment(&grade.assessment, true);
    if findings.is_empty() {
        return text + "Every file is valid, and every expected answer given is right.\n";
    }
    text += &format!("{BAD}The data has {}.{BAD:#}\n", counted(findings.len(), "defect"));
    findings.iter().fold(text, |text, finding| text + "  " + &escaped(finding) + "\n")
}
