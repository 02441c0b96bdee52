use super::{by_hand, inputs, problem};

const LOW: &str = "1\n1 5\n.#.#.\n";
const HIGH: &str = "1\n5 1\n.\n#\n#\n#\n.\n";

#[test]
fn tests_are_tidied_and_answered_and_join_the_first_subtask_that_fits() {
    let subtasks = "subtask = [{ points = 1, rules = ['n == 1'] }, { points = 2 }]";
    let sandbox = problem(&format!("tests = ['hand']\nsamples = ['sample.txt']\n{subtasks}"));
    sandbox.write("hand/high.in", format!("\u{feff}{}\r\n", HIGH.replace('\n', "\r\n")));
    sandbox.write("hand/high.ans", "2\r\n");
    sandbox.write("hand/low.in", LOW.trim_end());
    sandbox.write("sample.txt", "1\n2 2\n.#\n..");
    let json = sandbox.run("suite . --out data --files 3 --format icpc --json").exits(0).json();
    let [first, second] = [0, 1].map(|subtask| inputs(&sandbox, "data", &json, subtask));
    assert_eq!((&*first[0], &*second[0], first.len() + second.len()), (LOW, HIGH, 3));
    assert_eq!(sandbox.read("data/data/sample/1.in"), "1\n2 2\n.#\n..\n");
    assert_eq!(sandbox.read("data/data/sample/1.ans"), "3\n");

    let json =
        sandbox.run("suite . --out few --files 1 --json").exits(0).says("need 2 files").json();
    assert_eq!([0, 1].map(|subtask| inputs(&sandbox, "few", &json, subtask)), [[LOW], [HIGH]]);
}

#[test]
fn a_file_that_breaks_its_own_rules_or_its_answer_is_an_error() {
    let sandbox = problem("tests = ['mine.in', 'other.in']");
    sandbox.write("other.in", "1\n1 1\n#\n");
    let suite = || sandbox.run("suite . --out data --files 1 --where 'm <= 4'");
    suite().exits(2).says("cannot read");
    sandbox.write("mine.in", "1\n1 7\n.......\n");
    suite().exits(2).says("mine.in:2");
    sandbox.write("mine.in", HIGH);
    sandbox.write("mine.out", "3\n");
    suite().exits(2).says("mine.out disagrees").says(r#"expects "3", but the answer is "2""#);
    assert!(!sandbox.path("data").exists());

    sandbox.write("mine.in", LOW);
    suite().exits(0).says("mine.in was left out");
    assert!(sandbox.tree("data").values().all(|bytes| bytes != LOW.as_bytes()));
}

#[test]
fn a_test_that_fits_no_subtask_is_an_error() {
    let sandbox = by_hand("subtask = [{ points = 1, rules = ['n == 1'] }]");
    sandbox.run("suite . --out data").exits(2).says("hand/2.in meets the rules of no subtask");
}

#[test]
fn a_test_that_is_also_a_sample_is_judged_once() {
    let sandbox = by_hand("samples = ['sample.txt']");
    sandbox.write("sample.txt", "1\r\n1 5\r\n#....");
    for format in ["plain", "dmoj"] {
        sandbox.run(&format!("suite . --out {format} --format {format} --files 4")).exits(0);
        let copies = sandbox.tree(format).into_values().filter(|it| it == b"1\n1 5\n#....\n");
        assert_eq!(copies.count(), 1, "{format}");
    }
}
