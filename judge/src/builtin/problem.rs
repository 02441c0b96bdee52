//! A built-in problem as the engine sees it.

use std::sync::Arc;

use anyhow::Result;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Space;
use mazesmith_solver::Map;
use mazesmith_solver::internal::{BuiltInNotation, MapInside};

use crate::builtin::case::{self, Case};
use crate::builtin::referee::Solvers;
use crate::builtin::ruled::Supply;
use crate::builtin::source::Generators;
use crate::builtin::space::Shrinkable;
use crate::builtin::suite::Chosen;
use crate::builtin::{BuiltIn, Catalogued, assess, diagnosis};
use crate::grade::assessment::{Assess, Assessment, Coverage, Depth, Row};
use crate::package::{DEFAULT_MEMORY, Materials, Packaged};
use crate::problem::compare::Comparison;
use crate::problem::observation::Observation;
use crate::problem::referee::Referee;
use crate::problem::setup::Setup;
use crate::problem::source::Source;
use crate::problem::test_file::TestFile;
use crate::problem::trusted::TrustedRuns;
use crate::problem::{Greatest, OwnSolution, Problem};
use crate::run::Limits;
use crate::stress::clues::Experiments;
use crate::stress::{Diagnose, Diagnosis, Evidence, Probe};
use crate::suite::candidates::{Candidates, SuiteSource};
use crate::work::Progress;

fn cases<P: Catalogued>(files: &[TestFile]) -> Result<Vec<Vec<Case<P>>>> {
    files.iter().map(case::cases_of).collect()
}

impl<P: Catalogued> Problem for BuiltIn<P> {
    type Map = Map<P>;
    type Notation = BuiltInNotation<P>;

    fn name(&self) -> &str {
        self.inner.name()
    }

    fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    fn under(&self, setup: Setup) -> Result<Self> {
        Ok(BuiltIn { trusted: Arc::clone(&self.trusted), ..BuiltIn::of(setup) })
    }

    fn own_solution(&self) -> Result<OwnSolution<'_>> {
        let kit = self.inner.kit();
        let keeps = Limits { time: kit.time_limit, memory: DEFAULT_MEMORY };
        Ok(OwnSolution::Shipped { source: kit.accepted, keeps })
    }

    fn notation(&self) -> &BuiltInNotation<P> {
        &self.notation
    }

    fn space(&self) -> impl Space<Map = Map<P>> {
        Shrinkable::new(self, &self.notation)
    }

    fn source(&self, shape: &Shape) -> Result<Box<dyn Source<Map<P>> + '_>> {
        Ok(match &self.ruled {
            Some(ruled) => Box::new(Supply::new(ruled, shape)?),
            None => Box::new(Generators::new(self.inner, shape)?),
        })
    }

    fn referee(&self) -> Box<dyn Referee<Map<P>> + '_> {
        let validator =
            Some(TrustedRuns::new(self, &self.trusted)).filter(TrustedRuns::has_validator);
        Box::new(Solvers { validator, comparison: self.comparison, confirmed: &self.confirmed })
    }

    fn comparison(&self) -> Option<Comparison> {
        Some(self.comparison)
    }

    fn limits(&self) -> Limits {
        let usual = Limits { time: self.inner.kit().time_limit, memory: DEFAULT_MEMORY };
        self.setup.as_ref().map_or(usual, |setup| setup.limits(usual))
    }

    fn cost(&self, map: &Map<P>) -> u64 {
        map.state_bound()
    }

    fn budget(&self) -> u64 {
        self.inner.state_budget()
    }

    fn sizes(&self, map: &Map<P>) -> Vec<(String, u64)> {
        vec![("width".to_owned(), map.width() as u64), ("height".to_owned(), map.height() as u64)]
    }

    fn greatest(&self, maps: &[Map<P>], expected: &[u8]) -> Vec<Greatest> {
        let cases = case::answered(maps, expected);
        let measures = [
            Greatest::of("sides", false, maps.iter().map(|map| map.width().max(map.height()))),
            Greatest::of("open cells", true, cases.iter().map(Case::cells)),
            Greatest::of(
                "answers",
                false,
                cases.iter().map(|case| case.answer.unwrap_or(0) as usize),
            ),
        ];
        measures.into_iter().flatten().collect()
    }
}

impl<P: Catalogued> Diagnose for BuiltIn<P> {
    fn experiments(&self) -> Experiments<'_, Map<P>> {
        diagnosis::experiments()
    }

    fn diagnose(
        &self,
        smallest: &Observation<Map<P>>,
        evidence: &Evidence<Map<P>>,
        probe: Probe<Map<P>>,
    ) -> Result<Diagnosis> {
        diagnosis::diagnose(self, smallest, evidence, probe)
    }
}

impl<P: Catalogued> Assess for BuiltIn<P> {
    fn coverage(&self, files: &[TestFile], progress: &dyn Progress) -> Result<Vec<Coverage>> {
        assess::coverage(self.checklist(progress)?, &cases(files)?, progress)
    }

    fn mistakes(
        &self,
        files: &[TestFile],
        depth: Depth,
        progress: &dyn Progress,
    ) -> Result<Vec<Row>> {
        assess::mistakes(&self.checklist(progress)?.faults, &cases(files)?, depth, progress)
    }
}

impl<P: Catalogued> SuiteSource for BuiltIn<P> {
    fn candidates(
        &self,
        seed: u64,
        _files: usize,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Candidates<Map<P>> + '_>> {
        Ok(Box::new(Chosen::new(self, seed, progress)?))
    }
}

impl<P: Catalogued> Packaged for BuiltIn<P> {
    fn materials(&self, assessment: &Assessment) -> Result<Materials> {
        self.inner.kit().materials(self.inner, assessment, self.setup())
    }
}
