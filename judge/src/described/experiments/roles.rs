//! What each variable is there for, as far as experiments care.

use mazesmith_description::internal::{AxisId, Case, Evaluator, Expr, GridLayout, Model, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It counts the cases, or a grid shows it.
    Shown,
    /// It is an end of an edge.
    End,
    /// It gives a length, or it is a word and stands for its own.
    Size,
    /// Any other number.
    Plain,
}

pub(super) fn role(model: &Model, var: Var) -> Role {
    let is_on = |grid: &GridLayout| {
        grid.is_sized_by(var) || grid.points.iter().any(|it| [it.row, it.column].contains(&var))
    };
    let names = |expr: &Expr| expr.variables().any(|own| own == var);
    let variable = &model.variables[var];
    if model.template.counter == Some(var) || model.grids.iter().any(is_on) {
        Role::Shown
    } else if model.graphs().any(|(_, graph)| graph.ends.iter().any(names)) {
        Role::End
    } else if variable.is_size
        || variable.is_word()
        || model.graphs().any(|(_, graph)| names(&graph.vertices))
    {
        Role::Size
    } else {
        Role::Plain
    }
}

pub(super) fn with_role(model: &Model, wanted: Role) -> impl Iterator<Item = Var> + Clone + '_ {
    model.variables.indices().filter(move |&var| role(model, var) == wanted)
}

/// Whether its values are, or may be, places on an axis.
pub(super) fn is_index(model: &Model, var: Var) -> bool {
    model.axes.iter().flat_map(|axis| &axis.indices).any(|index| index.var == var)
}

/// The axis whose length it is.
pub(super) fn axis_of(model: &Model, var: Var) -> Option<AxisId> {
    model.axes.position(|axis| axis.length.as_ref().and_then(Expr::as_variable) == Some(var))
}

/// What a sentence calls its number.
pub(super) fn name(model: &Model, var: Var) -> String {
    let variable = &model.variables[var];
    format!("{}`{}`", if variable.is_word() { "the length of " } else { "" }, variable.name)
}

/// The places of its column that a file shows.
pub(super) fn places(model: &Model, case: &Case, var: Var) -> Vec<usize> {
    let evaluator = Evaluator::new(model, case);
    let positions = evaluator.positions(model.scope_of_variable(var));
    positions.map(|at| evaluator.place(model.table_of(var), at)).collect()
}

/// The numbers there.
pub(super) fn values(model: &Model, case: &Case, var: Var) -> Vec<i64> {
    places(model, case, var).into_iter().map(|place| case.get(var, place)).collect()
}
