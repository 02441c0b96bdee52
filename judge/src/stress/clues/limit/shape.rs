//! Whether it is the shape of a file that takes a program over a limit, or its size alone.

use anyhow::Result;
use itertools::Itertools;

use super::resource::{Resource, grouped};
use super::{Meter, Reading};
use crate::problem::Problem;
use crate::stress::clues::{DimensionKind, Sizing};

/// The shape matters if a random file needs no more than this part of the limit.
const FAR_BELOW: f64 = 0.4;
const MOST_PARTS: usize = 4;

pub(super) fn sentence<P: Problem>(
    meter: &mut Meter<P>,
    sizing: &dyn Sizing<P::Map>,
    file: &[P::Map],
    noun: &str,
) -> Result<Option<String>> {
    let Some(plain) = sizing.plain(file) else { return Ok(None) };
    let (resource, limit) = (meter.resource, meter.limit());
    let most = resource.cap(limit).min(limit);
    let size = size(sizing, file, noun);
    let need = match meter.read(Some(plain.clone()), most)? {
        Reading::Took(need) => need,
        Reading::Over if most == limit => {
            return Ok(Some(format!("It is over the limit on {size}, too.")));
        }
        _ => return Ok(None),
    };
    let on_plain = format!("On {size} it takes {}.", resource.spell(need));
    if need > FAR_BELOW * limit {
        return Ok(Some(on_plain));
    }
    // Those parts are named that are enough to mend it, each when it alone is made random.
    let (parts, mut causes) = (sizing.parts(file, &plain), Vec::new());
    let is_only = parts.len() == 1;
    for part in parts.into_iter().take(MOST_PARTS) {
        let most = most.min(1.25 * FAR_BELOW * limit);
        if is_only || matches!(meter.read(part.plain, most)?, Reading::Took(_)) {
            causes.push(part.words);
        }
    }
    let causes =
        if causes.is_empty() { String::new() } else { format!(" ({})", causes.iter().join("; ")) };
    let effect = if resource == Resource::Time { "slow" } else { "need so much" };
    Ok(Some(format!("It is the shape that makes it {effect}{causes}. {on_plain}")))
}

/// Words for a random file of that one's size, which is seldom that of the shrunk one.
fn size<M>(sizing: &dyn Sizing<M>, file: &[M], noun: &str) -> String {
    let values = file.iter().map(|map| sizing.values(map)).collect_vec();
    let (how, what) = match file.len() {
        1 => ("=", "random input".to_owned()),
        maps => ("up to", format!("{maps} random {noun}s")),
    };
    let dimensions = sizing.dimensions().into_iter().enumerate();
    let mut lengths =
        dimensions.filter(|it| it.1.kind != DimensionKind::Value).map(|(place, it)| {
            let most = values.iter().map(|values| values[place]).max().unwrap_or(0);
            format!("{} {how} {}", it.name, grouped(most))
        });
    match lengths.join(" and ") {
        lengths if lengths.is_empty() => what,
        lengths => format!("{what} with {lengths}"),
    }
}
