//! A map and a route, told in words. The terminal and the pages both draw from it.

use itertools::Itertools;
use mazesmith_judge::Judge;
use mazesmith_judge::case::Case;
use mazesmith_judge::fault::{Attempt, Fault, Outcome};
use mazesmith_solver::{Map, ReplayError, Route};

use crate::terminal::counted;

pub(crate) struct Story<P: Judge> {
    pub(crate) title: String,
    pub(crate) map: Map<P>,
    /// What there is to say, a sentence each.
    pub(crate) summary: Vec<String>,
    /// It has no steps if there is nothing to show.
    pub(crate) route: Route,
    /// Where the route first breaks the rules, if it is a fault's.
    pub(crate) foul: Option<ReplayError>,
}

impl<P: Judge> Story<P> {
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
        Story { title, map, summary, route: route.unwrap_or_else(|| Route::new(&map)), foul: None }
    }

    /// What a fault makes of the map: its own route if that breaks a rule, or else the right one.
    pub(crate) fn of_fault(title: String, map: Map<P>, fault: &Fault<P>, attempt: Attempt) -> Self {
        let (mut story, spec) = (Story::of(title, map), P::default().spec());
        let program = format!("A program that {} (`{}`)", fault.behaviour, fault.name);
        let is_right = attempt.outcome == Outcome::of(map.solve());
        story.summary.push(match attempt.outcome {
            _ if is_right => format!("{program} gets this map right."),
            Outcome::Answer(Some(steps)) => format!("{program} answers {steps}."),
            Outcome::Answer(None) => format!("{program} answers {}.", spec.no_answer),
            Outcome::Crash => format!("{program} crashes here."),
        });
        let theirs = attempt
            .route
            .filter(|route| !is_right && route.position(0).len() == map.starts().len());
        match theirs.and_then(|route| Some((map.replay(&route).err()?, route))) {
            Some((foul, route)) => {
                let (moment, reason) = (story.moment(foul.step()), foul.reason());
                story
                    .summary
                    .push(format!("This is its route, which goes wrong at {moment}: {reason}."));
                (story.route, story.foul) = (route, Some(foul));
            }
            None if !is_right && story.route.steps() > 0 => {
                story.summary.push("This is the solution that it misses.".to_owned())
            }
            None => {}
        }
        story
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
        let Some(step) = steps.checked_sub(1) else { return Vec::new() };
        let (spec, moves) = (P::default().spec(), self.route.moves(step));
        let command = moves.iter().flatten().all_equal_value().ok().filter(|_| spec.commanded);
        let phrase = |piece: usize| {
            let has_moved = self.route.position(step)[piece] != self.route.position(steps)[piece];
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
