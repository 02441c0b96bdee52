use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use arbitrary::Unstructured;
use mazesmith_generator::{DescribedGenerator, DoesNotFail, Shape, ShapeError, strategy};
use mazesmith_solver::text::{Diagnostic, ReadError};
use mazesmith_solver::{DescribedMap, Description, DescriptionError};
use proptest::strategy::Strategy;
use proptest::test_runner::{TestError, TestRunner};

const QUERIES: &str = r##"
input = """
t
t times:
  n m q word(name)
  grid(n, m)
  q times:
    r c word(way)
"""
floor = "."
wall = "#"
rules = [
  "1 <= t <= 5", "1 <= n, m <= 20", "1 <= q <= 4", "sum(q) <= 12", "cell(r, c) in '.'",
  "name in 'xy'", "way in 'LR'", "1 <= len(name), len(way) <= 3",
]
"##;
const FILE: &str = "2\n2 3 2 xy\n..#\n#..\n1 2 L\n2 3 RR\n1 1 1 x\n.\n1 1 R\n";

fn queries() -> Description {
    QUERIES.parse().unwrap()
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn map<T: Display + Eq + Hash>() {}
    fn error<T: Error>() {}
    shared::<(Description, DescribedMap, DescribedGenerator, DescriptionError)>();
    map::<DescribedMap>();
    error::<DescriptionError>();

    let description: mazesmith_generator::Description = queries();
    let maps: Vec<mazesmith_generator::DescribedMap> =
        description.read_maps(FILE.as_bytes()).unwrap();
    assert_ne!(maps[0], maps[1]);
}

#[test]
fn a_mistake_in_a_description_has_a_place() {
    let error: mazesmith_generator::DescriptionError =
        "\nflor = '.'".parse::<Description>().unwrap_err();
    let diagnostic: &Diagnostic = error.diagnostic();
    assert_eq!((diagnostic.line(), diagnostic.column()), (2, 1));
    assert!(error.to_string().contains("floor"));
}

#[test]
fn maps_are_read_asked_and_written() {
    let maps = queries().read_maps(FILE.as_bytes()).unwrap();
    let map = &maps[0];
    assert_eq!((map.width(), map.height()), (3_usize, 2_usize));
    assert_eq!((map.symbol(0, 2), map.symbol(2, 0), map.entry(0, 0)), (Some('#'), None, None));
    assert_eq!([map.number("q"), map.number("t"), map.number("r")], [Some(2_i64), None, None]);
    assert_eq!((map.word("name"), map.word("way")), (Some("xy"), None));
    assert_eq!((map.numbers("c"), map.words("way")), (Some(vec![2, 3]), Some(vec!["L", "RR"])));
    assert_eq!(maps[1].to_string(), "1\n1 1 1 x\n.\n1 1 R\n");
    assert_eq!(queries().write_maps(&maps), FILE);
    let error: ReadError = queries().read_maps(&b"1\n1 1 1 x\n#\n1 1 R\n"[..]).unwrap_err();
    assert!(error.to_string().contains("cell(r, c)"));

    let weights = "input = 'matrix(1, 2)'\nrules = ['-9 <= cell <= 9']".parse::<Description>();
    let map = &weights.unwrap().read_maps(&b"4 -7\n"[..]).unwrap()[0];
    assert_eq!((map.entry(0, 1), map.symbol(0, 1)), (Some(-7_i64), None));
}

#[test]
fn a_generator_draws_and_shrinks() {
    let (description, shape) = (queries(), Shape::new().size(9, 7).profile("maze"));
    let generator = DescribedGenerator::new(&description, shape).unwrap();
    assert_eq!(generator.maps(5_u64).nth(3), Some(generator.map(5_u64, 3_u64)));
    let map = generator.map_from_bytes(&mut Unstructured::new(b"any bytes"));
    assert_eq!(description.read_maps(map.to_string().as_bytes()).unwrap()[0].width(), 9);

    let maps = [map];
    let small: Vec<DescribedMap> = generator.shrink(&maps, |maps| maps[0].width() > 1).unwrap();
    assert_eq!((small[0].width(), small[0].height()), (2, 1));
    assert!(matches!(generator.shrink(&maps, |_| false), Err(DoesNotFail { .. })));
    let _: ShapeError =
        DescribedGenerator::new(&description, Shape::new().size(21, 1)).unwrap_err();
}

#[test]
fn strategies_shrink_to_small_valid_values() {
    fn smallest<S: Strategy + Clone>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
        let failure = TestRunner::deterministic().run(&strategy, |value| {
            proptest::prop_assert!(!fails(&value));
            Ok(())
        });
        let Err(TestError::Fail(_, value)) = failure else { panic!("nothing failed") };
        value
    }
    let (description, shape) = (queries(), Shape::new().max_side(6));
    let map =
        smallest(strategy::described_maps(&description, shape.clone()), |map| map.height() > 2);
    assert_eq!((map.width(), map.height()), (1, 3));
    let file = smallest(strategy::described_files(&description, shape), |maps| {
        assert_eq!(description.read_maps(description.write_maps(maps).as_bytes()).unwrap(), *maps);
        maps.len() > 1
    });
    assert!(file.len() == 2 && file.iter().all(|map| map.width() * map.height() == 1));
}
