//! The many shapes that a mistake takes in real programs.

use mazesmith_solver::{Map, Problem};

use super::{Attempt, Class, Fault, Outcome, Variant};

/// A wrong solver that diagnosis compares a program with. Suites do not look for its witnesses,
/// so there can be hundreds.
pub struct Form<P: Problem> {
    /// The catalogue's name for the mistake, if it has one.
    pub(crate) name: Option<&'static str>,
    pub(crate) class: Class,
    /// What a program does that has the mistake in this form, to follow "a program that".
    pub(crate) behaviour: &'static str,
    pub(crate) variant: Variant<P>,
}

impl<P: Problem> Form<P> {
    pub(crate) fn new<A: Into<Attempt>>(
        name: impl Into<Option<&'static str>>,
        class: Class,
        behaviour: &'static str,
        solver: impl FnMut(&Map<P>) -> A + Clone + Send + Sync + 'static,
    ) -> Self {
        Form { name: name.into(), class, behaviour, variant: Variant::new(solver) }
    }

    /// The catalogue's own variants of a fault.
    pub(crate) fn all_of(fault: Fault<P>) -> impl Iterator<Item = Form<P>> {
        let Fault { name, class, behaviour, variants } = fault;
        variants.into_iter().map(move |variant| Form {
            name: Some(name),
            class,
            behaviour,
            variant,
        })
    }
}

impl Attempt {
    /// For a map on which programs with the same mistake do all sorts of things.
    pub(crate) fn unpredictable() -> Attempt {
        Attempt { is_close_call: true, ..Outcome::Answer(None).into() }
    }
}
