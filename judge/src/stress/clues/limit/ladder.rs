//! Measures a program at rising sizes, and finds the power of the size by which its need grows.

use anyhow::Result;
use itertools::Itertools;

use super::Reading;

/// How many rungs must stand clear of the noise, and how many times the noise the highest should be.
const RUNGS: usize = 3;
const HIGH: f64 = 20.0;
/// It climbs no further than so many times the noise, even for want of rungs.
const HIGHEST: f64 = 32.0;
const MOST_RUNS: usize = 28;
/// How often the highest rungs are read again, at most, while they show no whole power.
const REREADINGS: usize = 3;
/// Each run that is stopped costs all that it was given.
const MOST_STOPPED: usize = 3;
/// Rungs are at least this factor apart.
const CLOSEST: f64 = 1.04;
/// Growth beyond this power is taken to follow no power.
const STEEP: f64 = 4.6;

/// A share of the size, and what the program needed there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rung {
    pub(super) share: f64,
    pub(super) need: f64,
}

/// The highest rungs, which agree on how the need grows.
#[derive(Debug)]
pub(super) struct Ladder {
    pub(super) rungs: Vec<Rung>,
    /// What it needs at any size, as for starting.
    pub(super) base: f64,
    /// The power, unless it is steep.
    pub(super) power: Option<f64>,
}

impl Ladder {
    /// Climbs from the `least` share towards the whole. A need below `floor` is noise.
    pub(super) fn climb(
        least: f64,
        floor: f64,
        read: &mut dyn FnMut(f64) -> Result<Reading>,
    ) -> Result<Option<Ladder>> {
        let (mut rungs, mut next) = (Vec::<Rung>::new(), Some(least));
        let (mut ceiling, mut stopped) = (1.0, 0);
        for _ in 0..MOST_RUNS {
            let Some(share) = next.filter(|&share| share < 1.0) else { break };
            match read(share)? {
                Reading::Took(need) => {
                    let place = rungs.partition_point(|rung| rung.share < share);
                    rungs.insert(place, Rung { share, need });
                }
                Reading::Over => (ceiling, stopped) = (share, stopped + 1),
                Reading::Nothing if 2.0 * share < ceiling => {
                    next = Some(2.0 * share).filter(|&it| rungs.iter().all(|rung| rung.share < it));
                    continue;
                }
                Reading::Nothing => break,
            }
            next = next_share(&rungs, floor, ceiling).filter(|_| stopped < MOST_STOPPED);
        }
        let (base, clear) = clear(&rungs, floor);
        let (mut rungs, mut best) = (clear[clear.len().saturating_sub(RUNGS)..].to_vec(), None);
        // Other work on the machine only ever adds to a reading, so the least of a few is taken.
        for _ in 0..if rungs.len() > 1 { REREADINGS } else { 0 } {
            for rung in &mut rungs {
                if let Reading::Took(need) = read(rung.share)? {
                    rung.need = rung.need.min(need);
                }
            }
            // What a tiny file needs may be needed besides, or be used again for a large one.
            let fits = [base, 0.0].into_iter().filter_map(|base| Ladder::fit(&rungs, base));
            best = fits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|fit| fit.0);
            if best.as_ref().is_some_and(|it| it.power.is_none_or(|power| power.fract() == 0.0)) {
                break;
            }
        }
        Ok(best)
    }

    /// The ladder of those rungs, and how far the powers between them differ.
    fn fit(rungs: &[Rung], base: f64) -> Option<(Ladder, f64)> {
        let slope = |(low, high): (&Rung, &Rung)| {
            ((high.need - base) / (low.need - base)).ln() / (high.share / low.share).ln()
        };
        let (least, most) = rungs.iter().tuple_windows().map(slope).minmax().into_option()?;
        let power = slope((rungs.first()?, rungs.last()?));
        let is_even = rungs.len() == RUNGS && least > 0.5 && most - least <= 0.4 + power / 4.0;
        let is_whole = (power - power.round()).abs() < 0.35;
        let power = (least <= STEEP).then(|| if is_whole { power.round() } else { power });
        let ladder = Ladder { rungs: rungs.to_vec(), base, power };
        (is_even || power.is_none()).then_some((ladder, most - least))
    }

    pub(super) fn top(&self) -> Rung {
        self.rungs[self.rungs.len() - 1]
    }

    /// What it should need at that share.
    pub(super) fn foretell(&self, share: f64) -> Option<f64> {
        let top = self.top();
        Some(self.base + (top.need - self.base) * (share / top.share).powf(self.power?))
    }
}

/// The least need, and the last rungs that are all clearly above it.
fn clear(rungs: &[Rung], floor: f64) -> (f64, &[Rung]) {
    let base = rungs.iter().map(|rung| rung.need).fold(f64::INFINITY, f64::min);
    let noisy = rungs.iter().rposition(|rung| rung.need - base < floor.max(base / 2.0));
    (base, &rungs[noisy.map_or(0, |place| place + 1)..])
}

/// Where to measure next, below the `ceiling`.
fn next_share(rungs: &[Rung], floor: f64, ceiling: f64) -> Option<f64> {
    let ((base, clear), top) = (clear(rungs, floor), rungs.last()?);
    let is_high = top.need - base >= floor * if clear.len() < RUNGS { HIGHEST } else { HIGH };
    let leap = if top.need - base < floor / 10.0 { 4.0 } else { 2.0 };
    let higher = [leap, 2.0].map(|leap| leap * top.share).into_iter().find(|&it| it < ceiling);
    if !is_high && higher.is_some() || clear.len() >= RUNGS {
        return higher.filter(|_| !is_high);
    }
    // The need rises fast or late, so the widest gap in which it does is halved.
    let shares = rungs[rungs.len() - clear.len() - 1..].iter().map(|rung| rung.share);
    let gaps = shares.chain((!is_high).then_some(ceiling)).tuple_windows();
    let (low, high) = gaps.max_by(|(a, b): &(f64, f64), (c, d)| (b / a).total_cmp(&(d / c)))?;
    (high / low > CLOSEST * CLOSEST).then(|| (low * high).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a program that takes 0.05 s to start, and is stopped after 2 s.
    fn climb(need: impl Fn(f64) -> f64) -> Option<Ladder> {
        let read = &mut |share| {
            let need = 0.05 + need(share);
            Ok(if need > 2.0 { Reading::Over } else { Reading::Took(need) })
        };
        Ladder::climb(1.0 / 65_536.0, 0.02, read).unwrap()
    }

    #[test]
    fn a_power_is_found_and_the_whole_is_foretold() {
        for (power, whole) in [(1.0, 2.5), (1.5, 9.0), (2.0, 90.0), (3.0, 4000.0), (4.0, 1e6)] {
            let ladder = climb(|share| whole * share.powf(power)).unwrap();
            assert!((ladder.power.unwrap() - power).abs() < 0.01, "{ladder:?}");
            assert!((ladder.foretell(1.0).unwrap() / whole - 1.0).abs() < 0.05, "{ladder:?}");
        }
    }

    #[test]
    fn what_follows_no_power_is_not_foretold() {
        let doubling = climb(|share| (40.0 * share).exp2() * 1e-8).unwrap();
        assert_eq!(doubling.foretell(1.0), None);
        assert!(climb(|share| if share > 0.6 { 9.0 } else { share / 100.0 }).is_none());
        assert!(climb(|share| if share > 0.1 { 0.5 } else { 0.0 }).is_none());
        assert!(climb(|_| 9.0).is_none());
    }
}
