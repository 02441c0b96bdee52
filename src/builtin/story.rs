//! A map and a route, told in words. The terminal and the pages both draw from it.

use itertools::Itertools;
use mazesmith_judge::builtin::Catalogued;
use mazesmith_judge::builtin::case::Case;
use mazesmith_judge::builtin::fault::{Attempt, Fault, Outcome};
use mazesmith_solver::{Map, ReplayError, Route};

use crate::terminal::counted;

pub(crate) struct Story<P: Catalogued> {
    pub(crate) title: String,
    pub(crate) map: Map<P>,
    answer: Option<u32>,
    /// What there is to say, a sentence each.
    pub(crate) summary: Vec<String>,
    /// It has no steps if there is nothing to show.
    pub(crate) route: Route,
    /// Where the route first breaks the rules, if it is a fault's.
    pub(crate) foul: Option<ReplayError>,
}

impl<P: Catalogued> Story<P> {
    /// A shortest solution, or why there is none.
    pub(crate) fn of(title: String, map: Map<P>) -> Self {
        let (route, spec) = (map.route(), P::default().spec());
        let summary = match &route {
            Some(route) => vec![format!(
                "A shortest solution takes {}.",
                counted(route.steps(), spec.step_noun)
            )],
            None => {
                let reached = counted(map.states(), "position");
                let (piece, goal) = (spec.piece_noun, spec.goal_noun);
                let mut summary =
                    vec![format!("There is no solution: the answer is {}.", spec.no_answer)];
                summary.extend(P::default().why_unsolvable(&Case { map, answer: None }));
                summary.push(format!(
                    "The {piece}s can reach {reached}, and in none are all on their {goal}s."
                ));
                summary
            }
        };
        let answer = route.as_ref().map(|route| route.steps() as u32);
        let route = route.unwrap_or_else(|| Route::new(&map));
        Story { title, map, answer, summary, route, foul: None }
    }

    /// What a fault makes of the map, in words and as [`Story::against`] shows it.
    pub(crate) fn of_fault(title: String, map: Map<P>, fault: &Fault<P>, attempt: Attempt) -> Self {
        let mut story = Story::of(title, map);
        let is_right = attempt.outcome == Outcome::of(story.answer);
        let result = match attempt.outcome {
            _ if is_right => "gets this map right".to_owned(),
            Outcome::Answer(Some(steps)) => format!("answers {steps}"),
            Outcome::Answer(None) => format!("answers {}", P::default().spec().no_answer),
            Outcome::Crash => "crashes here".to_owned(),
        };
        let Fault { behaviour, name, .. } = fault;
        story.summary.push(format!("A program that {behaviour} (`{name}`) {result}."));
        if is_right { story } else { story.against(attempt) }
    }

    /// Shows a wrong attempt's own route if that breaks a rule, and otherwise the right one.
    pub(crate) fn against(mut self, attempt: Attempt) -> Self {
        let map = self.map;
        let theirs = attempt.route.filter(|route| route.position(0).len() == map.starts().len());
        match theirs.and_then(|route| Some((map.replay(&route).err()?, route))) {
            Some((foul, route)) => {
                let (moment, reason) = (self.moment(foul.step()), foul.reason());
                self.summary.push(format!(
                    "The mistake leads to this route, which goes wrong at {moment}: {reason}."
                ));
                (self.route, self.foul) = (route, Some(foul));
            }
            None if self.answer.is_some() => {
                self.summary.push("This is the solution that the program misses.".to_owned());
            }
            None => {}
        }
        self
    }

    /// Whether its route is a right one, unless it has none.
    pub(crate) fn is_right(&self) -> Option<bool> {
        (self.foul.is_some() || self.answer.is_some()).then_some(self.foul.is_none())
    }

    /// The name of the moment after that many steps.
    pub(crate) fn moment(&self, steps: usize) -> String {
        if steps == 0 {
            "start".to_owned()
        } else {
            format!("{} {steps}", P::default().spec().step_noun)
        }
    }

    /// What happened in the step that led to that moment, as short phrases.
    pub(crate) fn phrases(&self, steps: usize) -> Vec<String> {
        let Some(before) = steps.checked_sub(1) else { return Vec::new() };
        let (spec, moves) = (P::default().spec(), self.route.moves(steps));
        let command = moves.iter().flatten().all_equal_value().ok().filter(|_| spec.commanded);
        let phrase = |piece: usize| {
            let has_moved = self.route.position(before)[piece] != self.route.position(steps)[piece];
            let verb = match moves[piece] {
                Some(_) if command.is_some() => return None,
                Some(direction) => direction.to_string(),
                None => if has_moved { "jumps" } else { "stays" }.to_owned(),
            };
            Some(format!("{} {verb}", char::from(spec.start_letters[piece])))
        };
        command
            .map(ToString::to_string)
            .into_iter()
            .chain((0..moves.len()).filter_map(phrase))
            .collect()
    }

    pub(crate) fn is_foul(&self, steps: usize) -> bool {
        self.foul.as_ref().is_some_and(|foul| foul.step() == steps)
    }
}
