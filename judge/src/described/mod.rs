//! What only described problems have: trusted programs, and maps from the library of shapes.

mod answers;
mod bounds;
mod candidate;
mod coverage;
mod experiments;
mod file_shapes;
pub(crate) mod grid_clues;
pub mod guess;
mod overlay;
mod package;
mod problem;
mod referee;
mod samples;
mod source;
pub mod statement;
mod suite;
pub mod validator;

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use mazesmith_description::internal::{DescriptionParts, Model};
use mazesmith_generator::internal::described::Sampler;

use self::coverage::Reachable;
pub(crate) use self::problem::DEFAULT_LIMITS;
use crate::problem::setup::Setup;
use crate::problem::trusted::{Role, Trusted};
use crate::run::Program;

/// A problem that a `problem.toml` describes.
pub struct Described {
    setup: Setup,
    sampler: Sampler,
    trusted: Arc<Trusted>,
    budget: u64,
    reachable: OnceLock<Reachable>,
}

impl Described {
    /// The problem of that setup. No program is built yet.
    pub fn new(setup: Setup) -> Result<Described> {
        let trusted = Arc::new(Trusted::of(&setup));
        Described::with(setup, trusted)
    }

    fn with(setup: Setup, trusted: Arc<Trusted>) -> Result<Described> {
        let sampler = Sampler::new(&setup.description).with_context(|| setup.file.clone())?;
        let sampler = sampler.with_repair(trusted.repair());
        Ok(Described {
            budget: bounds::budget(setup.description.model()),
            setup,
            sampler,
            trusted,
            reachable: OnceLock::new(),
        })
    }

    /// Its format and rules.
    pub fn model(&self) -> &Model {
        self.setup.description.model()
    }

    /// Whether the description names a program for that role.
    pub fn has(&self, role: Role) -> bool {
        role.key(&self.setup).is_some()
    }

    /// That program, built.
    pub fn program(&self, role: Role) -> Result<&Program> {
        self.trusted.program(role)
    }
}
