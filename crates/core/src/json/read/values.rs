//! Reading plain values: those whose form is the same in every version, and that give no warnings.

use serde_json::Value;

use super::Result;
use crate::Problem;
use crate::model::{Point, Range, Rgb, Vector};
use crate::param::FieldPath;

pub(super) fn expected(form: &str, found: &Value, path: &FieldPath) -> Problem {
    let text = if found.is_null() { "nothing".to_owned() } else { found.to_string() };
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    Problem::new(path, format!("expected {form}, found {shown}{more}"))
}

pub(super) fn items<T>(
    value: &Value,
    path: &FieldPath,
    form: &str,
    mut item: impl FnMut(&Value, &FieldPath) -> Result<T>,
) -> Result<Vec<T>> {
    let values = value.as_array().ok_or_else(|| expected(form, value, path))?;
    crate::check::check_count(values.len(), crate::limits::LIST_ITEMS, path)?;
    values.iter().enumerate().map(|(index, value)| item(value, &path.join(index))).collect()
}

pub(super) fn switch(value: &Value, path: &FieldPath) -> Result<bool> {
    let quoted = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
    value.as_bool().or_else(quoted).ok_or_else(|| expected("true or false", value, path))
}

pub(super) fn number(value: &Value, path: &FieldPath) -> Result<f64> {
    let quoted = || value.as_str()?.trim().parse().ok();
    let number = value.as_f64().or_else(quoted).filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| expected("a finite number such as 2 or 0.5", value, path))
}

pub(in crate::json) fn whole(value: &Value, path: &FieldPath) -> Result<u32> {
    let fits = number(value, path).ok().filter(|&number| f64::from(number as u32) == number);
    fits.map(|number| number as u32)
        .ok_or_else(|| expected("a whole number from 0 to 4294967295", value, path))
}

pub(super) fn text(value: &Value, path: &FieldPath) -> Result<String> {
    value.as_str().map(str::to_owned).ok_or_else(|| expected("text in quotes", value, path))
}

pub(super) fn range(value: &Value, path: &FieldPath) -> Result<Range> {
    match value.as_array().map(Vec::as_slice) {
        Some([from, to]) => Ok(Range::new(number(from, &path.join(0))?, number(to, &path.join(1))?)),
        _ => number(value, path)
            .map(Range::fixed)
            .map_err(|_| expected("a finite number or [low, high]", value, path)),
    }
}

pub(super) fn vector(value: &Value, path: &FieldPath) -> Result<Vector> {
    let form = "[x, y] or [x, y, z]";
    match items(value, path, form, number)?[..] {
        [x, y] => Ok(Vector::xy(x, y)),
        [x, y, z] => Ok(Vector::new(x, y, z)),
        _ => Err(expected(form, value, path)),
    }
}

pub(super) fn point(value: &Value, path: &FieldPath) -> Result<Point> {
    match value {
        Value::String(name) => Ok(Point::Input(name.clone())),
        Value::Array(_) => vector(value, path).map(Point::At),
        _ => Err(expected("[x, y], [x, y, z] or the name of a point input", value, path)),
    }
}

pub(super) fn stops<T>(
    value: &Value,
    path: &FieldPath,
    mut color: impl FnMut(&Value, &FieldPath) -> Result<T>,
) -> Result<Vec<(f64, T)>> {
    items(value, path, "keys, [[t, colour], ...]", |value, path| match value.as_array().map(Vec::as_slice) {
        Some([t, shade]) => Ok((number(t, &path.join(0))?, color(shade, &path.join(1))?)),
        _ => Err(expected("a key, [t, colour]", value, path)),
    })
}

pub(super) fn rgb(value: &Value, path: &FieldPath) -> Result<Rgb> {
    let form = "a colour such as \"#ff6400\" (opacity goes in \"alpha\")";
    value.as_str().and_then(Rgb::parse).ok_or_else(|| expected(form, value, path))
}
