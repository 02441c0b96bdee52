//! Which build of a C or C++ program a verdict rests on.

use crate::support::Sandbox;

const COUNT: &str = "#include <stdio.h>\nGLOBALS\nint main(void) { int c, n = 0;\n\
    while ((c = getchar()) != EOF) { n += c == '.'; STEP; }\nprintf(\"%d\\n\", RESULT); return 0; }\n";

fn count(sandbox: &Sandbox, name: &str, [globals, step, result]: [&str; 3]) {
    sandbox.write(
        name,
        COUNT.replace("GLOBALS", globals).replace("STEP", step).replace("RESULT", result),
    );
}

/// The problem of counting a grid's floor, with that trusted solution.
fn describe(sandbox: &Sandbox, solution: &str, side: u32) {
    let layout = "input = \"n m\\ngrid(n, m)\"\nfloor = \".\"\nwall = \"#\"";
    let rules = format!("rules = [\"1 <= n, m <= {side}\"]");
    sandbox.write("problem.toml", format!("solution = \"{solution}\"\n{layout}\n{rules}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_failure_counts_that_a_plain_build_does_not_show() {
    let sandbox = Sandbox::new();
    // One clashes with the fork server. The other is wrong only if it is linked statically.
    count(&sandbox, "clash.c", ["int syscall[10];", "syscall[1] = n", "syscall[1]"]);
    count(
        &sandbox,
        "static.c",
        ["extern char _DYNAMIC[] __attribute__((weak));", "", "n + !_DYNAMIC"],
    );
    describe(&sandbox, "clash.c", 2);
    for program in ["clash.c", "static.c"] {
        sandbox.run(&format!("stress . {program} --seed 1 --count 9")).exits(0).says("Accepted");
    }
    sandbox.write("data/1.in", "1 2\n.#\n");
    let json = sandbox.run("grade . data --accepted static.c --json").json();
    assert_eq!(json["solutions"][0]["verdict"], "accepted", "{json}");
}

#[test]
fn inputs_that_cannot_be_compared_are_run_under_the_sanitizers() {
    let sandbox = Sandbox::new();
    count(&sandbox, "brute.c", ["volatile int seen;", "for (seen++; seen > 60;) {}", "n"]);
    describe(&sandbox, "brute.c", 300);
    let stress = |step: &str| {
        count(&sandbox, "mine.c", ["volatile char kept[4], room[1 << 17]; int at;", step, "n"]);
        sandbox.run("stress . mine.c --seed 1 --jobs 1 --count 30 --shrink-time 1ms")
    };
    stress("").exits(0).says("Partly checked").says("also ran under the sanitizers");
    let ran = stress("c = kept[++at > 50000 ? 4 + at % 2 : 0]").exits(1).says("stops at line 4");
    assert!(
        ran.out.lines().any(|line| line.starts_with("Reproduce:") && line.contains("--sanitize"))
    );
    stress("c = kept[++at % 6]").exits(0).says("even on input that it answers right");
}

#[test]
fn with_no_trusted_solution_the_sanitizers_find_an_overflow() {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", "input = 'a b'\nrules = ['1 <= a, b <= 10^5']");
    let stress = |kind: &str| {
        let body = format!("int a, b; scanf(\"%d %d\", &a, &b);\nlong long area = ({kind}) a * b;");
        let end = "printf(\"%lld\\n\", area); }";
        sandbox.write("mine.c", format!("#include <stdio.h>\nint main(void) {{ {body}\n{end}\n"));
        sandbox.run("stress . mine.c --seed 1 --count 40 --shrink-time 1s")
    };
    stress("long long").exits(0).says("answers were not checked").says("under the sanitizers");
    stress("int").exits(1).says("line 3").says("overflow");
}
