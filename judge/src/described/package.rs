//! What a described problem brings to a package.

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::{Described, statement};
use crate::package::{Judging, Materials, Statement};
use crate::problem::Problem;
use crate::problem::compare::{Comparison, Strictness};
use crate::problem::setup::Setup;
use crate::problem::trusted::Role;

pub(super) fn materials(problem: &Described, setup: &Setup) -> Result<Materials> {
    let sections = statement::markdown(&setup.description);
    let markdown = format!("{sections}\n## Output\n\n{}\n", output(setup.comparison()));
    let statement = Statement { markdown, is_outline: true, ..Statement::default() };
    let own = Materials { title: setup.name.clone(), statement, ..Materials::default() };
    let mut materials = own.overlaid(setup)?;

    problem.prepare()?;
    if let Judging::Checked(checker) = &mut materials.judging {
        checker.built_as(&problem.program(Role::Checker)?.build);
    }
    if let Some(validator) = &mut materials.validators.own {
        validator.built_as(&problem.program(Role::Validator)?.build);
    }
    if let Some(repair) = &mut materials.validators.repair {
        repair.built_as(&problem.program(Role::Repair)?.build);
    }
    let trusted = problem.program(Role::Solution)?;
    materials.trusted = trusted.source.clone().map(|source| (source, trusted.build.clone()));
    if let Some(key) = Role::Solution.key(setup) {
        let hash = Sha256::digest(std::fs::read(setup.path(key)?)?);
        materials.hashes.insert("solution", hex::encode(hash));
    }
    Ok(materials)
}

/// All that a description knows of the output.
fn output(comparison: Option<Comparison>) -> String {
    let Some(Comparison { strictness, tolerance }) = comparison else {
        return "Print the answer. If there are several, any of them is accepted.".to_owned();
    };
    let strictness = match strictness {
        Strictness::Tokens => "",
        Strictness::IgnoreCase => " Letter case does not matter.",
        Strictness::Lines => " Lines must break where they do in the expected output.",
    };
    let tolerance =
        tolerance.map(|it| format!(" A number may have an absolute or relative error of {it}."));
    format!("Print the answer.{strictness}{}", tolerance.unwrap_or_default())
}
