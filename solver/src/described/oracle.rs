//! What must hold for any bytes at all. The fuzz targets and the seeded tests both ask it.

use super::description::{Description, DescriptionParts};
use super::map::MapParts;
use super::notation::DescribedReading;
use crate::notation::{Notation, Reading};

/// Reads the bytes, and tells whether they are a valid file in the exact format.
///
/// # Errors
/// If what was read does not survive writing, if the blemishes do not tell whether the bytes are
/// exact, or if a valid map is outside the bounds that were inferred.
pub fn check_text(description: &Description, bytes: &[u8]) -> Result<bool, String> {
    let model = description.model();
    let mut reading = DescribedReading::new(description, bytes);
    let (mut maps, mut is_valid) = (Vec::new(), true);
    while let Some(map) = reading.next() {
        let Ok(map) = map else { return Ok(false) };
        let keeps_rules = reading.defects(&map).is_empty();
        if keeps_rules != model.first_breach(map.data()).is_none() {
            return Err(format!("the reader and the rules disagree on {map:?}"));
        }
        is_valid &= keeps_rules;
        maps.push(map);
    }
    if !is_valid || !reading.file_defects(false).is_empty() {
        return Ok(false);
    }
    let (written, is_exact) = (description.write(&maps), reading.blemishes().is_empty());
    if is_exact != (written == bytes) {
        return Err(format!("the blemishes are {:?} for {maps:?}", reading.blemishes()));
    }
    if description.read_maps(&written[..]).ok().as_ref() != Some(&maps) {
        return Err(format!("these do not survive writing: {maps:?}"));
    }
    for (var, variable) in model.variables.iter().enumerate() {
        let values = maps.iter().map(MapParts::data).flat_map(|map| {
            let records = variable.home.list().map_or(1, |list| map.lists[list].len);
            (0..records).map(move |record| map.get(model, var, record))
        });
        let mut values = values.filter(|_| model.template.counter != Some(var));
        if let Some(value) = values.find(|&value| !variable.bounds.contains(value.into())) {
            return Err(format!("{} is {value}, outside {:?}", variable.name, variable.bounds));
        }
    }
    Ok(is_exact)
}
