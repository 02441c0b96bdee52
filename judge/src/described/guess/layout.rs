//! A guess at a sample's layout, and what the sample holds if it is right.

/// A line of the sample that is not blank.
pub(super) struct Line<'a> {
    pub(super) raw: &'a str,
    pub(super) words: Vec<&'a str>,
    pub(super) follows_blank: bool,
}

/// The value of a number that is written plainly. `0100` is likelier a row than a number.
pub(super) fn number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    word.parse().ok().filter(|_| word == "0" || !digits.starts_with(['0', '+']))
}

impl<'a> Line<'a> {
    /// For each item, whether it is a word rather than a number.
    pub(super) fn kinds(&self) -> Vec<bool> {
        self.words.iter().map(|word| number(word).is_none()).collect()
    }

    pub(super) fn is_numbers(&self) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| number(word).is_some())
    }

    /// Whether it looks like the end of a block: `0 0`, `-1` or `END`.
    pub(super) fn may_close(&self) -> bool {
        let closes = |word: &&str| ["0", "-1", "end", "#"].contains(&&*word.to_ascii_lowercase());
        !self.words.is_empty() && self.words.iter().all(closes)
    }

    /// The line as a row of that many characters.
    pub(super) fn row(&self, width: usize) -> Option<&'a str> {
        let is_row =
            |text: &&str| text.len() == width && text.bytes().all(|b| matches!(b, b' '..=b'~'));
        [self.raw.trim(), self.raw].into_iter().find(is_row)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Repeat {
    /// As often as that item of the case says. For cases, as the first line says.
    Counted(usize),
    Until(String),
    UntilEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SizeGuess {
    Item(usize),
    Fixed(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Piece {
    /// A line with those [`Line::kinds`].
    Line(Vec<bool>),
    Grid {
        is_matrix: bool,
        rows: SizeGuess,
        columns: SizeGuess,
    },
    List(Repeat, Vec<bool>),
}

/// Items are numbered from 0 through the lines and lists of a case.
#[derive(Clone, Debug)]
pub(super) struct Skeleton {
    pub(super) cases: Option<Repeat>,
    pub(super) pieces: Vec<Piece>,
}

/// What one case of the sample holds.
#[derive(Default)]
pub(super) struct SampleCase<'a> {
    /// For each item its one value, or one for each record.
    pub(super) items: Vec<Vec<&'a str>>,
    pub(super) rows: Vec<Vec<i64>>,
    /// For each piece, whether a blank line is above it.
    pub(super) blanks: Vec<bool>,
    /// Whether a blank line is below it.
    pub(super) ends_in_blank: bool,
}

impl SampleCase<'_> {
    pub(super) fn numbers(&self, item: usize) -> impl Iterator<Item = i64> {
        self.items[item].iter().filter_map(|word| number(word))
    }

    pub(super) fn amount(&self, size: SizeGuess) -> Option<usize> {
        match size {
            SizeGuess::Fixed(size) => Some(size),
            SizeGuess::Item(item) => self.numbers(item).next()?.try_into().ok(),
        }
    }

    pub(super) fn count(&self, symbol: i64) -> usize {
        self.rows.iter().flatten().filter(|&&cell| cell == symbol).count()
    }
}

/// Takes the next line if it ends a block of which that many repetitions have been read.
fn is_over(repeat: &Repeat, count: Option<usize>, done: usize, rest: &mut &[Line]) -> bool {
    match repeat {
        Repeat::Counted(_) => count == Some(done),
        Repeat::Until(closing) => {
            rest.first().is_some_and(|line| line.words.join(" ") == *closing)
                && rest.split_off_first().is_some()
        }
        Repeat::UntilEnd => rest.is_empty(),
    }
}

impl Piece {
    /// Reads this piece from the beginning of `rest`.
    pub(super) fn read<'a>(&self, case: &mut SampleCase<'a>, rest: &mut &[Line<'a>]) -> Option<()> {
        case.blanks.push(rest.first().is_some_and(|line| line.follows_blank));
        let (repeat, kinds, count) = match self {
            Piece::Grid { is_matrix, rows, columns } => {
                let (height, width) = (case.amount(*rows)?, case.amount(*columns)?);
                for line in rest.split_off(..height).filter(|_| height > 0 && width > 0)? {
                    case.rows.push(match is_matrix {
                        true if line.words.len() != width => return None,
                        true => {
                            line.words.iter().map(|word| number(word)).collect::<Option<_>>()?
                        }
                        false => line.row(width)?.bytes().map(i64::from).collect(),
                    });
                }
                return Some(());
            }
            Piece::Line(kinds) => (&Repeat::Counted(0), kinds, Some(1)),
            Piece::List(repeat @ Repeat::Counted(item), kinds) => {
                (repeat, kinds, Some(case.amount(SizeGuess::Item(*item))?))
            }
            Piece::List(repeat, kinds) => (repeat, kinds, None),
        };
        let first = case.items.len();
        case.items.resize(first + kinds.len(), Vec::new());
        while !is_over(repeat, count, case.items[first].len(), rest) {
            let line = rest.split_off_first().filter(|line| line.words.len() == kinds.len())?;
            for ((word, is_word), values) in
                line.words.iter().zip(kinds).zip(&mut case.items[first..])
            {
                values.push(Some(*word).filter(|word| *is_word || number(word).is_some())?);
            }
        }
        Some(())
    }
}

impl Skeleton {
    /// The cases, if all the lines fit.
    pub(super) fn read<'a>(
        &self,
        mut rest: &[Line<'a>],
        ends_in_blank: bool,
    ) -> Option<Vec<SampleCase<'a>>> {
        let (repeat, count) = match &self.cases {
            None => (&Repeat::Counted(0), Some(1)),
            Some(repeat @ Repeat::Counted(_)) => {
                (repeat, Some(rest.split_off_first()?.raw.trim().parse().ok()?))
            }
            Some(repeat) => (repeat, None),
        };
        let mut cases = Vec::new();
        while !is_over(repeat, count, cases.len(), &mut rest) {
            let mut case = SampleCase::default();
            self.pieces.iter().try_for_each(|piece| piece.read(&mut case, &mut rest))?;
            case.ends_in_blank = rest.first().map_or(ends_in_blank, |line| line.follows_blank);
            cases.push(case);
        }
        (rest.is_empty() && !cases.is_empty()).then_some(cases)
    }

    /// Whether it is a matrix, its height and its width.
    pub(super) fn grid(&self) -> Option<(bool, SizeGuess, SizeGuess)> {
        self.pieces.iter().find_map(|piece| match *piece {
            Piece::Grid { is_matrix, rows, columns } => Some((is_matrix, rows, columns)),
            _ => None,
        })
    }

    /// Whether the item is a size, or the length of a list.
    pub(super) fn uses(&self, item: usize) -> bool {
        self.pieces.iter().any(|piece| match piece {
            Piece::Grid { rows, columns, .. } => [rows, columns].contains(&&SizeGuess::Item(item)),
            Piece::List(repeat, _) => *repeat == Repeat::Counted(item),
            Piece::Line(_) => false,
        })
    }

    /// For each item: whether it is a word, and the index of its piece.
    pub(super) fn items(&self) -> Vec<(bool, usize)> {
        let mut items = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            if let Piece::Line(kinds) | Piece::List(_, kinds) = piece {
                items.extend(kinds.iter().map(|&is_word| (is_word, index)));
            }
        }
        items
    }

    pub(super) fn is_listed(&self, item: usize) -> bool {
        matches!(self.pieces[self.items()[item].1], Piece::List(..))
    }
}
