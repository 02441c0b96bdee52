//! The large maps that tell most, in the order in which they are worth trying.

use itertools::iproduct;
use mazesmith_generator::internal::Choices;
use mazesmith_generator::internal::described::Amount::{Few, Half, Many, Most, One};
use mazesmith_generator::internal::described::Level::{Distance, Greatest, Side, Uniform};
use mazesmith_generator::internal::described::Placement::{Anywhere, CutOff, Farthest, Middle};
use mazesmith_generator::internal::described::Queries::{Mixed, Random, Single, Whole, Wide};
use mazesmith_generator::internal::described::{
    Amount, Finish, Level, PATTERNS, Pattern, Placement, Queries, Relief, Request, Scale,
};

/// What most searches find hardest: the deepest and the widest, with many sources and with none,
/// with a way and without. Each is a shape, and what is asked of its marks, numbers, records
/// and weights.
const STAPLES: [(&str, Placement, Amount, Level, Queries, Relief); 18] = [
    ("snake", Farthest, Amount::None, Greatest, Random, Relief::Shape),
    ("open", Farthest, One, Greatest, Wide, Relief::Greatest),
    ("chequerboard", Farthest, Many, Greatest, Mixed, Relief::Shape),
    ("open", Anywhere, Half, Side, Mixed, Relief::Uniform),
    ("noise", Farthest, One, Side, Random, Relief::Small),
    ("sealed-room", CutOff, Amount::None, Greatest, Whole, Relief::Shape),
    ("critical", Farthest, One, Greatest, Random, Relief::RoughShape),
    ("full", Farthest, One, Greatest, Wide, Relief::Slope),
    ("sparse", Farthest, One, Greatest, Wide, Relief::Uniform),
    ("snake", Farthest, One, Distance, Wide, Relief::Walk),
    ("open", CutOff, One, Uniform, Single, Relief::Shuffled),
    ("sparse", Anywhere, Many, Uniform, Random, Relief::Uniform),
    ("open", Middle, Amount::None, Side, Whole, Relief::Slope),
    ("loops", Farthest, Few, Side, Random, Relief::RoughShape),
    ("open", Farthest, Most, Distance, Random, Relief::Mixed),
    ("maze", Farthest, One, Distance, Mixed, Relief::Shape),
    ("branching", Middle, One, Greatest, Random, Relief::Walk),
    ("islands", Anywhere, Many, Side, Mixed, Relief::Small),
];

/// The largest size, with the longest lists.
pub(super) fn largest() -> Request {
    Request { scale: Scale::Largest, lengths: Some(Greatest), ..Request::default() }
}

pub(super) fn staples() -> impl Iterator<Item = Request> {
    STAPLES.into_iter().map(|(shape, placement, amount, numbers, queries, relief)| Request {
        pattern: Pattern::named(shape),
        finish: Some(Finish::Plain),
        placement: Some(placement),
        amount: Some(amount),
        numbers: Some(numbers),
        queries: Some(queries),
        relief: Some(relief),
        ..largest()
    })
}

/// The maps with the longest ways. Which is longest depends on the problem: one may walk off the
/// edge, another through a thin wall or across a corner.
pub(super) fn corridors() -> impl Iterator<Item = Request> {
    let finishes = [Finish::OneDoor, Finish::Thick, Finish::Plain];
    iproduct!(["snake", "zigzag", "spiral"], finishes, [Amount::None, One]).map(
        |(shape, finish, amount)| Request {
            pattern: Pattern::named(shape),
            finish: Some(finish),
            placement: Some(Farthest),
            amount: Some(amount),
            numbers: Some(Greatest),
            relief: Some(Relief::Walk),
            ..largest()
        },
    )
}

/// The sizes that are extreme in one direction only.
pub(super) const THIN: [Scale; 6] =
    [Scale::Row, Scale::Column, Scale::Flat, Scale::Tall, Scale::Widest, Scale::Highest];

/// The extreme map of that turn: the staples, and then corridors, thin maps, each shape in its
/// turn, and anything.
pub(super) fn extreme(turn: u64, choices: &mut dyn Choices) -> Request {
    let Some(later) = (turn as usize).checked_sub(STAPLES.len()) else {
        return staples().nth(turn as usize).unwrap_or_default();
    };
    let round = later / 4;
    match later % 4 {
        0 if round % 8 == 7 => Request { scale: Scale::Large, ..Request::default() },
        0 => {
            // This stride visits every corridor, and changes the shape each time.
            let corridor = corridors().nth(7 * round % corridors().count()).unwrap_or_default();
            Request { numbers: Some(if round % 5 == 3 { Greatest } else { Distance }), ..corridor }
        }
        1 => Request { scale: THIN[round % THIN.len()], ..Request::default() },
        2 => Request {
            pattern: Some(&PATTERNS[round % PATTERNS.len()]),
            placement: choices.chance(60).then_some(Farthest),
            ..largest()
        },
        _ => largest(),
    }
}
