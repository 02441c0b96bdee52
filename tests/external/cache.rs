//! Nothing unchanged is compiled again, and all that has changed is.

use crate::support::{Ran, Sandbox};

/// A folder with a cache of its own, and compilers that note what they are asked to make.
struct Watched(Sandbox);

impl Watched {
    fn new() -> Watched {
        let sandbox = Sandbox::new();
        let note = r#"case "$*" in *-E\ *|*--emit*|*-vV|*-fullversion) ;; *) echo >>"$LOG";; esac"#;
        for tool in ["cc", "rustc", "javac"] {
            sandbox
                .write(&format!("tools/{tool}"), format!("#!/bin/sh\n{note}\nexec {tool} \"$@\""));
        }
        sandbox.sh("chmod +x tools/*").exits(0);
        Watched(sandbox)
    }

    /// Tests a source, whose right output is 4. Also says whether anything was compiled or linked.
    fn judge(&self, variables: &str, file: &str) -> (Ran, bool) {
        self.0.write("log", "");
        let ran = self.0.sh(&format!(
            "export XDG_CACHE_HOME=\"$PWD/cache\" LOG=\"$PWD/log\" CC=tools/cc RUSTC=tools/rustc \
             JAVAC=tools/javac; {variables} mazesmith stress halloween {file} --from ghosts.in \
             --shrink-time 1ms"
        ));
        (ran, !self.0.read("log").is_empty())
    }

    /// The exit status in place of all that was said.
    fn status(&self, variables: &str, file: &str) -> (i32, bool) {
        let (ran, has_built) = self.judge(variables, file);
        println!("{ran:?}");
        (ran.status, has_built)
    }
}

const MAIN: &str =
    "#include <stdio.h>\n#include \"n.h\"\nint main(void) { return !printf(\"%d\\n\", N); }";

#[test]
fn a_build_is_kept_until_its_source_a_header_the_flags_or_the_compiler_change() {
    let it = Watched::new();
    it.0.write("a/p.c", MAIN);
    it.0.write("far/n.h", "enum { N = 4 };");
    let far = "CPPFLAGS=-Ifar";
    assert_eq!(it.status(far, "a/p.c"), (0, true));
    assert_eq!(it.status(far, "a/p.c"), (0, false));
    it.0.write("b/p.c", MAIN);
    assert_eq!(it.status(far, "b/p.c"), (0, false));
    assert_eq!(it.status(&format!("{far} CFLAGS=-O1"), "a/p.c"), (0, true));
    assert_eq!(it.status(&format!("{far} MAZESMITH_CACHE_MIB=0"), "a/p.c"), (0, true));
    it.judge("MAZESMITH_CACHE_MIB=lots", "a/p.c").0.exits(2).says("not a number of MiB");

    // A new header hides the one that was read, and then changes.
    it.0.write("a/n.h", "enum { N = 5 };");
    assert_eq!(it.status(far, "a/p.c"), (1, true));
    assert_eq!(it.status(far, "a/p.c"), (1, false));
    it.0.write("a/n.h", "enum { N = 2 + 2 };");
    assert_eq!(it.status(far, "a/p.c"), (0, true));
    it.0.write("a/p.c", MAIN.replace("N)", "N + 1)"));
    assert_eq!(it.status(far, "a/p.c"), (1, true));

    it.0.sh("echo >>tools/cc").exits(0);
    assert_eq!(it.status(far, "b/p.c"), (0, true));
    it.0.sh("truncate -s 300 cache/mazesmith/*").exits(0);
    assert_eq!(it.status(far, "b/p.c"), (0, true));
    assert!(!it.0.has_temporary_files());
}

#[test]
fn a_library_of_the_users_is_linked_anew() {
    let it = Watched::new();
    it.0.write("p.c", MAIN);
    it.0.write("n.h", "extern int N;");
    for (answer, status) in [(4, 0), (5, 1)] {
        it.0.sh(&format!("echo 'int N = {answer};' | cc -c -x c - -o n.o")).exits(0);
        assert_eq!(it.status("LDLIBS=n.o", "p.c"), (status, true));
    }
}

#[test]
fn what_the_compiler_said_is_kept_too_and_names_the_right_file() {
    let it = Watched::new();
    for (folder, has_built) in [("first", true), ("second", false)] {
        it.0.write(&format!("{folder}/p.c"), "int main(void) { return mistyped; }");
        let (ran, built) = it.judge("", &format!("{folder}/p.c"));
        ran.exits(2).says(&format!("{folder}/p.c:1:"));
        assert_eq!(built, has_built);
    }
    it.0.write("p.c", "#include <stdio.h>\nint main(void) {\nprintf(\"%d\", 1 << 40); }");
    for has_built in [true, false] {
        let (ran, built) = it.judge("", "p.c");
        ran.exits(1).says("shift count");
        assert_eq!(built, has_built);
    }
}

#[test]
fn rust_and_java_are_kept_too() {
    let it = Watched::new();
    it.0.write("p.rs", "mod n; fn main() { println!(\"{}\", n::N); }");
    let java = "class P { public static void main(String[] a) { System.out.println(N); } }";
    for (answer, status) in [(4, 0), (5, 1)] {
        it.0.write("n.rs", format!("pub const N: u8 = {answer};"));
        it.0.write("P.java", java.replace('N', &answer.to_string()));
        for file in ["p.rs", "P.java"] {
            assert_eq!(it.status("", file), (status, true));
            assert!(status == 1 || it.status("", file) == (0, false));
        }
    }
}
