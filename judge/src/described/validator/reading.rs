//! The C++ that reads a file by the template.

use mazesmith_solver::internal::described::{Home, MOST_RECORDS, Model, Part, Repeat, Var};

use super::code::{block, expression, literal, name, store, symbols};

/// The structs `Shared` and `Case`.
pub(super) fn declarations(model: &Model) -> Vec<String> {
    let members = |is_shared: bool| {
        let variables = model.variables.iter().enumerate();
        variables.filter(move |(_, v)| (v.home == Home::Shared) == is_shared).map(
            |(var, variable)| {
                let kind = if variable.is_word { "Word" } else { "Number" };
                match variable.home {
                    Home::Record(_) => format!("std::vector<{kind}> {};", name(model, var)),
                    Home::Shared | Home::Case => format!("{kind} {};", name(model, var)),
                }
            },
        )
    };
    let own =
        ["size_t line;", "Grid grid;", "std::vector<size_t> records;", "std::vector<Big> counts;"];
    let mut lines = block("struct Shared", members(true));
    lines.extend([String::new()]);
    lines.extend(block("struct Case", own.map(String::from).into_iter().chain(members(false))));
    lines.iter_mut().filter(|line| *line == "}").for_each(|line| line.push(';'));
    lines.extend(
        ["", "Shared shared;", "std::deque<Case> cases;", "size_t records = 0;"].map(String::from),
    );
    lines
}

/// The function `read_file`.
pub(super) fn function(model: &Model) -> Vec<String> {
    let template = &model.template;
    let opening = ["cases.emplace_back();", "Case& c = cases.back();", "c.line = line_number();"];
    let mut case: Vec<_> = opening.map(String::from).into();
    case.extend(parts(model, &template.case));
    case.push(r#"require(line_number() > c.line, " (a case is empty)");"#.to_owned());
    let counts = model.bounds.counts.iter();
    case.extend(
        counts.map(|(set, _)| format!("c.counts.push_back(c.grid.count({}));", symbols(set))),
    );

    let mut body = parts(model, &template.before);
    body.extend(match &template.cases {
        Some(repeat) => block(&head(model, repeat, "LLONG_MAX"), case),
        None => case,
    });
    body.extend(parts(model, &template.after));
    body.push(r#"require(peek() == EOF, " (nothing may follow)");"#.to_owned());
    body.push(r#"require(!cases.empty(), " (a file has at least one case)");"#.to_owned());
    block("static void read_file()", body)
}

fn head(model: &Model, repeat: &Repeat, most: &str) -> String {
    match repeat {
        Repeat::Times(count) => {
            format!(
                "for (size_t left = amount({}, {most}); left > 0; left--)",
                expression(model, count)
            )
        }
        Repeat::Until(line) => format!("while (!closes({}))", literal(&format!("{line}\n"))),
        Repeat::UntilEnd => "while (peek() != EOF)".to_owned(),
    }
}

fn parts(model: &Model, parts: &[Part]) -> Vec<String> {
    let template = &model.template;
    let part = |part: &Part| match part {
        Part::Line(items) => vec![line(model, items)],
        Part::Grid => {
            let [rows, columns] = [&template.rows, &template.columns].map(|e| expression(model, e));
            vec![format!("c.grid.read({rows}, {columns}, {});", symbols(&model.alphabet.any()))]
        }
        Part::List(index) => {
            let (list, most) = (&template.lists[*index], MOST_RECORDS.to_string());
            let count = format!("c.records.back()++, amount(++records, {most});");
            let body = list.lines.iter().map(|items| line(model, items)).chain([count]);
            [
                vec!["c.records.push_back(0);".to_owned()],
                block(&head(model, &list.repeat, &most), body),
            ]
            .concat()
        }
    };
    parts.iter().flat_map(part).collect()
}

fn line(model: &Model, items: &[Var]) -> String {
    let item = |&var: &Var| {
        let variable = &model.variables[var];
        let read = if variable.is_word { "word()" } else { "number()" };
        match variable.home {
            Home::Record(_) => format!("{}.push_back({read}); ", store(model, var)),
            Home::Shared | Home::Case => format!("{} = {read}; ", store(model, var)),
        }
    };
    items.iter().map(item).collect::<Vec<_>>().join("expect(' '); ") + r"expect('\n');"
}
