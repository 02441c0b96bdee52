//! A problem that a `problem.toml` describes.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::model::Model;
use super::settings::Settings;
use super::site::{DescriptionError, Parsed, Provenance, Site, Written};
use super::syntax::{self, Bases, Format, Loaded};

/// A contest problem, as a `problem.toml` describes it. It is cheap to clone.
///
/// Parsing opens no file and runs no program: keys such as `solution` and `validator` are only
/// noted, and `base` may name only a built-in problem.
///
/// ```
/// use mazesmith_description::Description;
///
/// let description: Description = r##"
///     input = """
///     n m
///     grid(n, m)
///     """
///     floor = "."
///     wall = "#"
///     rules = ["1 <= n, m <= 100", "connected('.')"]
/// "##
/// .parse()?;
///
/// let maps = description.read_maps("2 3\n..#\n#..\n".as_bytes())?;
/// assert_eq!((maps[0].number("m"), maps[0].symbol(0, 2)), (Some(3), Some('#')));
/// assert!(description.read_maps("1 3\n.#.\n".as_bytes()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Description(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    model: Model,
    warnings: Vec<DescriptionError>,
    format: Format,
    settings: Settings,
    rules: Vec<Written<String>>,
    /// How many of `rules` come from bases.
    inherited: usize,
    /// How many of `rules` come from bases and the file.
    loaded: usize,
}

impl FromStr for Description {
    type Err = DescriptionError;

    fn from_str(text: &str) -> Parsed<Description> {
        Description::load(text, Bases::NONE)
    }
}

impl fmt::Debug for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules: Vec<_> = self.0.rules.iter().map(|rule| &rule.value).collect();
        f.debug_struct("Description").field("rules", &rules).finish_non_exhaustive()
    }
}

impl Description {
    fn with_rules(&self, added: impl Iterator<Item = Written<String>>) -> Parsed<Description> {
        let Inner { format, settings, rules, inherited, loaded, .. } = &*self.0;
        let rules: Vec<_> = rules.iter().cloned().chain(added).collect();
        let model = format.compile(&rules)?;
        Ok(Description(Arc::new(Inner {
            warnings: format.warnings(&model, &rules),
            model,
            format: format.clone(),
            settings: settings.clone(),
            rules,
            inherited: *inherited,
            loaded: *loaded,
        })))
    }
}

/// The inside of a [`Description`], for the other mazesmith crates.
pub trait DescriptionParts: Sized {
    /// Reads a description whose `base` may be one of those. The rules of its subtasks are
    /// checked too.
    fn load(text: &str, bases: Bases) -> Parsed<Self>;
    /// Its format and rules.
    fn model(&self) -> &Model;
    /// What it says that is allowed, but most likely a slip.
    fn warnings(&self) -> &[DescriptionError];

    /// Its other keys.
    fn settings(&self) -> &Settings;
    /// The same format and rules, with those keys.
    fn with_settings(&self, settings: Settings) -> Self;
    /// The rules as they were written, by `Rule::written`.
    fn written_rules(&self) -> &[Written<String>];
    /// How many of the written rules come from its base. The rest were added to it.
    fn inherited_rules(&self) -> usize;
    /// How many of the written rules come from its base and its file. The rest tighten it.
    fn loaded_rules(&self) -> usize;
    /// The same problem under further rules. Their errors have `Provenance::Rule`, and point into
    /// the rule. A `Case` of either description is one of the other.
    fn tightened(&self, rules: &[impl AsRef<str>]) -> Parsed<Self>;
    /// The same problem under the rules of that one of `Settings::subtasks`.
    fn subtask(&self, index: usize) -> Parsed<Self>;
}

impl DescriptionParts for Description {
    fn load(text: &str, bases: Bases) -> Parsed<Description> {
        let Loaded { format, rules, inherited_rules, settings } = syntax::load(text, bases)?;
        let (model, loaded) = (format.compile(&rules)?, rules.len());
        let warnings = format.warnings(&model, &rules);
        let inner =
            Inner { model, warnings, format, settings, rules, inherited: inherited_rules, loaded };
        let description = Description(Arc::new(inner));
        for index in 0..description.settings().subtasks.len() {
            description.subtask(index)?;
        }
        Ok(description)
    }

    fn model(&self) -> &Model {
        &self.0.model
    }

    fn warnings(&self) -> &[DescriptionError] {
        &self.0.warnings
    }

    fn settings(&self) -> &Settings {
        &self.0.settings
    }

    fn with_settings(&self, settings: Settings) -> Description {
        Description(Arc::new(Inner { settings, ..Inner::clone(&self.0) }))
    }

    fn written_rules(&self) -> &[Written<String>] {
        &self.0.rules
    }

    fn inherited_rules(&self) -> usize {
        self.0.inherited
    }

    fn loaded_rules(&self) -> usize {
        self.0.loaded
    }

    fn tightened(&self, rules: &[impl AsRef<str>]) -> Parsed<Description> {
        self.with_rules(rules.iter().map(AsRef::as_ref).map(|rule| Written {
            value: rule.to_owned(),
            site: Site::start(Provenance::Rule, rule),
        }))
    }

    fn subtask(&self, index: usize) -> Parsed<Description> {
        self.with_rules(self.settings().subtasks[index].rules.iter().cloned())
    }
}
