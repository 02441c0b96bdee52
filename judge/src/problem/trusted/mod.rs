//! The programs that a description or the flags name. Each is built when it is first needed.

mod answering;
pub(crate) mod checker;
mod crash;
mod generating;
mod repair;
mod ruling;
mod runs;
mod streams;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use mazesmith_description::internal::{Settings, Written};

pub use super::referee::Role;
pub use crash::shrunk;
pub(crate) use ruling::accepts;
pub(crate) use runs::{TrustedRuns, gist};

use crate::problem::referee::Unanswered;
use crate::problem::setup::Setup;
use crate::run::{Limits, Program};
use crate::work::interrupt;

/// They are not held to the problem's limits, but one that goes past these has gone wrong.
pub(crate) const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 8 << 30 };

impl Role {
    const ALL: [Role; 5] =
        [Self::Solution, Self::Checker, Self::Validator, Self::Repair, Self::Brute];

    /// The description's key for it, if that is given. A brute force stands in for a solution.
    pub fn key(self, setup: &Setup) -> Option<&Written<String>> {
        self.played_by(setup.settings()).own_key(setup.settings())
    }

    fn own_key(self, keys: &Settings) -> Option<&Written<String>> {
        [&keys.solution, &keys.checker, &keys.validator, &keys.repair, &keys.brute][self as usize]
            .as_ref()
    }

    fn played_by(self, keys: &Settings) -> Role {
        if self == Role::Solution && keys.solution.is_none() { Role::Brute } else { self }
    }

    pub(crate) fn noun(self) -> &'static str {
        ["trusted solution", "checker", "validator", "repair program", "brute force"][self as usize]
    }
}

type Built = OnceLock<Result<Program, String>>;

/// The programs, and what has been learnt of them.
#[derive(Default)]
pub(crate) struct Trusted {
    keys: Settings,
    /// The description whose keys they are, if there is one.
    setup: Option<Setup>,
    /// One for each role, and then one for each generator.
    built: Arc<[Built]>,
    /// Once that has been looked into, what is wrong with the solution's use of the streams.
    misuse: Mutex<Option<Option<String>>>,
    unanswered: Mutex<Option<Unanswered>>,
    /// A drawn input on which `repair` crashed, until that is reported.
    unrepaired: Mutex<Option<Vec<u8>>>,
    /// The answers that came with the samples, by their inputs.
    given_answers: Mutex<HashMap<Vec<u8>, Vec<u8>>>,
    /// Unless it is 0, the length of input from which the brute force gives no second opinion.
    brute_reach: AtomicUsize,
    last_seed: AtomicU64,
}

impl Trusted {
    /// Those of a description.
    pub(crate) fn of(setup: &Setup) -> Trusted {
        Trusted { setup: Some(setup.clone()), ..Trusted::given(setup.settings().clone()) }
    }

    /// Those of keys that belong to no description.
    pub(crate) fn given(keys: Settings) -> Trusted {
        let built = (0..Role::ALL.len() + keys.generators.len()).map(|_| Built::new()).collect();
        Trusted { keys, built, ..Trusted::default() }
    }

    /// The same built programs, for a setup that lacks the solution.
    pub(crate) fn shared_with(&self, setup: &Setup) -> Trusted {
        Trusted { built: Arc::clone(&self.built), ..Trusted::of(setup) }
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        role.own_key(&self.keys).is_some()
    }

    /// The role of the program that gives the expected output, if there is one.
    pub(crate) fn answerer(&self) -> Option<Role> {
        Some(Role::Solution.played_by(&self.keys)).filter(|&role| self.has(role))
    }

    pub(crate) fn generators(&self) -> usize {
        self.keys.generators.len()
    }

    /// The greatest seed that a generator has had.
    pub(crate) fn last_seed(&self) -> u64 {
        self.last_seed.load(Ordering::Relaxed)
    }

    pub(crate) fn program(&self, role: Role) -> Result<&Program> {
        let role = role.played_by(&self.keys);
        let Some(key) = role.own_key(&self.keys) else {
            bail!(
                "{} names no trusted solution; add a line such as solution = \"solution.cpp\", or give --solution",
                self.setup.as_ref().map_or("the command", |setup| &setup.file)
            );
        };
        self.build(role as usize, key, role.noun())
    }

    /// Entries that differ only in their arguments share a build.
    fn generator(&self, index: usize) -> Result<&Program> {
        let (all, key) = (&self.keys.generators, &self.keys.generators[index].program);
        let first = all.iter().position(|other| other.program.value == key.value);
        self.build(Role::ALL.len() + first.unwrap_or(index), key, "generator")
    }

    fn build(&self, place: usize, key: &Written<String>, noun: &str) -> Result<&Program> {
        if let Some(Ok(program)) = self.built[place].get() {
            return Ok(program);
        }
        let (path, name) = match &self.setup {
            Some(setup) => (setup.path(key)?, setup.name_of(key)),
            None => (key.value.clone().into(), key.value.clone()),
        };
        let built = self.built[place].get_or_init(|| {
            let mut program =
                Program::from_file(&path, LIMITS, false).map_err(|error| format!("{error:#}"))?;
            program.name = name;
            Ok(program)
        });
        interrupt::check()?;
        built.as_ref().map_err(|cause| anyhow!("the {noun} is not usable: {cause}"))
    }

    /// Builds them all, side by side.
    pub(crate) fn build_all(&self) -> Result<()> {
        std::thread::scope(|scope| {
            let roles = Role::ALL.into_iter().filter(|&role| self.has(role));
            let roles = roles.map(|role| scope.spawn(move || self.program(role)));
            let generators =
                (0..self.generators()).map(|index| scope.spawn(move || self.generator(index)));
            let mut builds = roles.chain(generators).collect_vec().into_iter();
            builds.try_for_each(|build| build.join().expect("a build does not panic").map(drop))
        })
    }

    /// Where no program answers, that input is to have that answer.
    pub(crate) fn give_answer(&self, input: Vec<u8>, answer: Vec<u8>) {
        self.given_answers.lock().unwrap_or_else(PoisonError::into_inner).insert(input, answer);
    }

    /// Of the inputs that the solution had the longest for and did not answer, the shortest.
    pub(crate) fn unanswered(&self) -> Option<Unanswered> {
        self.unanswered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note_unanswered(&self, input: &[u8], time: Duration) {
        let mut known = self.unanswered.lock().unwrap_or_else(PoisonError::into_inner);
        let rank = |time, input: &[u8]| (time, Reverse(input.len()));
        if known.as_ref().is_none_or(|it| rank(time, input) > rank(it.time, &it.input)) {
            *known = Some(Unanswered { input: input.to_vec(), time });
        }
    }
}
