use mazesmith_solver::{Cell, Halloween, Map, MapError, Problem, Together, Violation};

use crate::{at, halloween, together};

#[test]
fn each_rule_is_reported_at_its_cell() {
    for (rows, expected) in [
        ("######/##  B#/#ba#A#/######", vec![]),
        ("######/#aA# #/######/######", vec![Violation::SeparateCorridor(at(1, 4))]),
        ("#####/#aA #/# # #/#   #/#####", vec![Violation::LooseWall(at(2, 2))]),
        ("#####/#aA##/# # #/#   #/#####", vec![Violation::LooseWall(at(2, 2))]),
        ("#####/#a###/#A  #/##  #/#####", vec![Violation::OpenBlock(at(2, 2))]),
        ("######/#aBAb#/######/######", vec![Violation::Unsolvable]),
        (
            "#####/#a#A#/#####/#####",
            vec![Violation::SeparateCorridor(at(1, 3)), Violation::Unsolvable],
        ),
    ] {
        let map = halloween(rows);
        assert_eq!(map.violations(), expected, "{map:?}");
        assert_eq!(map.is_valid(), expected.is_empty());
    }
    assert_eq!(Violation::OpenBlock(at(2, 3)).cell(), Some(at(2, 3)));
    assert_eq!(Violation::Unsolvable.cell(), None);
}

#[test]
fn a_trapped_board_in_pieces_is_valid() {
    let map = together("ABC/###/XXX");
    assert!(map.is_valid() && !map.is_solvable());
    assert_eq!((Together.max_maps(), Halloween.max_maps()), (50, 10));
}

#[test]
fn a_map_that_the_solvers_cannot_take_is_refused() {
    let (a, b, c) = (at(1, 1), at(1, 2), at(2, 1));
    let build = |width, height, extra: Cell, starts: &[Cell], goals: &[Cell]| {
        Map::<Halloween>::new(width, height, |cell| [a, b, extra].contains(&cell), starts, goals)
    };
    let map = build(4, 5, c, &[a], &[b]).unwrap();
    assert_eq!((map.width(), map.height(), map.starts(), map.goals()), (4, 5, &[a][..], &[b][..]));
    assert_eq!(map.open_cells().collect::<Vec<_>>(), [a, b, c]);
    assert_eq!(map.rows(), ["####", "#aA#", "# ##", "####", "####"]);
    assert_eq!(format!("{map:?}"), format!("\n{map}"));
    for (width, height) in [(3, 4), (4, 3), (17, 4), (4, 17)] {
        assert_eq!(build(width, height, c, &[a], &[b]), Err(MapError::Size));
    }
    assert_eq!(build(4, 4, c, &[], &[]), Err(MapError::Pieces));
    assert_eq!(build(4, 4, c, &[a], &[b, c]), Err(MapError::Pieces));
    assert_eq!(build(4, 4, at(1, 3), &[a], &[b]), Err(MapError::OpenBorder(at(1, 3))));
    assert_eq!(build(4, 4, c, &[a], &[a]), Err(MapError::Letter(a)));
    assert_eq!(build(4, 4, c, &[a], &[at(2, 2)]), Err(MapError::Letter(at(2, 2))));
    assert_eq!(Map::<Together>::new(3, 4, |_| true, &[a; 3], &[b; 3]), Err(MapError::Size));
}
