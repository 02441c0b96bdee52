//! Makes a failing file small, keeping it valid at every step.

use mazesmith_solver::{Map, Problem};

use crate::edit::{SHRINKING, letter_spread};
use crate::{Generate, Generator, Shape};

/// A file with more open cells than this is worth trying to replace with fresh, tiny maps.
const TINY: usize = 8;
/// How many files of tiny maps are tried, and how many of those that fail are shrunk in turn.
const FRESH_FILES: u64 = 48;
const FRESH_DESCENTS: usize = 3;

/// The file given to [`shrink`] does not fail, so there is nothing to shrink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the input does not fail")]
#[non_exhaustive]
pub struct DoesNotFail;

/// Finds a small file that still `fails`, such that no single edit of it does.
///
/// It drops maps, removes pieces, crops, closes and shortens corridors, and moves letters. Where
/// that gets stuck above a few cells, it also starts afresh from tiny maps. If all of `maps` are
/// valid, `fails` only ever sees valid maps. To stop early with the best so far, have `fails`
/// return false from then on.
///
/// ```
/// use mazesmith_generator::{Generator, Halloween, Shape, shrink};
///
/// let big = Generator::new(Halloween, Shape::new().size(16, 16).profile("two-forks"))?.map(1, 0);
/// let small = shrink(&[big], |maps| maps.iter().any(|map| map.solve() >= Some(3)))?;
/// assert_eq!(small[0].open_cells().count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shrink<P: Generate>(
    maps: &[Map<P>],
    mut fails: impl FnMut(&[Map<P>]) -> bool,
) -> Result<Vec<Map<P>>, DoesNotFail> {
    if !fails(maps) {
        return Err(DoesNotFail);
    }
    let mut best = Descent::new(maps.to_vec()).finish(&mut fails);

    let problem = P::default();
    let tiny = Shape::new().max_side(problem.spec().sides.start() + 2);
    let tiny = Generator::new(problem, tiny).expect("every problem has its smallest maps");
    let mut descents = 0;
    for file in 0..FRESH_FILES {
        if Size::of(&best).cells <= TINY * best.len() || descents == FRESH_DESCENTS {
            break;
        }
        let fresh: Vec<_> = tiny.maps(file).take(problem.max_maps()).collect();
        if fails(&fresh) {
            descents += 1;
            let rival = Descent::new(fresh).finish(&mut fails);
            best = std::cmp::min_by_key(best, rival, |maps| Size::of(maps));
        }
    }
    Ok(best)
}

/// What shrinking lowers, the most important first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    maps: usize,
    cells: usize,
    area: usize,
    pieces: usize,
    spread: usize,
}

impl Size {
    fn of<P: Problem>(maps: &[Map<P>]) -> Size {
        let grids = || maps.iter().map(Map::grid);
        Size {
            maps: maps.len(),
            cells: grids().map(|grid| grid.open.len()).sum(),
            area: grids().map(|grid| grid.width * grid.height).sum(),
            pieces: grids().map(|grid| grid.pieces).sum(),
            spread: grids().map(letter_spread).sum(),
        }
    }
}

/// A greedy descent that is driven from outside: it proposes files and is told which fail.
///
/// A pass is one kind of edit to one map, or dropping maps. Passes take turns until a whole round
/// of them gains nothing.
pub(crate) struct Descent<P: Problem> {
    best: Vec<Map<P>>,
    must_be_valid: bool,
    pass: usize,
    /// The current pass's proposals, once listed, and how many of them have been turned down.
    proposals: Option<Vec<Vec<Map<P>>>>,
    tried: usize,
    /// How many passes have begun since the last gain.
    idle: usize,
}

impl<P: Problem> Descent<P> {
    pub(crate) fn new(best: Vec<Map<P>>) -> Self {
        let must_be_valid = best.iter().all(Map::is_valid);
        Descent { best, must_be_valid, pass: 0, proposals: None, tried: 0, idle: 0 }
    }

    /// The next smaller file to try, or `None` if the best is minimal.
    pub(crate) fn propose(&mut self) -> Option<Vec<Map<P>>> {
        let passes = 1 + self.best.len() * SHRINKING.len();
        while self.idle <= passes {
            let proposals = self.proposals.take().unwrap_or_else(|| self.list());
            if let Some(proposal) = proposals.get(self.tried).cloned() {
                (self.proposals, self.tried) = (Some(proposals), self.tried + 1);
                return Some(proposal);
            }
            (self.pass, self.tried, self.idle) = ((self.pass + 1) % passes, 0, self.idle + 1);
        }
        None
    }

    /// Takes the last proposal as the best. The pass goes on from where it was, since what it
    /// turned down a moment ago is unlikely to work now.
    pub(crate) fn accept(&mut self, proposal: Vec<Map<P>>) {
        (self.best, self.proposals, self.idle) = (proposal, None, 0);
        self.tried = self.tried.saturating_sub(1);
    }

    #[cfg(feature = "proptest")]
    pub(crate) fn best(&self) -> &[Map<P>] {
        &self.best
    }

    fn finish(mut self, fails: &mut impl FnMut(&[Map<P>]) -> bool) -> Vec<Map<P>> {
        while let Some(proposal) = self.propose() {
            if fails(&proposal) {
                self.accept(proposal);
            }
        }
        self.best
    }

    fn list(&self) -> Vec<Vec<Map<P>>> {
        let Some(pass) = self.pass.checked_sub(1) else { return without_some_maps(&self.best) };
        let (index, edit) = (pass / SHRINKING.len(), SHRINKING[pass % SHRINKING.len()]);
        let old = self.best[index];
        let size = Size::of(&[old]);
        edit(P::default().spec(), old.grid())
            .into_iter()
            .filter_map(|grid| Map::from_grid(grid).ok())
            .filter(|&map| Size::of(&[map]) < size && (!self.must_be_valid || map.is_valid()))
            .map(|map| [&self.best[..index], &[map], &self.best[index + 1..]].concat())
            .collect()
    }
}

/// The file without a run of its maps: halves first, single maps last.
fn without_some_maps<T: Copy>(maps: &[T]) -> Vec<Vec<T>> {
    let mut files = Vec::new();
    let mut run = maps.len() / 2;
    while run > 0 {
        for from in (0..maps.len()).step_by(run).rev() {
            files.push([&maps[..from], &maps[maps.len().min(from + run)..]].concat());
        }
        run /= 2;
    }
    files
}
