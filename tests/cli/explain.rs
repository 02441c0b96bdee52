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
