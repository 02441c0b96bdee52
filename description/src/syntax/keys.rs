//! The keys of a `problem.toml`. This is the one module that touches the TOML parser.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::hints::{listing, nearest};
use crate::settings::{GeneratorKey, Settings, Strictness, SubtaskKeys};
use crate::site::{Parsed, Provenance, Site, Written};

/// The longest description, in bytes.
const LONGEST: usize = 1 << 20;

/// Each key, with a value that it may have.
const KEYS: &[(&str, &str)] = &[
    ("input", r#""n m\ngrid(n, m)""#),
    ("wall", r##""#""##),
    ("floor", r#"".""#),
    ("marks", r#""AB""#),
    ("origin", "0"),
    ("rules", r#"["1 <= n, m <= 100"]"#),
    ("solution", r#""solution.cpp""#),
    ("brute", r#""brute.py""#),
    ("generators", r#"["gen.py", ["tree.cpp", "deep"]]"#),
    ("time-limit", r#""2s""#),
    ("memory-limit", r#""256M""#),
    ("compare", r#""tokens""#),
    ("tolerance", "1e-6"),
    ("checker", r#""checker.cpp""#),
    ("validator", r#""validator.cpp""#),
    ("repair", r#""repair.py""#),
    ("base", r#""halloween""#),
    ("title", r#""Labyrinth""#),
    ("author", r#""Your name""#),
    ("license", r#""cc by-sa""#),
    ("statement", r#""statement.md""#),
    ("seed", "1"),
    ("samples", r#"["sample.in"]"#),
    ("tests", r#"["by-hand"]"#),
    ("accepted", r#"["other.cpp"]"#),
    ("wrong", r#"["slow.cpp"]"#),
    ("subtask", "[{ points = 100 }]"),
];
const SUBTASK_KEYS: &[(&str, &str)] = &[
    ("points", "20"),
    ("rules", r#"["n <= 10"]"#),
    ("passes", r#"["slow.cpp"]"#),
    ("includes", "[1, 2]"),
];

type Key<T> = Option<Spanned<T>>;
type Strings = Option<Vec<Spanned<String>>>;

/// Declares a table's keys once, for the parser and for the schema, which knows no spans.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $key:ident: $type:ty as $plain:literal,)* }) => {
        $(#[$doc])*
        #[derive(Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        struct $name {
            $($(#[$about])* #[cfg_attr(test, schemars(with = $plain))] $key: $type,)*
        }
    };
}

table! {
    /// A contest problem for mazesmith.
    Problem {
        /// The layout of an input file, line for line.
        input: Key<String> as "Option<String>",
        /// The symbols that block the way.
        wall: Key<CellKey> as "Option<CellKey>",
        /// The symbols of ordinary cells.
        floor: Key<CellKey> as "Option<CellKey>",
        /// All other symbols, such as starts and goals.
        marks: Key<CellKey> as "Option<CellKey>",
        /// The number of the first element, vertex, row and column; 1 unless given.
        origin: Key<i32> as "Option<i32>",
        /// The constraints, such as "1 <= n, m <= 1000".
        rules: Strings as "Option<Vec<String>>",
        /// The trusted program, which gives the expected output.
        solution: Key<String> as "Option<String>",
        /// A slow program that is surely right. It answers where it is quick enough, and `solution` is held to it.
        brute: Key<String> as "Option<String>",
        /// Programs that print a file when run as `PROGRAM SEED`. An entry may be a list of a program and its first arguments.
        generators: Option<Vec<Spanned<Invocation>>> as "Option<Vec<Invocation>>",
        /// The time for one file, such as "2s", or "auto".
        time_limit: Key<String> as "Option<String>",
        /// The memory for one file, such as "256M".
        memory_limit: Key<String> as "Option<String>",
        /// How an output is compared with the expected one.
        compare: Key<Strictness> as "Option<Strictness>",
        /// By how much numbers may differ, absolutely or relatively.
        tolerance: Key<f64> as "Option<f64>",
        /// A testlib-style program that judges an output, where several are right.
        checker: Key<String> as "Option<String>",
        /// A program that checks what the rules cannot say.
        validator: Key<String> as "Option<String>",
        /// A program that reads a file which meets the rules, and prints one that keeps a promise too.
        repair: Key<String> as "Option<String>",
        /// A built-in or gallery problem to start from.
        base: Key<String> as "Option<String>",
        /// The problem's title.
        title: Key<String> as "Option<String>",
        /// The package's author.
        author: Key<String> as "Option<String>",
        /// The package's licence.
        license: Key<String> as "Option<String>",
        /// The statement: a Markdown, TeX or PDF file.
        statement: Key<String> as "Option<String>",
        /// The default seed of `mazesmith suite`.
        seed: Key<u64> as "Option<u64>",
        /// Sample inputs: files, or folders of them.
        samples: Strings as "Option<Vec<String>>",
        /// Your own test inputs: files, or folders of them.
        tests: Strings as "Option<Vec<String>>",
        /// Right solutions: sources, or folders of them.
        accepted: Strings as "Option<Vec<String>>",
        /// Wrong solutions: sources, or folders of them.
        wrong: Strings as "Option<Vec<String>>",
        /// The subtasks, in order.
        subtask: Option<Vec<Subtask>> as "Option<Vec<Subtask>>",
    }
}

table! {
    /// A part of the problem with points and files of its own.
    Subtask {
        /// What it is worth.
        points: Spanned<u32> as "u32",
        /// Rules that add to the problem's.
        rules: Strings as "Option<Vec<String>>",
        /// The wrong solutions that must pass it.
        passes: Strings as "Option<Vec<String>>",
        /// The earlier subtasks whose files count for this one too, by their numbers from 1.
        includes: Option<Vec<Spanned<usize>>> as "Option<Vec<usize>>",
    }
}

/// A program, or a program and its first arguments.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a program, or a list of strings that begins with one")]
enum Invocation {
    Program(String),
    WithArguments(Vec<String>),
}

/// Characters for a grid, or numbers for a matrix.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a string for a grid, or a list of numbers for a matrix")]
pub(super) enum CellKey {
    Characters(String),
    Numbers(Vec<i64>),
}

/// One file's keys.
pub(super) struct Keys {
    pub(super) start: Site,
    pub(super) input: Option<Written<String>>,
    /// `wall`, `floor` and `marks`.
    pub(super) cells: [Option<Written<CellKey>>; 3],
    pub(super) origin: Option<Written<i32>>,
    pub(super) rules: Vec<Written<String>>,
    pub(super) settings: Settings,
}

/// Reads one file, with no regard to its base.
pub(super) fn read(text: &str, provenance: Provenance) -> Parsed<(Keys, Vec<String>)> {
    let text = text.trim_start_matches('\u{feff}');
    if text.len() > LONGEST {
        let message = "a description may be 1 MiB long at most";
        return Err(Site::start(provenance, "").error(message, "check that this is the right file"));
    }
    let start = Site::start(provenance, text);
    let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let table = DeTable::parse(text).map_err(|error| {
        let help = match text.get(..offset(&error)).is_some_and(|before| before.ends_with('\\')) {
            true => "text with a backslash needs single quotes, as in '1 \\le n'",
            false => "mend the TOML here: text needs quotes, and a list's items need commas",
        };
        start.at(offset(&error)).error(error.message(), help)
    })?;
    check_names(&start, table.get_ref(), KEYS)?;
    let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    if let Some(value) =
        table.get_ref().values().find(|it| it.get_ref().as_str().is_some_and(is_garbled))
    {
        let site = start.at(value.span().start);
        return Err(site.error("this text is not UTF-8", "save the file as UTF-8"));
    }
    let given = table.get_ref().keys().map(|key| key.get_ref().to_string()).collect();
    let file = Problem::deserialize(Deserializer::from(table.clone())).map_err(|error| {
        let help = example(table.get_ref(), KEYS, offset(&error));
        start.at(offset(&error)).error(error.message(), help)
    })?;

    let many = |items: Strings| items.into_iter().flatten().map(|s| written(&start, s)).collect();
    let subtask = |keys: Subtask| SubtaskKeys {
        points: written(&start, keys.points),
        rules: many(keys.rules),
        passes: many(keys.passes),
        includes: keys.includes.into_iter().flatten().map(|it| written(&start, it)).collect(),
    };
    let generators = file.generators.into_iter().flatten().map(|it| generator(written(&start, it)));
    let settings = Settings {
        base: one(&start, file.base),
        built_in: None,
        solution: one(&start, file.solution),
        brute: one(&start, file.brute),
        generators: generators.collect::<Parsed<_>>()?,
        time_limit: one(&start, file.time_limit),
        memory_limit: one(&start, file.memory_limit),
        compare: one(&start, file.compare),
        tolerance: one(&start, file.tolerance),
        checker: one(&start, file.checker),
        validator: one(&start, file.validator),
        repair: one(&start, file.repair),
        title: one(&start, file.title),
        author: one(&start, file.author),
        license: one(&start, file.license),
        statement: one(&start, file.statement),
        seed: one(&start, file.seed),
        samples: many(file.samples),
        tests: many(file.tests),
        accepted: many(file.accepted),
        wrong: many(file.wrong),
        subtasks: file.subtask.into_iter().flatten().map(subtask).collect(),
    };
    let keys = Keys {
        input: one(&start, file.input),
        cells: [file.wall, file.floor, file.marks].map(|key| one(&start, key)),
        origin: one(&start, file.origin),
        rules: many(file.rules),
        settings,
        start,
    };
    Ok((keys, given))
}

fn generator(Written { site, value }: Written<Invocation>) -> Parsed<GeneratorKey> {
    let mut words = match value {
        Invocation::Program(program) => vec![program].into_iter(),
        Invocation::WithArguments(words) => words.into_iter(),
    };
    let help = r#"write it like `["tree.cpp", "deep"]`"#;
    let program = words.next().ok_or_else(|| site.error("this list names no program", help))?;
    Ok(GeneratorKey { program: Written { site, value: program }, arguments: words.collect() })
}

fn written<T>(start: &Site, value: Spanned<T>) -> Written<T> {
    Written { site: start.at(value.span().start), value: value.into_inner() }
}

fn one<T>(start: &Site, key: Key<T>) -> Option<Written<T>> {
    key.map(|value| written(start, value))
}

fn subtasks<'a>(table: &'a DeTable<'a>) -> impl Iterator<Item = &'a DeTable<'a>> {
    let list = table.get("subtask").and_then(|value| value.get_ref().as_array());
    list.into_iter().flat_map(|list| list.iter()).filter_map(|item| item.get_ref().as_table())
}

fn check_names(start: &Site, table: &DeTable<'_>, known: &[(&str, &str)]) -> Parsed<()> {
    let names = || known.iter().map(|(name, _)| *name);
    for (key, value) in table {
        let (name, site) = (key.get_ref().as_ref(), start.at(key.span().start));
        if name == "subtask" && matches!(value.get_ref(), DeValue::Table(_)) {
            return Err(site.error("`subtask` is a list of tables", "write `[[subtask]]`"));
        }
        if names().any(|known| known == name) {
            continue;
        }
        let help = if KEYS.iter().any(|(known, _)| *known == name) {
            "it belongs to the problem: move it above the first `[[subtask]]`".to_owned()
        } else if SUBTASK_KEYS.iter().any(|(known, _)| *known == name) {
            "it belongs to a subtask: put it below a line `[[subtask]]`".to_owned()
        } else if let Some(near) = nearest(name, names()) {
            format!("did you mean `{near}`?")
        } else {
            format!("the keys are {}", listing(names()))
        };
        return Err(site.error(format!("unknown key `{}`", name.escape_debug()), help));
    }
    subtasks(table).try_for_each(|subtask| check_names(start, subtask, SUBTASK_KEYS))
}

/// How to write the key whose value is at that byte.
fn example(table: &DeTable<'_>, known: &[(&str, &str)], offset: usize) -> String {
    let holds = |table: &DeTable<'_>| table.values().any(|value| value.span().contains(&offset));
    if let Some(subtask) = subtasks(table).find(|subtask| holds(subtask)) {
        return example(subtask, SUBTASK_KEYS, offset);
    }
    let key = table.iter().find(|(_, value)| value.span().contains(&offset)).map(|(key, _)| key);
    match known.iter().find(|(name, _)| key.is_some_and(|key| key.get_ref() == name)) {
        Some(("subtask", _)) | None => "begin each with `[[subtask]]` and `points = 20`".to_owned(),
        Some((name, value)) => format!("write it like `{name} = {value}`"),
    }
}

#[cfg(test)]
#[path = "json_schema.rs"]
mod schema;
