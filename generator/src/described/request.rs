//! What may be asked of a described map. Whatever is left open varies from map to map.

use std::fmt;

use mazesmith_solver::internal::described::{Symbols, Var};

use super::shapes::Pattern;

/// What is asked of one map. The size and `bound` are demands. The rest are wishes, which are met
/// as nearly as the rules allow.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How large the grid is.
    pub scale: Scale,
    /// The grid is neither wider nor higher than this.
    pub max_side: Option<usize>,
    /// The grid has no more cells than this.
    pub max_cells: Option<usize>,
    /// The shape.
    pub pattern: Option<&'static Pattern>,
    /// What is done to the shape. If this is open, several things may be.
    pub finish: Option<Finish>,
    /// Where marks and points go.
    pub placement: Option<Placement>,
    /// How many there are of each mark whose count the rules leave open.
    pub amount: Option<Amount>,
    /// The same for single symbols, in place of `amount`.
    pub amounts: Vec<(i64, Amount)>,
    /// The values of numbers.
    pub numbers: Option<Level>,
    /// How the weights of a matrix lie over it.
    pub relief: Option<Relief>,
    /// The lengths of lists and words. If this is open, they go with the size of the grid.
    pub lengths: Option<Level>,
    /// How the records of a list are related.
    pub queries: Option<Queries>,
    /// One quantity at one of its bounds, as far as an exact size, the two limits above and the
    /// file allow. Any other `scale` gives way to it.
    pub bound: Option<(Quantity, Extreme)>,
    /// Fewer tries than usual, for a caller that has other ways to get a map.
    pub most_tries: Option<usize>,
}

/// How large a grid is, among those that the rules allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scale {
    /// Mostly small, but of every size up to the largest.
    #[default]
    Any,
    /// The smallest on which a valid map is found.
    Smallest,
    /// Sides up to 5, or a little above the least.
    Tiny,
    /// Sides up to 12, likewise.
    Small,
    /// Sides from 10 to 100.
    Medium,
    /// Sides from half of the largest.
    Large,
    /// The largest. Where the sides limit each other, it is as square as it can be.
    Largest,
    /// The least height, and the greatest width.
    Row,
    /// The least width, and the greatest height.
    Column,
    /// The greatest width, and a few rows.
    Flat,
    /// The greatest height, and a few columns.
    Tall,
    /// The greatest width, and then the greatest height.
    Widest,
    /// The greatest height, and then the greatest width.
    Highest,
    /// This width and height.
    Exactly(usize, usize),
}

/// Something with bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// A number, or a word's length. If it is a record's, it is so in every record.
    Variable(Var),
    /// A `count` that a rule names.
    Count(Symbols),
    /// The length of that list.
    Records(usize),
    /// Every weight of a matrix.
    Weight,
}

/// An enum with a list of its values, each with words for it and its share of the default mix.
macro_rules! styles {
    ($(#[$doc:meta])* $name:ident { $($value:ident $share:literal $words:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $(#[doc = $words] $value,)* }

        impl $name {
            /// Every one.
            pub const ALL: &[$name] = &[$($name::$value),*];

            /// Any one, the more telling more often.
            pub fn any(choices: &mut dyn crate::choices::Choices) -> $name {
                super::dice::weighted(choices, &[$(($name::$value, $share)),*])
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $($name::$value => $words,)* })
            }
        }
    };
}

styles! {
    /// One of two bounds.
    Extreme {
        Least 1 "least",
        Greatest 1 "greatest",
    }
}

styles! {
    /// What is done to a shape.
    Finish {
        Plain 46 "plain",
        Damaged 20 "slightly damaged",
        Thick 12 "thick",
        Walled 7 "walled in",
        OneDoor 7 "walled in but for one door",
        Inverted 8 "inverted",
    }
}

styles! {
    /// Where marks and points go.
    Placement {
        Anywhere 22 "at random",
        Farthest 34 "farthest apart",
        Corners 12 "in the corners",
        CutOff 9 "cut off from each other",
        Adjacent 4 "side by side",
        Border 5 "on the border",
        Middle 5 "from the middle",
        Level 4 "equally far",
        InLine 3 "in one line",
        Together 2 "on one cell",
    }
}

styles! {
    /// How many cells get a mark.
    Amount {
        None 16 "none",
        One 22 "one",
        Two 10 "two",
        Few 16 "a few",
        Many 20 "many",
        Half 10 "half of the cells",
        Most 6 "as many as fit",
    }
}

styles! {
    /// The value of a number, within its bounds.
    Level {
        Least 8 "least",
        Greatest 14 "greatest",
        NearBound 6 "next to a bound",
        Small 14 "small",
        Side 32 "on the scale of a side",
        Distance 10 "on the scale of the walk",
        Magnitude 10 "of any magnitude",
        Uniform 6 "uniform",
    }
}

styles! {
    /// How the weights of a matrix lie over it.
    Relief {
        Uniform 20 "uniform",
        Small 12 "small",
        Mixed 10 "of one random kind",
        Greatest 2 "all greatest",
        Shape 12 "least on the shape's ways and greatest beside them",
        RoughShape 11 "low on the shape's ways and high beside them",
        Walk 11 "rising along the shape's ways",
        Slope 11 "on a slope",
        Shuffled 11 "shuffled",
    }
}

styles! {
    /// How the records of a list are related. A span is two numbers that a rule puts in order.
    Queries {
        Random 40 "random",
        Mixed 25 "of all kinds",
        Whole 10 "spanning everything",
        Wide 10 "spanning nearly everything",
        Single 8 "spanning one cell",
        Repeated 7 "repeated",
    }
}

/// How a map was made. It displays as a phrase: "9x9 snake, thick, marks farthest apart".
/// It holds only what the problem has a use for.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub(super) size: (usize, usize),
    /// The name of the shape.
    pub pattern: &'static str,
    pub(super) finishes: Vec<Finish>,
    pub(super) placement: Option<Placement>,
    /// The marks whose count was open, and how many there are.
    pub(super) amounts: Vec<(String, usize)>,
    pub(super) numbers: Option<Level>,
    pub(super) relief: Option<Relief>,
    pub(super) records: Option<(usize, Queries)>,
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} {}", self.size.0, self.size.1, self.pattern)?;
        for finish in self.finishes.iter().filter(|&&finish| finish != Finish::Plain) {
            write!(f, ", {finish}")?;
        }
        self.placement.map_or(Ok(()), |placement| write!(f, ", marks {placement}"))?;
        for (symbol, count) in self.amounts.iter().take(3) {
            write!(f, ", {count} of {symbol}")?;
        }
        self.numbers.map_or(Ok(()), |level| write!(f, ", numbers {level}"))?;
        self.relief.map_or(Ok(()), |relief| write!(f, ", weights {relief}"))?;
        match self.records {
            Some((records @ 0..2, _)) => write!(f, ", {}", ["no records", "one record"][records]),
            Some((records, queries)) => write!(f, ", {records} records, {queries}"),
            None => Ok(()),
        }
    }
}
