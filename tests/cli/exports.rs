//! What each format holds. `scripts/check-exports` gives packages to the judges' own tools.

use crate::support::Sandbox;

const SMALL: &str = "base = 'together'\nrules = ['n <= 4']\ntests = ['own']\n";
const SUBTASKS: &str = "[[subtask]]\npoints = 30\nrules = ['n == 3']\n[[subtask]]\npoints = 70\n";
/// The walls of a grid, counted by a script.
const WALLS: &str = "solution = 'count'\ninput = \"n m\\ngrid(n, m)\"\nfloor = '.'\nwall = '#'\n\
                     rules = ['1 <= n, m <= 3']\n";

fn with(description: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", description);
    sandbox.write("count", "#!/bin/sh\ntr -cd '#' | wc -c");
    sandbox.sh("chmod +x count");
    // These take the place of generated files, which keeps the tests quick.
    let maps = [
        "3\nABC\nXXX\n..",
        "3\nXXX\nABC\n..",
        "4\nABC.\nXXX.\n....\n...",
        "4\nXXX.\nABC.\n....\n...",
    ];
    for (number, map) in maps.iter().enumerate() {
        sandbox.write(&format!("own/{number}.in"), format!("1\n{map}.\n"));
    }
    sandbox
}

fn export(format: &str) -> String {
    format!(
        "suite problem.toml --seed 1 --files 4 --format {format} --out {}",
        format.replace('-', "")
    )
}

#[track_caller]
fn holds(sandbox: &Sandbox, file: &str, texts: &[&str]) {
    let flat = sandbox.read(file).split_whitespace().collect::<Vec<_>>().join(" ");
    texts.iter().for_each(|text| assert!(flat.contains(text), "no {text:?} in {file}: {flat}"));
}

#[test]
fn each_format_has_its_layout() {
    let sandbox = with("base = 'together'\ntests = ['own']");
    sandbox.write("own/4.in", "1\n3\nABC\n###\nXXX\n");
    for (format, paths, settings) in [
        ("oj", "test/01.in test/02.out", "test/01.out:Case 1"),
        ("dmoj", "01.in 02.out", "init.yml:points: 100\n"),
        ("hydro", "1.in 2.out", "config.yaml:time: 1500ms"),
        ("polygon", "tests/01 tests/02.a files/check.cpp", "problem.xml:<time-limit>1500<"),
        ("cms", "input/input0.txt output/output1.txt", "task.yaml:memory_limit: 64"),
        ("luogu", "01.in 02.out", "config.yml:memoryLimit: 65536"),
        (
            "icpc",
            "data/sample/1.ans data/secret/02.desc submissions/run_time_error/crash_on_trapped.cpp",
            ".timelimit:1.5",
        ),
        (
            "icpc-2025",
            "statement/problem.en.tex answer_validators/answers.cpp",
            "problem.yaml:time_limit: 1.5",
        ),
    ] {
        // One folder serves all, so --force must also clear away the format before.
        let limits = "--time-limit 1.5s --memory-limit 64M";
        let json = sandbox
            .run(&format!(
                "suite . --seed 1 --files 5 --json --out out --force --format {format} {limits}"
            ))
            .exits(0)
            .json();
        let ((file, setting), tree) = (settings.split_once(':').unwrap(), sandbox.tree("out"));
        assert!(paths.split(' ').all(|path| tree.contains_key(path)), "{:?}", tree.keys());
        assert!(sandbox.read(&format!("out/{file}")).contains(setting), "{format}");
        let is_test = |path: &str| {
            path.ends_with(".in") || path.ends_with(".a") || path.starts_with("input/")
        };
        let tests = tree.keys().filter(|path| is_test(path) && !path.contains("sample"));
        // Polygon's first test is the sample.
        assert_eq!(json["files"], tests.count() - usize::from(format == "polygon"), "{format}");
    }
}

#[test]
#[ignore = "it is slow, so `.ci/run` runs it"]
fn each_format_scores_a_subtask_as_a_whole() {
    let sandbox = with(&format!("{SMALL}{SUBTASKS}"));
    for (format, file, texts) in [
        ("icpc", "data/secret/subtask1/testdata.yaml", ["accept_score: 30", "grader_flags: min"]),
        ("icpc-2025", "data/secret/subtask2/test_group.yaml", ["--group", "max_score: 70"]),
        ("dmoj", "init.yml", ["points: 30 batched:", "points: 70 batched:"]),
        ("hydro", "config.yaml", ["id: 1 score: 30 type: min", "id: 2 score: 70 type: min"]),
        ("luogu", "config.yml", ["score: 30 subtaskId: 1", "score: 70 subtaskId: 2"]),
        ("polygon", "problem.xml", [r#"name="1" points="30""#, "complete-group"]),
        ("cms", "task.yaml", ["GroupMin", "- - 30 - 2 - - 70 - 2"]),
    ] {
        sandbox.run(&export(format)).exits(0);
        holds(&sandbox, &format!("{}/{file}", format.replace('-', "")), &texts);
    }
    holds(
        &sandbox,
        "dmoj/statement.md",
        &["Further constraints", "Subtask 1 (30 points)", "Sample input 1"],
    );

    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("dmoj/manifest.json")).unwrap();
    let subtask = |path: &str| {
        let files = manifest["files"].as_array().unwrap();
        files.iter().find(|file| file["path"] == path).unwrap().get("subtask").cloned()
    };
    assert_eq!(
        ["01.in", "04.out", "init.yml"].map(subtask),
        [Some(1.into()), Some(2.into()), None]
    );
    assert_eq!(
        manifest["command"],
        "mazesmith suite problem.toml --files 4 --format dmoj --seed 1"
    );
    assert_eq!(manifest["sha256"]["description"].as_str().unwrap().len(), 64);
}

#[test]
fn each_format_counts_the_files_of_included_subtasks() {
    // Each has one file. The third includes the first through the second.
    let subtasks = [(0, 1, ""), (30, 2, "1"), (70, 3, "2")].map(|(points, most, others)| {
        format!("[[subtask]]\npoints = {points}\nrules = ['x <= {most}']\nincludes = [{others}]\n")
    });
    let keys = "solution = 'same'\ntests = ['t']\ninput = 'x'\nrules = ['1 <= x <= 3']\n";
    let sandbox = with(&(keys.to_owned() + &subtasks.concat()));
    sandbox.write("same", "#!/bin/sh\nread x; echo $x");
    sandbox.sh("chmod +x same; mkdir t; for x in 1 2 3; do echo $x > t/$x.in; done");
    let depends =
        r#"<dependencies> <dependency group="1"/> <dependency group="2"/> </dependencies>"#;
    for (format, file, text) in [
        ("icpc", "data/secret/subtask3/01.in", "1"),
        ("oj", "test/subtask3-02.in", "2"),
        (
            "luogu",
            "config.yml",
            "06.in: timeLimit: 2000 memoryLimit: 262144 score: 70 subtaskId: 3",
        ),
        (
            "icpc-2025",
            "data/secret/subtask3/test_group.yaml",
            "require_pass: [secret/subtask1, secret/subtask2]",
        ),
        // The subtask without points comes last or is skipped, so the others name its file.
        (
            "dmoj",
            "init.yml",
            "points: 70 batched: - in: 01.in out: 01.out - in: 03.in out: 03.out dependencies: - 1 -",
        ),
        ("hydro", "config.yaml", "output: 1.out - input: 3.in output: 3.out if: - 1 - 2"),
        ("polygon", "problem.xml", depends),
        ("cms", "task.yaml", "(000|001|002)$"),
    ] {
        sandbox.run(&export(format).replace("--files 4", "--files 3")).exits(0);
        holds(&sandbox, &format!("{}/{file}", format.replace('-', "")), &[text]);
    }
    holds(&sandbox, "dmoj/statement.md", &["It includes the tests of subtask 2."]);
    assert_eq!(sandbox.read("luogu/06.in"), sandbox.read("luogu/02.in"));
}

#[test]
fn a_package_is_the_setters_own_and_their_words_stay_text() {
    let keys = r#"
        title = "<i>\"A&B\": 5% \\x_{1}\n}"
        author = "Ann"
        license = "CC-BY-4.0"
        statement = "task.md"
    "#;
    let sandbox = with(&format!("{SMALL}{keys}"));
    sandbox.write(
        "task.md",
        "\u{feff}# Old\r\n\r\nFind $x_1$ ≤ 10⁹ in `a  #`. <script>\r\n\r\n![](a.png)",
    );
    sandbox.run(&export("icpc")).exits(2).says("cannot read its picture a.png");
    sandbox.write("a.png", "PNG");
    sandbox.run(&format!("{} && mazesmith {}", export("icpc"), export("polygon"))).exits(0);

    holds(
        &sandbox,
        "icpc/problem.yaml",
        &["rights_owner: Ann", "license: cc by", "case_sensitive"],
    );
    let tex = [
        r#"\problemname{\textless{}i\textgreater{}"A\&B": 5\% \textbackslash{}x\_\{1\} \}}"#,
        r"Find $x_1$ {$\le$} 10{${}^{9}$} in \texttt{a\ \ \#}.",
        "{picture1.png}",
    ];
    holds(&sandbox, "icpc/problem_statement/problem.en.tex", &tex);
    let html = ["<h1>&lt;i&gt;", "<msub>", "&lt;script&gt;", "data:image/png;base64,UE5H", "<pre>"];
    holds(&sandbox, "icpc/problem.html", &html);
    holds(&sandbox, "polygon/problem.xml", &["value=\"&lt;i&gt;&quot;A&amp;B&quot;: 5%"]);
    assert_eq!(sandbox.read("icpc/domjudge-problem.ini"), "timelimit=3\n");
    for (path, bytes) in sandbox.tree("icpc").iter().filter(|(path, _)| *path != "manifest.json") {
        let text = String::from_utf8_lossy(bytes);
        assert!(!["mazesmith", "11160", "Old"].iter().any(|word| text.contains(word)), "{path}");
    }
}

#[test]
fn a_validator_is_told_the_subtask() {
    let subtasks = "[[subtask]]\npoints = 30\n[[subtask]]\npoints = 70\n";
    let sandbox = with(&format!("validator = 'valid'\ntests = ['t']\n{WALLS}{subtasks}"));
    sandbox.write("valid", "#!/bin/sh\nread n m\n[ \"$*\" != '--group 1' ] || [ $n = 1 ]");
    sandbox.write("t/a.in", "2 1\n#\n.\n");
    sandbox.write("t/b.in", "1 2\n##\n");
    sandbox.sh("chmod +x valid");
    sandbox.run("suite . --seed 1 --files 2 --format oj --out oj").exits(0);
    assert_eq!(sandbox.read("oj/test/subtask1-01.in"), "1 2\n##\n");
    assert_eq!(sandbox.read("oj/test/subtask2-02.in"), "2 1\n#\n.\n");
}

#[test]
fn partial_credit_is_no_pass() {
    let sandbox = with(&format!("checker = 'check'\n{WALLS}"));
    let check = "#!/bin/sh\ncmp -s $2 $3 && { echo points 1 >&2; exit 7; }\n\
                 echo 'partially correct (0) close' >&2";
    sandbox.write("check", check);
    sandbox.sh("chmod +x check");
    sandbox.run("stress . --seed 1 -- echo 99").exits(1).says("partially correct (0) close");
}

/// A problem with a hand-made test and a sample, so that nothing is generated.
fn with_walls(keys: &str) -> Sandbox {
    let sandbox = with(&format!("{keys}\ntests = ['t']\nsamples = ['s.in']\n{WALLS}"));
    sandbox.write("s.in", "1 1\n#\n");
    (0..4).for_each(|at| {
        sandbox.write(&format!("t/{at}.in"), format!("1 2\n{}\n", ["..", ".#", "#.", "##"][at]))
    });
    sandbox
}

#[test]
fn no_format_shows_the_jurys_notes() {
    let tex = "\\documentclass{article}\r\\begin{document}\r\nWalk. % JURY\n\\iffalse JURY \\fi\n\
               \\section*{Input}Rows.\n\\end{document}\nJURY";
    let markdown = "<!-- JURY -->\n# Old\nWalk. [Go](javascript:JURY) $\\text{<script>}$\n\n\
                    <!--\nJURY\n![](JURY.png)\n-->\n\n## Input\nRows.\n\n[//]: # (JURY)\n";
    for (name, text, page) in [("s.tex", tex, "problem.txt"), ("s.md", markdown, "problem.html")] {
        let sandbox = with_walls(&format!("statement = '{name}'"));
        sandbox.write(name, text);
        for format in ["icpc", "hydro", "polygon"] {
            sandbox.run(&export(format)).exits(0);
            for (path, bytes) in sandbox.tree(format) {
                let text = String::from_utf8_lossy(&bytes);
                assert!(!["JURY", "Old", "<script"].iter().any(|it| text.contains(it)), "{path}");
            }
        }
        holds(&sandbox, &format!("icpc/{page}"), &["Walk.", "Rows."]);
        let properties = [r#""legend": "Walk."#, r#""input": "Rows.""#, r#""output": "1\n""#];
        holds(&sandbox, "polygon/statements/english/problem-properties.json", &properties);
    }
}

#[test]
fn tex_that_may_hide_text_is_not_shown_as_its_source() {
    let sandbox = with_walls("statement = 's.tex'");
    sandbox.write("s.tex", "Walk. \\ifdefined\\jury JURY\\fi");
    for (format, shown) in
        [("icpc", "problem.html"), ("polygon", "statements/english/problem-properties.json")]
    {
        sandbox.run(&export(format)).exits(0).says("may hide text by \\ifdefined");
        assert!(!sandbox.read(&format!("{format}/{shown}")).contains("JURY"));
    }
    assert!(!sandbox.path("icpc/problem.txt").exists());
}

#[test]
fn a_symbol_of_the_map_is_no_sign_of_arithmetic() {
    for (rule, explains) in [("count('.%/') >= 1", false), ("n % 2 == 1", true)] {
        let sandbox = with_walls("");
        let text = sandbox.read("problem.toml").replace("wall = '#'", "wall = '#%/'");
        sandbox.write("problem.toml", text.replace("<= 3']", &format!("<= 3', \"{rule}\"]")));
        sandbox.sh("echo '1 2\n.#' > s.in; echo '1 3\n##.' > t/3.in");
        sandbox.run(&export("dmoj")).exits(0);
        let statement = sandbox.read("dmoj/statement.md");
        assert_eq!(statement.contains("rounds down"), explains, "{statement}");
    }
}

#[test]
fn hydro_gets_no_hacks_and_no_more_memory_than_it_allows() {
    let sandbox = with(SMALL);
    sandbox.run(&format!("{} --memory-limit 513M", export("hydro"))).exits(2).says("over 512 MiB");
    sandbox.run(&format!("{} --memory-limit 512M", export("hydro"))).exits(0);
    assert!(!sandbox.read("hydro/config.yaml").contains("validator"));
    // Its own comparison would mind the spaces in `Case 1: 2`.
    holds(&sandbox, "hydro/config.yaml", &["checker: chk.cc"]);
}

#[test]
fn hydro_gets_no_more_time_than_it_allows() {
    let sandbox = with(&format!("{SMALL}{SUBTASKS}"));
    sandbox.sh("rm own/1.in own/3.in");
    let hydro =
        |time| sandbox.run(&format!("{} --force --json --time-limit {time}", export("hydro")));
    hydro("31s").exits(2).says("would refuse every solution; give --time-limit 15000ms or less");
    assert!(!sandbox.path("hydro").exists());
    assert_eq!(hydro("16s").exits(0).says("it will refuse Java").json()["files"], 2);
    assert_eq!(hydro("15s").exits(0).says("keeps to 2").json()["files"], 2);
}

#[test]
fn a_format_says_what_it_cannot_carry() {
    let sandbox = with(&format!("checker = 'count'\n{WALLS}"));
    for format in ["icpc", "icpc-2025", "dmoj", "oj", "hydro", "luogu", "polygon", "cms"] {
        sandbox.run(&export(format)).exits(2).says("checker must be in C++, and count is not");
    }
    sandbox.write(
        "problem.toml",
        format!("license = 'MIT'\ntolerance = 1e-6\ntests = ['t']\n{WALLS}"),
    );
    (0..4).for_each(|at| {
        sandbox.write(&format!("t/{at}.in"), format!("1 2\n{}\n", ["..", ".#", "#.", "##"][at]))
    });
    let ran = sandbox.run(&export("icpc")).exits(0);
    ran.says("no name for the licence \"MIT\"").says("but not the task").says("has no sample");
    holds(&sandbox, "icpc/problem.yaml", &["license: unknown", "float_tolerance 1e-6"]);
    holds(&sandbox, "icpc/problem.html", &["Constraints", "error of 0.000001"]);
    sandbox.run(&export("cms")).exits(0).says("CMS ignores the checker until it is built");
    holds(&sandbox, "cms/manifest.json", &["\"solution\": \""]);
}
