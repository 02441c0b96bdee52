//! The size of a map, and its number of pieces.

/// The header of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pieces: usize,
}

impl Frame {
    pub(crate) fn short_side(self) -> usize {
        self.width.min(self.height)
    }

    pub(crate) fn long_side(self) -> usize {
        self.width.max(self.height)
    }
}
