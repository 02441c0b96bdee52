//! Bar charts.

use maud::{Markup, html};

use crate::present::Chart;
use crate::terminal::grouped;

/// How many values lie from each power of `base` up to the next.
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
    lows.take_while(|&low| low <= most).map(bar).collect()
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
}
