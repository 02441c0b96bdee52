//! Lays a description over its `base`.

use super::keys::{self, Keys};
use crate::hints::{listing, nearest};
use crate::settings::Settings;
use crate::site::{Parsed, Provenance, Written};

/// The built-in problems, each with a description that accepts the same files.
pub const TWINS: [(&str, &str); 2] = [
    ("halloween", include_str!("../twins/halloween.toml")),
    ("together", include_str!("../twins/together.toml")),
];

/// The most bases, one upon the other.
const DEEPEST: usize = 8;

/// The problems that `base` may name, besides the built-in ones.
#[derive(Clone, Copy)]
pub struct Bases<'a> {
    /// Their names, to suggest one.
    pub names: &'a [&'a str],
    /// The text of the description of that name.
    pub text: &'a dyn Fn(&str) -> Option<String>,
}

impl Bases<'_> {
    /// Only the built-in problems.
    pub const NONE: Bases<'static> = Bases { names: &[], text: &|_| None };
}

/// A description's keys, with those of its bases filled in.
pub(super) struct Merged {
    pub(super) keys: Keys,
    /// How many of the rules come from the description that gives the format.
    pub(super) first_rules: usize,
    /// How many of the rules come from bases.
    pub(super) inherited_rules: usize,
}

pub(super) fn merged(text: &str, from: Provenance, bases: Bases, depth: usize) -> Parsed<Merged> {
    let (own, given) = keys::read(text, from)?;
    check_judging(&own.settings)?;
    check_includes(&own.settings)?;
    let Some(name) = &own.settings.base else {
        return Ok(Merged { first_rules: own.rules.len(), inherited_rules: 0, keys: own });
    };
    let cells = own.cells.iter().flatten().map(|key| &key.site);
    if let Some(site) = own.input.iter().map(|key| &key.site).chain(cells).next() {
        let help =
            format!("remove this key, or start from `mazesmith init DIR --like {}`", name.value);
        return Err(site.error("a description with a `base` keeps its `input` and cells", help));
    }
    if let Some(origin) = &own.origin {
        let message = "a description with a `base` keeps its `origin`, which its rules rely on";
        return Err(origin.site.error(message, "remove this key, and count as the base does"));
    }
    if depth == DEEPEST {
        return Err(name.site.error("the bases go round in a circle", "name another `base`"));
    }
    let twin = TWINS.iter().find(|(twin, _)| *twin == name.value);
    let text = twin.map(|(_, text)| (*text).to_owned()).or_else(|| (bases.text)(&name.value));
    let text = text.ok_or_else(|| {
        let names = TWINS.iter().map(|(name, _)| *name).chain(bases.names.iter().copied());
        let help = nearest(&name.value, names.clone()).map_or_else(
            || format!("there are {}", listing(names)),
            |near| format!("did you mean `{near}`?"),
        );
        let message = format!("there is no problem `{}` to start from", name.value.escape_debug());
        name.site.error(message, help)
    })?;
    let Merged { mut keys, first_rules, .. } =
        merged(&text, Provenance::Base(name.value.clone()), bases, depth + 1)?;
    if let Some((twin, _)) = twin {
        (keys.settings.built_in, keys.settings.solution) = (Some(*twin), None);
    }
    for (name, key) in [("solution", &own.settings.solution), ("brute", &own.settings.brute)] {
        if let (Some(built_in), Some(key)) = (keys.settings.built_in, key) {
            let message = format!("`{built_in}` is built in, and takes no `{name}`");
            let help =
                format!("list it under `accepted`, or use `mazesmith init DIR --like {built_in}`");
            return Err(key.site.error(message, help));
        }
    }
    if let (Some(built_in), Some(checker)) = (keys.settings.built_in, &own.settings.checker) {
        let message = format!("`{built_in}` has one right output, and takes no `checker`");
        return Err(checker.site.error(message, "remove this key, or use `compare`"));
    }
    if let (Some(built_in), [first, ..]) = (keys.settings.built_in, &*own.settings.generators) {
        let message = format!("`{built_in}` has a generator of its own, and takes no `generators`");
        let help =
            format!("list files under `tests`, or use `mazesmith init DIR --like {built_in}`");
        return Err(first.program.site.error(message, help));
    }
    if let (Some(built_in), Some(repair)) = (keys.settings.built_in, &own.settings.repair) {
        let message = format!("`{built_in}` has a generator of its own, and takes no `repair`");
        return Err(repair.site.error(
            message,
            format!("use a `validator`, or `mazesmith init DIR --like {built_in}`"),
        ));
    }
    let inherited_rules = keys.rules.len();
    keys.rules.extend(own.rules);
    keys.settings = overlay(keys.settings, own.settings, &given);
    keys.start = own.start;
    Ok(Merged { keys, first_rules, inherited_rules })
}

fn check_judging(settings: &Settings) -> Parsed<()> {
    let compare = settings.compare.iter().map(|key| ("compare", &key.site));
    let mut others = compare.chain(settings.tolerance.iter().map(|key| ("tolerance", &key.site)));
    if let (Some(_), Some((name, site))) = (&settings.checker, others.next()) {
        let message = format!("`checker` takes the place of `{name}`");
        return Err(site.error(message, "remove one of the two"));
    }
    match &settings.tolerance {
        Some(Written { value, site }) if !(value.is_finite() && *value >= 0.0) => {
            Err(site.error("a tolerance is a number from 0 up", "write it like `tolerance = 1e-6`"))
        }
        _ => Ok(()),
    }
}

fn check_includes(settings: &Settings) -> Parsed<()> {
    for (number, subtask) in (1..).zip(&settings.subtasks) {
        if let Some(other) = subtask.includes.iter().find(|it| !(1..number).contains(&it.value)) {
            let message = format!("subtask {number} cannot include subtask {}", other.value);
            return Err(other.site.error(message, "name an earlier subtask; the first is 1"));
        }
    }
    Ok(())
}

/// The base's settings, but for the keys that are `given`. An empty list replaces a list too.
fn overlay(mut base: Settings, own: Settings, given: &[String]) -> Settings {
    fn pick<T>(is_given: bool, own: T, base: T) -> T {
        if is_given { own } else { base }
    }
    let has = |key: &str| given.iter().any(|name| name == key);
    if has("checker") {
        (base.compare, base.tolerance) = (None, None);
    } else if has("compare") || has("tolerance") {
        base.checker = None;
    }
    Settings {
        base: own.base,
        built_in: base.built_in,
        solution: own.solution.or(base.solution),
        brute: own.brute.or(base.brute),
        generators: pick(has("generators"), own.generators, base.generators),
        time_limit: own.time_limit.or(base.time_limit),
        memory_limit: own.memory_limit.or(base.memory_limit),
        compare: own.compare.or(base.compare),
        tolerance: own.tolerance.or(base.tolerance),
        checker: own.checker.or(base.checker),
        validator: own.validator.or(base.validator),
        repair: own.repair.or(base.repair),
        title: own.title.or(base.title),
        author: own.author.or(base.author),
        license: own.license.or(base.license),
        statement: own.statement.or(base.statement),
        seed: own.seed.or(base.seed),
        samples: pick(has("samples"), own.samples, base.samples),
        tests: pick(has("tests"), own.tests, base.tests),
        accepted: pick(has("accepted"), own.accepted, base.accepted),
        wrong: pick(has("wrong"), own.wrong, base.wrong),
        subtasks: pick(has("subtask"), own.subtasks, base.subtasks),
    }
}
