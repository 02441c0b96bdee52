//! Real programs in each language.

use crate::support::{PROBLEMS, Sandbox};

#[test]
fn the_right_examples_pass_and_the_wrong_ones_are_named() {
    let sandbox = Sandbox::new();
    sandbox.copy("examples", ".");
    for (problem, fault) in PROBLEMS.into_iter().zip(["swaps", "single-pass-undo"]) {
        sandbox
            .run(&format!("stress {problem} {problem}/right.cpp --seed 1 --count 250 --jobs 8"))
            .exits(0);
        let json = sandbox
            .run(&format!("stress {problem} {problem}/wrong.cpp --seed 1 --json"))
            .exits(1)
            .json();
        assert_eq!(json["diagnosis"], fault);
    }
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn each_language_is_built_and_judged_and_its_errors_are_shown() {
    let sandbox = Sandbox::new();
    for (file, source) in [
        ("-my four.c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }"),
        (
            "old.cpp",
            "#include <stdio.h>\nint main() { char s[99]; gets(s); printf(\"%d\\n\", ANSWER); }",
        ),
        ("my four.rs", "fn main() { println!(\"{}\", ANSWER); }"),
        (
            "four.java",
            "package a.b;\npublic class Four { public static void main(String[] a) { System.out.println(ANSWER); } }",
        ),
        ("four_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(ANSWER) }"),
        ("four.py", "print(ANSWER)"),
    ] {
        for (answer, status, words) in
            [("4", 0, "Accepted"), ("5", 1, "Wrong answer"), ("4 +* (", 2, "cannot build")]
        {
            sandbox.write(file, source.replace("ANSWER", answer));
            sandbox
                .run(&format!("stress halloween './{file}' --from ghosts.in --shrink-time 1ms"))
                .exits(status)
                .says(words);
        }
    }
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn kotlin_is_built_once_and_judged() {
    let sandbox = Sandbox::new();
    let source = "package a.b\nfun main() = println(readln().split(\" \")[1].toInt())";
    sandbox.write("my four.kt", source);
    sandbox.write("far.in", "6 4 1\n######\n#a A##\n######\n######\n0 0 0\n");
    let stress = "stress halloween 'my four.kt' --shrink-time 1ms --from";
    sandbox.run(&format!("{stress} ghosts.in")).exits(0).says("Accepted");
    sandbox.run(&format!("{stress} far.in")).exits(1).says("Wrong answer");
    assert!(!sandbox.has_temporary_files());
}

#[test]
fn the_usual_variables_choose_the_compiler_and_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("flag.cpp", "#include <cstdio>\nint main() { puts(WORD); }");
    let stress = "mazesmith stress halloween flag.cpp --from ghosts.in";
    sandbox.sh(&format!(r#"CXXFLAGS="-DWORD='\" 4\"'" {stress}"#)).exits(0);
    sandbox.sh(stress).exits(2).says("WORD");
    sandbox
        .sh(&format!("CXX=no-such-compiler {stress}"))
        .exits(2)
        .says("cannot run no-such-compiler");
}

#[test]
fn memory_is_judged_as_resident_and_the_stack_is_large() {
    let sandbox = Sandbox::new();
    let judge = |body: &str, flags: &str| {
        let prelude = "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\nchar* volatile p;\n\
            int deep(int n) { char pad[1000]; p = pad; return n ? deep(n - 1) + (p == 0) : 0; }\n";
        sandbox.write("p.cpp", format!("{prelude}int main() {{ {body}; puts(\"4\"); }}"));
        sandbox.run(&format!("stress halloween p.cpp --from ghosts.in --shrink-time 1ms {flags}"))
    };
    judge("p = (char*)malloc(1 << 30)", "--memory-limit 8M").exits(0);
    judge("deep(100000)", "").exits(0);
    judge("for (;;) p = (char*)malloc(1 << 20), memset(p, 1, 1 << 20)", "--memory-limit 64M")
        .exits(1)
        .says("Memory limit");
    judge("deep(-1)", "--memory-limit 64M").exits(1).says("Memory limit");
    judge("p = (char*)malloc(8); p[9] = 1", "").exits(0);
    judge("p = (char*)malloc(8); p[9] = 1", "--sanitize").exits(1).says("heap-buffer-overflow");
    judge("volatile int n = 1 << 30; n = n * 4", "--sanitize")
        .exits(1)
        .says("signed integer overflow");
}

#[test]
fn a_trusted_solution_that_opens_files_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    let c = "#include <stdio.h>\nint main(void) {\nfreopen(\"maze.in\", \"r\", stdin);\n\
             freopen(\"maze.out\", \"w\", stdout);\nprintf(\"%d\", getchar());\n}";
    for (name, source, words) in [
        ("files.c", c, "reads `maze.in` on line 3 and writes `maze.out` on line 4"),
        ("in.py", "\nprint(len(open('maze.in').read()))", "reads `maze.in` on line 2"),
    ] {
        sandbox.write(name, source);
        sandbox.write("problem.toml", format!("base = 'cses1192'\nsolution = '{name}'"));
        sandbox.run("suite . --seed 1 --out data").exits(2).says(words);
    }
}
