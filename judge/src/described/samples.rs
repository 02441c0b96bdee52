//! The samples and hand-made tests, as the first files of a stress test.

use anyhow::{Result, bail};
use itertools::Itertools;
use mazesmith_description::internal::Notation;
use mazesmith_solver::DescribedMap;

use super::Described;
use crate::problem::Problem;
use crate::problem::input::own::{self, Tidied};
use crate::problem::located::Located;
use crate::problem::referee::{allowance, unless_slow};
use crate::problem::test_file::TestFile;
use crate::suite::hand_made_paths;
use crate::work::interrupt;

/// The cases of each. A brute force is held to the answers beside them; without one, those answers
/// are the expected output.
pub(super) fn read(problem: &Described) -> Result<Vec<Vec<DescribedMap>>> {
    let (mut referee, mut files) = (problem.referee(), Vec::new());
    referee.hurry(Some(allowance(problem.limits())));
    for (path, is_inherited) in hand_made_paths(&problem.setup)? {
        let Tidied { name, input, maps, mut defects, is_valid, .. } =
            own::tidied(problem, &mut *referee, &path)?;
        if !is_valid && (is_inherited || problem.setup.is_narrowed()) {
            continue;
        } else if !is_valid {
            return Err(Located { name, diagnostic: defects.swap_remove(0) }.into());
        }
        files.push(problem.notation().read(&*input).try_collect()?);
        let Some(answerer) = problem.answerer() else {
            if let Some((_, answer)) = own::answers(&path, 0)? {
                problem.trusted.give_answer(input, answer.into_bytes());
            }
            continue;
        };
        let Some(answer) = unless_slow(referee.answer(&input, &interrupt::requested))? else {
            continue;
        };
        let file = TestFile::new("", maps, &input, &answer)?;
        if let Some((answers, wrong)) = own::check_answers(problem, &mut *referee, &path, &file)?
            && let Some(first) = wrong.first()
        {
            bail!(
                "{} disagrees with the {answerer}'s answer to {name}: {first}",
                answers.display()
            );
        }
    }
    Ok(files)
}
