use crate::support::Sandbox;

#[test]
fn frames_fit_the_terminal_and_say_the_moves() {
    let sandbox = Sandbox::new();
    let narrow = sandbox
        .sh("COLUMNS=30 mazesmith explain halloween ghosts.in")
        .exits(0)
        .says("takes 4 steps")
        .says("step 4");
    assert!(narrow.out.lines().all(|line| line.len() <= 30) && narrow.out.contains("a up"));
    let ran =
        sandbox.run("explain together robots.in --case 2").exits(0).says("command 1").says("left");
    assert!(!ran.out.contains("Map 1"));
    sandbox.run("explain together robots.in --case 3").exits(2).says("has 2 maps");
}

#[test]
fn a_map_without_a_solution_gets_its_reason() {
    let sandbox = Sandbox::new();
    for (problem, file, reason) in [
        ("halloween", "6 4 2\n######\n#aBAb#\n######\n######\n", "has no fork"),
        ("halloween", "5 4 1\n#####\n#a#A#\n#####\n#####\n", "No corridor leads from ghost a"),
        ("together", "1\n3\nABC\n###\nXXX\n", "walled off"),
        ("together", "1\n3\nXA.\nBX.\nC.X\n", "can reach"),
    ] {
        sandbox.write("stuck.in", file);
        sandbox
            .run(&format!("explain {problem} stuck.in"))
            .exits(0)
            .says("no solution")
            .says(reason);
    }
}

#[test]
fn a_faults_route_is_marked_at_its_first_illegal_step() {
    let sandbox = Sandbox::new();
    sandbox.write("<b>.in", "7 4 2\n#######\n#aB Ab#\n### ###\n#######\n");
    let ran = sandbox.run("explain halloween '<b>.in' --fault swaps --html page.html").exits(0);
    ran.says("answers 4").says("ghost a and ghost b trade cells").says("ILLEGAL");
    let page = sandbox.read("page.html");
    assert!(page.contains("&lt;b&gt;.in") && !page.contains("<b>.in"));

    sandbox.run("explain halloween ghosts.in --html page.html").exits(0);
    sandbox.run("explain halloween ghosts.in --html robots.in").exits(2).says("exists already");
    assert_eq!(sandbox.read("robots.in"), crate::support::ROBOTS);
}

/// Several cases, each with a word and a list of points. The solution counts the walls.
fn described() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walls", "#!/bin/sh\necho walls: $(tr -cd '#' | wc -c)\n");
    sandbox.sh("chmod +x walls").exits(0);
    sandbox.write(
        "problem.toml",
        r##"solution = "walls"
input = """
t
t times:
  n m q
  word(s)
  grid(n, m)
  q times:
    r c
"""
floor = "."
wall = "#"
marks = "<"
rules = ["1 <= t <= 2000", "1 <= n, m <= 1000", "1 <= q <= 100", "1 <= len(s) <= 20", "cell(r, c) in '.'"]
"##,
    );
    sandbox
}

#[test]
fn a_described_map_is_drawn_beside_its_own_output() {
    let sandbox = described();
    sandbox.write("two.in", "2\n1 1 1\nx\n.\n1 1\n2 3 1\n<b>\n#<#\n#..\n2 3\n");
    let ran = sandbox.run("explain problem.toml two.in --case 2 --html page.html").exits(0);
    assert!(ran.out.contains("    <b>      walls: 3\n    #<#\n    #..\n"), "{}", ran.out);
    assert!(!ran.says("(r, c) #1 is at row 2, column 3.").out.contains("Map 1"));
    let page = sandbox.read("page.html");
    assert!(page.contains("s = &lt;b&gt;") && page.contains("walls: 3"));

    sandbox.run("explain problem.toml two.in --case 3").exits(2).says("has 2 maps");
    sandbox.run("explain problem.toml two.in --fault swaps").exits(2).says("built-in problems");
    sandbox.write("many.in", "1001\n".to_owned() + &"1 1 1\nx\n.\n1 1\n".repeat(1001));
    sandbox.run("explain problem.toml many.in").exits(2).says("choose one with --case");
}

#[test]
fn a_large_described_map_is_cut_to_the_terminal_and_is_small_in_a_page() {
    let sandbox = described();
    let rows = (".#".repeat(150) + "\n").repeat(200);
    sandbox.write("large.in", format!("1\n200 300 50\nx\n{rows}{}", "7 1\n".repeat(50)));
    let ran = sandbox.run("explain problem.toml large.in --html page.html").exits(0);
    assert!(ran.out.lines().count() < 80 && ran.out.lines().all(|line| line.len() <= 80));
    ran.says("300 columns and 200 rows").says("that record ×50").says("walls: 30000");
    assert!(sandbox.read("page.html").len() < 30_000);
}

#[test]
fn a_failures_page_has_its_input_and_the_command_for_its_own_folder() {
    let sandbox = described();
    sandbox.write("one.in", "1\n1 1 1\nx\n.\n1 1\n");
    for folder in ["mazesmith-failures/1", "mazesmith-failures/2"] {
        let ran = sandbox.run("stress problem.toml --seed 1 --from one.in -- echo 7").exits(1);
        let retest = format!("mazesmith stress problem.toml --from {folder}/input.txt -- echo 7");
        ran.says(&retest).says("(r, c) #1 is at row 1, column 1.");
        let page = sandbox.read(&format!("{folder}/failure.html"));
        assert!(
            page.contains(&retest) && page.contains(&sandbox.read(&format!("{folder}/input.txt")))
        );
    }
}
