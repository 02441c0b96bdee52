//! What the engine knows of a problem.

pub mod compare;
pub mod file_budget;
pub(crate) mod file_names;
pub mod generate;
pub(crate) mod generators;
pub mod input;
pub mod located;
pub mod observation;
pub mod referee;
pub mod scope;
pub mod setup;
pub mod source;
pub mod test_file;
pub(crate) mod tester;
pub mod trusted;
pub mod verdict;

use std::fmt::Debug;
use std::hash::Hash;

use anyhow::Result;
use mazesmith_description::internal::Notation;
use mazesmith_generator::Shape;
use mazesmith_generator::internal::Space;

use crate::problem::compare::Comparison;
use crate::problem::referee::{Referee, Role, Unanswered};
use crate::problem::setup::Setup;
use crate::problem::source::Source;
use crate::run::{Limits, Program};

/// The greatest value of a named measure among some cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greatest {
    /// Such as `n`, or `open cells`.
    pub name: String,
    /// Whether the name is that of what is counted, and so follows the number in a sentence.
    pub is_count: bool,
    /// The value.
    pub value: u64,
}

impl Greatest {
    /// That of those values, if there are any.
    pub fn of(name: &str, is_count: bool, values: impl Iterator<Item = usize>) -> Option<Greatest> {
        Some(Greatest { name: name.to_owned(), is_count, value: values.max()? as u64 })
    }

    /// Raises the measure of its name among `all`, or joins them.
    pub(crate) fn raise(self, all: &mut Vec<Greatest>) {
        match all.iter_mut().find(|other| other.name == self.name) {
            Some(other) => other.value = other.value.max(self.value),
            None => all.push(self),
        }
    }
}

/// The greatest of each of the problem's sizes among those cases.
pub(crate) fn greatest_sizes<P: Problem>(problem: &P, maps: &[P::Map]) -> Vec<Greatest> {
    let mut all = Vec::new();
    for (name, value) in maps.iter().flat_map(|map| problem.sizes(map)) {
        Greatest { name, is_count: false, value }.raise(&mut all);
    }
    all
}

/// The right solution that a problem brings to a package.
pub enum OwnSolution<'a> {
    /// The program that gives the expected output, and owes nothing to an invalid file.
    Trusted(&'a Program),
    /// A source in C++. The expected output comes from solvers that take any readable file.
    Shipped {
        /// Its text.
        source: &'static str,
        /// The limits that it is known to keep.
        keeps: Limits,
    },
}

/// A problem whose solutions and test data can be judged.
pub trait Problem: Sync + Sized {
    /// One case.
    type Map: Clone + Debug + Eq + Hash + Send + Sync;
    /// Its input format.
    type Notation: Notation<Map = Self::Map>;

    /// What JSON and manifests call it.
    fn name(&self) -> &str;

    /// What the user said about it, if it comes from a user.
    fn setup(&self) -> Option<&Setup> {
        None
    }

    /// The same problem under the rules of another setup, such as a subtask's.
    fn under(&self, setup: Setup) -> Result<Self>;

    /// Its own right solution.
    fn own_solution(&self) -> Result<OwnSolution<'_>>;

    /// Gets ready to answer, so that this is not counted as the time of a test.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }

    /// What text calls the program that gives the expected output, if there is one.
    fn answerer(&self) -> Option<&'static str> {
        Some(Role::Solution.noun())
    }

    /// If it has both a solution and a brute force, the same problem with the latter alone.
    fn without_solution(&self) -> Result<Option<Self>> {
        Ok(None)
    }

    /// How many generators the user has given it.
    fn generators(&self) -> usize {
        0
    }

    /// The valid files that a stress test begins with.
    fn first_files(&self) -> Result<Vec<Vec<Self::Map>>> {
        Ok(Vec::new())
    }

    /// Its input format.
    fn notation(&self) -> &Self::Notation;

    /// What text calls one of its cases.
    fn noun(&self) -> &'static str {
        self.notation().noun()
    }

    /// Its maps, for shrinking.
    fn space(&self) -> impl Space<Map = Self::Map>;

    /// Its maps of that shape, for drawing, or why it has none.
    fn source(&self, shape: &Shape) -> Result<Box<dyn Source<Self::Map> + '_>>;

    /// A referee for one thread.
    fn referee(&self) -> Box<dyn Referee<Self::Map> + '_>;

    /// An input that one of its referees has given up on, if any has.
    fn unanswered(&self) -> Option<Unanswered> {
        None
    }

    /// How its outputs are compared, unless a checker does that.
    fn comparison(&self) -> Option<Comparison>;

    /// The limits of a solution, unless the setter gives others.
    fn limits(&self) -> Limits;

    /// The work that a map gives a plain solution, in any unit.
    fn cost(&self, map: &Self::Map) -> u64;

    /// No map costs more than about this.
    fn most_cost(&self) -> u64 {
        self.budget()
    }

    /// The name and the value of each of a case's sizes, in the same order for every case.
    fn sizes(&self, map: &Self::Map) -> Vec<(String, u64)>;

    /// The most cost in a file of several maps.
    fn budget(&self) -> u64;

    /// How far those cases go, for a report, given their expected output, which may be empty.
    fn greatest(&self, maps: &[Self::Map], _expected: &[u8]) -> Vec<Greatest> {
        greatest_sizes(self, maps)
    }
}
