//! The C++ that holds a file to the rules.

use itertools::Itertools;
use mazesmith_solver::internal::described::{End, Expr, Form, Model, Place, Rule, Symbols, Term};

use super::code::{block, expression, for_records, literal, symbols, variable};

/// The function `check_rules`.
pub(super) fn function(model: &Model) -> Vec<String> {
    let rules = || model.rules.iter().filter(|rule| !rule.scope.answer);
    let for_cases = |body: Vec<String>| {
        block(
            "for (const Case& c : cases)",
            ["case_line = c.line;".to_owned()].into_iter().chain(body),
        )
    };
    let (mut body, mut added) = (Vec::new(), Vec::new());
    for (_, demands) in &rules().chunk_by(|rule| rule.written) {
        let demands: Vec<_> = demands.collect();
        let message = format!("the rule `{}` is broken", demands[0].text);
        body.push(format!("rule = {};", literal(&message)));
        for term in demands.iter().flat_map(|rule| rule.form.expressions()).flat_map(Expr::terms) {
            if let Term::Sum(index) = *term
                && !added.contains(&index)
            {
                added.push(index);
                let (sum, name) = (&model.sums[index], format!("sum_{index}"));
                let step = format!("{name} = add({name}, {});", expression(model, &sum.inner));
                body.push(format!("Big {name} = 0;"));
                body.extend(for_cases(for_records(sum.list, vec![step])));
            }
        }
        body.extend(for_cases(demands.iter().flat_map(|rule| demand(model, rule)).collect()));
    }
    block("static void check_rules()", body)
}

fn demand(model: &Model, rule: &Rule) -> Vec<String> {
    let value = |expr| expression(model, expr);
    let each =
        |condition: String| for_records(rule.scope.list, vec![format!("require({condition});")]);
    // The set is made once, and not for each record or cell.
    let with_set = |set: &Symbols, body: Vec<String>| {
        block("", [format!("const Symbols set = {};", symbols(set))].into_iter().chain(body))
    };
    let pair = |parts: &[Expr]| {
        let second = parts.get(1).map_or("0".to_owned(), |part| expression(model, part));
        format!("Pair({}, {second})", expression(model, &parts[0]))
    };
    match &rule.form {
        Form::Compare(a, relation, b) => {
            // As a call, so that no compiler warns of a comparison that is always true.
            let condition = format!("order({}, {}) {} 0", value(a), value(b), relation.sign());
            if !rule.scope.weights {
                return each(condition);
            }
            let check = format!("require(set.has(c.grid.cells[i]) || {condition});");
            let cells = block("for (size_t i = 0; i < c.grid.cells.size(); i++)", [check]);
            with_set(&Symbols::of(model.alphabet.listed()), cells)
        }
        Form::CellIn(place, set) => {
            with_set(set, each(format!("set.has(c.grid.cells[{}])", cell(model, place))))
        }
        Form::Border(set) => {
            let check = "for (size_t i : c.grid.border()) require(set.has(c.grid.cells[i]));";
            with_set(set, vec![check.to_owned()])
        }
        Form::Distinct(all) => {
            each(format!("distinct({{{}}})", all.iter().map(|a| pair(a)).format(", ")))
        }
        Form::DistinctRecords(parts) => {
            let collect =
                for_records(rule.scope.list, vec![format!("values.push_back({});", pair(parts))]);
            let [open, close] =
                ["std::vector<Pair> values;", "require(distinct(values));"].map(String::from);
            block("", [vec![open], collect, vec![close]].concat())
        }
        Form::Connected(set) => each(format!("Regions(c.grid, {}).count <= 1", symbols(set))),
        Form::Path(from, to) => path(model, rule, from, to),
        Form::NoSquare(set) => each(format!("!c.grid.has_square({})", symbols(set))),
        Form::WordIn(word, set) => {
            with_set(set, each(format!("set.has_all({})", variable(model, *word))))
        }
    }
}

fn cell(model: &Model, place: &Place) -> String {
    format!("c.grid.at({}, {})", expression(model, &place.row), expression(model, &place.column))
}

fn path(model: &Model, rule: &Rule, from: &End, to: &End) -> Vec<String> {
    let mut body =
        vec![format!("const Regions regions(c.grid, {});", symbols(&model.alphabet.open()))];
    let mut labels = |name: &str, end: &End| {
        let cells = match end {
            End::Place(place) => return format!("regions.of({{{}}})", cell(model, place)),
            End::Symbols(set) => format!("c.grid.holding({})", symbols(set)),
            End::Border => "c.grid.border()".to_owned(),
        };
        body.push(format!("const std::set<int> {name} = regions.of({cells});"));
        name.to_owned()
    };
    let (from, to) = (labels("from", from), labels("to", to));
    let check = format!("require({from}.empty() || reaches({from}, {to}));");
    body.extend(for_records(rule.scope.list, vec![check]));
    block("", body)
}
