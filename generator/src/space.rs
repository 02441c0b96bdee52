//! What drawing and shrinking need to know about a kind of map.

use std::fmt::Debug;

use crate::choices::Choices;

/// The valid maps of a problem, and the edits that lead from one to a simpler one.
pub trait Space {
    /// One case.
    type Map: Clone + Debug;
    /// A change to a map, in few bytes. It is carried out only when its turn comes.
    type Edit;
    /// What shrinking lowers.
    type Size: Ord;

    /// A valid file of up to that many maps, unless the rules defeat a bounded number of tries.
    fn draw_file(&self, most: usize, choices: &mut dyn Choices) -> Option<Vec<Self::Map>>;

    /// Whether those maps, each valid alone, may make a file.
    fn is_file(&self, maps: &[Self::Map]) -> bool;

    /// How simple a file is.
    fn size(&self, file: &[Self::Map]) -> Self::Size;

    /// How many kinds of edit there are. A shrinker tries them in their order.
    fn kinds_of_edit(&self) -> usize;

    /// How many of the first kinds are bold. After a gain by a bold kind, or a pass of another
    /// that gained anything, a shrinker goes back to the first. That spares runs on large maps.
    fn bold_kinds(&self) -> usize {
        0
    }

    /// The edits of one kind that may make the map simpler, the boldest first.
    fn edits(&self, kind: usize, map: &Self::Map) -> Vec<Self::Edit>;

    /// The file with its map at `index` edited, if that keeps every rule and is simpler.
    fn apply(&self, file: &[Self::Map], index: usize, edit: &Self::Edit) -> Option<Vec<Self::Map>>;

    /// Whether the file is so small that a fresh start is unlikely to beat it.
    fn is_tiny(&self, file: &[Self::Map]) -> bool;

    /// How many files of tiny maps are worth trying before the first edit of this one.
    fn head_starts(&self, _file: &[Self::Map]) -> u64 {
        0
    }

    /// One of a fixed series of files of tiny maps.
    fn tiny_file(&self, number: u64) -> Option<Vec<Self::Map>>;
}
