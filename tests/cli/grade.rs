use serde_json::json;

use crate::support::{GHOSTS, Sandbox};

#[test]
fn weak_invalid_and_wrongly_answered_data_is_reported() {
    let sandbox = Sandbox::new();
    for (name, input, answers) in [
        ("good.ans", GHOSTS.to_owned(), "\u{feff}4\r\n"),
        ("more/wrong.out", GHOSTS.to_owned(), "5\n"),
        ("short.ans", GHOSTS.to_owned(), ""),
        ("crlf.ans", GHOSTS.replace('\n', "\r\n"), "4\n"),
        ("cut.ans", GHOSTS[..15].to_owned(), "4\n"),
    ] {
        sandbox.write(&format!("data/{name}"), answers);
        sandbox.write(&format!("data/{}.in", &name[..name.len() - 4]), input);
    }
    let json = sandbox.run("grade halloween data --json").exits(1).json();
    assert_eq!((&json["files"], &json["maps"]), (&json!(5), &json!(4)));
    assert_eq!(json["invalid"], json!(["data/crlf.in", "data/cut.in"]));
    assert_eq!(json["wrong_answers"], json!(["data/more/wrong.in", "data/short.in"]));
    assert!(
        json["killed"].to_string().contains("no-following")
            && json["survived"].to_string().contains("one-step")
    );

    let ran = sandbox.run("grade halloween data/good.* data/more --html report.html").exits(1);
    ran.says("one-step ..")
        .says("no-following XX")
        .says(r#"expects "5", but the answer is "4""#)
        .says("missing:");
    assert_eq!(sandbox.read("report.html").matches("data-story").count(), 2);
    let killed =
        |path| sandbox.run(&format!("grade halloween --json {path}")).json()["killed"].clone();
    assert_eq!(killed("- < ghosts.in"), killed("ghosts.in"));
    sandbox.run("grade halloween nowhere").exits(2).says("cannot read nowhere");
}
