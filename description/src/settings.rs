//! What a description says about judging and packaging. Nothing here is opened or run.

use super::site::Written;

/// The keys besides the format and the rules. Each value knows where it was written: a path is
/// relative to the description's file, or to the base that `Site::base` names.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The problem that this one starts from.
    pub base: Option<Written<String>>,
    /// The name of the built-in problem that it starts from, if any. It then has no `solution`.
    pub built_in: Option<&'static str>,
    /// The trusted program.
    pub solution: Option<Written<String>>,
    /// A slow program that is surely right.
    pub brute: Option<Written<String>>,
    /// The user's programs that print a file for a seed.
    pub generators: Vec<GeneratorKey>,
    /// As the flag is spelled, or `auto`. The spelling has not been checked.
    pub time_limit: Option<Written<String>>,
    /// As the flag is spelled. The spelling has not been checked.
    pub memory_limit: Option<Written<String>>,
    /// How outputs are compared. Never with `checker`.
    pub compare: Option<Written<Strictness>>,
    /// By how much numbers may differ: finite, and not negative. Never with `checker`.
    pub tolerance: Option<Written<f64>>,
    /// The program that judges an output.
    pub checker: Option<Written<String>>,
    /// The program that checks what the rules cannot.
    pub validator: Option<Written<String>>,
    /// The program that makes a file keep a promise which no rule can say.
    pub repair: Option<Written<String>>,
    /// The package's title.
    pub title: Option<Written<String>>,
    /// The package's author.
    pub author: Option<Written<String>>,
    /// The package's licence.
    pub license: Option<Written<String>>,
    /// The statement's file.
    pub statement: Option<Written<String>>,
    /// The default seed of a suite.
    pub seed: Option<Written<u64>>,
    /// Files, or folders of them.
    pub samples: Vec<Written<String>>,
    /// Files, or folders of them.
    pub tests: Vec<Written<String>>,
    /// Sources, or folders of them.
    pub accepted: Vec<Written<String>>,
    /// Sources, or folders of them.
    pub wrong: Vec<Written<String>>,
    /// The subtasks. `DescriptionParts::subtask` gives the description of each.
    pub subtasks: Vec<SubtaskKeys>,
}

/// The value of the key `compare`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Strictness {
    /// Word by word.
    #[default]
    Tokens,
    /// Word by word, in any letter case.
    IgnoreCase,
    /// Word by word, and lines must break at the same places.
    Lines,
}

/// One entry of `generators`.
#[derive(Clone, Debug)]
pub struct GeneratorKey {
    /// Its source.
    pub program: Written<String>,
    /// What it is given before the seed.
    pub arguments: Vec<String>,
}

/// One `[[subtask]]`.
#[derive(Clone, Debug)]
pub struct SubtaskKeys {
    /// What it is worth.
    pub points: Written<u32>,
    /// What it adds to the problem's rules.
    pub rules: Vec<Written<String>>,
    /// The wrong solutions that must pass it.
    pub passes: Vec<Written<String>>,
    /// The earlier subtasks whose files count for this one too, by their numbers from 1.
    pub includes: Vec<Written<usize>>,
}
