//! Two numbers of each record that belong together: the ends of a span, or a point.

use std::collections::HashSet;

use mazesmith_description::internal::Miss;

use super::plan::{Pair, Tie};
use super::step::Draft;
use super::{Filler, damage_words};
use crate::choices::Choices;
use crate::dice::pick;
use crate::values::catalog::RANDOM;
use crate::values::number::{Bounds, NumberSet};
use crate::values::sequence::{POINTS, Plane, Row, SPANS};

/// The pairs that the rules allow.
struct Allowed<'a> {
    sets: [&'a NumberSet<'a>; 2],
    tie: Tie,
}

impl Filler<'_, '_> {
    pub(super) fn draw_pair(&mut self, pair: &Pair, drafts: &mut [Draft]) -> Result<(), Miss> {
        let [first, second] = drafts.get_disjoint_mut(pair.lanes).expect("a pair has two lanes");
        if first.len() == 0 {
            return Ok(());
        }
        let ([spans, points], wish) = (pair.shares, self.wish);
        let point = self.choices.below(100);
        let are_spans = match wish.spans() {
            _ if self.old.is_some() => false,
            Some(_) if spans > 50 => true,
            Some(name) if spans > 0 && wish.profile == Some(name) => true,
            _ => wish.numbers.is_none() && point < spans,
        };
        let are_points = match wish.shape(&POINTS) {
            _ if self.old.is_some() || points == 0 => false,
            Some(shape) if wish.profile.is_some() => wish.profile == Some(shape.name),
            _ => (wish.numbers.is_none() || wish.is_extreme) && 100 - point <= points,
        };
        if are_spans {
            self.propose_spans(pair, [first, second]);
        } else if are_points {
            self.propose_points([first, second]);
        } else {
            self.propose(first);
            self.propose(second);
        }
        self.repeat(first);
        self.repeat(second);
        let allowed = Allowed { sets: [&first.set, &second.set], tie: pair.tie };
        let values = [&mut first.values[..], &mut second.values[..]];
        let done = match pair.after {
            Some(after) => allowed.chain(values, after),
            None => allowed.fit(values, pair.is_distinct, self.choices),
        };
        done.ok_or_else(|| Miss(pair.text.clone()))
    }

    fn propose_spans(&mut self, pair: &Pair, [first, second]: [&mut Draft; 2]) {
        let (a, b, len) = (first.set.bounds, second.set.bounds, first.len());
        let bounds = Bounds { low: a.low.min(b.low), high: a.high.max(b.high) };
        let shape = self
            .wish
            .spans()
            .and_then(|name| SPANS.named(name))
            .unwrap_or_else(|| self.shape(&SPANS));
        let is_far = matches!(shape.name, "whole" | "wide");
        let (mut spans, mut phrase) = (Vec::new(), shape.phrase);
        if let Some(places) =
            self.far_places(first.lane.index, |_| is_far && pair.tie.gap.is_none())
        {
            let places = &places[..places.len().min(if shape.name == "whole" { 2 } else { 8 })];
            let mut span = || [places[0], pick(self.choices, &places[1.min(places.len() - 1)..])];
            (spans, phrase) =
                ((0..len).map(|_| span()).collect(), "between the far ends of the graph");
        }
        let (_, ladder) = self.ladder_for(first, &NumberSet::new(bounds));
        let is_damaged = shape.name != RANDOM && self.wish.queries.is_none() && self.is_damaged();
        let mut row = Row { len, bounds, ladder, choices: self.choices };
        if spans.is_empty() {
            spans = (shape.build)(&mut row);
        }
        if pair.tie.gap.is_none() {
            spans.iter_mut().filter(|_| row.choices.chance(50)).for_each(|span| span.reverse());
        }
        (first.values, second.values) = spans.into_iter().map(|[low, high]| (low, high)).unzip();
        if is_damaged {
            let end = row.choices.below(2);
            row.damage([&mut first.values, &mut second.values][end]);
        }
        self.say(&[first.lane.var, second.lane.var], &[phrase, damage_words(is_damaged)]);
    }

    fn propose_points(&mut self, [first, second]: [&mut Draft; 2]) {
        let (shape, len) = (self.shape(&POINTS), first.len());
        let ((band, across), (_, upward)) =
            (self.ladder_for(first, &first.set), self.ladder_for(second, &second.set));
        let upward = if first.set.bounds == second.set.bounds { across.clone() } else { upward };
        let points = (shape.build)(&mut Plane {
            len,
            tops: [across.top(), upward.top()],
            choices: self.choices,
        });
        (first.values, second.values) =
            points.into_iter().map(|[x, y]| (across.at(x), upward.at(y))).unzip();
        let is_damaged = shape.name != RANDOM && self.is_damaged();
        if is_damaged {
            Row { len, bounds: second.set.bounds, ladder: upward, choices: self.choices }
                .damage(&mut second.values);
        }
        self.say(
            &[first.lane.var, second.lane.var],
            &[shape.phrase, &band.to_string(), damage_words(is_damaged)],
        );
    }
}

impl Allowed<'_> {
    /// The least second number from that one up that goes with the first.
    #[inline]
    fn second(&self, first: i64, from: i128) -> Option<i64> {
        let second = self.sets[1]
            .at_least(self.tie.gap.map_or(from, |gap| from.max(i128::from(first) + gap)))?;
        if self.tie.is_unequal && second == first {
            self.sets[1].at_least(i128::from(second) + 1)
        } else {
            Some(second)
        }
    }

    /// The pair itself, or else an allowed one near it.
    #[inline]
    fn near(&self, [a, b]: [i64; 2]) -> Option<[i64; 2]> {
        let [a, b] = if self.tie.gap.is_some() && b < a { [b, a] } else { [a, b] };
        let [a, b] = [self.sets[0].near(a), self.sets[1].near(b)];
        self.second(a, b.into()).map(|b| [a, b]).or_else(|| {
            let b = self.sets[1].bounds.high;
            let below =
                self.sets[0].at_most(i128::from(b) - self.tie.gap.unwrap_or(1)).map(|a| [a, b]);
            below.or_else(|| self.after([i64::MIN, i64::MIN]))
        })
    }

    /// The next allowed pair, by its first number and then by its second.
    fn after(&self, [a, b]: [i64; 2]) -> Option<[i64; 2]> {
        let firsts = std::iter::successors(self.sets[0].at_least(a.into()), |&a| {
            self.sets[0].at_least(i128::from(a) + 1)
        });
        // A first number has no second only at the end, or if it is the one second that there is.
        firsts.take(3).find_map(|first| {
            Some([
                first,
                self.second(first, if first == a { i128::from(b) + 1 } else { i128::MIN })?,
            ])
        })
    }

    /// A pair that has come before is moved ever farther. If that fails, the next unused one is taken in
    /// order, which passes each used one at most once.
    fn fit(
        &self,
        [firsts, seconds]: [&mut [i64]; 2],
        is_distinct: bool,
        choices: &mut dyn Choices,
    ) -> Option<()> {
        let (mut seen, mut cursor) =
            (HashSet::with_capacity(if is_distinct { firsts.len() } else { 0 }), [i64::MIN; 2]);
        for (first, second) in firsts.iter_mut().zip(seconds) {
            let (mut pair, mut tries) = (self.near([*first, *second])?, 0);
            while is_distinct && !seen.insert(pair) {
                tries += 1;
                pair = if tries <= 4 {
                    let reach = if tries == 4 { u64::MAX } else { 1 << (4 * tries - 3) };
                    let around = |value: i64| Bounds {
                        low: value.saturating_sub_unsigned(reach),
                        high: value.saturating_add_unsigned(reach),
                    };
                    let moved = |end: usize| {
                        Bounds::of(
                            around(pair[end]).interval().meet(self.sets[end].bounds.interval()),
                        )
                    };
                    self.near([moved(0)?.any(choices), moved(1)?.any(choices)])?
                } else {
                    cursor = self.after(cursor)?;
                    cursor
                };
            }
            [*first, *second] = pair;
        }
        Some(())
    }

    /// Puts all the ends in one order, so that each span begins so far `after` the one before it ends.
    fn chain(&self, [firsts, seconds]: [&mut [i64]; 2], after: i128) -> Option<()> {
        let mut ends = [&*firsts, &*seconds].concat();
        ends.sort_unstable();
        let gaps = [self.tie.gap?, after];
        let mut least = i128::MIN;
        for (place, end) in ends.iter_mut().enumerate() {
            let set = self.sets[place % 2];
            *end = set.at_least(least.max((*end).into())).unwrap_or(set.bounds.high);
            least = i128::from(*end) + gaps[place % 2];
        }
        let mut most = i128::MAX;
        for (place, end) in ends.into_iter().enumerate().rev() {
            let end = self.sets[place % 2].at_most(most.min(end.into()))?;
            [&mut *firsts, &mut *seconds][place % 2][place / 2] = end;
            most = i128::from(end) - gaps[1 - place % 2];
        }
        Some(())
    }
}
