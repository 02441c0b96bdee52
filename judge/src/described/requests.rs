//! The large maps that tell most, in the order in which they are worth trying.

use mazesmith_generator::internal::Choices;
use mazesmith_generator::internal::described::{
    Amount, Finish, Level, PATTERNS, Pattern, Placement, Queries, Request, Scale,
};

/// A shape, and what is asked of its marks and numbers.
type Staple = (&'static str, Placement, Amount, Level, Queries);

/// What most searches find hardest: the widest and the deepest, with many sources and with none.
const STAPLES: [Staple; 10] = [
    ("snake", Placement::Farthest, Amount::None, Level::Greatest, Queries::Random),
    ("open", Placement::Farthest, Amount::One, Level::Greatest, Queries::Wide),
    ("sparse", Placement::Anywhere, Amount::Half, Level::Side, Queries::Mixed),
    ("critical", Placement::Farthest, Amount::One, Level::Side, Queries::Random),
    ("sealed-room", Placement::CutOff, Amount::None, Level::Greatest, Queries::Whole),
    ("snake", Placement::Farthest, Amount::One, Level::Distance, Queries::Wide),
    ("full", Placement::Farthest, Amount::One, Level::Greatest, Queries::Wide),
    ("open", Placement::Middle, Amount::None, Level::Side, Queries::Single),
    ("maze", Placement::Farthest, Amount::Few, Level::Distance, Queries::Random),
    ("chequerboard", Placement::Farthest, Amount::Many, Level::Greatest, Queries::Mixed),
];

/// The extreme map of that turn: the staples, each shape once, and then anything.
pub(super) fn extreme(turn: u64, choices: &mut dyn Choices) -> Request {
    let largest =
        Request { scale: Scale::Largest, lengths: Some(Level::Greatest), ..Request::default() };
    if let Some(&(shape, placement, amount, numbers, queries)) = STAPLES.get(turn as usize) {
        return Request {
            pattern: Pattern::named(shape),
            finish: Some(Finish::Plain),
            placement: Some(placement),
            amount: Some(amount),
            numbers: Some(numbers),
            queries: Some(queries),
            ..largest
        };
    }
    let turn = turn as usize - STAPLES.len();
    let thin = [
        Scale::Row,
        Scale::Column,
        Scale::Flat,
        Scale::Tall,
        Scale::Widest,
        Scale::Highest,
        Scale::Large,
    ];
    match turn % 3 {
        0 => Request { scale: thin[turn / 3 % thin.len()], ..Request::default() },
        1 => Request {
            pattern: Some(&PATTERNS[turn / 3 % PATTERNS.len()]),
            placement: choices.chance(60).then_some(Placement::Farthest),
            ..largest
        },
        _ => largest,
    }
}
