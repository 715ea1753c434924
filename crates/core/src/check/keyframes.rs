//! Keyframes against the fields that they drive.

use super::structure::require;
use super::values::{check_count, number};
use crate::model::{AnimatedField, KeyValue};
use crate::param::{ANIMATE_KEY, FieldPath, Record, animatable_fields, animation_of};
use crate::problem::suggestion;
use crate::{Problem, limits};

/// Checks the keys of one record, which is at `path`.
pub(super) fn check_keyframes(record: &dyn Record, path: &FieldPath) -> Result<(), Problem> {
    let Some(animation) = animation_of(record) else { return Ok(()) };
    let path = path.join(ANIMATE_KEY);
    number(animation.delay, [-limits::SECONDS, limits::SECONDS], &path.join("delay"))?;
    check_count(animation.fields.len(), limits::LIST_ITEMS, &path)?;
    let driven = if animation.is_empty() { Vec::new() } else { animatable_fields(record) };
    for (index, field) in animation.fields.iter().enumerate() {
        let path = path.join(field.path.as_str());
        let is_taken = ["loop", "delay"].contains(&field.path.as_str())
            || animation.fields[..index].iter().any(|other| other.path == field.path);
        require(!is_taken, &path, "this name is used twice")?;
        check_times(field, &path)?;
        let driven = driven.iter().find(|driven| driven.path == field.path);
        let like = driven.map_or(field.keys[0].value, |driven| driven.neutral);
        let limits = driven.map_or(limits::ANY_NUMBER, |driven| driven.field.limits);
        for (index, key) in field.keys.iter().enumerate() {
            let (form, count) = match like {
                KeyValue::Number(_) => ("a number", 1),
                KeyValue::Vector(_) => ("a vector, [x, y] or [x, y, z]", 3),
                KeyValue::Color(_) => ("a colour such as \"#ff6400\"", 0),
            };
            require(key.value.is_like(like), &path.join(index), &format!("this key must hold {form}"))?;
            key.value.numbers()[..count]
                .iter()
                .try_for_each(|&value| number(value, limits, &path.join(index)))?;
        }
    }
    Ok(())
}

fn check_times(field: &AnimatedField, path: &FieldPath) -> Result<(), Problem> {
    require(!field.keys.is_empty(), path, "at least one key is needed")?;
    check_count(field.keys.len(), limits::KEYFRAMES, path)?;
    let mut earliest = 0.0;
    for (index, key) in field.keys.iter().enumerate() {
        if !(earliest..=limits::SECONDS).contains(&key.time) {
            let message = format!(
                "this key is at {} s; keys must be in order, from 0 to {}",
                key.time,
                limits::SECONDS
            );
            return Err(Problem::new(&path.join(index), message));
        }
        earliest = key.time;
    }
    Ok(())
}

/// A warning for each field that has keys but takes none. They are kept, as a change of shape may bring it back.
pub(super) fn unused_keyframes(record: &dyn Record, path: &FieldPath) -> Vec<Problem> {
    let Some(animation) = animation_of(record).filter(|animation| !animation.is_empty()) else {
        return Vec::new();
    };
    let driven = animatable_fields(record);
    let unused =
        animation.fields.iter().filter(|field| driven.iter().all(|driven| driven.path != field.path));
    let warning = |field: &AnimatedField| {
        let hint = suggestion(&field.path, driven.iter().map(|driven| driven.path.as_str()));
        let message =
            format!("no such field can be animated here, so these keyframes are kept but not used{hint}");
        Problem::new(&path.join(ANIMATE_KEY).join(field.path.as_str()), message)
    };
    unused.map(warning).collect()
}
