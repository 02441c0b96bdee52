//! Lays a setter's description over a problem's own materials, whether it is built in or described.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use mazesmith_description::internal::{DescriptionParts, Written};
use mazesmith_solver::Description;
use sha2::{Digest, Sha256};

use super::statement;
use super::validator::{self, Exit};
use crate::package::{
    Judging, Materials, Picture, SourceFile, Statement, Typeset, visible_markdown, visible_tex,
};
use crate::problem::setup::Setup;
use crate::problem::trusted::Role;

impl Materials {
    /// These materials with all that the description says of a package: its title, author, licence
    /// and statement, its way of judging, its added rules and its subtasks.
    pub(crate) fn overlaid(mut self, setup: &Setup) -> Result<Materials> {
        let (description, settings) = (&setup.description, setup.settings());
        let text =
            |key: &Option<Written<String>>| key.as_ref().and_then(|key| one_line(&key.value));
        self.title =
            text(&settings.title).or(one_line(&self.title)).unwrap_or("Problem".to_owned());
        (self.author, self.license) = (text(&settings.author), text(&settings.license));
        self.points = settings.subtasks.iter().map(|subtask| subtask.points.value).collect();
        self.hashes.insert("description", hex::encode(Sha256::digest(&*setup.text)));

        let program = |role: Role| role.key(setup).map(|key| SourceFile::read(&setup.path(key)?));
        self.validators.own = program(Role::Validator).transpose()?;
        self.validators.repair = program(Role::Repair).transpose()?;
        self.judging = match program(Role::Checker) {
            Some(checker) => Judging::Checked(checker?),
            None => Judging::Compared(setup.comparison().unwrap_or_default()),
        };
        let subtasks: Vec<_> =
            (0..self.points.len()).map(|index| description.subtask(index)).try_collect()?;
        self.add_validators(description, &subtasks);

        // How many of the rules the statement has.
        let stated = match &settings.statement {
            Some(key) if key.site.base().is_none() => description.loaded_rules(),
            None if self.statement.is_outline => description.written_rules().len(),
            _ => description.inherited_rules(),
        };
        if let Some(key) = &settings.statement {
            let path = setup.path(key)?;
            (self.statement.read(&path))
                .with_context(|| format!("cannot use {} as the statement", setup.name_of(key)))?;
        }
        let has_groups = self.validators.own.as_ref().is_some_and(|own| own.mentions("group"));
        self.statement.appendix =
            appendix(description, stated, &subtasks, &self.points, has_groups);
        Ok(self)
    }

    /// A validator of the problem's own is kept, since it checks its rules on the answer too.
    pub(crate) fn add_validators(&mut self, description: &Description, subtasks: &[Description]) {
        let validators = &mut self.validators;
        let checked = if validators.icpc.is_empty() { 0 } else { description.inherited_rules() };
        if checked < description.written_rules().len() || checked == 0 || !subtasks.is_empty() {
            let name = if validators.icpc.is_empty() { "validator" } else { "rules" };
            validators.icpc.push((name, grouped(description, subtasks, Exit::Icpc)));
        }
        validators.plain = grouped(description, subtasks, Exit::Plain);
        let rules = [description].into_iter().chain(subtasks).flat_map(|it| &it.model().rules);
        let unchecked = rules.filter(|rule| rule.scope.answer && rule.written >= checked);
        validators.unchecked = unchecked.filter_map(|rule| one_line(&rule.text)).unique().collect();
    }
}

/// A validator for the problem that, with `--group N`, is the one for subtask number N.
fn grouped(description: &Description, subtasks: &[Description], exit: Exit) -> String {
    let whole = validator::source(description, exit);
    if subtasks.is_empty() {
        return whole;
    }
    let is_include = |line: &&str| line.starts_with("#include");
    let part = |name: &str, source: &str| {
        let code = source.lines().filter(|line| !is_include(line)).join("\n");
        format!("\nnamespace {name} {{\n{code}\n}}\n")
    };
    let mut source =
        "// With `--group N`, this checks the rules of subtask N as well.\n".to_owned();
    source += &(whole.lines().filter(is_include).join("\n") + "\n" + &part("whole", &whole));
    let mut calls = String::new();
    for (number, subtask) in (1..).zip(subtasks) {
        if subtask.written_rules().len() > description.written_rules().len() {
            source += &part(&format!("subtask{number}"), &validator::source(subtask, exit));
            calls += &format!("    if (group == \"{number}\") return subtask{number}::main();\n");
        }
    }
    source
        + &format!(
            "\nint main(int argc, char** argv) {{\n    std::string group;\n    \
         for (int at = 1; at + 1 < argc; at++)\n        \
         if (std::string(argv[at]) == \"--group\") group = argv[at + 1];\n\
         {calls}    return whole::main();\n}}\n"
        )
}

/// What a statement that has the first `stated` rules does not say. With `has_groups`, the setter's
/// validator may hold a subtask to rules that are not known here.
fn appendix(
    description: &Description,
    stated: usize,
    subtasks: &[Description],
    points: &[u32],
    has_groups: bool,
) -> String {
    let (mut text, rules) = (String::new(), description.written_rules().len());
    if stated < rules {
        let list = statement::constraints_from(description, stated);
        text +=
            &format!("## Further constraints\n\nThese hold in all tests as well:\n\n{list}\n\n");
    }
    if !subtasks.is_empty() {
        text +=
            "## Subtasks\n\nA subtask gives its points only if all of its tests are passed.\n\n";
    }
    for (number, (subtask, points)) in (1..).zip(subtasks.iter().zip(points)) {
        let list = match subtask.written_rules().len() > rules {
            true => statement::constraints_from(subtask, rules),
            false if has_groups => String::new(),
            false => "No further constraints.".to_owned(),
        };
        let unit = if *points == 1 { "point" } else { "points" };
        text += &format!("### Subtask {number} ({points} {unit})\n\n{list}\n\n");
        let included = description.settings().subtasks[number - 1].includes.iter();
        text += &match &included.map(|it| it.value).sorted().dedup().collect_vec()[..] {
            [] => String::new(),
            [one] => format!("It includes the tests of subtask {one}.\n\n"),
            [others @ .., last] => {
                format!(
                    "It includes the tests of subtasks {} and {last}.\n\n",
                    others.iter().join(", ")
                )
            }
        };
    }
    text
}

/// The words of a text, if it has any. A line break would end a comment or a key in most formats.
fn one_line(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Some(words.filter(|word| !word.is_empty()).join(" ")).filter(|line| !line.is_empty())
}

impl Statement {
    fn read(&mut self, path: &Path) -> Result<()> {
        let text = || -> Result<String> {
            let text = fs::read_to_string(path)?;
            Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
        };
        match extension(path).as_str() {
            "md" | "markdown" | "txt" => {
                (self.markdown, self.is_outline) =
                    (Statement::untitled(&visible_markdown(&text()?)?).to_owned(), false);
                let links = Statement::picture_links(&self.markdown).into_iter();
                let local = (1..).zip(links.filter(|link| !link.contains(':')));
                self.pictures =
                    local.map(|(number, link)| picture(path, number, link)).try_collect()?;
            }
            "tex" => {
                let visible = visible_tex(&text()?, path.parent().unwrap_or(path));
                (self.typeset, self.doubt) = (Some(Typeset::Tex(visible.text)), visible.doubt);
            }
            "pdf" => self.typeset = Some(Typeset::Pdf(fs::read(path)?.into())),
            _ => bail!("its name must end in .md, .tex or .pdf"),
        }
        Ok(())
    }
}

fn picture(statement: &Path, number: usize, link: String) -> Result<Picture> {
    let path = statement.with_file_name(&link);
    let name = match extension(&path).as_str() {
        "png" => format!("picture{number}.png"),
        "jpg" | "jpeg" => format!("picture{number}.jpg"),
        _ => bail!("its picture {link} must be a PNG or a JPEG, which TeX can show"),
    };
    let bytes = fs::read(&path).with_context(|| format!("cannot read its picture {link}"))?;
    Ok(Picture { link, name, bytes })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
