//! Where generated maps come from.

use mazesmith_generator::internal::Choices;

/// How large a map is to be, among those of the shape asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Hardly above the smallest.
    Tiny,
    /// Such as one could solve by hand.
    Small,
    /// Large enough for most structure, and still quick to solve.
    Medium,
    /// Of any size: the mix that `generate` prints.
    Any,
    /// At the limits, each kind in its turn.
    Extreme,
}

/// The place for which a map is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// How large it is to be.
    pub stage: Stage,
    /// The file's number in its run.
    pub file: u64,
    /// How many extreme files came before that one.
    pub turn: u64,
    /// How many maps have been drawn for the file.
    pub index: usize,
}

/// The maps of one problem and one shape.
pub trait Source<M>: Sync {
    /// Whether it can draw at all. If not, every file is one of the user's generators'.
    fn can_draw(&self) -> bool {
        true
    }

    /// Whether a map from elsewhere is of its shape.
    fn fits(&self, _map: &M) -> bool {
        true
    }

    /// How many maps a stress test puts into a full file.
    fn file_length(&self) -> usize;

    /// About how many elements its largest case has.
    fn most_elements(&self) -> usize;

    /// One file in this many is extreme, once a stress test is under way.
    fn cycle(&self) -> u64;

    /// How many extreme files follow the first few closely, so that no kind of them comes late.
    fn opening(&self) -> u64 {
        0
    }

    /// So many of all its cases in the order of their size, from that one on, as far as it lists them.
    fn smallest(&self, _first: usize, _count: usize) -> Vec<M> {
        Vec::new()
    }

    /// A map that may follow those of `file`, or the rule that could not be met.
    fn draw(&self, slot: Slot, file: &[M], choices: &mut dyn Choices) -> Result<M, String>;

    /// The maps of a file, of which about `length` are asked for, and each must be admitted.
    fn draw_file(
        &self,
        slot: Slot,
        length: usize,
        admit: &mut dyn FnMut(&M) -> bool,
        choices: &mut dyn Choices,
    ) -> Result<Vec<M>, String> {
        let mut maps = Vec::new();
        for index in 0..length {
            match self.draw(Slot { index, ..slot }, &maps, choices) {
                Ok(map) => maps.extend(admit(&map).then_some(map)),
                Err(rule) if maps.is_empty() => return Err(rule),
                Err(_) => break,
            }
        }
        Ok(maps)
    }

    /// A valid file of that many maps, if they share a limit and so cannot be drawn one by one.
    fn draw_together(
        &self,
        _count: usize,
        _choices: &mut dyn Choices,
    ) -> Option<Result<Vec<M>, String>> {
        None
    }

    /// Whether a stress test should [`Source::vary`] the maps that gave new answers.
    fn can_vary(&self) -> bool {
        false
    }

    /// A valid map of the shape that is a small step from `map`, and may follow those of `file`.
    fn vary(&self, _map: &M, _file: &[M], _choices: &mut dyn Choices) -> Option<M> {
        None
    }
}
