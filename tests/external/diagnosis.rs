//! What `stress` says of real programs in C++.

use crate::support::{Ran, Sandbox};

fn stress(problem: &str, program: &str, edit: impl Fn(String) -> String) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/programs", ".");
    sandbox.write(program, edit(sandbox.read(program)));
    let flags = "--seed 1 --count 2000 --time-limit 2s --shrink-time 5m";
    sandbox.run(&format!("stress {problem} {program} {flags}")).exits(1)
}

#[test]
fn mistakes_are_known_in_the_forms_that_programs_have() {
    stress("halloween", "phantom.cpp", |source| source).says("`phantom-ghost`");
    stress("halloween", "one-pair.cpp", |source| source).says("ghosts a and c, and no other pair");
    stress("halloween", "reads-words.cpp", |source| source).says("only when a row has a space");
}

#[test]
fn two_mistakes_get_no_clue_that_fits_only_one() {
    let ran = stress("halloween", "clue.cpp", |source| source);
    assert!(
        !ran.out.contains("failed only") && !ran.out.contains("it answers too high."),
        "{ran:?}"
    );
}

#[test]
fn files_in_place_of_the_standard_streams_are_named_only_where_they_are_the_cause() {
    stress("together", "file-io.cpp", |source| source)
        .says("reads `input.txt` on line 19 and writes `output.txt` on line 19");
    let guard =
        |source: String, call| source.replace(call, &format!("\n#ifdef LOCAL\n{call}\n#endif\n"));
    let [reading, writing] =
        [r#"freopen("input.txt","r",stdin);"#, r#"freopen("output.txt","w",stdout);"#];
    stress("together", "file-io.cpp", |source| guard(source, reading))
        .says("it writes `output.txt` on line 23.");
    let wrong = |source| guard(guard(source, reading), writing).replace("Case", "case");
    let ran = stress("together", "file-io.cpp", wrong).says("letter case");
    assert!(!ran.out.contains("uses files"), "{ran:?}");
}

#[test]
fn the_compiler_and_the_sanitizer_are_asked_after_a_suspicious_end() {
    stress("together", "no-return.cpp", |source| source)
        .says("The compiler warns at line 8")
        .says("--sanitize, it stops at line 8");
}
