//! A problem of which only the user's programs are known: a generator, and perhaps a brute force.
//!
//! Nothing says which inputs are valid, so a whole file is one case, and none is ever edited.

mod notation;
mod space;

use anyhow::{Result, bail};
use mazesmith_description::internal::Settings;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::{Choices, Space};
use notation::AnyText;
use space::OtherSeeds;

use crate::described::DEFAULT_LIMITS;
use crate::problem::compare::Comparison;
use crate::problem::referee::{Referee, Role};
use crate::problem::setup::Setup;
use crate::problem::source::{Slot, Source};
use crate::problem::trusted::{Trusted, TrustedRuns};
use crate::problem::{Greatest, OwnSolution, Problem};
use crate::run::Limits;
use crate::stress::Diagnose;

const UNDESCRIBED: &str = "this needs a description of the input, which `mazesmith init` writes";

/// The problem of the classic loop.
pub struct Undescribed {
    /// The flags that name it on a command line.
    pub arguments: Vec<String>,
    comparison: Option<Comparison>,
    trusted: Trusted,
}

impl Undescribed {
    /// The problem of those keys, whose paths are as the user typed them.
    pub fn new(keys: Settings, arguments: Vec<String>) -> Undescribed {
        let comparison = Comparison::of(&keys);
        Undescribed { arguments, comparison, trusted: Trusted::given(keys) }
    }
}

impl Problem for Undescribed {
    type Map = Vec<u8>;
    type Notation = AnyText;

    fn name(&self) -> &str {
        "undescribed"
    }

    fn under(&self, _: Setup) -> Result<Undescribed> {
        bail!(UNDESCRIBED)
    }

    fn own_solution(&self) -> Result<OwnSolution<'_>> {
        self.trusted.program(Role::Solution).map(OwnSolution::Trusted)
    }

    fn prepare(&self) -> Result<()> {
        self.trusted.build_all()
    }

    fn answerer(&self) -> Option<&'static str> {
        self.trusted.answerer().map(Role::noun)
    }

    fn generators(&self) -> usize {
        self.trusted.generators()
    }

    fn notation(&self) -> &AnyText {
        &AnyText
    }

    fn space(&self) -> impl Space<Map = Vec<u8>> {
        OtherSeeds::new(self)
    }

    fn source(&self, shape: &Shape) -> Result<Box<dyn Source<Vec<u8>> + '_>> {
        anyhow::ensure!(*shape == Shape::new(), "to choose a size or a profile, {UNDESCRIBED}");
        Ok(Box::new(NoShapes))
    }

    fn referee(&self) -> Box<dyn Referee<Vec<u8>> + '_> {
        Box::new(TrustedRuns::new(self, &self.trusted))
    }

    fn comparison(&self) -> Option<Comparison> {
        self.comparison
    }

    fn limits(&self) -> Limits {
        DEFAULT_LIMITS
    }

    fn cost(&self, file: &Vec<u8>) -> u64 {
        file.len().max(1) as u64
    }

    fn sizes(&self, file: &Vec<u8>) -> Vec<(String, u64)> {
        vec![("bytes".to_owned(), file.len() as u64)]
    }

    /// Any file may be the largest, and gets all of a referee's allowance.
    fn budget(&self) -> u64 {
        1
    }

    fn greatest(&self, files: &[Vec<u8>], _: &[u8]) -> Vec<Greatest> {
        Vec::from_iter(Greatest::of("bytes", true, files.iter().map(Vec::len)))
    }
}

impl Diagnose for Undescribed {}

/// The source that leaves all to the generators.
struct NoShapes;

impl Source<Vec<u8>> for NoShapes {
    fn can_draw(&self) -> bool {
        false
    }

    fn file_length(&self) -> usize {
        1
    }

    fn most_elements(&self) -> usize {
        1
    }

    fn cycle(&self) -> u64 {
        u64::MAX
    }

    fn draw(&self, _: Slot, _: &[Vec<u8>], _: &mut dyn Choices) -> Result<Vec<u8>, String> {
        Err(UNDESCRIBED.to_owned())
    }
}
