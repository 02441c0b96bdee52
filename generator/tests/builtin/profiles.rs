//! Each profile really yields its shape.

use itertools::Itertools;
use mazesmith_generator::{Generate, Generator, Halloween, Map, Shape, Together};
use mazesmith_solver::Cell;
use mazesmith_solver::internal::{CellInside, MapInside};

fn sample<P: Generate>(problem: P, shape: Shape, count: usize) -> Vec<Map<P>> {
    Generator::new(problem, shape).unwrap().maps(1).take(count).collect()
}

fn cells<P: Generate>(map: &Map<P>) -> usize {
    map.open_cells().count()
}

fn with_exits(map: &Map<Halloween>, exits: usize) -> Vec<Cell> {
    map.grid().open.with_exits()[exits - 1].iter().collect()
}

fn is_in_line(cells: &[Cell]) -> bool {
    cells.iter().map(|cell| cell.row()).all_equal()
        || cells.iter().map(|cell| cell.column()).all_equal()
}

fn has_its_shape(profile: &str, map: &Map<Halloween>) -> bool {
    let (grid, most) = (map.grid(), (map.width() - 1) * (map.height() - 1) / 2 - 1);
    let own = map
        .starts()
        .iter()
        .zip(map.goals())
        .filter_map(|(&from, &to)| grid.open.distance(from, to))
        .max();
    let is_largest = map.width().min(map.height()) == 16;
    let can_grow = |cell: Cell| {
        let grown = Map::<Halloween>::new(
            map.width(),
            map.height(),
            |c| c == cell || map.is_open(c),
            map.starts(),
            map.goals(),
        );
        grown.is_ok_and(|grown| cells(&grown) > cells(map) && grown.is_valid())
    };
    let forks = with_exits(map, 3);
    match profile {
        "random" => true,
        "sparse" => cells(map) <= (most / 2).max(2 * map.starts().len()),
        "dense" => !(0..256).any(|index| can_grow(Cell::at(index / 16, index % 16))),
        "densest" => cells(map) == most,
        "corridors" => forks.len() <= 3 && (!is_largest || cells(map) >= 25),
        "comb" => !forks.is_empty() && is_in_line(&forks),
        "crossings" => with_exits(map, 4).len() >= if is_largest { 5 } else { 1 },
        "thin" => map.width().min(map.height()) <= 5 && map.width().max(map.height()) >= 8,
        "crowded" => map.solve().map(|steps| steps as usize) > own,
        "one-fork" => forks.len() == 1 && (!is_largest || map.solve() > Some(100)),
        "two-forks" => forks.len() == 2 && (!is_largest || map.solve() > Some(255)),
        other => panic!("{other} has no test"),
    }
}

#[test]
fn each_halloween_profile_yields_its_shape() {
    for profile in Halloween.profiles().iter().map(|profile| profile.name()) {
        for map in sample(Halloween, Shape::new().profile(profile), 400) {
            assert!(map.is_valid() && has_its_shape(profile, &map), "{profile}: {map:?}");
        }
    }
    let random = sample(Halloween, Shape::new().profile("random").size(16, 16), 300);
    assert!(random.iter().map(cells).unique().count() > 80);
}

#[test]
fn each_together_profile_yields_its_shape() {
    for profile in Together.profiles().iter().map(|profile| profile.name()) {
        for map in sample(Together, Shape::new().profile(profile), 200) {
            let (open, area) = (map.grid().open, map.width().pow(2));
            let (obstacles, robots) = (area - cells(&map), map.starts());
            let region = open.region(robots[0]);
            let holds = match profile {
                "random" => true,
                "open" => obstacles * 10 <= area,
                "cluttered" => obstacles * 4 >= area && obstacles * 2 < area,
                "maze" => region == open && open.edges() + 1 == open.len(),
                "row" => {
                    is_in_line(robots)
                        && robots
                            .iter()
                            .sorted()
                            .tuple_windows()
                            .all(|(a, &b)| a.direction_to(b).is_some())
                }
                "regions" => robots.iter().any(|&robot| !region.contains(robot)),
                "solvable" => map.solve().is_some(),
                "far" => {
                    map.solve() >= Some(1)
                        && mazesmith_generator::internal::place_farthest::<Together>(map.grid())
                            == Some(*map.grid())
                }
                "trapped" => map.solve().is_none() && map.states() * 4 >= map.state_bound(),
                other => panic!("{other} has no test"),
            };
            assert!(holds, "{profile}: {map:?}");
        }
    }
}

#[test]
fn the_default_boards_are_sometimes_but_not_mostly_trapped() {
    for shape in [Shape::new(), Shape::new().size(9, 9), Shape::new().size(3, 3)] {
        let trapped =
            sample(Together, shape, 500).iter().filter(|map| map.solve().is_none()).count();
        assert!((40..220).contains(&trapped), "{trapped} of 500");
    }
}
