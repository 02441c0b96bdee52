//! How a program's need grows, on smaller files of the shape of the one that failed.

use anyhow::Result;
use itertools::Itertools;

use super::ladder::{Ladder, Rung};
use super::resource::{Resource, grouped};
use super::{Meter, Reading};
use crate::problem::Problem;
use crate::stress::clues::{Dimension, DimensionKind, Sizing};

/// A dimension is scaled if it is the first of these; or, if none of its kind is, the second.
const LARGE: [u64; 2] = [64, 8];
/// No share is below 2 to the power of minus this.
const MOST_HALVINGS: u32 = 30;
/// A dimension matters if half of it takes no more than this part of the need.
const MATTERS: f64 = 0.8;
/// Smaller files that foretell less than this part of the limit have lost what made it fail.
const LEAST_FORETOLD: f64 = 0.7;

/// A file, and the dimensions of its maps and then their number.
struct Scaler<'a, M> {
    sizing: &'a dyn Sizing<M>,
    file: &'a [M],
    dimensions: Vec<Dimension>,
}

impl<M> Scaler<'_, M> {
    /// The greatest of each dimension in a file.
    fn values(&self, file: &[M]) -> Vec<u64> {
        let greater = |a: Vec<u64>, b| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect();
        let values = file.iter().map(|map| self.sizing.values(map)).reduce(greater);
        values.into_iter().flatten().chain([file.len() as u64]).collect()
    }

    /// The file with that share of those dimensions, and half as much again of the `halved` one.
    fn scaled(&self, group: &[usize], share: f64, halved: Option<usize>) -> Option<Vec<M>> {
        let mut shares = vec![1.0; self.dimensions.len()];
        group.iter().for_each(|&place| shares[place] = share);
        halved.into_iter().for_each(|place| shares[place] /= 2.0);
        let maps = (self.file.len() as f64 * shares.pop()?).round().max(1.0) as usize;
        self.file[..maps].iter().map(|map| self.sizing.scaled(map, &shares)).collect()
    }
}

/// A sentence, and what the program should need for that file.
pub(super) fn find<P: Problem>(
    meter: &mut Meter<P>,
    sizing: &dyn Sizing<P::Map>,
    file: &[P::Map],
    noun: &str,
) -> Result<Option<(String, f64)>> {
    let name = format!("the number of {noun}s");
    let mut dimensions = sizing.dimensions();
    dimensions.push(Dimension { name, kind: DimensionKind::Maps, most: file.len() as u64 });
    let scaler = Scaler { sizing, file, dimensions };
    let (whole, resource) = (scaler.values(file), meter.resource);
    let cap = resource.cap(meter.limit());
    for kind in [DimensionKind::Length, DimensionKind::Value, DimensionKind::Maps] {
        let at_least = |least: u64| {
            let all = scaler.dimensions.iter().zip(&whole);
            all.positions(|(it, &value)| it.kind == kind && value >= least).collect_vec()
        };
        let Some(group) = LARGE.map(at_least).into_iter().find(|it| !it.is_empty()) else {
            continue;
        };
        let largest = group.iter().map(|&place| whole[place]).max().unwrap_or(1);
        let least = 0.5f64.powi((largest.ilog2() - 1).min(MOST_HALVINGS) as i32);
        let read = &mut |share| meter.read(scaler.scaled(&group, share, None), cap);
        let Some(ladder) = Ladder::climb(least, resource.floor(), read)? else { continue };
        let need = ladder.foretell(1.0).unwrap_or(f64::INFINITY);
        if need < LEAST_FORETOLD * meter.limit() {
            continue;
        }
        let (top, mut named) = (ladder.top(), Vec::new());
        let most = ladder.base + MATTERS * (top.need - ladder.base);
        for &place in group.iter().filter(|_| group.len() > 1) {
            let halved = scaler.scaled(&group, top.share, Some(place));
            let is_idle = meter.read(halved.clone(), most)? == Reading::Over
                && meter.read(halved, most)? == Reading::Over;
            named.extend((!is_idle).then_some(place));
        }
        let named = if named.is_empty() { group.clone() } else { named };
        return Ok(sentence(&scaler, &group, &named, &ladder, resource).map(|it| (it, need)));
    }
    Ok(None)
}

/// Of the `group` that was scaled, those that are `named` matter.
fn sentence<M>(
    scaler: &Scaler<M>,
    group: &[usize],
    named: &[usize],
    ladder: &Ladder,
    resource: Resource,
) -> Option<String> {
    let (dimensions, lead) = (&scaler.dimensions, named[0]);
    let mut names = named.iter().map(|&place| &dimensions[place].name).join(" and ");
    let follows = |it: &&Dimension| named.iter().any(|&own| it.kind == DimensionKind::Follows(own));
    let followers = dimensions.iter().filter(follows).map(|it| &it.name).join(" and ");
    let along =
        if followers.is_empty() { followers } else { format!(", with {followers} in step") };
    let value = |rung: &Rung| Some(scaler.values(&scaler.scaled(group, rung.share, None)?)[lead]);
    let values: Vec<_> = ladder.rungs.iter().map(value).collect::<Option<_>>()?;
    if !values.iter().all_unique() {
        return None;
    }
    let seen = ladder.rungs.iter().zip(values).enumerate().map(|(index, (rung, value))| {
        let name = &dimensions[lead].name;
        let at = if index == 0 { format!("where {name} is") } else { "at".to_owned() };
        format!("{} {at} {}", resource.spell(rung.need), grouped(value))
    });
    let seen = seen.format(", ");
    let (noun, more) =
        if resource == Resource::Time { ("time", "as long") } else { ("memory", "the memory") };
    let Some(power) = ladder.power else {
        return Some(format!("Its {noun} shoots up with {names}{along}: {seen}."));
    };
    let factor = match power.exp2() {
        2.0 => "twice".to_owned(),
        factor if factor < 3.5 => format!("{factor:.1} times"),
        factor => format!("{factor:.0} times"),
    };
    // Where one dimension of one map is all that matters, the judge will have the largest.
    let (whole, most) = (scaler.values(scaler.file)[lead], dimensions[lead].most);
    let is_alone = scaler.file.len() == 1 && named.len() == 1 && most / 1000 <= whole;
    let goal = if is_alone { most.max(whole) } else { whole };
    let need = resource.spell_roughly(ladder.foretell(goal as f64 / whole as f64)?);
    names += if named.len() > 1 { " double" } else { " doubles" };
    Some(format!(
        "It takes {factor} {more} when {names}{along}: {seen}. That makes about {need} at {}.",
        grouped(goal)
    ))
}
