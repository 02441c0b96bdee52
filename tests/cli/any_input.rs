//! Problems without a grid, through the commands that show their cases to people.

use regex_lite::Regex;

use crate::support::{Ran, Sandbox};

const ARRAY: &str = r#"
input = """
t
t cases:
  n
  row(a, n)
"""
rules = ["1 <= t <= 5", "1 <= n <= 60", "abs(a) <= 1000"]
"#;

/// The greatest element of each row, where the search begins with `FIRST`.
const GREATEST: &str =
    "NR > 1 && NR % 2 { m = FIRST; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m }";

const TREE: &str = r#"
input = """
n
row(c, n)
n - 1 times:
  u v w
"""
rules = ["1 <= n <= 30", "0 <= c <= 9", "7 <= w <= 99", "tree(n, u, v)"]
"#;

/// The greatest degree, up to `MOST`.
const DEGREE: &str = "NR > 2 { for (i = 1; i <= 2; i++) if (++d[$i] > m && m < MOST) m = d[$i] }
END { print m + 0 }";

/// A sandbox with `problem.toml`, whose solution is the first program for awk. The second is `wrong`.
fn problem(description: &str, programs: [String; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", format!("solution = 'right'{description}"));
    for (name, program) in ["right", "wrong"].into_iter().zip(programs) {
        sandbox.write(name, format!("#!/bin/sh\nexec awk '{program}'\n"));
    }
    sandbox.sh("chmod +x right wrong").exits(0);
    sandbox
}

fn array() -> Sandbox {
    problem(ARRAY, ["$1", "0"].map(|first| GREATEST.replace("FIRST", first)))
}

fn tree() -> Sandbox {
    problem(TREE, ["99", "2"].map(|most| DEGREE.replace("MOST", most)))
}

#[track_caller]
fn has_no_map(text: &str) {
    let found = Regex::new(r"(?i).*\bmaps?\b.*").unwrap().find(text).map(|line| line.as_str());
    assert_eq!(found, None);
}

/// Runs a command, which must not speak of maps.
#[track_caller]
fn run(sandbox: &Sandbox, arguments: &str) -> Ran {
    let ran = sandbox.run(arguments);
    has_no_map(&format!("{}{}", ran.out, ran.err));
    ran
}

/// The text that a page shows, which must not speak of maps.
#[track_caller]
fn page(sandbox: &Sandbox, path: &str) -> String {
    let markup = Regex::new("(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>").unwrap();
    let text = markup.replace_all(&sandbox.read(path), "\n").into_owned();
    has_no_map(&text);
    text
}

#[test]
fn stress_shrinks_a_bug_on_an_array() {
    let sandbox = array();
    run(&sandbox, "stress . wrong --seed 1 --count 500 --shrink-time 1h")
        .exits(1)
        .says("Wrong answer");
    assert_eq!(sandbox.read("mazesmith-failures/1/input.txt"), "1\n1\n-1\n");
    page(&sandbox, "mazesmith-failures/1/failure.html");
    run(&sandbox, "stress . right --seed 1 --count 40 --size 3")
        .exits(0)
        .says("passed 40 cases")
        .says("They had n up to 3.");
}

#[test]
fn stress_shrinks_a_bug_on_a_tree_and_draws_it() {
    let sandbox = tree();
    let ran = run(&sandbox, "stress . wrong --seed 1 --count 500 --shrink-time 1h").exits(1);
    assert!(sandbox.read("mazesmith-failures/1/input.txt").starts_with("4\n0 0 0 0\n"));
    assert_eq!(ran.says("The tree (u, v):").out.matches("c = 0; edge w = 7").count(), 3);
    let text = page(&sandbox, "mazesmith-failures/1/failure.html");
    assert_eq!(text.lines().filter(|&line| line == "7").count(), 3, "{text}");
}

#[test]
fn explain_puts_each_value_on_its_own_vertex_or_edge() {
    let sandbox = tree();
    sandbox.write("tree.in", "4\n5 6 7 8\n4 1 14\n2 1 12\n2 3 23\n");
    let ran = run(&sandbox, "explain . tree.in --html tree.html").exits(0).says("Case 1");
    let outline = "
    1         c = 5
    ├─ 2      c = 6; edge w = 12
    │  └─ 3   c = 7; edge w = 23
    └─ 4      c = 8; edge w = 14
";
    assert!(ran.out.ends_with(outline), "{}", ran.out);
    assert!(page(&sandbox, "tree.html").contains("Tree (u, v)"));

    // What breaks the rules is shown as it is, or not drawn.
    sandbox.write("cycle.in", "4\n5 6 7 8\n1 2 9\n2 3 9\n3 1 9\n");
    run(&sandbox, "explain . cycle.in --html cycle.html").exits(0);
    assert!(page(&sandbox, "cycle.html").contains("Graph (u, v)"));
    sandbox.write("outside.in", "2\n5 6\n1 3 9\n");
    assert!(!run(&sandbox, "explain . outside.in").exits(0).out.contains("edge w"));
}

#[test]
fn any_small_graph_is_drawn_with_an_arrow_for_each_edge() {
    let sandbox = Sandbox::new();
    let input = "input = \"t\\nt cases:\\n  n m\\n  m times:\\n    u v\"";
    let rules =
        "['1 <= t <= 200', '1 <= n <= 9', '1 <= m <= 30', 'graph(n, u, v, directed)', 'u != v']";
    sandbox.write("problem.toml", format!("{input}\nrules = {rules}\n"));
    let cases = run(&sandbox, "generate . --seed 1 --count 60").exits(0).out;
    sandbox.write("graphs.in", &cases);
    run(&sandbox, "explain . graphs.in --html graphs.html").exits(0);
    let html = sandbox.read("graphs.html");
    let edges = cases.lines().count() - 61;
    assert_eq!(
        ["edge", "head"].map(|it| html.matches(&format!("class=\"{it}\"")).count()),
        [edges; 2]
    );
    assert!(!html.contains("NaN"));
}

#[test]
fn a_long_row_word_or_list_keeps_what_differs() {
    let sandbox = Sandbox::new();
    let input = "input = \"n\\nrow(a, n)\\nword(s)\\nn times:\\n  x y\"";
    let rules = "['1 <= n, len(s) <= 999', '0 <= a, x, y <= 999', 's in lowercase']";
    sandbox.write("problem.toml", format!("{input}\nrules = {rules}\n"));
    let explain = |element: fn(usize) -> usize, word: String, record: fn(usize) -> String| {
        let row: Vec<_> = (0..500).map(|at| element(at).to_string()).collect();
        let records: String = (0..500).map(record).collect();
        sandbox.write("long.in", format!("500\n{}\n{word}\n{records}", row.join(" ")));
        let ran = run(&sandbox, "explain . long.in").exits(0);
        assert!(ran.out.lines().count() < 50, "{}", ran.out);
        assert!(ran.out.lines().all(|line| line.chars().count() <= 80), "{}", ran.out);
        ran
    };
    let word = "a".repeat(300) + "b" + &"a".repeat(99);
    let folded =
        explain(|at| if at == 439 { 7 } else { 1 }, word, |at| format!("{at} {}\n", at + 1))
            .says("1 ×439 7 1 ×60 ‹a ×300›b‹a ×99›")
            .says("0 1 1 2 (and so on, in 497 more records) 499 500");
    assert!(!folded.out.contains("cut short"), "{}", folded.out);

    let word = "ab".repeat(200) + "ba" + &"ab".repeat(200);
    let record = |at| if at == 222 { "9 9\n".to_owned() } else { format!("{} 0\n", at % 2) };
    explain(|at| if at == 251 { 0 } else { at + at % 2 }, word, record)
        .says("250 0 252")
        .says("abbaab")
        .says("records left out) 1 0 9 9 1 0")
        .says("cut short here; `mazesmith tidy` prints all of it");
}

#[test]
fn suite_and_grade_report_on_cases() {
    let (array, tree) = (array(), tree());
    run(&array, "suite . --seed 1 --files 4 --out data --html report.html").exits(0);
    has_no_map(&array.read("data/manifest.json").replace("\"maps\"", ""));
    run(&tree, "generate . --seed 1 --count 6 --out data").exits(0);
    run(&tree, "grade . data --against wrong --html report.html").exits(0);
    for (sandbox, values) in [(array, "Values of a"), (tree, "Values of w")] {
        let text = page(&sandbox, "report.html");
        let charts = ["Cases by answer", "Cases by n", values];
        assert!(charts.iter().all(|chart| text.contains(chart)), "{text}");
        assert!(!text.contains("Values of u") && !text.contains("Values of n"), "{text}");
    }
}

#[test]
fn profiles_help_and_errors_suit_an_array() {
    let sandbox = array();
    let profiles = run(&sandbox, "profiles .").exits(0).out;
    assert!(profiles.lines().count() > 3 && !profiles.contains("maze"), "{profiles}");
    sandbox.write("one.in", "1\n2\n5 6\n");
    run(&sandbox, "validate . one.in").exits(0).says("valid, 1 case");
    run(&sandbox, "explain . one.in --case 2").exits(2).says("there is no case 2");
    run(&sandbox, "generate . --seed 1 --count 2 --out made").exits(0).says("Wrote 2 cases");
    run(&sandbox, "--help").exits(0);
    run(&sandbox, "suite --help").exits(0);
}

#[test]
fn a_likely_slip_in_a_description_is_warned_of() {
    let sandbox = Sandbox::new();
    let rules = "rules = ['1 <= t, n <= 9', 'sum(n) <= 20']";
    sandbox.write("problem.toml", format!("input = \"t\\nt times:\\n  n\"\n{rules}\n"));
    run(&sandbox, "generate . --seed 1").exits(0).says("warning").says("t cases:");
}

#[test]
fn a_pattern_of_half_the_text_finds_the_search_that_tries_every_place() {
    let sandbox = Sandbox::new();
    let rules = "rules = ['1 <= len(s), len(p) <= 1000', 's in lowercase', 'p in lowercase']";
    sandbox.write("problem.toml", format!("input = '''word(s)\nword(p)'''\n{rules}"));
    // It counts the letters that such a search compares, and fails where that would be slow.
    let count = "NR == 1 { s = $0 } NR == 2 { for (i = 1; i + length($0) <= 1001; i++) n += substr(s, i, length($0)) == $0; exit n * length($0) > 150000 }";
    let flags = "--seed 1 --count 130 --shrink-time 1ms";
    sandbox.run(&format!("stress . {flags} -- awk '{count}'")).exits(1).says("Runtime error");
}

#[test]
fn each_grid_and_each_layer_is_shown() {
    let sandbox = Sandbox::new();
    let input = "input = \"n h\\ngrid(a, n, n, spaced)\\nh layers:\\n  grid(b, n, n)\\n  blank\"";
    sandbox.write(
        "problem.toml",
        format!("{input}\nfloor = '.'\nwall = '#'\nrules = ['1 <= n, h <= 9']\n"),
    );
    sandbox.write("two.in", "2 2\n. #\n# .\n..\n##\n\n#.\n#.\n\n");
    let ran = sandbox.run("explain . two.in --html two.html").exits(0).says("Map 1");
    assert!(ran.out.contains("    . #\n    # .\n    ..\n    ##\n    \n    #.\n"), "{}", ran.out);
    let html = sandbox.read("two.html");
    assert!(
        html.contains("<b>a</b>: 2 columns and 2 rows")
            && html.contains("<b>b</b>: 2 layers of 2 columns and 2 rows")
    );
}
