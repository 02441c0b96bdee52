//! Finds the simplest layout that a sample fits.
//!
//! Layouts are grown piece by piece along the first case, and then tried on the whole sample. Each
//! piece has a cost, which is higher the rarer it is in contest problems.

use super::layout::{Line, Piece, Repeat, SampleCase, SizeGuess, Skeleton};

/// The most pieces in a case.
const MOST_PIECES: usize = 8;
/// The most items on a line that is not a row.
const MOST_ITEMS: usize = 10;
/// The highest cost of a layout.
const DEAREST: usize = 390;
/// The bytes that all tries together may look at: so many, and the sample so many times.
const FUEL: usize = 30_000_000;
const PASSES: usize = 100;

struct Parse<'a> {
    lines: &'a [Line<'a>],
    best: Option<Skeleton>,
    /// Only layouts that cost less are tried.
    ceiling: usize,
    fuel: usize,
}

pub(super) fn simplest(lines: &[Line]) -> Option<Skeleton> {
    let mut search = Parse { lines, best: None, ceiling: 0, fuel: FUEL + PASSES * size(lines) };
    let (first, last) = (lines.first()?, lines.last()?);
    let framings = [
        (first.is_numbers() && first.words.len() == 1).then_some((Some(Repeat::Counted(0)), 10)),
        last.may_close().then(|| (Some(Repeat::Until(last.words.join(" "))), 10)),
        Some((None, 0)),
        Some((Some(Repeat::UntilEnd), 25)),
    ];
    // Cheap layouts come first, since there are far more dear ones.
    (60..=DEAREST).step_by(30).find_map(|ceiling| {
        search.ceiling = ceiling;
        for (cases, cost) in framings.iter().flatten().cloned() {
            search.grow(&mut Skeleton { cases, pieces: Vec::new() }, cost);
        }
        search.best.take()
    })
}

/// The work of reading those lines.
fn size(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.raw.len() + 10).sum()
}

impl Parse<'_> {
    fn grow(&mut self, layout: &mut Skeleton, cost: usize) {
        if self.fuel == 0 || cost >= self.ceiling {
            return;
        }
        let body = &self.lines[usize::from(layout.cases == Some(Repeat::Counted(0)))..];
        let (mut case, mut rest) = (SampleCase::default(), body);
        let fits = layout.pieces.iter().try_for_each(|piece| piece.read(&mut case, &mut rest));
        self.fuel = self.fuel.saturating_sub(size(&body[..body.len() - rest.len()]) + 1000);
        if fits.is_none() || !is_plausible(layout, &case) {
            return;
        }
        if layout.grid().is_some()
            && is_explained(layout)
            && layout.read(self.lines, false).is_some()
        {
            (self.best, self.ceiling) = (Some(layout.clone()), cost);
            return;
        }
        if layout.pieces.len() == MOST_PIECES {
            return;
        }
        for (piece, price) in [grids(layout, &case, rest), others(layout, &case, rest)].concat() {
            layout.pieces.push(piece);
            self.grow(layout, cost + price);
            layout.pieces.pop();
        }
    }
}

/// A row such as `1 2 3` or `. # .` is made of items, and its spaces are no cells.
fn is_plausible(layout: &Skeleton, case: &SampleCase) -> bool {
    let Some((false, _, columns)) = layout.grid() else { return true };
    let is_space = |cell: &i64| *cell == i64::from(b' ');
    let is_numeric = |cell: &i64| is_space(cell) || matches!(*cell as u8, b'0'..=b'9' | b'-');
    let is_spread = case.rows.iter().all(|row| row.iter().skip(1).step_by(2).all(is_space));
    let is_stated = matches!(columns, SizeGuess::Item(_));
    let is_numbers = |row: &Vec<i64>| {
        row.iter().all(is_numeric) && row.iter().any(is_space) && !row.iter().all(is_space)
    };
    let has_spaces = case.rows.iter().flatten().any(is_space);
    !has_spaces || (!case.rows.iter().any(is_numbers) && (is_stated || !is_spread))
}

/// Beside a number that nothing uses, a fixed size is likelier the sign of a damaged sample.
fn is_explained(layout: &Skeleton) -> bool {
    let Some((_, rows, columns)) = layout.grid() else { return false };
    let items = layout.items();
    matches!((rows, columns), (SizeGuess::Item(_), SizeGuess::Item(_)))
        || (0..items.len()).all(|item| layout.uses(item) || layout.is_listed(item))
}

/// The numbers so far that may be a size or a count, with their values.
fn amounts(layout: &Skeleton, case: &SampleCase) -> Vec<(usize, usize)> {
    let items = layout.items();
    let plain = (0..items.len()).filter(|&item| !items[item].0 && !layout.is_listed(item));
    plain.filter_map(|item| Some((item, case.amount(SizeGuess::Item(item))?))).collect()
}

fn grids(layout: &Skeleton, case: &SampleCase, rest: &[Line]) -> Vec<(Piece, usize)> {
    let Some(first) = rest.first().filter(|_| layout.grid().is_none()) else { return Vec::new() };
    let mut shapes = vec![(false, first.raw.trim().len()), (false, first.raw.len())];
    shapes.dedup();
    shapes.extend(first.is_numbers().then_some((true, first.words.len())));
    let amounts = amounts(layout, case);
    let mut grids = Vec::new();
    for (is_matrix, width) in shapes {
        let fits = |line: &&Line| match is_matrix {
            true => line.words.len() == width && line.is_numbers(),
            false => line.row(width).is_some(),
        };
        let run = rest.iter().take_while(fits).count();
        // Sizes tend to come first, so a later item costs more.
        let stated = |is_fit: &dyn Fn(usize) -> bool| -> Vec<_> {
            let fitting = amounts.iter().filter(|(_, value)| is_fit(*value));
            fitting.map(|&(item, _)| (SizeGuess::Item(item), item)).collect()
        };
        let mut heights = stated(&|value| (1..=run).contains(&value));
        let mut widths = stated(&|value| value == width);
        let fixed = [run, width, 2, 3].into_iter().filter(|height| (2..=run).contains(height));
        heights
            .extend(fixed.enumerate().map(|(rank, height)| (SizeGuess::Fixed(height), 100 + rank)));
        widths.extend((width > 1).then_some((SizeGuess::Fixed(width), 100)));
        for (&(rows, a), &(columns, b)) in itertools::iproduct!(&heights, &widths) {
            let oddity = match (rows, columns) {
                (SizeGuess::Item(_), SizeGuess::Item(_)) if a == b => 8,
                (SizeGuess::Item(_), SizeGuess::Item(_)) => {
                    usize::from(a > b) + 3 * (a.abs_diff(b) - 1)
                }
                (SizeGuess::Fixed(height), SizeGuess::Fixed(_)) if height.min(width) < 3 => {
                    continue;
                }
                _ => 0,
            };
            grids.push((
                Piece::Grid { is_matrix, rows, columns },
                a + b + oddity + usize::from(is_matrix),
            ));
        }
    }
    grids
}

/// The lines and lists that may come next.
fn others(layout: &Skeleton, case: &SampleCase, rest: &[Line]) -> Vec<(Piece, usize)> {
    let is_late = layout.grid().is_some();
    let next = rest.first().filter(|line| (1..=MOST_ITEMS).contains(&line.words.len()));
    let mut pieces = Vec::new();
    for (item, count) in amounts(layout, case) {
        let price = 28 + if layout.uses(item) { 45 } else { 0 } + if is_late { 0 } else { 35 };
        let list =
            |kinds: Vec<bool>, extra| (Piece::List(Repeat::Counted(item), kinds), price + extra);
        match next {
            _ if count == 0 && (layout.cases.is_none() || layout.uses(item)) => {}
            // Only a later case can show what these records are.
            _ if count == 0 => pieces.extend((1..=4).map(|items| list(vec![false; items], 0))),
            Some(line) => pieces.push(list(
                line.kinds(),
                word_price(line) + 3 * usize::from(count == 1 && !line.is_numbers()),
            )),
            None => {}
        }
    }
    let Some(line) = next else { return pieces };
    pieces.push((Piece::Line(line.kinds()), 30 + word_price(line)));
    if is_late {
        let closing =
            rest[1..].iter().find(|line| line.may_close()).map(|line| line.words.join(" "));
        let endings = closing.map(|line| (Repeat::Until(line), 50)).into_iter();
        let endings = endings.chain(layout.cases.is_none().then_some((Repeat::UntilEnd, 85)));
        pieces.extend(
            endings.map(|(repeat, price)| {
                (Piece::List(repeat, line.kinds()), price + word_price(line))
            }),
        );
    }
    pieces
}

fn word_price(line: &Line) -> usize {
    20 * line.kinds().into_iter().filter(|&is_word| is_word).count()
}
