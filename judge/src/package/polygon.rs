//! A package as Polygon writes one, which converters and DMOJ's forks read.

use std::io;

use anyhow::Result;
use itertools::Itertools;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::adapter::Protocol;
use super::compatibility::{self, Compatibility, Testlib};
use super::contents::Contents;
use super::dialect::Dialect;
use super::format::Format;
use super::materials::{Materials, Solution, Typeset};
use crate::files::store::Entry;
use crate::problem::verdict::Verdict;
use crate::run::Limits;

pub(super) const FORMAT: Format = Format {
    files_solutions: true,
    ..Format::new("polygon", "a Polygon package: p2d, VNOJ and other importers", check, lay_out)
};

const CHECKER: &str = "files/check.cpp";
const STATEMENTS: &str = "statements/english";

type Xml = quick_xml::Writer<Vec<u8>>;

fn check(materials: &Materials, limits: Limits, fit: &mut Compatibility) -> Result<()> {
    let time = limits.time.as_millis();
    fit.warn_if(
        !(250..=15_000).contains(&time) || !time.is_multiple_of(50),
        "Polygon itself takes only time limits from 250 to 15,000 ms, in steps of 50",
    );
    fit.statement(materials);
    fit.cpp_validators(materials);
    fit.shown_tex(materials, "an importer that converts it");
    compatibility::checker(materials, Testlib::Provided)
}

fn lay_out(contents: &Contents, _: &mut Vec<String>) -> Result<Vec<Entry>> {
    let (materials, groups) = (contents.materials, contents.groups());
    let secret = groups.iter().flat_map(|group| group.tests.iter().copied());
    let mut entries = Vec::new();
    for (number, test) in (1..).zip(contents.samples().iter().chain(secret)) {
        entries
            .extend(test.entries_at(format!("tests/{number:02}"), format!("tests/{number:02}.a")));
    }
    let programs =
        [materials.judging.checker(CHECKER, Protocol::Polygon), contents.plain_validators("files")];
    let programs =
        programs.concat().into_iter().unique_by(|entry| entry.path.clone()).collect_vec();
    entries.extend(contents.solutions.iter().map(|solution| {
        Entry::new(format!("solutions/{}", solution.path), "a solution", solution.source.clone())
    }));
    let mut statements = Vec::new();
    if let Some(pdf) = materials.statement.pdf(&format!("{STATEMENTS}/problem.pdf")) {
        statements.push((pdf.path.clone(), "application/pdf"));
        entries.push(pdf);
    } else {
        statements.push((format!("{STATEMENTS}/problem.tex"), "application/x-tex"));
        entries.extend(contents.tex_document(STATEMENTS, "problem.tex")?);
        entries.push(contents.polygon_properties(STATEMENTS)?);
        if !matches!(materials.statement.typeset, Some(Typeset::Tex(_))) {
            let page = contents.html_statement(&format!("{STATEMENTS}/problem.html"))?;
            statements.push((page.path.clone(), "text/html"));
            entries.push(page);
        }
    }

    let mut xml = Xml::new_with_indent(Vec::new(), ' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("utf-8"), None)))?;
    let english = ("language", "english");
    parent(&mut xml, "problem", &[("revision", "1"), ("short-name", &contents.id())], |xml| {
        parent(xml, "names", &[], |xml| {
            leaf(xml, "name", &[english, ("value", &materials.title)])
        })?;
        parent(xml, "statements", &[], |xml| {
            statements.iter().try_for_each(|(path, kind)| {
                leaf(xml, "statement", &[english, ("path", path), ("type", kind)])
            })
        })?;
        parent(xml, "judging", &[("input-file", ""), ("output-file", "")], |xml| {
            parent(xml, "testset", &[("name", "tests")], |xml| testset(xml, contents))
        })?;
        parent(xml, "assets", &[], |xml| assets(xml, contents, &programs))
    })?;
    let text = [xml.into_inner(), b"\n".to_vec()].concat();
    Ok([entries, programs, vec![Entry::new("problem.xml", "the importer's settings", text)]]
        .concat())
}

fn testset(xml: &mut Xml, contents: &Contents) -> io::Result<()> {
    let (samples, groups) = (contents.samples(), contents.groups());
    for (name, value) in [
        ("time-limit", contents.milliseconds().to_string()),
        ("memory-limit", (contents.mebibytes() << 20).to_string()),
        ("test-count", (samples.len() + contents.suite.files.len()).to_string()),
        ("input-path-pattern", "tests/%02d".to_owned()),
        ("answer-path-pattern", "tests/%02d.a".to_owned()),
    ] {
        xml.create_element(name).write_text_content(BytesText::new(&value))?;
    }
    let manual = ("method", "manual");
    parent(xml, "tests", &[], |xml| {
        for _ in samples {
            leaf(xml, "test", &[manual, ("sample", "true"), ("group", "0"), ("points", "0")])?;
        }
        for group in &groups {
            // A group is worth what its tests add up to, and scores only as a whole.
            for (place, test) in (1..).zip(&group.tests) {
                let points = if place == group.tests.len() { group.points } else { 0 };
                let (name, points) = (group.number.to_string(), points.to_string());
                let description = ("description", &*test.purpose);
                leaf(xml, "test", &[manual, description, ("group", &name), ("points", &points)])?;
            }
        }
        Ok(())
    })?;
    parent(xml, "groups", &[], |xml| {
        let scored = groups.iter().map(|group| (group.number, group.points, &group.includes[..]));
        let all = (!samples.is_empty()).then_some((0, 0, &[][..])).into_iter().chain(scored);
        for (number, points, includes) in all {
            let (name, points) = (number.to_string(), points.to_string());
            let policies = [("points-policy", "complete-group"), ("feedback-policy", "icpc")];
            let attributes = [[("name", &*name), ("points", &*points)], policies].concat();
            if includes.is_empty() {
                leaf(xml, "group", &attributes)?;
                continue;
            }
            parent(xml, "group", &attributes, |xml| {
                parent(xml, "dependencies", &[], |xml| {
                    let mut names = includes.iter().map(usize::to_string);
                    names.try_for_each(|name| leaf(xml, "dependency", &[("group", &name)]))
                })
            })?;
        }
        Ok(())
    })
}

fn assets(xml: &mut Xml, contents: &Contents, programs: &[Entry]) -> io::Result<()> {
    // Under this name, converters may use their own comparison of words.
    let name = if contents.materials.judging.is_usual() { "std::wcmp.cpp" } else { "check.cpp" };
    let Materials { judging, validators, .. } = contents.materials;
    parent(xml, "checker", &[("name", name), ("type", "testlib")], |xml| {
        source(xml, CHECKER, judging.dialect())
    })?;
    let dialect = |path: &str| {
        let own = validators.own.as_ref().filter(|_| path.ends_with("/own.cpp"));
        let repair = validators.repair.as_ref().filter(|_| path.ends_with("/repair.cpp"));
        own.or(repair).map(|own| own.dialect).unwrap_or_default()
    };
    parent(xml, "validators", &[], |xml| {
        let paths = programs.iter().map(|program| &*program.path);
        (paths.filter(|path| *path != CHECKER && path.ends_with(".cpp"))).try_for_each(|path| {
            parent(xml, "validator", &[], |xml| source(xml, path, dialect(path)))
        })
    })?;
    parent(xml, "solutions", &[], |xml| {
        contents.solutions.iter().enumerate().try_for_each(|(place, solution)| {
            let path = format!("solutions/{}", solution.path);
            parent(xml, "solution", &[("tag", tag(solution, place))], |xml| {
                source(xml, &path, solution.dialect)
            })
        })
    })
}

fn tag(solution: &Solution, place: usize) -> &'static str {
    match solution.failures.iter().all_equal_value() {
        _ if solution.failures.is_empty() => ["main", "accepted"][place.min(1)],
        Ok(Verdict::WrongAnswer) => "wrong-answer",
        Ok(Verdict::TimeLimit) => "time-limit-exceeded",
        Ok(Verdict::MemoryLimit) => "memory-limit-exceeded",
        _ => "rejected",
    }
}

fn source(xml: &mut Xml, path: &str, dialect: Dialect) -> io::Result<()> {
    let language = match path.rsplit('.').next() {
        Some("c") => "c.gcc",
        Some("go") => "go",
        Some("java") => "java11",
        Some("kt") => "kotlin19",
        Some("py") => "python.3",
        Some("rs") => "rust",
        _ => dialect.on_polygon(),
    };
    leaf(xml, "source", &[("path", path), ("type", language)])
}

fn leaf(xml: &mut Xml, name: &str, attributes: &[(&str, &str)]) -> io::Result<()> {
    xml.create_element(name).with_attributes(attributes.iter().copied()).write_empty().map(drop)
}

fn parent(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, &str)],
    children: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let element = xml.create_element(name).with_attributes(attributes.iter().copied());
    element.write_inner_content(children).map(drop)
}
