//! Makes a failing file small, keeping it valid at every step. It serves any problem.

use std::ops::Range;

use crate::space::Space;

/// How many files of tiny maps are tried, and how many of those that fail are shrunk in turn.
const FRESH_FILES: u64 = 48;
const FRESH_DESCENTS: usize = 3;

/// A small file that still `fails`, as `file` does, such that no single edit of it does. Where
/// edits get stuck above a tiny size, it also starts afresh from tiny maps.
pub fn shrink_in<S: Space>(
    space: &S,
    file: Vec<S::Map>,
    fails: &mut dyn FnMut(&[S::Map]) -> bool,
) -> Vec<S::Map> {
    let mut best = Descent::new(file).finish(space, fails);
    let mut descents = 0;
    for number in 0..FRESH_FILES {
        if space.is_tiny(&best) || descents == FRESH_DESCENTS {
            break;
        }
        if let Some(fresh) = space.tiny_file(number).filter(|fresh| fails(fresh)) {
            descents += 1;
            let rival = Descent::new(fresh).finish(space, fails);
            best = std::cmp::min_by_key(best, rival, |maps| space.size(maps));
        }
    }
    best
}

/// A change to a file.
enum Change<E> {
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
    changes: Option<Vec<Change<S::Edit>>>,
    tried: usize,
    /// How many passes have begun since the last gain.
    idle: usize,
}

impl<S: Space> Descent<S> {
    pub(crate) fn new(best: Vec<S::Map>) -> Self {
        Descent { best, pass: 0, changes: None, tried: 0, idle: 0 }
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
            (self.pass, self.tried, self.idle) = ((self.pass + 1) % passes, 0, self.idle + 1);
        }
        None
    }

    /// Takes the last proposal as the best. The pass goes on from where it was, since what it
    /// turned down a moment ago is unlikely to work now.
    pub(crate) fn accept(&mut self, proposal: Vec<S::Map>) {
        (self.best, self.changes, self.idle) = (proposal, None, 0);
        self.tried = self.tried.saturating_sub(1);
    }

    #[cfg(feature = "proptest")]
    pub(crate) fn best(&self) -> &[S::Map] {
        &self.best
    }

    fn finish(mut self, space: &S, fails: &mut dyn FnMut(&[S::Map]) -> bool) -> Vec<S::Map> {
        while let Some(proposal) = self.propose(space) {
            if fails(&proposal) {
                self.accept(proposal);
            }
        }
        self.best
    }

    fn list(&self, space: &S) -> Vec<Change<S::Edit>> {
        let Some(pass) = self.pass.checked_sub(1) else {
            return runs(self.best.len()).map(Change::Drop).collect();
        };
        let (index, kind) = (pass / space.kinds_of_edit(), pass % space.kinds_of_edit());
        let edits = space.edits(kind, &self.best[index]);
        edits.into_iter().map(|edit| Change::Edit(index, edit)).collect()
    }

    fn carry_out(&self, space: &S, change: &Change<S::Edit>) -> Option<Vec<S::Map>> {
        match change {
            Change::Drop(run) => Some([&self.best[..run.start], &self.best[run.end..]].concat())
                .filter(|file| space.is_file(file)),
            Change::Edit(index, edit) => space.apply(&self.best, *index, edit),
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
