//! Settings, bases, subtasks and further rules.

use mazesmith_description::Description;
use mazesmith_description::internal::{
    Bases, DescriptionParts, MapParts, Provenance, Strictness, provenance,
};

use crate::{described, file, toml};

fn on_maze(text: &str) -> Result<Description, mazesmith_description::DescriptionError> {
    let maze = toml("n m|grid(n, m)", "1 <= n, m <= 9")
        + "solution = 's.cpp'\nchecker = 'c.cpp'\ntitle = 'Maze'\nsamples = ['1.in']\nwrong = ['w']";
    let find = |name: &str| match name {
        "maze" => Some(maze.clone()),
        "loop" => Some("base = 'loop'".to_owned()),
        _ => None,
    };
    Description::load(text, Bases { names: &["maze"], text: &find })
}

#[test]
fn keys_replace_those_of_the_base_and_rules_add_to_its_own() {
    let text = "#:schema problem.schema.json\nbase = 'maze'\ntitle = 'Mine'\nsamples = []\n\
                compare = 'lines'\nrules = ['n == 2']";
    let description = on_maze(text).unwrap();
    let settings = description.settings();
    assert_eq!(
        settings.title.as_ref().map(|key| (&key.value[..], key.site.base())),
        Some(("Mine", None))
    );
    assert_eq!(settings.solution.as_ref().unwrap().site.base(), Some("maze"));
    assert_eq!((settings.samples.len(), settings.wrong.len()), (0, 1));
    assert_eq!(settings.compare.as_ref().unwrap().value, Strictness::Lines);
    assert!(settings.checker.is_none() && settings.built_in.is_none());
    assert_eq!((description.inherited_rules(), description.written_rules().len()), (1, 2));

    assert!(on_maze("base = 'mase'").unwrap_err().to_string().contains("did you mean `maze`?"));
    assert!(on_maze("base = 'loop'").unwrap_err().to_string().contains("circle"));
}

#[test]
fn a_subtask_tightens_a_built_in_base() {
    let text = "base = 'halloween'\n[[subtask]]\npoints = 20\nrules = ['w, h <= 8']\n\
                passes = ['slow.cpp']\n[[subtask]]\npoints = 80";
    let description: Description = text.parse().unwrap();
    let settings = description.settings();
    assert!(settings.built_in == Some("halloween") && settings.solution.is_none());
    assert_eq!(settings.subtasks[0].passes[0].value, "slow.cpp");
    let widest = |index| description.subtask(index).unwrap().model().grids[0].widths.high;
    assert_eq!([widest(0), widest(1)], [8, 16]);
}

#[test]
fn a_generator_may_have_arguments_and_a_subtask_includes_only_earlier_ones() {
    let description = on_maze("base = 'maze'\ngenerators = ['a.py', ['b.cpp', '5', 'x']]").unwrap();
    let generators = description.settings().generators.iter();
    let generators: Vec<_> =
        generators.map(|it| (&*it.program.value, it.arguments.len())).collect();
    assert_eq!(generators, [("a.py", 0), ("b.cpp", 2)]);

    let refusal = |keys: &str| on_maze(keys).unwrap_err().to_string();
    assert!(refusal("base = 'maze'\ngenerators = [[]]").contains("names no program"));
    assert!(refusal("base = 'together'\nbrute = 'b.py'").contains("takes no `brute`"));
    for number in [0, 2, 3] {
        let subtasks = "base = 'maze'\n[[subtask]]\npoints = 1\n[[subtask]]\npoints = 1";
        let message = refusal(&format!("{subtasks}\nincludes = [{number}]"));
        assert!(message.contains(&format!("cannot include subtask {number}")), "{message}");
    }
}

#[test]
fn further_rules_are_checked_alone_and_their_errors_point_into_them() {
    let description = described("n m|grid(n, m)", "1 <= n, m <= 9; count('A') == 1");
    let tight = description.tightened(&["m <= 2"]).unwrap();
    let mut map = description.read_maps(file("1 3|A..").as_bytes()).unwrap()[0].data().clone();
    map.grids[0].cells.set(0, b'.'.into());
    assert_eq!(tight.model().breaches(&map).len(), 2);
    let added = tight.model().breaches_from(&map, tight.loaded_rules());
    assert!(added.len() == 1 && added[0].message.contains("`m <= 2`"));

    let error = description.tightened(&["n <= 2", "n <= k"]).unwrap_err();
    assert_eq!(*provenance(&error), Provenance::Rule);
    assert_eq!((error.diagnostic().text(), error.diagnostic().column()), ("n <= k", 6));
}

#[test]
fn a_further_rule_on_cell_never_loosens_a_matrix() {
    let listed = described("matrix(1, 1)", "1 == 1");
    assert!(listed.tightened(&["0 <= cell <= 9"]).is_err());
    let weights = described("matrix(1, 1)", "-1 <= cell <= 9");
    assert_eq!(weights.model().grids[0].weights.low, 0);
    assert!(!weights.tightened(&["cell < 0"]).unwrap().model().grids[0].alphabet.has_weights);
}
