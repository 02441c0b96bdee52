//! What only the two built-in problems have: solvers, a catalogue of mistakes, a diagnosis by that
//! catalogue, records and the cross-check.

mod assess;
pub mod case;
mod catalogued;
mod checklist;
mod conflicts;
mod coverage;
pub mod crosscheck;
pub mod diagnosis;
mod embed;
pub mod fault;
mod halloween;
mod harden;
mod package;
mod problem;
mod referee;
mod ruled;
mod size_features;
mod size_limits;
mod source;
mod space;
mod suite;
mod together;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
pub use catalogued::{Catalogued, find_fault};
use mazesmith_description::internal::DescriptionParts;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Objective;
use mazesmith_solver::internal::{BuiltInNotation, FurtherRules};
use mazesmith_solver::{Description, Map};

use self::case::Case;
use self::checklist::Checklist;
use self::ruled::{Ascent, Ruled, Supply};
use self::suite::Survey;
use crate::harden::Search;
use crate::problem::compare::Comparison;
use crate::problem::setup::Setup;
use crate::problem::trusted::Trusted;
use crate::work::Progress;

/// A built-in problem, as a value.
#[derive(Default)]
pub struct BuiltIn<P: Catalogued> {
    /// Which one it is.
    pub inner: P,
    notation: BuiltInNotation<P>,
    /// The twin is parsed only if somebody asks for it.
    description: OnceLock<Description>,
    ruled: Option<Ruled<P>>,
    survey: OnceLock<Survey<P>>,
    checklist: OnceLock<Checklist<P>>,
    comparison: Comparison,
    confirmed: Mutex<HashSet<Case<P>>>,
    setup: Option<Setup>,
    trusted: Arc<Trusted>,
}

impl<P: Catalogued> BuiltIn<P> {
    /// The problem as the user named it.
    pub fn of(setup: Setup) -> Self {
        let comparison = setup.comparison().unwrap_or_default();
        let description = &setup.description;
        let is_tightened = description.written_rules().len() > description.inherited_rules();
        let problem = BuiltIn::new(is_tightened.then(|| description.clone()), comparison);
        BuiltIn { trusted: Arc::new(Trusted::of(&setup)), setup: Some(setup), ..problem }
    }

    /// The problem under a description that is its twin, or has it as its base, perhaps with
    /// further rules.
    pub fn new(rules: Option<Description>, comparison: Comparison) -> Self {
        let further = rules.as_ref().and_then(FurtherRules::of);
        BuiltIn {
            notation: BuiltInNotation::new(further.clone()),
            ruled: further.map(|rules| Ruled::new(P::default(), rules)),
            description: rules.map_or_else(OnceLock::new, OnceLock::from),
            comparison,
            ..Self::default()
        }
    }

    /// The description that accepts the same files as the problem does without further rules.
    pub fn twin() -> Description {
        FurtherRules::<P>::twin()
    }

    /// The description in force.
    pub fn description(&self) -> &Description {
        self.description.get_or_init(Self::twin)
    }

    /// If there are further rules, a search within them: at that size or the largest that they
    /// allow, with as many pieces as they allow there.
    pub fn ruled_search(
        &self,
        objective: Objective,
        shape: &Shape,
    ) -> Result<Option<impl Search<Map = Map<P>>>> {
        let Some(ruled) = &self.ruled else { return Ok(None) };
        let niche = Supply::new(ruled, shape)?.niches().next_back();
        Ok(niche.map(|niche| Ascent::new(ruled, niche, objective)))
    }

    fn ruled(&self) -> Option<&Ruled<P>> {
        self.ruled.as_ref()
    }

    fn survey(&self, progress: &dyn Progress) -> Result<Option<&Survey<P>>> {
        let Some(ruled) = &self.ruled else { return Ok(None) };
        if self.survey.get().is_none() {
            // Not under the lock: a thread that waits for parallel work may be sent here again.
            _ = self.survey.set(Survey::new(self, ruled, progress)?);
        }
        Ok(self.survey.get())
    }

    fn checklist(&self, progress: &dyn Progress) -> Result<&Checklist<P>> {
        Ok(match self.survey(progress)? {
            Some(survey) => &survey.checklist,
            None => self.checklist.get_or_init(|| Checklist::whole(self.inner)),
        })
    }
}
