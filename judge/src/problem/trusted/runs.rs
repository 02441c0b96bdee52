//! Runs the trusted programs on one thread, and puts their failures into words.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use mazesmith_description::internal::Notation;

use super::{LIMITS, Role, Trusted};
use crate::problem::referee::{Stop, TrustedFailure};
use crate::problem::{Problem, file_budget};
use crate::run::{Ending, Job, Limits, Run, Runner};
use crate::work::fingerprint;

/// The most that a trusted program may print.
pub(super) const OUTPUT_LIMIT: usize = 512 << 20;

pub(crate) struct TrustedRuns<'a, P> {
    pub(super) problem: &'a P,
    pub(super) trusted: &'a Trusted,
    /// One for each role, once it is needed.
    runners: [Option<Runner<'a>>; Role::ALL.len()],
    /// The same for each generator, by its place.
    pub(super) generators: HashMap<usize, Runner<'a>>,
    /// The fingerprint of the last input that the validator accepted.
    accepted: Option<u64>,
    /// The solution's time limit, if it is to hurry.
    pub(super) patience: Option<Duration>,
}

impl<'a, P: Problem> TrustedRuns<'a, P> {
    pub(crate) fn new(problem: &'a P, trusted: &'a Trusted) -> Self {
        TrustedRuns {
            problem,
            trusted,
            generators: HashMap::new(),
            runners: Default::default(),
            accepted: None,
            patience: None,
        }
    }

    /// Whether a validator or a `repair` judges inputs.
    pub(crate) fn has_validator(&self) -> bool {
        self.trusted.has(Role::Validator) || self.trusted.has(Role::Repair)
    }

    pub(crate) fn run(
        &mut self,
        role: Role,
        input: &[u8],
        files: &[&[u8]],
        stop: Stop,
    ) -> Result<Run> {
        let answers = matches!(role, Role::Solution | Role::Brute);
        let time = self.patience.filter(|_| answers).unwrap_or(LIMITS.time);
        let program = self.trusted.program(role)?;
        let job =
            Job { input, files, limits: Limits { time, ..LIMITS }, output_limit: OUTPUT_LIMIT };
        let group =
            self.problem.setup().and_then(|it| it.subtask).filter(|_| role == Role::Validator);
        let words = group.iter().flat_map(|index| ["--group".to_owned(), (index + 1).to_string()]);
        let runner = || program.runner().with_arguments(words);
        let run = self.runners[role as usize].get_or_insert_with(runner).run(job, stop)?;
        if self.trusted.answerer() == Some(role) {
            self.trusted.check_streams(self.problem, role, &run, stop)?;
            if run.ending == Ending::OutOfTime {
                self.trusted.note_unanswered(input, time);
            }
        }
        Ok(run)
    }

    pub(crate) fn failure(&self, role: Role, what: &str, input: &[u8]) -> TrustedFailure {
        let name = self.trusted.program(role).map_or("", |program| &program.name);
        TrustedFailure {
            what: format!("the {}, {name}, {what}", role.noun()),
            input: input.to_vec(),
            output: None,
            crash: None,
        }
    }

    pub(crate) fn crash(&self, role: Role, run: &Run, input: &[u8]) -> TrustedFailure {
        let advice = match run.ending {
            _ if self.problem.setup().is_none() => "",
            Ending::OutOfTime => "; if it is only slow, make the inputs smaller with --where",
            _ if role == Role::Brute => " (a failed `assert` would only give the input up)",
            _ => "",
        };
        let failure = self.failure(role, &format!("{}{advice}{}", run.ending, said(run)), input);
        let is_of_input = matches!(role, Role::Solution | Role::Brute | Role::Validator);
        TrustedFailure { crash: is_of_input.then_some((role, run.ending)), ..failure }
    }

    /// A file of that map alone, or of copies of it where a file needs several.
    pub(crate) fn alone(&self, map: &P::Map) -> Vec<u8> {
        let file = file_budget::complete(self.problem, vec![map.clone()]);
        self.problem.notation().write(file.as_deref().unwrap_or(std::slice::from_ref(map)))
    }

    /// What `repair` or the validator has against the input.
    fn refusal(&mut self, input: &[u8], stop: Stop) -> Result<Option<String>> {
        let key = Some(fingerprint(input));
        if self.accepted == key {
            return Ok(None);
        }
        if self.trusted.has(Role::Repair) {
            let broken = self.broken_promise(input, stop)?;
            if broken.is_some() || !self.trusted.has(Role::Validator) {
                self.accepted = key.filter(|_| broken.is_none());
                return Ok(broken);
            }
        }
        let run = self.run(Role::Validator, input, &[], stop)?;
        match run.ending {
            Ending::Exited(0 | 42) => self.accepted = key,
            Ending::Exited(_) => {
                let said = run.errors.lines().rfind(|line| !line.trim().is_empty());
                let said = said.map(|line| format!(": {}", gist(line))).unwrap_or_default();
                return Ok(Some(format!(
                    "the validator refuses this {}{said}",
                    self.problem.noun()
                )));
            }
            _ => return Err(self.crash(Role::Validator, &run, input).into()),
        }
        Ok(None)
    }

    /// The maps that the validator refuses alone, or else the last if it refuses them together.
    pub(crate) fn refusals(&mut self, maps: &[P::Map], stop: Stop) -> Result<Vec<(usize, String)>> {
        if maps.is_empty() || !self.has_validator() {
            return Ok(Vec::new());
        }
        let input =
            if let [map] = maps { self.alone(map) } else { self.problem.notation().write(maps) };
        let Some(reason) = self.refusal(&input, stop)? else { return Ok(Vec::new()) };
        let mut refusals = Vec::new();
        for (index, map) in maps.iter().enumerate().filter(|_| maps.len() > 1) {
            refusals.extend(self.refusal(&self.alone(map), stop)?.map(|reason| (index, reason)));
        }
        Ok(if refusals.is_empty() { vec![(maps.len() - 1, reason)] } else { refusals })
    }
}

/// What a program that failed wrote to standard error, to follow how it ended.
pub(super) fn said(run: &Run) -> String {
    match run.errors.trim() {
        "" => String::new(),
        errors => format!(", and said:\n{}", gist(errors)),
    }
}

/// The beginning of what a program said.
pub(crate) fn gist(text: &str) -> String {
    text.trim().lines().take(12).map(|line| line.chars().take(300).collect::<String>()).join("\n")
}
