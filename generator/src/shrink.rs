//! Makes a failing file small, keeping it valid at every step. It serves any problem.

use std::ops::Range;

use crate::space::Space;

/// How many files of tiny maps are tried, and how many of those that fail are shrunk in turn.
const FRESH_FILES: usize = 48;
const FRESH_DESCENTS: usize = 3;

/// The file given to a shrinker does not fail, so there is nothing to shrink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the input does not fail")]
#[non_exhaustive]
pub struct DoesNotFail;

/// A small file that still `fails`, as `file` does, such that no single edit of it does. Where
/// edits get stuck above a tiny size, it also starts afresh from tiny maps.
pub fn shrink_in<S: Space>(
    space: &S,
    file: Vec<S::Map>,
    fails: &mut dyn FnMut(&[S::Map]) -> bool,
) -> Vec<S::Map> {
    shrink_until(space, file, &mut |file| Some(fails(file)))
}

/// As [`shrink_in`], but it returns the best so far as soon as `fails` gives no verdict.
pub fn shrink_until<S: Space>(
    space: &S,
    mut best: Vec<S::Map>,
    fails: &mut dyn FnMut(&[S::Map]) -> Option<bool>,
) -> Vec<S::Map> {
    improve(space, &mut best, fails);
    best
}

type Test<'a, M> = dyn FnMut(&[M]) -> Option<bool> + 'a;

fn improve<S: Space>(
    space: &S,
    best: &mut Vec<S::Map>,
    fails: &mut Test<'_, S::Map>,
) -> Option<()> {
    let mut numbers = 0..;
    let head_starts = space.head_starts(best);
    for number in numbers.by_ref().take(head_starts as usize) {
        if let Some(fresh) = space.tiny_file(number)
            && fails(&fresh)?
        {
            keep_smaller(space, best, fresh, fails)?;
            break;
        }
    }
    descend(space, best, fails)?;
    let mut descents = 0;
    for number in numbers.take(FRESH_FILES) {
        if space.is_tiny(best) || descents == FRESH_DESCENTS {
            break;
        }
        if let Some(fresh) = space.tiny_file(number)
            && fails(&fresh)?
        {
            descents += 1;
            keep_smaller(space, best, fresh, fails)?;
        }
    }
    Some(())
}

/// Shrinks a rival, which takes the place of the best if it ends smaller.
fn keep_smaller<S: Space>(
    space: &S,
    best: &mut Vec<S::Map>,
    mut rival: Vec<S::Map>,
    fails: &mut Test<'_, S::Map>,
) -> Option<()> {
    let finished = descend(space, &mut rival, fails);
    if space.size(&rival) < space.size(best) {
        *best = rival;
    }
    finished
}

fn descend<S: Space>(
    space: &S,
    file: &mut Vec<S::Map>,
    fails: &mut Test<'_, S::Map>,
) -> Option<()> {
    let mut descent = Descent::new(std::mem::take(file));
    let finished = loop {
        let Some(proposal) = descent.propose(space) else { break Some(()) };
        match fails(&proposal) {
            Some(true) => descent.accept(space, proposal),
            Some(false) => {}
            None => break None,
        }
    };
    *file = descent.best;
    finished
}

/// A change to a file.
enum Proposal<E> {
    Drop(Range<usize>),
    Edit(usize, E),
}

/// A greedy descent that is driven from outside: it proposes files and is told which fail.
///
/// A pass is one kind of edit to one map, or dropping maps. Passes take turns until a whole round
/// of them gains nothing.
pub(crate) struct Descent<S: Space> {
    best: Vec<S::Map>,
    pass: usize,
    /// The current pass's changes, once listed, and how many of them have been turned down.
    changes: Option<Vec<Proposal<S::Edit>>>,
    tried: usize,
    /// How many passes have begun since the last gain.
    idle: usize,
    /// Whether the current pass has gained anything.
    has_gained: bool,
}

impl<S: Space> Descent<S> {
    pub(crate) fn new(best: Vec<S::Map>) -> Self {
        Descent { best, pass: 0, changes: None, tried: 0, idle: 0, has_gained: false }
    }

    /// The next smaller file to try, or `None` if the best is minimal.
    pub(crate) fn propose(&mut self, space: &S) -> Option<Vec<S::Map>> {
        let passes = 1 + self.best.len() * space.kinds_of_edit();
        while self.idle <= passes {
            let changes = self.changes.take().unwrap_or_else(|| self.list(space));
            while let Some(change) = changes.get(self.tried) {
                self.tried += 1;
                if let Some(proposal) = self.carry_out(space, change) {
                    self.changes = Some(changes);
                    return Some(proposal);
                }
            }
            if !(std::mem::take(&mut self.has_gained) && self.restart(space)) {
                (self.pass, self.tried, self.idle) = ((self.pass + 1) % passes, 0, self.idle + 1);
            }
        }
        None
    }

    /// Takes the last proposal as the best. Unless it was bold, the pass goes on from where it
    /// was, since what it turned down a moment ago is unlikely to work now.
    pub(crate) fn accept(&mut self, space: &S, proposal: Vec<S::Map>) {
        (self.best, self.changes, self.idle) = (proposal, None, 0);
        self.tried = self.tried.saturating_sub(1);
        let was_bold = self.target(space).is_some_and(|(_, kind)| kind < space.bold_kinds());
        self.has_gained = !(was_bold && self.restart(space));
    }

    #[cfg(feature = "proptest")]
    pub(crate) fn best(&self) -> &[S::Map] {
        &self.best
    }

    /// The map and the kind of edit of the current pass, unless it drops maps.
    fn target(&self, space: &S) -> Option<(usize, usize)> {
        let pass = self.pass.checked_sub(1)?;
        Some((pass / space.kinds_of_edit(), pass % space.kinds_of_edit()))
    }

    /// Goes back to the boldest edits of the current map, if the space has such.
    fn restart(&mut self, space: &S) -> bool {
        let kind = self.target(space).filter(|_| space.bold_kinds() > 0).map(|(_, kind)| kind);
        kind.inspect(|kind| (self.pass, self.tried) = (self.pass - kind, 0)).is_some()
    }

    fn list(&self, space: &S) -> Vec<Proposal<S::Edit>> {
        let Some((index, kind)) = self.target(space) else {
            return runs(self.best.len()).map(Proposal::Drop).collect();
        };
        let edits = space.edits(kind, &self.best[index]);
        edits.into_iter().map(|edit| Proposal::Edit(index, edit)).collect()
    }

    fn carry_out(&self, space: &S, change: &Proposal<S::Edit>) -> Option<Vec<S::Map>> {
        match change {
            Proposal::Drop(run) => Some([&self.best[..run.start], &self.best[run.end..]].concat())
                .filter(|file| space.is_file(file)),
            Proposal::Edit(index, edit) => space.apply(&self.best, *index, edit),
        }
    }
}

/// The runs among that many items that are worth dropping: halves first, single ones last.
pub(crate) fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = std::iter::successors(Some(count / 2), |length| Some(length / 2));
    lengths.take_while(|&length| length > 0).flat_map(move |length| {
        (0..count).step_by(length).rev().map(move |from| from..count.min(from + length))
    })
}
