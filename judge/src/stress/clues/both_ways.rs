//! Tries whether a property is what makes a program fail.
//!
//! A shrunk map fails no more after nearly any change, so taking a property out of it proves little.
//! The proof is pairs of fresh maps that differ in little else, of which one has the property and
//! fails, and the other lacks it and passes. One failure without it is the end of the matter.

use std::collections::HashSet;

use anyhow::Result;
use mazesmith_generator::internal::Seeded;

use super::SEED;
use super::diagnosis::Diagnose;
use super::experiment_runner::ExperimentRunner;
use super::experiments::Measure;
use super::run_log::Origin;
use crate::problem::source::Stage::{Medium, Small, Tiny};
use crate::problem::source::{Slot, Source};
use crate::work::fingerprint;

/// How many pairs it takes, and in how many of them the property must have been put in by an edit.
const PAIRS: usize = 8;
const PUT_IN: usize = 3;
/// So many fresh maps are run without the property in any case.
const LEAST_MAPS: u64 = 40;
/// It gives up when there have been more fresh maps than so many for each pair and for three more.
const MAPS_FOR_A_PAIR: u64 = 40;
const MOST_MAPS: u64 = 450;
/// In how many ways the property is taken out of each map that is known to fail.
const REMOVALS: usize = 3;
/// How often its own edit is tried on a map, and then any edit.
const OWN_EDITS: usize = 8;
const OTHER_EDITS: usize = 16;

/// How many pairs have shown that the program fails with that property, if they are enough.
pub(super) fn pairs<P: Diagnose>(
    runner: &mut ExperimentRunner<P>,
    source: &dyn Source<P::Map>,
    property: &Measure<P::Map>,
) -> Result<Option<usize>> {
    let Some(edit) = &property.edit else { return Ok(None) };
    let has = |map: &P::Map| (property.of)(map) == 1;
    let choices = &mut Seeded::new(SEED, u64::MAX - 1);
    let mut turned = |map: &P::Map| {
        let wanted = !has(map);
        (0..OWN_EDITS + OTHER_EDITS).find_map(|tries| {
            let new = match tries < OWN_EDITS {
                true => edit(map, wanted, choices),
                false => source.vary(map, &[], choices),
            };
            new.filter(|new| has(new) == wanted)
        })
    };
    for map in runner.notes.all_specimens() {
        for without in (0..REMOVALS).filter_map(|_| turned(&map)) {
            if runner.fails(&without, Origin::Edited)? == Some(true) {
                return Ok(None);
            }
        }
    }
    let (mut pairs, mut put_in) = (HashSet::new(), 0);
    for file in 0..MOST_MAPS {
        let is_shown = pairs.len() >= PAIRS && put_in >= PUT_IN;
        if is_shown && file >= LEAST_MAPS {
            return Ok(Some(pairs.len()));
        } else if file > MAPS_FOR_A_PAIR * (pairs.len() as u64 + 3) {
            break;
        }
        let stage = [Small, Tiny, Small, Medium][file as usize % 4];
        let slot = Slot { stage, file, turn: 0, index: 0 };
        let Ok(fresh) = source.draw(slot, &[], &mut Seeded::new(SEED + 1, file)) else { continue };
        // Where most maps have it, some are rid of it first, so that it can be put in.
        let rid = if file % 3 == 0 && has(&fresh) { turned(&fresh) } else { None };
        let fresh = rid.unwrap_or(fresh);
        let (is_put_in, Some(other)) = (!has(&fresh), turned(&fresh)) else { continue };
        let [with, without] = if is_put_in { [other, fresh] } else { [fresh, other] };
        let is_wanted = pairs.len() < PAIRS || is_put_in && put_in < PUT_IN;
        let fails = is_wanted && runner.fails(&with, Origin::Edited)? == Some(true);
        if fails || file < LEAST_MAPS {
            match runner.fails(&without, Origin::Edited)? {
                Some(true) => break,
                Some(false) if fails && pairs.insert(fingerprint(&without)) => {
                    put_in += usize::from(is_put_in);
                }
                _ => {}
            }
        }
    }
    Ok(None)
}
