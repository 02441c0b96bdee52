use mazesmith_generator::{
    DescribedGenerator, DescribedMap, Description, Programs, Shape, strategy,
};
use proptest::test_runner::{TestError, TestRunner};

const EVERY_KIND: &str = r#"
input = '''
n real(r, 1)
row(a, n)
n - 1 times:
  u v
2 times:
  one of:
    'ADD' k row(p, k)
    'ASK' word(s)
grid(g, 1, n)
'''
floor = ".x"
rules = [
  "2 <= n <= 9", "0 <= r <= 9", "0 <= a, p, k <= 9", "tree(n, u, v)", "s matches '[a-z]{1,3}'",
]
"#;
const FILE: &str = "3 2.5\n4 0 4\n1 2\n3 2\nADD 2 7 8\nASK ab\n.x.\n";

#[test]
fn a_case_gives_each_kind_of_value() {
    let description: mazesmith_description::Description = EVERY_KIND.parse().unwrap();
    let cases: Vec<mazesmith_description::DescribedMap> =
        description.read_maps(FILE.as_bytes()).unwrap();
    let case = &cases[0];
    assert_eq!(case.numbers("a"), Some(vec![4, 0, 4]));
    assert_eq!(case.reals("r"), Some(vec![2.5]));
    assert_eq!(case.edges("u"), Some(vec![(0, 1), (2, 1)]));
    assert_eq!(case.kinds(), Some(vec!["ADD", "ASK"]));
    assert_eq!(case.rows("p").unwrap()[0], [7, 8]);
    assert_eq!(case.words("s").unwrap().last(), Some(&"ab"));
    assert_eq!(case.lines("g"), Some(vec![".x."]));
    assert_eq!(description.write_maps(&cases), FILE);
}

fn row(case: &DescribedMap) -> Vec<i64> {
    case.numbers("a").unwrap()
}

#[test]
fn closures_stand_in_for_programs() {
    let keys = "validator = 'odd'\nrepair = 'same'\ninput = '''n\nrow(a, n)'''";
    let rules = "rules = ['1 <= n <= 1000', '0 <= a <= 99', 'answer >= 10']";
    let description: Description = format!("{keys}\n{rules}").parse().unwrap();
    assert!(DescribedGenerator::new(&description, Shape::new()).is_err());
    let programs = Programs::new()
        .answer(|case| row(case).iter().sum::<i64>())
        .validator(|cases| cases.iter().all(|case| row(case).len() % 2 == 1))
        .repair(|text| Some(text.to_owned()));
    let shape = Shape::new().max_side(20);
    let generator = DescribedGenerator::with_programs(&description, shape, programs).unwrap();

    let files = TestRunner::deterministic().run(&strategy::files_of(&generator), |cases| {
        let row = row(&cases[0]);
        assert!(row.len() % 2 == 1 && row.len() <= 20 && row.iter().sum::<i64>() >= 10);
        Ok(())
    });
    assert!(files.is_ok());
    let failure = TestRunner::deterministic().run(&strategy::maps_of(&generator), |case| {
        proptest::prop_assert!(row(&case).len() < 2);
        Ok(())
    });
    let Err(TestError::Fail(_, least)) = failure else { panic!("{failure:?}") };
    assert_eq!(least.to_string(), "3\n0 0 10\n");
}
