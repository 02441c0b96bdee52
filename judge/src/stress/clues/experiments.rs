//! What a problem gives the engine of clues to work with.

use mazesmith_generator::internal::Choices;

/// Ways to measure a problem's maps, and to vary them. Answers are measured for it.
pub struct Experiments<'a, M> {
    /// Where two tell failures from passes equally well, the earlier is named.
    pub(crate) measures: Vec<Measure<'a, M>>,
    /// Likewise.
    pub(crate) variations: Vec<Variation<'a, M>>,
    /// For a program that is over a limit.
    pub(crate) sizing: Option<Box<dyn Sizing<M> + 'a>>,
}

impl<M> Default for Experiments<'_, M> {
    fn default() -> Self {
        Experiments { measures: Vec::new(), variations: Vec::new(), sizing: None }
    }
}

/// What kind of thing is measured, with the words for it.
#[derive(Clone)]
pub(crate) enum Scale {
    /// It is so or not. The words follow "when": `a row has a space`.
    Fact(String),
    /// Likewise, but it can be put into a map and taken out, and is named only once that has been
    /// tried. The words follow "only": `with a repeated edge`.
    Property(String),
    /// How many there are of a thing, in the singular and the plural. One or two more may matter.
    Count(String, String),
    /// Likewise, in the plural, where only a large number is worth a word.
    Size(String),
    /// A number with that name, such as `the answer`.
    Number(String),
    /// Likewise, where all that matters is which types of integer can hold it.
    Magnitude(String),
}

impl Scale {
    /// The name, if it is a number's.
    pub(super) fn number(&self) -> Option<&str> {
        if let Scale::Number(name) | Scale::Magnitude(name) = self { Some(name) } else { None }
    }
}

type Of<'a, M, T> = Box<dyn Fn(&M) -> T + 'a>;
/// One try at a small random change, after which a map has a property or lacks it, as is asked. The
/// result keeps every rule of the notation.
type Edit<'a, M> = Box<dyn Fn(&M, bool, &mut dyn Choices) -> Option<M> + 'a>;

/// Something about a map on which a failure may depend.
pub(crate) struct Measure<'a, M> {
    pub(super) scale: Scale,
    pub(super) of: Of<'a, M, i128>,
    pub(super) edit: Option<Edit<'a, M>>,
}

impl<'a, M> Measure<'a, M> {
    fn new(scale: Scale, of: impl Fn(&M) -> i128 + 'a) -> Self {
        Measure { scale, of: Box::new(of), edit: None }
    }

    pub(crate) fn fact(words: impl Into<String>, holds: impl Fn(&M) -> bool + 'a) -> Self {
        Measure::new(Scale::Fact(words.into()), move |map| holds(map).into())
    }

    pub(crate) fn property(
        words: String,
        holds: impl Fn(&M) -> bool + 'a,
        edit: impl Fn(&M, bool, &mut dyn Choices) -> Option<M> + 'a,
    ) -> Self {
        let measure = Measure::new(Scale::Property(words), move |map| holds(map).into());
        Measure { edit: Some(Box::new(edit)), ..measure }
    }

    pub(crate) fn count(one: String, many: String, count: impl Fn(&M) -> usize + 'a) -> Self {
        Measure::new(Scale::Count(one, many), move |map| count(map) as i128)
    }

    pub(crate) fn size(many: impl Into<String>, size: impl Fn(&M) -> usize + 'a) -> Self {
        Measure::new(Scale::Size(many.into()), move |map| size(map) as i128)
    }

    pub(crate) fn number(name: String, number: impl Fn(&M) -> i64 + 'a) -> Self {
        Measure::new(Scale::Number(name), move |map| number(map).into())
    }

    pub(crate) fn magnitude(name: String, number: impl Fn(&M) -> i128 + 'a) -> Self {
        Measure::new(Scale::Magnitude(name), number)
    }
}

/// A change to try on a map that fails.
pub(crate) struct Variation<'a, M> {
    /// How the map then is, such as `upside down`, if the change often leaves the answer alone.
    /// Any other is tried only to disprove a clue.
    pub(super) words: Option<String>,
    /// The changed map, if it keeps every rule of the notation.
    pub(super) of: Of<'a, M, Option<M>>,
}

impl<'a, M> Variation<'a, M> {
    pub(crate) fn new(words: impl Into<String>, of: impl Fn(&M) -> Option<M> + 'a) -> Self {
        Variation { words: Some(words.into()), of: Box::new(of) }
    }

    pub(crate) fn unnamed(of: impl Fn(&M) -> Option<M> + 'a) -> Self {
        Variation { words: None, of: Box::new(of) }
    }
}

/// Something by which a map is large.
#[derive(Clone)]
pub(crate) struct Dimension {
    /// Such as `` `n` ``.
    pub(crate) name: String,
    pub(crate) kind: DimensionKind,
    /// The most that the rules allow.
    pub(crate) most: u64,
}

/// In the order in which they are suspected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DimensionKind {
    Length,
    /// It is not set, but goes with the dimension at that place, as edges go with their vertices.
    Follows(usize),
    /// The greatest value of a number that is no length.
    Value,
    /// How many maps a file has.
    Maps,
}

/// A part of a file that is unlike that of a random one.
pub(crate) struct Part<M> {
    /// What it is like, such as `` `a`: falling ``.
    pub(crate) words: String,
    /// The file with just that part at random, if that keeps the rules.
    pub(crate) plain: Option<Vec<M>>,
}

/// Tells a map's size from its shape, by changing either alone.
pub(crate) trait Sizing<M> {
    fn dimensions(&self) -> Vec<Dimension>;

    /// One for each dimension.
    fn values(&self, map: &M) -> Vec<u64>;

    /// A valid map of the same shape, with that share of each dimension.
    fn scaled(&self, map: &M, shares: &[f64]) -> Option<M>;

    /// Random maps of the same sizes.
    fn plain(&self, file: &[M]) -> Option<Vec<M>>;

    fn parts(&self, file: &[M], plain: &[M]) -> Vec<Part<M>>;
}
