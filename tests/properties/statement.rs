//! The statement that is written from a description.

use mazesmith_judge::described::statement::{constraints_from, markdown};
use mazesmith_solver::Description;
use mazesmith_solver::internal::described::DescriptionParts;

use crate::damage::DESCRIPTIONS;

#[test]
fn a_statement_says_the_format_and_each_rule() {
    #[rustfmt::skip]
    let phrases: [&[&str]; 6] = [
        &[
            "- A line with the integers `n`, `m` and `k`.",
            "the top left one is (0, 0)",
            "- `1 ≤ n, m ≤ 6`",
            "The cell `(r, c)` is in the grid and holds `.` or `A`.",
            "From every cell that holds `A` there is a way to some outermost cell",
            "The length of `s` is at least 1; the length of `s` is at most `n + 1`.",
        ],
        &[
            "Then come `t` test cases.",
            "- `q` records. Each is a line with the integers `a` and `b` and then a line with the word",
            "every number in the grid other than `-1` or `10` is at most `5 + n`",
            "The sum of `u` over all records of a file is at most 30.",
            "- `0 ≤ u, v ≤ 9` in each record",
        ],
        &["test cases, ended by the line `0 0`", "each of which is a space, `#`, `S` or `G`"],
        &["up to the end of the file", "Here `/` rounds down"],
        &["The input ends with:", "ended by an empty line", "No 2×2 block"],
        &["The number of cells that hold `X` is 3."],
    ];
    for (text, phrases) in DESCRIPTIONS.into_iter().zip(phrases) {
        let description: Description = text.parse().unwrap();
        let statement = markdown(&description);
        assert!(phrases.iter().all(|phrase| statement.contains(phrase)), "{statement}");
        let (_, constraints) = statement.split_once("## Constraints").unwrap();
        assert_eq!(constraints.matches("\n- ").count(), description.written_rules().len());
    }
}

#[test]
fn symbols_stay_text_and_added_rules_can_be_listed_alone() {
    let description: Description = "input = 'grid(1, 2)'\nfloor = '`<*'".parse().unwrap();
    assert!(markdown(&description).contains("`` ` ``, `<` or `*`"));
    let tight = description.tightened(&["answer < 7"]).unwrap();
    assert_eq!(constraints_from(&tight, tight.loaded_rules()), "- The answer is less than 7.");
}
