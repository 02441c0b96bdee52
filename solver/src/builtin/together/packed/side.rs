//! One direction of the search: its queue, and the marks that both directions share.

use super::moves::{Moves, Triple};

/// A power of two above C(81, 3) = 85,320, so that a mask stands in for a bounds check.
const CAPACITY: usize = 1 << 17;

/// C(n, 2) and C(n, 3), which rank the triple a < b < c as a + C(b, 2) + C(c, 3).
static CHOOSE: [[u32; 256]; 2] = {
    let mut table = [[0; 256]; 2];
    let mut n = 1;
    while n < 256 {
        table[0][n] = table[0][n - 1] + n as u32 - 1;
        table[1][n] = table[1][n - 1] + table[0][n - 1];
        n += 1;
    }
    table
};

fn zeroed<T: Copy + Default>() -> Box<[T; CAPACITY]> {
    let slice = vec![T::default(); CAPACITY].into_boxed_slice();
    slice.try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}

/// Which side has seen each triple. Every map gets two new stamps, so that clearing is rare.
pub(super) struct Marks {
    by_rank: Box<[u8; CAPACITY]>,
    stamp: u8,
}

impl Marks {
    pub(super) fn new() -> Marks {
        Marks { by_rank: zeroed(), stamp: 0 }
    }

    /// Forgets all triples, and returns the stamps of the two sides, which differ in the last bit.
    pub(super) fn renew(&mut self) -> [u8; 2] {
        if self.stamp == u8::MAX - 1 {
            self.by_rank.fill(0);
            self.stamp = 0;
        }
        self.stamp += 2;
        [self.stamp, self.stamp + 1]
    }

    /// Stamps the triple, and returns the stamp that it had.
    #[inline(always)]
    fn replace(&mut self, [a, b, c]: Triple, stamp: u8) -> u8 {
        let rank = u32::from(a) + CHOOSE[0][usize::from(b)] + CHOOSE[1][usize::from(c)];
        std::mem::replace(&mut self.by_rank[rank as usize % CAPACITY], stamp)
    }
}

/// A breadth-first search that keeps all its layers.
pub(super) struct Side {
    queue: Box<[[u8; 4]; CAPACITY]>,
    /// Layer `n` is `queue[ends[n]..ends[n + 1]]`.
    ends: Vec<usize>,
    stamp: u8,
}

impl Side {
    pub(super) fn new() -> Side {
        Side { queue: zeroed(), ends: Vec::new(), stamp: 0 }
    }

    pub(super) fn begin(&mut self, marks: &mut Marks, stamp: u8, triple @ [a, b, c]: Triple) {
        marks.replace(triple, stamp);
        (self.queue[0], self.stamp) = ([a, b, c, 0], stamp);
        self.ends.clear();
        self.ends.extend([0, 1]);
    }

    /// The number of times that it has grown.
    pub(super) fn depth(&self) -> usize {
        self.ends.len() - 2
    }

    pub(super) fn layer(&self, depth: usize) -> impl ExactSizeIterator<Item = Triple> {
        self.queue[self.ends[depth]..self.ends[depth + 1]].iter().map(|&[a, b, c, _]| [a, b, c])
    }

    /// The size of the newest layer.
    pub(super) fn width(&self) -> usize {
        self.layer(self.depth()).len()
    }

    /// Adds a layer, of the triples one command later or earlier. It stops at a triple that the
    /// other side has seen, and returns that.
    pub(super) fn grow<const FORWARD: bool>(
        &mut self,
        moves: &Moves,
        marks: &mut Marks,
    ) -> Option<Triple> {
        let (from, to) = (self.ends[self.depth()], self.ends[self.depth() + 1]);
        let (stamp, queue, mut end) = (self.stamp, &mut *self.queue, to);
        let meeting = 'layer: {
            for index in from..to {
                let [a, b, c, _] = queue[index % CAPACITY];
                // Whether a triple is new cannot be predicted, so it is written either way.
                let mut meets = |triple @ [a, b, c]: Triple| {
                    let old = marks.replace(triple, stamp);
                    queue[end % CAPACITY] = [a, b, c, 0];
                    end += usize::from(old != stamp);
                    old == stamp ^ 1
                };
                if FORWARD {
                    for next in moves.successors([a, b, c]) {
                        if meets(next) {
                            break 'layer Some(next);
                        }
                    }
                } else {
                    let mut histories = moves.histories([a, b, c]);
                    while histories != 0 {
                        let earlier = moves.before([a, b, c], histories.trailing_zeros());
                        if meets(earlier) {
                            break 'layer Some(earlier);
                        }
                        histories &= histories - 1;
                    }
                }
            }
            None
        };
        self.ends.push(end);
        meeting
    }
}
