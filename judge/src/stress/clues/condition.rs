//! What the failing maps have in common, and the passing ones lack.
//!
//! Any few maps have much in common. So a condition is named only if chance is ruled out, on maps
//! that were drawn blindly, or if hardly a map that meets it has passed. A property must have been
//! tried both ways.

use itertools::Itertools;

use super::diagnosis::Diagnose;
use super::experiments::Scale;
use super::run_log::{MapTrial, OF_ANSWER, Origin, RunLog};

/// The most likely that chance alone may be to put all drawn failures inside a condition.
const CHANCE: f64 = 1e-6;
/// Without that proof, it takes so many failures, and so many passes outside for the condition.
const FEWEST_FAILURES: usize = 8;
const FEWEST_PASSES: usize = 20;
/// Up to this many of a thing are few enough for each to matter. A bound on more is a threshold.
const FEW: i128 = 3;
/// How many conditions are named together.
const MOST_CONDITIONS: usize = 2;

/// The powers of 2 at which a type of number ends, and what a number from there on is too much for.
const ENDS: [(u32, &str, &str); 9] = [
    (7, "2⁷", "a signed byte"),
    (8, "2⁸", "a byte"),
    (15, "2¹⁵", "a signed 16-bit integer"),
    (16, "2¹⁶", "16 bits"),
    (24, "2²⁴", "a float to hold exactly"),
    (31, "2³¹", "a signed 32-bit integer"),
    (32, "2³²", "32 bits"),
    (53, "2⁵³", "a double to hold exactly"),
    (63, "2⁶³", "a signed 64-bit integer"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

enum Condition {
    /// The right answer is this stock one.
    Phrase(String),
    /// The value at that place is so bounded.
    Value(usize, Bound, i128),
    /// The value at that place is past that one of [`ENDS`]. The least that failed is given.
    Past(usize, usize, i128),
}

impl Condition {
    fn holds(&self, trial: &MapTrial) -> Option<bool> {
        match *self {
            Condition::Phrase(ref phrase) => {
                trial.is_answer_known.then(|| trial.phrase.as_ref() == Some(phrase))
            }
            Condition::Past(place, end, _) => {
                Condition::Value(place, Bound::AtLeast, 1 << ENDS[end].0).holds(trial)
            }
            Condition::Value(place, bound, limit) => match trial.values[place] {
                None => (place < OF_ANSWER && trial.is_answer_known).then_some(false),
                Some(value) => Some(match bound {
                    Bound::Exactly => value == limit,
                    Bound::AtLeast => value >= limit,
                    Bound::AtMost => value <= limit,
                }),
            },
        }
    }

    /// The place and the value, if it says that something must be large.
    fn threshold(&self, scales: &[Scale]) -> Option<(usize, i128)> {
        match *self {
            Condition::Past(place, end, _) => Some((place, 1 << ENDS[end].0)),
            Condition::Value(place, Bound::AtLeast, limit) => {
                (limit > FEW || matches!(scales[place], Scale::Size(_))).then_some((place, limit))
            }
            _ => None,
        }
    }

    /// Its place, if it is a property.
    fn property(&self, scales: &[Scale]) -> Option<usize> {
        let Condition::Value(place, ..) = *self else { return None };
        matches!(scales[place], Scale::Property(_)).then_some(place)
    }

    /// The words that follow "only".
    fn words(&self, scales: &[Scale]) -> String {
        let (place, bound, limit) = match *self {
            Condition::Phrase(ref phrase) => return format!("when the answer is `{phrase}`"),
            Condition::Past(place, end, _) => {
                let ((_, power, kind), name) =
                    (ENDS[end], scales[place].number().unwrap_or_default());
                return format!("when {name} passes {power} (too much for {kind})");
            }
            Condition::Value(place, bound, limit) => (place, bound, limit),
        };
        let how = ["exactly", "at least", "at most"][bound as usize];
        match &scales[place] {
            Scale::Fact(words) => format!("when {words}"),
            Scale::Property(words) => words.clone(),
            Scale::Count(_, many) if limit == 0 => format!("with no {many}"),
            Scale::Count(one, _) if limit == 1 => format!("with {how} one {one}"),
            Scale::Count(_, many) | Scale::Size(many) => format!("with {how} {limit} {many}"),
            Scale::Number(name) if bound == Bound::Exactly => format!("when {name} is {limit}"),
            Scale::Number(name) | Scale::Magnitude(name) => format!("when {name} is {how} {limit}"),
        }
    }
}

/// The tightest conditions that the maps which are surely to blame all meet.
fn candidates(scales: &[Scale], failed: &[&MapTrial]) -> Vec<Condition> {
    let phrase = failed.iter().map(|trial| &trial.phrase).all_equal_value().ok().cloned();
    let mut conditions = Vec::from_iter(phrase.flatten().map(Condition::Phrase));
    for (place, scale) in scales.iter().enumerate() {
        let values = failed.iter().filter_map(|trial| trial.values[place]);
        let Some((least, most)) = values.minmax().into_option() else { continue };
        // An array of 128 or 256 places is likelier than a length that is kept in a byte.
        let end = ENDS.iter().rposition(|&(power, ..)| least >= 1 << power);
        let end = end.filter(|&end| scale.number().is_some() && (place < OF_ANSWER || end > 1));
        conditions.extend(end.map(|end| Condition::Past(place, end, least)));
        let bounds = match scale {
            Scale::Fact(_) | Scale::Property(_) => vec![(Bound::Exactly, 1)],
            Scale::Magnitude(_) if least > FEW => vec![(Bound::AtLeast, least)],
            Scale::Magnitude(_) => Vec::new(),
            Scale::Size(_) if least > FEW => vec![(Bound::AtLeast, least)],
            Scale::Size(_) => Vec::new(),
            _ if least == most => vec![(Bound::Exactly, least), (Bound::AtLeast, least)],
            _ if most < FEW => vec![(Bound::AtLeast, least), (Bound::AtMost, most)],
            _ => vec![(Bound::AtLeast, least)],
        };
        // Any mistake needs an answer of some length, and a first wall or mark.
        let is_trite = |&(bound, limit): &(Bound, i128)| match scale {
            Scale::Number(_) => bound == Bound::AtLeast && limit <= FEW,
            _ => bound == Bound::AtLeast && limit <= 1,
        };
        let bounds = bounds.into_iter().filter(|bound| !is_trite(bound));
        conditions.extend(bounds.map(|(bound, limit)| Condition::Value(place, bound, limit)));
    }
    conditions
}

/// When the program fails.
pub(super) struct Finding {
    pub(super) sentence: String,
    /// The places of the properties that it names.
    pub(super) properties: Vec<usize>,
}

/// The best that can be said with no other properties than those that `may_name` allows. A run that
/// was cut short proves no threshold, so those are named only `with_thresholds`.
pub(super) fn finding<P: Diagnose>(
    notes: &RunLog<P>,
    with_thresholds: bool,
    may_name: &dyn Fn(usize) -> bool,
) -> Option<Finding> {
    let scales = notes.scales();
    let sure = notes.failed.values().filter_map(|suspects| suspects.iter().exactly_one().ok());
    let sure = sure.collect_vec();
    let mut conditions = candidates(&scales, &sure);
    conditions.retain(|condition| {
        let may_be_to_blame = |trial: &MapTrial| condition.holds(trial) == Some(true);
        notes.failed.values().all(|suspects| suspects.iter().any(may_be_to_blame))
            && (with_thresholds || condition.threshold(&scales).is_none())
            && condition.property(&scales).is_none_or(may_name)
    });

    // A second condition must tell the failures from the passes that meet the first.
    let (mut passed, mut named, mut cleared) = (notes.passed.values().collect_vec(), Vec::new(), 0);
    let mut properties = Vec::new();
    while named.len() < MOST_CONDITIONS {
        let splits = conditions.iter().map(|condition| Split::new(condition, &passed));
        let telling = splits.filter(|split| split.is_telling(&scales, &sure, named.is_empty()));
        let is_past = |split: &Split| matches!(split.condition, Condition::Past(..));
        let best = telling.min_by_key(|split| (!is_past(split), split.inside.len()));
        let Some(best) = best else { break };
        let mut words = best.condition.words(&scales);
        if let Some(nearest) = best.nearest_miss(&scales).filter(|_| !is_past(&best)) {
            words += &format!(" (the nearest pass had {nearest})");
        }
        named.push(words);
        properties.extend(best.condition.property(&scales));
        (cleared, passed) = (cleared + best.outside.len(), best.inside);
    }
    let named = (!named.is_empty()).then(|| named.join(" and "))?;
    let (noun, verb) =
        (notes.problem.noun(), if notes.has_unchecked { "got through" } else { "passed" });
    let sentence =
        format!("It failed only {named}, and {verb} {cleared} {noun}s where that is not so.");
    Some(Finding { sentence, properties })
}

/// The passing maps that meet a condition, and those that do not.
struct Split<'a> {
    condition: &'a Condition,
    inside: Vec<&'a MapTrial>,
    outside: Vec<&'a MapTrial>,
}

impl<'a> Split<'a> {
    fn new(condition: &'a Condition, passed: &[&'a MapTrial]) -> Self {
        let is_outside = |trial: &&MapTrial| condition.holds(trial) == Some(false);
        let (outside, inside) = passed.iter().copied().partition(is_outside);
        Split { condition, inside, outside }
    }

    /// The largest value below a threshold that has passed.
    fn nearest_miss(&self, scales: &[Scale]) -> Option<i128> {
        let (place, _) = self.condition.threshold(scales)?;
        self.outside.iter().filter_map(|trial| trial.values[place]).max()
    }

    fn is_telling(&self, scales: &[Scale], failed: &[&MapTrial], is_first: bool) -> bool {
        let (inside, outside) = (self.inside.len(), self.outside.len());
        let failures = failed.iter().filter(|trial| trial.origin != Origin::Disguised).count();
        let is_sharp = failures >= FEWEST_FAILURES.max(9 * inside) && outside >= FEWEST_PASSES;
        if let Condition::Past(_, end, least) = *self.condition {
            let (limit, miss) = (1 << ENDS[end].0, self.nearest_miss(scales).unwrap_or(0));
            let is_at_end = least - limit <= limit / 64 && miss >= limit / 2;
            // Not every problem has values near the end of a large type.
            let is_clean = ENDS[end].0 >= 31 && inside == 0 && least / 16 <= limit;
            return is_first
                && outside >= FEWEST_PASSES
                && (is_at_end && failures >= FEWEST_FAILURES.max(inside / 2)
                    || is_clean && failures >= 3 && miss >= limit / 16);
        } else if let Some((_, limit)) = self.condition.threshold(scales) {
            // Whatever fails rarely fails on large maps first, so only a clean cut counts.
            return is_sharp
                && self.nearest_miss(scales).is_some_and(|miss| miss >= limit - limit / 4);
        }
        let [failures, inside, outside] = [failed, &self.inside, &self.outside]
            .map(|trials| trials.iter().filter(|trial| trial.origin == Origin::Drawn).count());
        if self.condition.property(scales).is_some() {
            // What nearly every map has is no help, however true.
            let most_inside = if is_first { 8 * outside } else { outside };
            return outside >= FEWEST_PASSES / 2 && inside <= most_inside;
        }
        let within = |taken| (failures + inside - taken) as f64;
        let chance = (0..failures).map(|taken| within(taken) / (within(taken) + outside as f64));
        is_sharp || (chance.product::<f64>() < CHANCE && 3 * outside >= 2 * inside)
    }
}
