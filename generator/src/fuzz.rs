//! Choices from a fuzzer's bytes.

use arbitrary::{Arbitrary, Unstructured};

use crate::choices::{Choices, mix};

pub(crate) struct Fuzzed<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    taken: u64,
}

impl<'a, 'b> Fuzzed<'a, 'b> {
    pub(crate) fn new(bytes: &'a mut Unstructured<'b>) -> Self {
        Fuzzed { bytes, taken: 0 }
    }

    /// Exhausted input reads as zeros, on which retrying would never end. So each byte is added
    /// to fixed noise that depends on its place alone.
    fn byte(&mut self) -> u8 {
        self.taken += 1;
        u8::arbitrary(self.bytes).unwrap_or(0).wrapping_add(mix(self.taken) as u8)
    }
}

impl Choices for Fuzzed<'_, '_> {
    /// Two bytes for any bound that they can reach, so that a change of bound does not shift the
    /// later choices, and four for a larger one. They are
    /// scaled rather than reduced, so that near bytes, and near bounds, give near numbers.
    fn below(&mut self, bound: usize) -> usize {
        let bytes = if bound > 1 << 16 { 4 } else { 2 };
        let fraction = (0..bytes).fold(0, |fraction, _| fraction << 8 | u64::from(self.byte()));
        ((fraction * bound as u64) >> (8 * bytes)) as usize
    }

    fn fill(&mut self, bytes: &mut [u8]) {
        bytes.fill_with(|| self.byte());
    }
}
