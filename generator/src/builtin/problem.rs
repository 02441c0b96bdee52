//! What the generator needs to know about a problem.

use mazesmith_solver::Problem;
use mazesmith_solver::internal::Grid;

use crate::builtin::climb::{Objective, Tactic};
use crate::builtin::frame::Frame;
use crate::choices::Choices;

/// A [`Problem`] whose maps can be generated. Both are, and no other type can be.
///
/// ```
/// use mazesmith_generator::{Generate, Halloween};
///
/// for profile in Halloween.profiles() {
///     println!("{}: {}", profile.name(), profile.description());
/// }
/// ```
pub trait Generate: Problem + Craft {
    /// The named kinds of map. A [`Shape`](crate::Shape) without a profile mixes them.
    fn profiles(&self) -> &'static [Profile];
}

/// What making a problem's maps takes, besides its profiles.
pub trait Craft {
    /// The most open cells that a valid map of that size has.
    fn most_cells(&self, width: usize, height: usize) -> usize;

    /// Makes a valid grid break, most times, some rule that the solvers can do without.
    fn relax(&self, _grid: &mut Grid, _choices: &mut dyn Choices) {}

    /// The way to search for an extreme in that round of a search.
    fn climb(&self, objective: Objective, frame: Frame, round: u64) -> Tactic;

    /// The stored extreme maps: for each, a line `$ COMMAND` and then the map.
    fn records(&self) -> &'static str;
}

/// A named kind of map.
#[derive(Debug)]
pub struct Profile {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    /// Its share of the default mix. A profile added after a release must have 0, or saved seeds
    /// would give other maps.
    pub(crate) weight: usize,
    /// What `fits` asks, in words.
    pub(crate) needs: &'static str,
    /// Whether it has maps with this header, given that the problem has.
    pub(crate) fits: fn(Frame) -> bool,
    /// One attempt at a valid map.
    pub(crate) attempt: fn(&mut dyn Choices, Frame) -> Option<Grid>,
}

impl Profile {
    /// The name that [`Shape::profile`](crate::Shape::profile) and `--profile` take.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What its maps are like.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// A profile that suits every header.
    pub(crate) const fn new(
        name: &'static str,
        weight: usize,
        attempt: fn(&mut dyn Choices, Frame) -> Option<Grid>,
        description: &'static str,
    ) -> Profile {
        Profile { name, description, weight, needs: "", fits: |_| true, attempt }
    }

    pub(crate) const fn needing(self, needs: &'static str, fits: fn(Frame) -> bool) -> Profile {
        Profile { needs, fits, ..self }
    }
}
