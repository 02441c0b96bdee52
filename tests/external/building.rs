//! What an ordinary judge accepts is accepted, and every run starts as it would there.

use crate::support::{Ran, Sandbox};

/// Tests a source, whose right output is 4.
fn judge(sandbox: &Sandbox, file: &str, source: impl AsRef<[u8]>) -> Ran {
    sandbox.write(file, source);
    sandbox.sh(&format!(
        "LC_ALL=C mazesmith stress halloween {file} --from ghosts.in --shrink-time 1ms"
    ))
}

#[test]
fn right_programs_with_odd_habits_are_accepted() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/programs", ".");
    sandbox.write("é.txt", "");
    for (file, words) in [
        ("Two.java", "Accepted"),
        ("Trail.java", "Accepted"),
        ("Gbk.java", "Accepted"),
        ("Guarded.java", "Accepted"),
        ("cxx98.cpp", "built as C++98"),
        ("no-cctype.cpp", "lacks `#include <cctype>`"),
    ] {
        sandbox
            .sh(&format!("LC_ALL=C mazesmith stress together {file} --from robots.in"))
            .exits(0)
            .says(words);
    }
    sandbox.run("stress together scratch.cpp --seed 1 --count 600 --jobs 4").exits(0);
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn dialects_headers_and_classes_are_found() {
    let sandbox = Sandbox::new();
    sandbox.write("testlib.h", "#include <cstdio>\n#define ANSWER \"4\"\n");
    let main = "public static void main(String[] a) { System.out.println";
    for (file, source, words) in [
        ("UP.CC", "#include <testlib.h>\nint main() { puts(ANSWER); }", "Accepted"),
        (
            "new.cpp",
            "#include <cstdio>\n#include <bit>\nint main() { puts(\"4\"); return std::byteswap(0); }",
            "C++23",
        ),
        (
            "new.rs",
            "fn main() { if let Some(n) = Some(4) && n > 0 { println!(\"{n}\") } }",
            "Rust 2024",
        ),
        (
            "own.c",
            "#include <stdio.h>\nint close, fork; int main() { return !puts(\"4\"); }",
            "Accepted",
        ),
        (
            "a.java",
            &format!(
                "/* public class X */ class Base {{ {main}(4); }} }}\n\
                 public class Y extends Base {{ static class Main {{ {main}(5); }} }} }}"
            ),
            "Accepted",
        ),
    ] {
        judge(&sandbox, file, source).exits(0).says(words);
    }
}

#[test]
fn a_build_that_fails_shows_the_error_that_matters() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/programs", ".");
    sandbox.run("stress together no-main.cpp --seed 1").exits(2).says("no `main`");
    let ran = judge(
        &sandbox,
        "typo.cpp",
        "#include <cstdio>\nchar s[9];\nint main() { gets(s);\nmistyped(); }",
    );
    assert!(!ran.exits(2).says("mistyped").err.contains("'gets' was not"));
    judge(&sandbox, "gbk.py", b"\n\n# \xd6\xd0\nprint(4)").exits(2).says("cannot build");
}

#[test]
fn the_heap_of_java_can_be_chosen() {
    let sandbox = Sandbox::new();
    let body = "System.out.println(new byte[40 << 20].length / (10 << 20));";
    sandbox.write(
        "Main.java",
        format!("class Main {{ public static void main(String[] a) {{ {body} }} }}"),
    );
    let stress = "mazesmith stress halloween Main.java --from ghosts.in --shrink-time 1ms";
    sandbox.sh(stress).exits(0);
    sandbox.sh(&format!("JAVAFLAGS=-Xmx32m {stress}")).exits(1).says("Memory limit");
}

#[test]
fn a_copy_from_the_fork_server_is_like_a_program_that_was_just_loaded() {
    let sandbox = Sandbox::new();
    // Input read by a static initialiser, a thread, a file left behind, and output from a destructor.
    let prelude = r#"#include <cstdio>
        #include <thread>
        int first = getchar();
        int runs;
        struct Last { ~Last() { if (first != EOF && runs == 1) puts("4"); } } last;
        int main() { std::thread([] { runs++; }).join(); return !fopen("left", "wx"); }"#;
    sandbox.write("p.cpp", prelude);
    (1..=8).for_each(|number| sandbox.write(&format!("data/{number}.in"), crate::support::GHOSTS));
    let ran = sandbox.run("grade halloween data --against p.cpp --jobs 1 --json");
    assert!(ran.json()["survived"].to_string().contains("p.cpp"), "{ran:?}");

    let address = "#include <cstdio>\nint main() { int n; printf(\"%p\\n\", (void*)&n); }";
    judge(&sandbox, "address.cpp", address).exits(1).says("Nondeterministic");
    judge(&sandbox, "abort.c", "#include <stdlib.h>\nint main() { abort(); }")
        .exits(1)
        .says("SIGABRT");
}

#[test]
#[cfg(target_os = "linux")]
fn limits_hold_with_each_way_to_watch_a_program() {
    let sandbox = Sandbox::new();
    let prelude =
        "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nchar* volatile p;\n";
    for (name, body, limit, words) in [
        ("spin", "for (;;) p = 0;", "--time-limit 100ms", "too much processor time"),
        ("nap", "sleep(600);", "--time-limit 100ms", "sleeping"),
        // It does not end by itself, so its memory must be seen while it runs.
        (
            "grow",
            "for (int i = 0; i < 64; i++) memset(p = malloc(1 << 20), 1, 1 << 20); sleep(600);",
            "--memory-limit 32M --time-limit 1h",
            "Memory limit",
        ),
    ] {
        sandbox.write("p.c", format!("{prelude}int main() {{ {body} }}"));
        for census in ["scan", "ps", "blind"] {
            let stress = format!("stress halloween p.c --from ghosts.in --shrink-time 1ms {limit}");
            let ran = sandbox.sh(&format!("MAZESMITH_CENSUS={census} mazesmith {stress}"));
            println!("{name} by {census}");
            ran.exits(1).says(words);
        }
    }
}

#[test]
fn a_source_that_needs_the_atcoder_library_is_told_how_to_supply_it() {
    let sandbox = Sandbox::new();
    let source = "#include <atcoder/all>\nint main() { puts(ANSWER); }";
    judge(&sandbox, "p.cpp", source).exits(2).says("put its folder `atcoder` beside the source");
    sandbox.write("atcoder/all", "#include <cstdio>\n#define ANSWER \"4\"\n");
    judge(&sandbox, "p.cpp", source).exits(0);
}
