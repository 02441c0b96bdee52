use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use arbitrary::{Arbitrary, Unstructured};
use mazesmith_generator::{
    ArbitraryMap, DoesNotFail, Generate, Generator, Profile, RelaxedMap, Shape, ShapeError, shrink,
    strategy,
};
use mazesmith_solver::text::{self, Diagnostic, ReadError, Reader};
use mazesmith_solver::{
    Cell, Direction, Halloween, Map, MapError, Problem, ReplayError, Route, Together, Violation,
};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use sha2::{Digest, Sha256};

const GHOSTS: &str = "6 4 2\n######\n##  B#\n#ba#A#\n######\n";

fn plain<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
fn value<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
fn error<T: Error + Send + Sync + 'static>() {}
fn ordered<T: Ord>() {}
fn shown<T: Display>() {}

#[test]
fn types_keep_their_traits() {
    fn of_any<P: Generate>() -> &'static str {
        plain::<(P, Map<P>, Cell, Direction)>();
        value::<(ArbitraryMap<P>, RelaxedMap<P>)>();
        shown::<Map<P>>();
        fn shared<T: Clone + Debug + Default + Send + Sync>() {}
        shared::<(Generator<P>, Shape, Cell)>();
        P::default().name()
    }
    value::<(Route, ReplayError, MapError, Violation, Diagnostic, Shape, ShapeError, DoesNotFail)>(
    );
    ordered::<(Cell, Direction)>();
    shown::<Diagnostic>();
    [error::<ReplayError>, error::<MapError>, error::<Violation>].iter().for_each(|check| check());
    [error::<ReadError>, error::<ShapeError>, error::<DoesNotFail>]
        .iter()
        .for_each(|check| check());
    assert_eq!(of_any::<mazesmith_generator::Halloween>(), "halloween");
    assert_eq!(of_any::<mazesmith_generator::Together>(), "together");
    assert_eq!((Halloween.max_maps(), Together.max_maps()), (10, 50));
}

#[test]
fn cells_maps_and_routes() {
    const CELL: Option<Cell> = Cell::new(1, 1);
    let (left, right) = (CELL.unwrap(), CELL.unwrap().neighbour(Direction::Right).unwrap());
    assert_eq!((right.row(), right.column()), (1usize, 2usize));
    assert_eq!(right.direction_to(left), Some(Direction::Left));
    assert_eq!(Direction::ALL.map(|way| way.to_string()), ["up", "down", "left", "right"]);
    assert!(Direction::Up < Direction::Down);

    let new = |side, goal| {
        Map::<Halloween>::new(side, 4, |cell| cell == left || cell == right, &[left], goal)
    };
    let (goal, same) = ([right], [left]);
    let map: mazesmith_generator::Map<mazesmith_generator::solver::Halloween> =
        new(4, &goal).unwrap();
    assert_eq!((new(99, &goal), new(4, &[])), (Err(MapError::Size), Err(MapError::Pieces)));
    assert_eq!(new(4, &same), Err(MapError::Letter(left)));
    let open = Map::<Halloween>::new(4, 4, |_| true, &same, &goal);
    assert_eq!(open, Err(MapError::OpenBorder(Cell::default())));
    assert_eq!((map.width(), map.height(), map.is_open(left)), (4usize, 4usize, true));
    assert_eq!(map.open_cells().collect::<Vec<Cell>>(), [map.starts(), map.goals()].concat());
    assert_eq!(map.rows(), ["####", "#aA#", "####", "####"].map(String::from));
    assert!(map.is_valid() && map.is_solvable());
    assert_eq!((map.solve(), map.solve_reference(), map.states()), (Some(1u32), Some(1u32), 2u64));

    let mut route = Route::new(&map);
    let foul: ReplayError = map.replay(&route).unwrap_err();
    assert_eq!((foul.step(), foul.reason()), (0usize, "the ghosts do not end on their goals"));
    route.push(&goal);
    assert_eq!((route.steps(), route.position(1)), (1usize, &goal[..]));
    assert_eq!(route.moves(1), vec![Some(Direction::Right)]);
    assert_eq!((map.replay(&route), map.route()), (Ok(()), Some(route)));

    let broken: Map<Halloween> =
        "8 5 1\n########\n#   #A##\n# # ##a#\n#   #  #\n########".parse().unwrap();
    let violations: Vec<Violation> = broken.violations();
    assert!(matches!(
        violations[..],
        [Violation::SeparateCorridor(_), Violation::LooseWall(_), Violation::Unsolvable]
    ));
    assert_eq!(Violation::OpenBlock(left).cell(), Some(left));
}

#[test]
fn text_is_read_and_written() {
    let file = format!("Title\n{GHOSTS}");
    let mut reader: Reader<Halloween, &[u8]> = Reader::new(file.as_bytes());
    let maps: Vec<Map<Halloween>> = reader.by_ref().collect::<Result<_, ReadError>>().unwrap();
    assert_eq!((reader.blemishes().count(), reader.skipped_text().count()), (2, 1));
    assert!(format!("{reader:?}").starts_with("Reader"));
    let (input, output): (String, String) =
        (text::input(&maps), text::output(Together, [Some(4u32), None]));
    assert_eq!((input, &*output), (format!("{GHOSTS}0 0 0\n"), "Case 1: 4\nCase 2: trapped\n"));

    let Err(ReadError::Text(defect)) = "3\nABC\nXX?\nX..".parse::<Map<Together>>() else {
        panic!()
    };
    let defect: Box<Diagnostic> = defect;
    assert_eq!((defect.line(), defect.column(), defect.text()), (3u64, 3usize, "XX?"));
    assert!(defect.message().contains('?') && defect.help().contains("holds just"));
    assert!(matches!(ReadError::from(*defect), ReadError::Text(_)));
    assert!(matches!(ReadError::from(std::io::Error::other("gone")), ReadError::Io(_)));
}

#[test]
fn maps_are_generated_and_shrunk() {
    let profiles: &'static [Profile] = Halloween.profiles();
    let (name, description): (&'static str, &'static str) =
        (profiles[0].name(), profiles[0].description());
    assert!(name == "random" && !description.is_empty() && !format!("{profiles:?}").is_empty());
    let shape = Shape::new().size(8, 7).max_side(9).pieces(2).profile(name).relaxed(false);
    let generator: Generator<Halloween> = Generator::new(Halloween, shape.clone()).unwrap();
    let map = generator.map(1u64, 2u64);
    assert_eq!(generator.maps(1u64).nth(2), Some(map));
    let _: ShapeError = Generator::new(Together, Shape::new().profile(String::new())).unwrap_err();

    let small: Vec<Map<Halloween>> = shrink(&[map], |_: &[Map<Halloween>]| true).unwrap();
    assert_eq!(small[0].open_cells().count(), 2);
    let _: DoesNotFail = shrink(&[map], |_| false).unwrap_err();

    let runner = &mut TestRunner::deterministic();
    let maps = strategy::maps(Halloween, shape.clone());
    assert_eq!(maps.clone().new_tree(runner).unwrap().current().width(), maps_width(&maps));
    let files = strategy::files(Halloween, shape);
    let file: Vec<Map<Halloween>> = files.clone().new_tree(runner).unwrap().current();
    assert_eq!(file[0].width(), maps_width(&files.prop_map(|maps| maps[0])));
}

fn maps_width(maps: &impl Strategy<Value = Map<Halloween>>) -> usize {
    maps.new_tree(&mut TestRunner::deterministic()).unwrap().current().width()
}

/// A fuzzer's corpus is of no use once its bytes give other maps.
#[test]
fn bytes_give_the_same_maps() {
    fn hash<P: Generate>() -> String {
        let mut text = String::new();
        for number in 0..200u8 {
            let bytes = Sha256::digest([number]).repeat(usize::from(number % 9));
            let bytes = || Unstructured::new(&bytes);
            let ArbitraryMap::<P>(valid) = Arbitrary::arbitrary(&mut bytes()).unwrap();
            let RelaxedMap::<P>(relaxed) = Arbitrary::arbitrary(&mut bytes()).unwrap();
            let shaped = Generator::new(P::default(), Shape::new().size(7, 7)).unwrap();
            text += &text::input(&[valid, relaxed, shaped.map_from_bytes(&mut bytes())]);
        }
        hex::encode(&Sha256::digest(text)[..8])
    }
    assert_eq!([hash::<Halloween>(), hash::<Together>()], ["604d6987b03b32bb", "4d685549b2d9cac0"]);
}
