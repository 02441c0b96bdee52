//! Both solvers on pseudo-random maps of any shape, and on the shapes that each stage is there for.

use std::collections::HashSet;

use mazesmith_solver::internal::{Backend, MapInside, Packed, Position};
use mazesmith_solver::{Cell, Halloween, Map, Problem, Together};

use crate::{at, halloween};

struct Checker<P: Problem>(Vec<P::Packed>);

impl<P: Problem> Checker<P> {
    fn new() -> Self {
        Checker(Backend::available().map(P::Packed::new).collect())
    }

    fn check(&mut self, map: &Map<P>) -> Option<u32> {
        let (problem, grid, answer) = (P::default(), map.grid(), map.solve_reference());
        let all = problem.reference(grid, &|_| false);
        let states = |limit: Option<u32>| {
            let near = all
                .reached()
                .iter()
                .filter(|position| limit.is_none() || all.to(position) <= limit);
            near.map(|&position| problem.spec().canonical(position)).collect::<HashSet<_>>().len()
                as u64
        };
        let is_clear = |position: &&Position| {
            !position[..grid.pieces].iter().any(|cell| map.starts().contains(cell))
        };
        let mut seen = HashSet::new();
        let first_seen = all
            .reached()
            .iter()
            .filter(|&&position| seen.insert(problem.spec().canonical(position)));
        let farthest = first_seen.filter(is_clear).filter_map(|position| all.to(position)).max();

        assert_eq!(map.is_solvable(), answer.is_some(), "{map:?}");
        assert_eq!(map.states(), states(answer), "{map:?}");
        for solver in &mut self.0 {
            self::check_route(solver, map, answer);
            let sweep = solver.sweep(grid, false);
            assert_eq!(
                (sweep.states, sweep.farthest.map(|(_, steps)| steps)),
                (states(None), farthest),
                "{map:?}"
            );
            if let Some((goals, steps)) = sweep.farthest {
                let far = Map::<P>::from_grid(mazesmith_solver::internal::Grid { goals, ..*grid })
                    .unwrap();
                check_route(solver, &far, Some(steps));
            }
        }
        answer
    }
}

fn check_route<P: Problem>(solver: &mut P::Packed, map: &Map<P>, answer: Option<u32>) {
    assert_eq!(solver.answer(map.grid()), answer, "{map:?}");
    let route = solver
        .route(map.grid())
        .map(|positions| mazesmith_solver::internal::route_through(map.starts().len(), positions));
    assert_eq!(route.as_ref().map(|route| route.steps() as u32), answer, "{map:?}");
    assert_eq!(route.and_then(|route| map.replay(&route).err()), None, "{map:?}");
}

/// Numbers below a bound, from a fixed linear congruential sequence.
fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |bound| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}

fn with_letters<P: Problem>(
    side: usize,
    open: &[Cell],
    pieces: usize,
    roll: &mut impl FnMut(usize) -> usize,
) -> Map<P> {
    let mut free = open.to_vec();
    let letters: Vec<_> = (0..2 * pieces).map(|_| free.swap_remove(roll(free.len()))).collect();
    Map::new(side, side, |cell| open.contains(&cell), &letters[..pieces], &letters[pieces..])
        .unwrap()
}

#[test]
fn halloween_solvers_agree_on_scraps_of_corridor_across_word_boundaries() {
    let (mut checker, mut roll, mut unsolvable) = (Checker::<Halloween>::new(), dice(), 0);
    for round in 0..500 {
        let (side, pieces) =
            if round % 10 == 0 { (16, 1 + round / 10 % 2) } else { (7, 3.min(1 + roll(6))) };
        let mut open = vec![at(1 + roll(side - 2), 1 + roll(side - 2))];
        let cells = 6 + roll(5);
        while open.len() < cells {
            let cell = at(1 + roll(side - 2), 1 + roll(side - 2));
            let touches = open.iter().filter(|other| other.direction_to(cell).is_some()).count();
            if !open.contains(&cell)
                && (touches == 1 || roll(if touches == 0 { 60 * side } else { 8 }) == 0)
            {
                open.push(cell);
            }
        }
        unsolvable +=
            usize::from(checker.check(&with_letters(side, &open, pieces, &mut roll)).is_none());
    }
    assert!((50..400).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn together_solvers_agree_and_outlast_their_stamps() {
    let (mut checker, mut roll, mut trapped) = (Checker::<Together>::new(), dice(), 0);
    for round in 0..150 {
        let side = if round % 30 == 0 { 5 } else { 3 + round % 2 };
        let open: Vec<_> = (0..side * side)
            .filter(|&i| i % 3 != 1 || roll(3) > 0)
            .map(|i| at(i / side, i % side))
            .collect();
        trapped += usize::from(checker.check(&with_letters(side, &open, 3, &mut roll)).is_none());
    }
    assert!((20..130).contains(&trapped), "{trapped}");
}

#[test]
fn the_shapes_that_defeat_the_bounds_are_solved() {
    let mut checker = Checker::new();
    for (rows, answer) in [
        // Three walks between two forks.
        (
            "################/#a############A#/#bc         C B#/# ############ #/################",
            Some(42),
        ),
        // The same at such length that the board changes hands.
        (
            "################/#a##############/#bc            #/# ############ #/############## #/\
             #              #/# ##############/# ############A#/#           C B#/############## #/\
             ################",
            Some(138),
        ),
        // One walk to a fork and back, for two ghosts.
        (
            "################/############## #/#aBAb          #/############## #/################",
            Some(26),
        ),
        // The outermost ghost cannot step aside at the only fork.
        ("##########/######## #/#abcCBA  #/######## #/##########", None),
        // A bound that drops too much still leaves a solution here, but a longer one.
        ("#####/#b#a#/#ABc#/##C##/#####", Some(8)),
        // A ring keeps the cyclic order, which no pair of ghosts shows.
        ("######/#abc #/# ## #/#ABC #/######", None),
        ("#####/#aB #/# b #/#  A#/#####", Some(4)),
    ] {
        assert_eq!(checker.check(&halloween(rows)), answer, "{rows}");
    }
}

#[test]
fn a_fully_open_map_of_the_largest_size_is_solved() {
    let (starts, goals) = ([at(1, 1), at(14, 14), at(1, 14)], [at(14, 13), at(1, 2), at(14, 1)]);
    let inside = |cell: Cell| (1..15).contains(&cell.row()) && (1..15).contains(&cell.column());
    let map = Map::<Halloween>::new(16, 16, inside, &starts, &goals).unwrap();
    Checker::<Halloween>::new().0.iter_mut().for_each(|solver| check_route(solver, &map, Some(26)));
}
