//! The programs in a package, built and run as each judge would.

use mazesmith_judge::problem::compare::{Comparison, Strictness};

use crate::support::Sandbox;

const GRID: &str = "solution = 'solve'\ninput = \"n m\\ngrid(n, m)\"\nfloor = '.'\nwall = '#'\n\
                    rules = ['1 <= n, m <= 2']\ntests = ['one.in']\n";

fn exported(keys: &str, formats: &[&str], sandbox: &Sandbox) {
    sandbox.write("problem.toml", format!("{keys}\n{GRID}"));
    sandbox.write("one.in", "1 2\n.#\n");
    sandbox.write("solve", "#!/bin/sh\ncat > /dev/null; echo 0");
    sandbox.sh("chmod +x solve");
    for format in formats {
        let suite = "suite problem.toml --seed 1 --files 1 --force";
        sandbox.run(&format!("{suite} --format {format} --out {format}")).exits(0);
    }
}

#[test]
fn one_checker_serves_every_judge() {
    let sandbox = Sandbox::new();
    // It wants the files in testlib's order, and exits with the output's number.
    sandbox.write(
        "read.h",
        "#pragma once\n#include <cstdio>\nint first(char* path) { int it = 9; \
                             return fscanf(fopen(path, \"r\"), \"%d\", &it) ? it : 9; }",
    );
    sandbox.write(
        "check.cpp",
        "\u{feff}#include \"read.h\"\nint main(int count, char** paths) {\n\
                                if (count != 4 || first(paths[3]) != 0) return 3;\n\
                                fputs(\"why\", stderr); puts(\"chatter\");\n\
                                if (first(paths[2])) return first(paths[2]);\n}",
    );
    exported("checker = 'check.cpp'", &["icpc", "cms", "hydro"], &sandbox);
    let sources = "icpc/output_validators/checker/checker.cpp cms/check/checker.cpp hydro/chk.cc";
    sandbox
        .sh(&format!(
            "for s in {sources}; do c++ -std=c++14 -Wall -Werror $s -o ${{s%%/*}}/run || exit; done"
        ))
        .exits(0);
    sandbox.sh("echo 7 > in; echo 0 > ans; mkdir feedback");
    for (status, icpc, cms, words) in [
        (0, 42, "1.0\n", "ok why"),
        (1, 43, "0.0\n", "wrong answer why"),
        (2, 43, "0.0\n", "wrong answer why"),
        (3, 3, "", "FAIL why"),
    ] {
        sandbox.write("out", format!("{status}\n"));
        sandbox.sh("icpc/run in ans feedback/ case_sensitive < out").exits(icpc);
        assert!(sandbox.read("feedback/judgemessage.txt").contains("why"));
        assert_eq!(
            sandbox.sh("cms/run in ans out").exits(if status == 3 { 3 } else { 0 }).out,
            cms
        );
        assert!(sandbox.sh("hydro/run in out ans").exits(status).err.starts_with(words));
    }
}

#[test]
fn a_checker_keeps_its_dialect_and_gives_no_partial_credit() {
    let sandbox = Sandbox::new();
    // For a wrong output, it says the rest of the line and exits with the line's first number.
    let checker = r#"#include <fstream>
        #include <iostream>
        #include <span>
        int main(int count, char** given) {
            std::span paths(given, count);
            std::string output, answer;
            getline(std::ifstream(paths[2]), output), getline(std::ifstream(paths[3]), answer);
            if (output == answer) return std::cerr << "points 1", 7;
            if (output.size() < 3) return 1;
            std::cerr << output.substr(2);
            return output.starts_with("0 p") ? 0 : output.starts_with("7 p") ? 7 : 1;
        }"#;
    sandbox.write("check.cpp", checker);
    exported("checker = 'check.cpp'", &["icpc", "cms", "hydro", "dmoj", "polygon"], &sandbox);
    for (file, dialect) in [
        ("hydro/config.yaml", "lang: cc.cc20o2"),
        ("dmoj/init.yml", "lang: CPP20"),
        ("polygon/problem.xml", "g++20"),
    ] {
        assert!(sandbox.read(file).contains(dialect), "{file}");
    }
    sandbox.run("suite . --seed 1 --format luogu --out luogu").exits(2).says("as C++14, in which");

    let sources =
        "icpc/output_validators/checker/checker.cpp cms/check/checker.cpp dmoj/checker.cpp";
    let build = format!("for s in {sources}; do c++ -std=c++20 $s -o ${{s%%/*}}/run || exit; done");
    sandbox.sh(&format!("{build}; echo 0 > ans; mkdir feedback")).exits(0);
    for (output, is_right) in
        [("0", true), ("0 partially correct (0)", false), ("7 points 0.5", false)]
    {
        sandbox.write("out", output);
        sandbox.sh("icpc/run ans ans feedback/ < out").exits(if is_right { 42 } else { 43 });
        assert_eq!(sandbox.sh("cms/run ans ans out").out, if is_right { "1.0\n" } else { "0.0\n" });
        let said = sandbox.sh("dmoj/run ans out ans").exits(i32::from(!is_right)).err;
        assert!(said.starts_with(if is_right { "ok " } else { "wrong answer " }), "{said}");
    }
}

#[test]
fn a_setters_validator_in_a_package_is_told_the_subtask() {
    let cpp = "#include <bits/stdc++.h>\n\
               int main(int count, char** words) { return count == 3 && words[2] == std::string(\"9\"); }";
    let python = "import sys\nassert sys.argv[1:] != ['--group', '9']";
    for (name, source, build, run) in [
        ("own.cpp", cpp, "! grep -q bits/ own.cpp && c++ own.cpp", "./a.out"),
        ("own.py", python, "true", "python3 own.py"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, source);
        exported(&format!("validator = '{name}'"), &["icpc-2025"], &sandbox);
        let there =
            |command: &str| sandbox.sh(&format!("cd icpc-2025/input_validators/own; {command}"));
        there(build).exits(0);
        there(&format!("{run} --group 1")).exits(42);
        there(&format!("{run} --group 9")).exits(43);
    }
}

#[test]
fn a_package_holds_inputs_to_the_promise_of_repair() {
    // The promise is that the last cell is a wall. A map of 9 rows is given up.
    let cpp = r#"#include <iostream>
        #include <string>
        int main(int count, char**) {
            std::string text, word;
            while (std::cin >> word) text += "\n" + word;
            text.back() = '#';
            text[text.find('\n', 1)] = ' ';
            std::cout << text.substr(1) << "\n";
            return count > 1 || text[1] == '9';
        }"#;
    let python = "import sys\ntext = sys.stdin.read().strip()\nprint(text[:-1] + '#')\n\
                  sys.exit(len(sys.argv) > 1 or text[0] == '9')";
    for (name, source, build, run) in [
        ("mend.cpp", cpp, "c++ -std=c++14 -Wall -Werror repair.cpp", "./a.out"),
        ("mend.py", python, "true", "python3 repair.py"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, source);
        exported(&format!("repair = '{name}'"), &["icpc"], &sandbox);
        assert!(!sandbox.path("icpc/README.md").exists());
        let there = |command: &str| {
            sandbox.sh(&format!("cd icpc/input_validators/validator_repair; {command}"))
        };
        there(build).exits(0);
        // The long one is more than a pipe holds.
        let long = format!("1 200000\n{}", ".".repeat(199_999));
        for (start, last, status) in [
            ("1 2\r\n.", '#', 42),
            ("1 2\n.", '.', 43),
            ("9 2\n.", '#', 43),
            (&*long, '#', 42),
            (&*long, '.', 43),
        ] {
            sandbox.write("hack.in", format!("{start}{last}\n"));
            there(&format!("{run} --group 1 < ../../../hack.in")).exits(status);
        }
    }
}

#[test]
fn solutions_are_filed_as_the_judge_will_find_them() {
    let sandbox = Sandbox::new();
    sandbox.write("stuck.py", "while True: pass");
    sandbox.write("grader.c", "int main(void) { return 1; }");
    exported("time-limit = '200ms'\nwrong = ['stuck.py', 'grader.c']", &["icpc", "cms"], &sandbox);
    let filed = |folder| sandbox.tree(folder).into_keys().collect::<Vec<_>>();
    assert_eq!(filed("icpc/submissions"), ["run_time_error/grader_solution.c"]);
    assert_eq!(filed("cms/sol"), ["wrong/grader_solution.c", "wrong/stuck.py"]);
}

#[test]
fn an_icpc_package_minds_the_judges_stack_and_edition() {
    let sandbox = Sandbox::new();
    // The interpreter's frames take about 100 MiB.
    let java = "class Deep { static int down(int n) { return n == 0 ? 0 : down(n - 1); }\n\
                public static void main(String[] words) { System.out.println(down(1500000)); } }";
    sandbox.write("Deep.java", java);
    sandbox.write("new.rs", "fn main() { println!(\"{}\", u8::try_from(0).unwrap()); }");
    exported("accepted = ['Deep.java', 'new.rs']", &[], &sandbox);
    sandbox
        .sh("JAVAFLAGS=-Xint mazesmith suite . --seed 1 --files 1 --format icpc --out icpc")
        .exits(0)
        .says("Deep.java is left out of the package: with the judge's stack of 64 MiB")
        .says("DOMjudge builds Rust in the edition of 2015, in which new.rs");
    assert_eq!(Vec::from_iter(sandbox.tree("icpc/submissions").into_keys()), ["accepted/new.rs"]);
}

#[test]
fn a_written_checker_compares_as_we_do() {
    let expected = "Yes 100.0\n\n2\n";
    let outputs = [
        "Yes  100.0 \r\n\n2",
        "Yes 100.0 2",
        "Yes 100.0\n2",
        "yES 100.0\n\n2",
        "Yes 100.1\n\n2.0",
        "Yes 100.2\n\n2",
        "Yes 1e2\n\n+2",
        "Yes 0x64\n\n2",
        "Yes nan\n\n2",
        "Yes 100.0\n\n2\n3",
        "",
    ];
    for (keys, strictness, tolerance) in [
        ("compare = 'lines'", Strictness::Lines, None),
        ("compare = 'ignore-case'\ntolerance = 1e-3", Strictness::IgnoreCase, Some(1e-3)),
    ] {
        let sandbox = Sandbox::new();
        exported(keys, &["oj"], &sandbox);
        sandbox.sh("c++ -std=c++14 -Wall -Werror oj/checker.cpp -o check").exits(0);
        sandbox.write("ans", expected);
        for output in outputs {
            sandbox.write("out", output);
            let is_right = Comparison { strictness, tolerance }
                .accepts(expected.as_bytes(), output.as_bytes());
            assert_eq!(
                sandbox.sh("./check ans out ans").status,
                i32::from(!is_right),
                "{output:?}"
            );
        }
    }
}

#[test]
fn a_setters_validator_in_python_exits_as_the_judge_wants() {
    let sandbox = Sandbox::new();
    sandbox.write("valid.py", "from __future__ import annotations\nassert input() != '2 2'\n");
    exported("validator = 'valid.py'", &["icpc"], &sandbox);
    for (line, status) in [("1 2", 42), ("2 2", 43)] {
        sandbox
            .sh(&format!("echo {line} | python3 icpc/input_validators/own/own.py"))
            .exits(status);
    }
}

#[test]
fn a_solution_does_in_a_package_what_it_did_here() {
    let sandbox = Sandbox::new();
    let java = "class Zero { public static void main(String[] words) { System.out.println(0); } }";
    sandbox.write("Any.java", java);
    // It always runs out of time, but by too little for a judge to agree.
    let slow = "#include <cstdio>\n#include <ctime>\nint main() { while (clock() < 1.1 * CLOCKS_PER_SEC) {} puts(\"0\"); }";
    sandbox.write("slow.cpp", slow);
    sandbox.write("stuck.cpp", "int main() { for (volatile int ever = 1; ever;) {} }");
    exported(
        "time-limit = '1s'\naccepted = ['Any.java']\nwrong = ['slow.cpp', 'stuck.cpp']",
        &["icpc"],
        &sandbox,
    );
    let filed: Vec<_> = sandbox.tree("icpc/submissions").into_keys().collect();
    assert_eq!(filed, ["accepted/Any/Zero.java", "time_limit_exceeded/stuck.cpp"]);
}

#[test]
fn a_package_with_subtasks_builds_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/packages/scored", ".");
    sandbox.run("suite . --seed 1 --files 3 --format icpc --out p").exits(0);
    let right = "c++ p/submissions/accepted/right.cpp -o right && ./right < p/data/sample/1.in";
    sandbox.sh(right).exits(0).says("Steps: 4");
    sandbox.sh("c++ -std=c++14 -Wall -Werror p/input_validators/validator.cpp -o valid").exits(0);
    for (arguments, status) in [("", 42), ("--group 1", 43), ("--group 2", 43), ("--group 3", 42)] {
        sandbox.sh(&format!("./valid {arguments} < p/data/sample/1.in")).exits(status);
    }
    assert!(sandbox.read("p/README.md").contains("answer >= -1"));
}
