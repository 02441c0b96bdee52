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
        .says("sanitizers, it stops at line 8");
}

const ROW: &str = r#"
solution = "solution.sh"
input = "n\nrow(a, n)"
rules = ["1 <= n <= 4000", "1 <= a <= 10^9"]
"#;

/// A stress test from that row, on a problem whose answer is always 0.
fn on_row(row: impl Iterator<Item = u32>, name: &str, source: &str, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", ROW);
    sandbox.write("solution.sh", "#!/bin/sh\nread n; echo 0");
    sandbox.sh("chmod +x solution.sh").exits(0);
    let row: Vec<_> = row.map(|value| value.to_string()).collect();
    sandbox.write("row.in", format!("{}\n{}\n", row.len(), row.join(" ")));
    sandbox.write(name, source);
    sandbox.run(&format!("stress problem.toml {name} --from row.in --seed 1 {flags}")).exits(1)
}

#[test]
fn a_bad_index_is_told_with_its_line_and_values() {
    let source = "#include <cstdio>\n#include <vector>\nint main() {\n\
        int n; scanf(\"%d\", &n); std::vector<int> a(n + 1); a.pop_back();\n\
        printf(\"%d\\n\", a[n] + 1);\n}";
    on_row(1..2, "index.cpp", source, "")
        .says("line 5 (`printf(\"%d\\n\", a[n] + 1);`)")
        .says("index 1 of a container that holds 1");
}

#[test]
fn a_file_is_named_beside_a_second_mistake_unless_it_is_never_opened() {
    let ran = |guard| {
        let source =
            format!("import os, sys\nif {guard}: sys.stdin = open('test.in')\nprint(input())");
        on_row(1..2, "opens.py", &source, "--shrink-time 1ms")
    };
    ran("True").says("reads `test.in` on line 2").says("a second mistake");
    assert!(!ran("os.path.exists('/no/such')").out.contains("uses files"));
}

#[test]
fn a_limit_is_explained_by_the_shape_and_by_growth() {
    // It holds 32 bytes for each pair, but only of a falling row.
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
        int a[4000]; char *volatile all;\n\
        int main() { long n, falls = 0; scanf(\"%ld\", &n);\n\
        for (int i = 0; i < n; i++) scanf(\"%d\", a + i), falls += i && a[i] < a[i - 1];\n\
        long size = falls == n - 1 ? 32 * n * n : 1;\n\
        all = malloc(size); memset(all, 1, size); puts(\"0\"); }";
    let flags = "--memory-limit 200M --shrink-time 5m";
    on_row((1..=4000).rev(), "pairs.c", source, flags)
        .says("4 times the memory when `n` doubles")
        .says("about 500 MiB at 4,000")
        .says("(`a`: mostly falling)");
}

#[test]
fn python_is_told_that_judges_may_allow_it_more_memory() {
    let source = "held = b'x' * (int(input()) * 25_000)\nprint(0)";
    on_row(1..=4000, "holds.py", source, "--memory-limit 90M --shrink-time 5m")
        .says("often allow Python more memory")
        .says("--memory-limit 180M");
}
