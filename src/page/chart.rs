//! Bar charts.

use std::collections::BTreeMap;

use itertools::Itertools;
use maud::{Markup, html};

use crate::present::Chart;
use crate::terminal::grouped;

/// How many values lie from each power of `base` up to the next, from the first that has any.
pub(crate) fn histogram(values: &[u64], base: u64) -> Vec<(String, usize)> {
    let most = values.iter().copied().max().unwrap_or(0);
    let lows = std::iter::successors(Some(1), |low: &u64| low.checked_mul(base));
    let bar = |low: u64| {
        let high = low.checked_mul(base).map_or(u64::MAX, |next| next - 1);
        let label = match low {
            _ if low == high => grouped(low),
            ..1_000_000_000 => format!("{}–{}", grouped(low), grouped(high)),
            _ => format!("from {low:e}"),
        };
        (label, values.iter().filter(|value| (low..=high).contains(value)).count())
    };
    lows.take_while(|&low| low <= most).map(bar).skip_while(|bar| bar.1 == 0).collect()
}

/// How some whole numbers of either sign are spread.
#[derive(Default)]
pub(crate) struct Spread {
    /// How many have each number of digits, with their sign. Zero has none.
    digits: BTreeMap<i32, usize>,
    /// How often each occurs, until there are too many to have a bar each.
    values: BTreeMap<i64, usize>,
    range: Option<(i64, i64)>,
}

impl Spread {
    const MOST_BARS: usize = 12;

    pub(crate) fn add(&mut self, value: i64) {
        let digits = value.unsigned_abs().checked_ilog10().map_or(0, |power| power as i32 + 1);
        *self.digits.entry(digits * value.signum() as i32).or_default() += 1;
        if self.values.len() <= Self::MOST_BARS {
            *self.values.entry(value).or_default() += 1;
        }
        let (least, most) = self.range.unwrap_or((value, value));
        self.range = Some((least.min(value), most.max(value)));
    }

    /// The least and the greatest.
    pub(crate) fn range(&self) -> Option<(i64, i64)> {
        self.range
    }

    /// A bar for each value, or else for each number of digits. Of many such, three share a bar.
    pub(crate) fn bars(&self) -> Vec<(String, usize)> {
        if self.values.len() <= Self::MOST_BARS {
            return self
                .values
                .iter()
                .map(|(&value, &count)| (signed(value.into()), count))
                .collect();
        }
        let ends = self.digits.keys().copied().minmax().into_option();
        let ((first, last), (least, most)) = ends.zip(self.range).unwrap_or_default();
        let stride = if last - first > Self::MOST_BARS as i32 { 3 } else { 1 };
        let groups = (first..=last)
            .chunk_by(|digits| digits.signum() * ((digits.abs() + stride - 1) / stride));
        let bar = |digits: Vec<i32>| {
            let ends = digits.iter().flat_map(|&digits| {
                let power = 10i128.pow(digits.unsigned_abs());
                [power / 10, power - 1].map(|end| end * i128::from(digits.signum()))
            });
            let ends = ends.map(|end| end.clamp(least.into(), most.into())).minmax().into_option();
            let label = <[i128; 2]>::from(ends.unwrap_or_default())
                .into_iter()
                .dedup()
                .map(signed)
                .join(" to ");
            (label, digits.iter().filter_map(|digits| self.digits.get(digits)).sum())
        };
        groups.into_iter().map(|(_, digits)| bar(digits.collect())).collect()
    }
}

/// A number for the label of a bar. A long one is rounded.
fn signed(number: i128) -> String {
    let sign = if number < 0 { "−" } else { "" };
    match number.unsigned_abs() {
        size @ ..10_000_000_000 => format!("{sign}{}", grouped(size)),
        size => format!("{sign}{:.1e}", size as f64).replace(".0e", "e"),
    }
}

pub(super) fn chart(Chart { title, hint, bars }: &Chart) -> Markup {
    let most = bars.iter().map(|&(_, count)| count).max().unwrap_or(0);
    html! {
        @if most > 0 { section {
            h2 { (title) }
            p.hint { (hint) }
            table.chart { @for (label, count) in bars { tr {
                th scope="row" { (label) }
                td { span.bar style={ "width:" ((count * 70).div_ceil(most)) "%" } {} (grouped(*count)) }
            } } }
        } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_has_its_bar() {
        let bars = histogram(&[1, 9, 10, u64::MAX], 10);
        assert_eq!(bars[..2], [("1–9".to_owned(), 2), ("10–99".to_owned(), 1)]);
        assert_eq!(bars[19..], [("from 1e19".to_owned(), 1)]);
    }

    #[test]
    fn a_spread_counts_every_value_of_either_sign() {
        let bars = |values: Vec<i64>| {
            let mut spread = Spread::default();
            values.into_iter().for_each(|value| spread.add(value));
            spread.bars().iter().map(|(label, count)| format!("{label}: {count}")).collect_vec()
        };
        assert_eq!(bars(vec![5, -1, 5]), ["−1: 1", "5: 2"]);
        assert_eq!(bars((-3..=20).collect()), ["−3 to −1: 3", "0: 1", "1 to 9: 9", "10 to 20: 11"]);
        let wide = bars((1..=20).chain([i64::MIN, i64::MAX]).collect());
        assert_eq!((&*wide[0], &*wide[8]), ("−9.2e18 to −1e18: 1", "1 to 999: 20"));
    }
}
