//! The contests among the largest maps of a grid.

use itertools::Itertools;
use mazesmith_generator::internal::described::{
    Amount, GridWish, Level, PATTERNS, Pattern, Placement, Relief, Request, Scale, Wish,
};

use super::large::Contest;

/// The most telling come first.
pub(super) fn contests(tries: usize, has_weights: bool) -> impl Iterator<Item = Contest> {
    let copies = move |request: Request, tries: usize| std::iter::repeat_n(request, tries);
    let longest = Contest {
        winners: 2,
        ..Contest::among("long corridors", Request::corridors().take(6 * tries + 1))
    };
    // Its answer is too small to win among the corridors.
    let cheap = Request::staples().next().filter(|_| has_weights);
    let cheap = cheap.map(|snake| Contest::among("a cheap way that winds", copies(snake, tries)));
    let thin = Scale::THIN[..4].iter().map(move |&scale| Contest {
        is_thin: true,
        ..Contest::among(
            "the far end of a thin map",
            copies(Request { scale, ..Request::default() }, 6 * tries.min(5)),
        )
    });
    let mut staples = Request::staples().skip(1).map(move |request| Contest {
        is_hopeless: request.grid.placement == Some(Placement::CutOff),
        ..Contest::among("the largest size", copies(request, tries))
    });
    let first = staples.by_ref().take(8).collect_vec();
    // Mistakes that are rare at any one place add up along a way through noise.
    let noisy = [(Level::Side, Relief::Shape), (Level::Greatest, Relief::Uniform)].map(
        |(level, relief)| {
            let noise = Request {
                grid: GridWish {
                    pattern: Pattern::named("noise"),
                    placement: Some(Placement::Farthest),
                    amount: Some(Amount::One),
                    relief: Some(relief),
                    ..GridWish::default()
                },
                values: Wish { numbers: Some(level), ..Wish::default() },
                ..Request::largest()
            };
            Contest::among("far ends amid noise", copies(noise, 2 * tries))
        },
    );
    let shapes = PATTERNS.iter().skip(4).map(move |pattern| {
        Contest::among(
            "the largest size",
            copies(
                Request {
                    grid: GridWish { pattern: Some(pattern), ..GridWish::default() },
                    ..Request::largest()
                },
                tries,
            ),
        )
    });
    let budgeted = Request::staples().take(1).flat_map(|snake| {
        copies(
            Request { values: Wish { numbers: Some(Level::Distance), ..snake.values }, ..snake },
            tries.max(6),
        )
    });
    let budgeted = Contest {
        spurns_the_best: true,
        ..Contest::among("a long way, with numbers to match", budgeted)
    };
    [longest]
        .into_iter()
        .chain(cheap)
        .chain(first)
        .chain(thin)
        .chain(noisy)
        .chain([budgeted])
        .chain(staples)
        .chain(shapes)
}
