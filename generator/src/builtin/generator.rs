//! Draws a profile and a size, then builds a map.

use std::sync::Arc;

use mazesmith_solver::Map;
use mazesmith_solver::internal::{MapInside, Spec};

use crate::builtin::frame::Frame;
use crate::builtin::problem::{Generate, Profile};
use crate::choices::{Choices, Seeded};
use crate::shape::{Shape, ShapeError};

/// A test holds every profile to one success in 600 attempts, so this many never all fail.
const ATTEMPTS: usize = 1 << 20;

/// Makes maps of one problem and one [`Shape`]. It is cheap to clone, and to share among threads.
///
/// ```
/// use mazesmith_generator::{Generator, Shape, Together};
///
/// let generator = Generator::new(Together, Shape::new().size(5, 5).profile("solvable"))?;
/// let third = generator.map(42, 2);
/// assert!(third.solve().is_some());
/// assert_eq!(generator.maps(42).nth(2), Some(third));
/// # Ok::<(), mazesmith_generator::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator<P: Generate> {
    problem: P,
    relaxed: bool,
    profiles: Arc<Weighted<(&'static Profile, Weighted<Frame>)>>,
}

impl<P: Generate> Generator<P> {
    /// A generator of that shape, or the reason why no map has it.
    pub fn new(problem: P, shape: Shape) -> Result<Self, ShapeError> {
        let frames = frames(problem, &shape)?;
        let mut profiles = Vec::new();
        for profile in problem.profiles() {
            let is_named = shape.profile.as_deref() == Some(profile.name);
            let fitting = frames.iter().copied().filter(|&frame| (profile.fits)(frame));
            match Weighted::new(fitting.map(|frame| (frame, weight(problem.spec(), frame)))) {
                Some(frames) if is_named => profiles.push(((profile, frames), 1)),
                Some(frames) if shape.profile.is_none() => {
                    profiles.push(((profile, frames), profile.weight));
                }
                None if is_named => {
                    let Profile { name, needs, .. } = profile;
                    return Err(ShapeError(format!("the profile `{name}` needs {needs}")));
                }
                _ => {}
            }
        }
        let profiles = Weighted::new(profiles).ok_or_else(|| {
            let names: Vec<_> = problem.profiles().iter().map(Profile::name).collect();
            let (problem, name) = (problem.name(), shape.profile.unwrap_or_default());
            ShapeError(format!("{problem} has no profile {name:?}; it has {}", names.join(", ")))
        })?;
        Ok(Generator { problem, relaxed: shape.relaxed, profiles: Arc::new(profiles) })
    }

    /// Map number `index` of that seed. It depends on nothing but the shape and these two
    /// numbers: it is the same on every platform and in every release.
    pub fn map(&self, seed: u64, index: u64) -> Map<P> {
        self.draw(&mut Seeded::new(seed, index))
    }

    /// Maps number 0, 1, 2, … of that seed, without end.
    pub fn maps(&self, seed: u64) -> impl Iterator<Item = Map<P>> + use<P> {
        let generator = self.clone();
        (0..).map(move |index| generator.map(seed, index))
    }

    fn plan(&self, choices: &mut dyn Choices) -> (&'static Profile, Frame) {
        let (profile, frames) = self.profiles.draw(choices);
        (profile, *frames.draw(choices))
    }
}

/// What mazesmith's own crates may ask of a [`Generator`].
pub trait GeneratorInside<P: Generate> {
    /// The map that those choices lead to.
    fn draw(&self, choices: &mut dyn Choices) -> Map<P>;

    /// An upper bound on the states of [`Generator::map`], at a fraction of the cost of the map.
    fn state_bound(&self, seed: u64, index: u64) -> u64;
}

impl<P: Generate> GeneratorInside<P> for Generator<P> {
    fn draw(&self, choices: &mut dyn Choices) -> Map<P> {
        let (profile, frame) = self.plan(choices);
        let grid = (0..ATTEMPTS).find_map(|_| (profile.attempt)(choices, frame));
        let mut grid = grid.expect("a profile soon fills each header that it claims");
        if self.relaxed {
            self.problem.relax(&mut grid, choices);
        }
        Map::from_grid(grid).expect("a profile puts each letter on an open cell of its own")
    }

    fn state_bound(&self, seed: u64, index: u64) -> u64 {
        let (_, Frame { width, height, pieces }) = self.plan(&mut Seeded::new(seed, index));
        (self.problem.most_cells(width, height) as u64).pow(pieces as u32)
    }
}

/// Any valid map.
impl<P: Generate> Default for Generator<P> {
    fn default() -> Self {
        Generator::new(P::default(), Shape::new()).expect("every problem has maps")
    }
}

/// The headers that suit the shape.
pub(crate) fn frames<P: Generate>(problem: P, shape: &Shape) -> Result<Vec<Frame>, ShapeError> {
    let spec = problem.spec();
    let Spec { name, sides, pieces, piece_noun, goal_noun, .. } = spec;
    let is_wanted = |width: usize, height: usize| {
        (!spec.square || width == height)
            && shape.size.is_none_or(|size| size == (width, height))
            && shape.max_side.is_none_or(|side| width.max(height) <= side)
    };
    let mut frames = Vec::new();
    for height in sides.clone() {
        for width in sides.clone().filter(|&width| is_wanted(width, height)) {
            frames.extend(pieces.clone().map(|pieces| Frame { width, height, pieces }));
        }
    }
    let Some(&largest) = frames.last() else {
        let square = if spec.square { "are square, and " } else { "" };
        let (low, high) = (sides.start(), sides.end());
        let limit = match shape.max_side {
            Some(side) if shape.size.is_some() => format!(", here no more than {side}"),
            _ => String::new(),
        };
        return Err(ShapeError(format!(
            "{name} maps {square}have sides from {low} to {high}{limit}"
        )));
    };
    let wanted = shape.pieces.unwrap_or(*pieces.start());
    if !pieces.contains(&wanted) {
        let (low, high) = (pieces.start(), pieces.end());
        let range = if low == high { format!("exactly {low}") } else { format!("{low} to {high}") };
        return Err(ShapeError(format!("{name} maps have {range} {piece_noun}s")));
    }
    frames.retain(|frame| {
        shape.pieces.is_none_or(|pieces| pieces == frame.pieces)
            && 2 * frame.pieces <= problem.most_cells(frame.width, frame.height)
    });
    if frames.is_empty() {
        let Frame { width, height, .. } = largest;
        return Err(ShapeError(format!(
            "{wanted} {piece_noun}s need {} open cells for their starts and {goal_noun}s, \
             but a valid {width}x{height} map has at most {}",
            2 * wanted,
            problem.most_cells(width, height),
        )));
    }
    Ok(frames)
}

/// Favours small maps, where most mistakes show, the largest size, and many pieces.
fn weight(spec: &Spec, frame: Frame) -> usize {
    let rank = frame.long_side() - spec.sides.start();
    let share = match rank {
        0..=3 => 4,
        4..=5 => 2,
        _ => 1,
    };
    let sizes_of_rank = if spec.square { 1 } else { 2 * rank + 1 };
    let largest = if frame.short_side() == *spec.sides.end() { 300 } else { 0 };
    (100 * share / sizes_of_rank + largest) << (frame.pieces - 1)
}

/// Items, each with the sum of the weights up to its own.
#[derive(Debug)]
struct Weighted<T>(Vec<(T, usize)>);

impl<T> Weighted<T> {
    fn new(items: impl IntoIterator<Item = (T, usize)>) -> Option<Self> {
        let mut total = 0;
        let mut running = |(item, weight)| {
            total += weight;
            (item, total)
        };
        let items: Vec<_> = items.into_iter().map(&mut running).collect();
        (total > 0).then_some(Weighted(items))
    }

    fn draw(&self, choices: &mut dyn Choices) -> &T {
        let point = choices.below(self.0[self.0.len() - 1].1);
        &self.0[self.0.partition_point(|&(_, sum)| sum <= point)].0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Halloween, Together};

    /// `draw` counts on its retries, so a profile must not claim a header that it cannot fill.
    fn rare_or_invalid<P: Generate>(problem: P) -> Vec<(&'static str, Frame)> {
        let mut bad = Vec::new();
        for profile in problem.profiles() {
            for frame in frames(problem, &Shape::new()).unwrap() {
                let choices = &mut Seeded::new(1, 0);
                let grids = (0..3000).filter_map(|_| (profile.attempt)(choices, frame)).take(5);
                let is_right = |grid: &_| {
                    Map::<P>::from_grid(*grid).is_ok_and(|map| map.is_valid())
                        && (grid.width, grid.height, grid.pieces)
                            == (frame.width, frame.height, frame.pieces)
                };
                if (profile.fits)(frame) && grids.filter(is_right).count() < 5 {
                    bad.push((profile.name, frame));
                }
            }
        }
        bad
    }

    #[test]
    fn every_profile_soon_yields_valid_maps_for_every_header_that_it_claims() {
        assert_eq!(rare_or_invalid(Halloween), []);
        assert_eq!(rare_or_invalid(Together), []);
    }
}
