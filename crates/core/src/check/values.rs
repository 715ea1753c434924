//! Each value against its own field's limits.

use super::keyframes::check_keyframes;
use crate::model::{Color, Easing, Keys, Point, Range, Texture, Track};
use crate::param::{Field, FieldPath, Record, Slot, walk};
use crate::{Problem, limits};

type Checked = Result<(), Problem>;

pub(crate) fn check_values(record: &dyn Record) -> Checked {
    first_error(record, check_slot)?;
    check_keyframes(record, &FieldPath::default())
}

/// Runs `check` on every value under `record`, up to the first that fails.
pub(super) fn first_error(
    record: &dyn Record,
    mut check: impl FnMut(&FieldPath, &Field, Slot<'_>) -> Checked,
) -> Checked {
    let mut result = Ok(());
    walk(record, &mut |path, field, slot| {
        if result.is_ok() {
            result = check(path, field, slot);
        }
    });
    result
}

pub(crate) fn check_count(count: usize, max_value: usize, path: &FieldPath) -> Checked {
    if count > max_value {
        return Err(Problem::new(path, format!("there are {count} of these; the limit is {max_value}")));
    }
    Ok(())
}

fn check_slot(path: &FieldPath, field: &Field, slot: Slot<'_>) -> Checked {
    let within = |numbers: &[f64]| numbers.iter().try_for_each(|&x| number(x, field.limits, path));
    match slot {
        Slot::Whole(value) => within(&[f64::from(*value)]),
        Slot::Number(value) => within(&[*value]),
        Slot::Numbers(values) => within(values),
        Slot::Range(value) => range(*value, field.limits, path),
        Slot::Vector(value) | Slot::Point(Point::At(value)) => within(&value.to_array()),
        Slot::RandomVector(value) => {
            value.axes().into_iter().try_for_each(|axis| range(axis, field.limits, path))
        }
        Slot::Keys(value) => keys(value, field.limits, path),
        Slot::Track(value) => track(value, field.limits, path),
        Slot::Gradient(value) => times(value.0.iter().map(|key| key.0), path),
        Slot::ColorTrack(value) => {
            times(value.keys.iter().map(|key| key.0), &path.join("keys"))?;
            value.keys.iter().try_for_each(|(_, color)| match color {
                Color::Pick(colors) if colors.is_empty() => {
                    Err(Problem::new(path, "\"pick\" needs a colour"))
                }
                Color::Pick(colors) => check_count(colors.len(), limits::LIST_ITEMS, path),
                _ => Ok(()),
            })
        }
        Slot::Texture(Texture::File(file)) if file.is_empty() => Err(Problem::new(
            path,
            "the path is empty; give an image file or a texture such as \"builtin:soft\"",
        )),
        Slot::Record(record) => check_keyframes(record, path),
        Slot::List(list) => check_count(list.count(), field.max_items, path),
        _ => Ok(()),
    }
}

pub(super) fn number(value: f64, [low, high]: [f64; 2], path: &FieldPath) -> Checked {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    let shown = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    Err(Problem::new(path, format!("{shown} is outside the limits; it must be from {low} to {high}")))
}

fn range(value: Range, limits: [f64; 2], path: &FieldPath) -> Checked {
    number(value.from, limits, path).and_then(|()| number(value.to, limits, path))
}

fn times(times: impl ExactSizeIterator<Item = f64>, path: &FieldPath) -> Checked {
    if times.len() == 0 {
        return Err(Problem::new(path, "at least one key is needed"));
    }
    check_count(times.len(), limits::LIST_ITEMS, path)?;
    let mut earliest = 0.0;
    for (index, t) in times.enumerate() {
        if !(earliest..=1.0).contains(&t) {
            let message = format!("this key is at {t}; keys must be in order, from 0 to 1");
            return Err(Problem::new(&path.join(index), message));
        }
        earliest = t;
    }
    Ok(())
}

fn keys(keys: &Keys, limits: [f64; 2], path: &FieldPath) -> Checked {
    times(keys.0.iter().map(|key| key.t), path)?;
    keys.0.iter().enumerate().try_for_each(|(index, key)| number(key.value, limits, &path.join(index)))
}

/// The ends obey the field's limits. Curves and factors may overshoot them, as the simulation clamps.
fn track(track: &Track, limits: [f64; 2], path: &FieldPath) -> Checked {
    let start = if track.as_range().is_some() { path.clone() } else { path.join("start") };
    range(track.start, limits, &start)?;
    track.end.map_or(Ok(()), |end| range(end, limits, &path.join("end")))?;
    range(track.change, limits::ANY_NUMBER, &path.join("change"))?;
    range(track.scale, limits::ANY_NUMBER, &path.join("scale"))?;
    if let Easing::Keys(ease) = &track.ease {
        keys(ease, limits::ANY_NUMBER, &path.join("ease"))?;
    }
    for (key, curve) in [("curve", &track.curve), ("second_curve", &track.second_curve)] {
        curve.as_ref().map_or(Ok(()), |curve| keys(curve, limits::ANY_NUMBER, &path.join(key)))?;
    }
    for (key, tangents) in [("tangents", &track.tangents), ("second_tangents", &track.second_tangents)] {
        check_count(tangents.len(), limits::LIST_ITEMS, &path.join(key))?;
        tangents
            .as_flattened()
            .iter()
            .try_for_each(|&slope| number(slope, limits::ANY_NUMBER, &path.join(key)))?;
    }
    range(track.bounds(), limits::ANY_NUMBER, path)
}
