//! A described problem as the engine sees it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use mazesmith_description::internal::{DescriptionParts, MapParts, Settings};
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Space;
use mazesmith_generator::internal::described::{DescribedSpace, Request};
use mazesmith_solver::{DescribedMap, Description};

use super::referee::Programs;
use super::source::Shapes;
use super::{Described, bounds, coverage, package, samples, suite};
use crate::grade::assessment::{Assess, Assessment, Coverage};
use crate::package::{DEFAULT_MEMORY, Materials, Packaged};
use crate::problem::compare::Comparison;
use crate::problem::referee::{Referee, Unanswered};
use crate::problem::setup::Setup;
use crate::problem::source::Source;
use crate::problem::test_file::TestFile;
use crate::problem::trusted::{Role, TrustedRuns};
use crate::problem::{Greatest, OwnSolution, Problem, greatest_sizes};
use crate::run::Limits;
use crate::stress::Diagnose;
use crate::stress::clues::Experiments;
use crate::suite::candidates::{Candidates, SuiteSource};
use crate::work::Progress;

/// The limits of a solution where the user sets none.
pub(crate) const DEFAULT_LIMITS: Limits =
    Limits { time: Duration::from_secs(2), memory: DEFAULT_MEMORY };

impl Problem for Described {
    type Map = DescribedMap;
    type Notation = Description;

    fn name(&self) -> &str {
        &self.setup.name
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.setup)
    }

    /// It shares the trusted programs.
    fn under(&self, setup: Setup) -> Result<Described> {
        Described::with(setup, Arc::clone(&self.trusted))
    }

    fn own_solution(&self) -> Result<OwnSolution<'_>> {
        self.program(Role::Solution).map(OwnSolution::Trusted)
    }

    fn prepare(&self) -> Result<()> {
        if self.model().needs_answer() {
            self.program(Role::Solution)
                .context("a rule on `answer` needs a program that answers")?;
        }
        self.trusted.build_all()
    }

    fn answerer(&self) -> Option<&'static str> {
        self.trusted.answerer().map(Role::noun)
    }

    fn without_solution(&self) -> Result<Option<Described>> {
        if !self.trusted.has(Role::Solution) || !self.trusted.has(Role::Brute) {
            return Ok(None);
        }
        let keys = Settings { solution: None, ..self.setup.settings().clone() };
        let setup = Setup {
            description: self.setup.description.with_settings(keys.clone()),
            as_written: self.setup.as_written.with_settings(keys),
            ..self.setup.clone()
        };
        let trusted = Arc::new(self.trusted.shared_with(&setup));
        Described::with(setup, trusted).map(Some)
    }

    fn generators(&self) -> usize {
        self.trusted.generators()
    }

    /// A solution that answers everything leaves the samples nothing to add.
    fn first_files(&self) -> Result<Vec<Vec<DescribedMap>>> {
        if self.trusted.has(Role::Solution) { Ok(Vec::new()) } else { samples::read(self) }
    }

    fn notation(&self) -> &Description {
        &self.setup.description
    }

    fn space(&self) -> impl Space<Map = DescribedMap> {
        DescribedSpace::new(self.sampler.clone(), Request::default())
    }

    fn source(&self, shape: &Shape) -> Result<Box<dyn Source<DescribedMap> + '_>> {
        Ok(Box::new(Shapes::new(self, shape)?))
    }

    fn referee(&self) -> Box<dyn Referee<DescribedMap> + '_> {
        Box::new(Programs::new(self, TrustedRuns::new(self, &self.trusted)))
    }

    fn unanswered(&self) -> Option<Unanswered> {
        self.trusted.unanswered()
    }

    fn comparison(&self) -> Option<Comparison> {
        self.setup.comparison()
    }

    fn limits(&self) -> Limits {
        self.setup.limits(DEFAULT_LIMITS)
    }

    /// Its cells, its records' numbers and its words' letters.
    fn cost(&self, map: &DescribedMap) -> u64 {
        map.data().bulk(self.model()).max(1) as u64
    }

    fn most_cost(&self) -> u64 {
        bounds::most_cost(self.model()).min(self.budget)
    }

    fn sizes(&self, map: &DescribedMap) -> Vec<(String, u64)> {
        bounds::sizes(self.model(), map.data())
    }

    fn budget(&self) -> u64 {
        self.budget
    }

    fn greatest(&self, maps: &[DescribedMap], _: &[u8]) -> Vec<Greatest> {
        let Some(grid) = self.model().grids.first() else { return greatest_sizes(self, maps) };
        let open = grid.alphabet.open();
        let measures = [
            Greatest::of("sides", false, maps.iter().map(|map| map.width().max(map.height()))),
            Greatest::of(
                "open cells",
                true,
                maps.iter().map(|map| map.data().grids[0].cells.count(&open)),
            ),
        ];
        measures.into_iter().flatten().collect()
    }
}

impl Diagnose for Described {
    fn experiments(&self) -> Experiments<'_, DescribedMap> {
        super::experiments::experiments(self)
    }
}

impl Assess for Described {
    fn coverage(&self, files: &[TestFile], progress: &dyn Progress) -> Result<Vec<Coverage>> {
        coverage::survey(self, files, progress)
    }
}

impl SuiteSource for Described {
    fn candidates(
        &self,
        seed: u64,
        files: usize,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Candidates<DescribedMap> + '_>> {
        Ok(Box::new(suite::choose(self, seed, files, progress)?))
    }
}

impl Packaged for Described {
    fn materials(&self, _: &Assessment) -> Result<Materials> {
        package::materials(self, &self.setup)
    }
}
