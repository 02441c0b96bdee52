//! The replayer must refuse each way of breaking the rules.

use mazesmith_solver::Direction::{Left, Right};
use mazesmith_solver::{Map, Problem, Route};

use crate::{at, halloween, together};

fn replay<P: Problem>(map: &Map<P>, positions: &[&[(usize, usize)]]) -> String {
    let mut route = Route::new(map);
    for position in positions {
        route.push(&position.iter().map(|&(row, column)| at(row, column)).collect::<Vec<_>>());
    }
    map.replay(&route).map_or_else(
        |error| format!("{}: {}", error.step(), error.reason()),
        |()| "fine".to_owned(),
    )
}

#[test]
fn ghosts_may_follow_but_not_trade_share_jump_or_leave_the_corridor() {
    let map = halloween("######/#abAB#/## ###/######");
    assert_eq!(replay(&map, &[&[(1, 2), (1, 3)], &[(1, 2), (1, 3)], &[(1, 3), (1, 4)]]), "fine");
    assert_eq!(replay(&map, &[&[(1, 2), (1, 1)]]), "1: ghost a and ghost b trade cells");
    assert_eq!(replay(&map, &[&[(1, 2), (1, 2)]]), "1: ghost a and ghost b end on one cell");
    assert_eq!(
        replay(&map, &[&[(1, 1), (1, 3)], &[(2, 1), (1, 3)]]),
        "2: ghost a walks into a wall"
    );
    assert_eq!(
        replay(&map, &[&[(1, 1), (1, 4)]]),
        "1: ghost b jumps to a cell that is not next to it"
    );
    assert_eq!(
        replay(&map, &[&[(2, 2), (1, 3)]]),
        "1: ghost a jumps to a cell that is not next to it"
    );
    assert_eq!(replay(&map, &[&[(1, 2), (1, 3)]]), "1: the ghosts do not end on their goals");

    let other = halloween("######/#baAB#/## ###/######");
    assert_eq!(other.replay(&map.route().unwrap()).unwrap_err().step(), 0);
    assert_eq!(map.route().unwrap().moves(2), [Some(Right), Some(Right)]);
    assert_eq!(at(1, 2).direction_to(at(1, 1)), Some(Left));
}

#[test]
fn robots_must_all_obey_one_command() {
    let map = together("AB./XXX/.C.");
    let stays = "stays, with nothing in its way, when the command is";
    assert!(replay(&map, &[&[(0, 1), (0, 2), (2, 2)]]).ends_with("do not end on their targets"));
    assert_eq!(replay(&map, &[&[(0, 0), (0, 2), (2, 2)]]), format!("1: robot A {stays} right"));
    assert_eq!(replay(&map, &[&[(0, 1), (0, 2), (2, 1)]]), format!("1: robot C {stays} right"));
    assert_eq!(
        replay(&map, &[&[(1, 0), (1, 1), (2, 2)]]),
        "1: robot C goes right when the command is down"
    );
    assert_eq!(
        replay(&map, &[&[(0, 0), (0, 1), (2, 1)]]),
        "1: no command leaves all three robots where they are"
    );
    // B is held by A, which the edge holds.
    assert!(replay(&map, &[&[(0, 0), (0, 1), (2, 0)]]).ends_with("do not end on their targets"));

    let row = together("CAB/XXX/...");
    assert_eq!(replay(&row, &[&[(0, 1), (0, 2), (0, 0)], &[(1, 1), (1, 2), (1, 0)]]), "fine");
}
