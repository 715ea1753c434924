//! A config's JSON, read kindly: keys in any case, and numbers as strings.

use serde_json::Value;
use sparkloom_core::limits;
use sparkloom_core::model::{Range, Rgb, Vector};

use crate::curve;
use crate::error::{Parsed, fault};
use crate::import::text;

/// A value, perhaps absent, and the path to it for messages.
#[derive(Clone)]
pub(super) struct Config<'a> {
    pub(super) value: &'a Value,
    pub(super) path: String,
}

impl<'a> Config<'a> {
    pub(super) fn new(value: &'a Value, path: &str) -> Self {
        Self { value, path: path.to_owned() }
    }

    pub(super) fn get(&self, key: &str) -> Self {
        let members = self.value.as_object().into_iter().flatten();
        let any_case = || members.into_iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        let value = self.value.get(key).or_else(|| any_case().map(|(_, value)| value));
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        Self { value: value.unwrap_or(&Value::Null), path }
    }

    pub(super) fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub(super) fn items(&self) -> Parsed<Vec<Self>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) if items.len() > 4096 => {
                fault!("{} has more items than the limit of 4096", self.path)
            }
            Value::Array(items) => Ok(items
                .iter()
                .enumerate()
                .map(|(i, value)| Self { value, path: format!("{}[{i}]", self.path) })
                .collect()),
            _ => fault!("{} must be a list", self.path),
        }
    }

    /// Cut to a length that no name or formula reaches, since an animation repeats its names.
    pub(super) fn text(&self) -> String {
        match self.value {
            Value::String(text) => text.trim().chars().take(text::LONGEST_PATH).collect(),
            Value::Null => String::new(),
            other => other.to_string().chars().take(text::LONGEST_PATH).collect(),
        }
    }

    /// The text in lower case, to compare with a keyword.
    pub(super) fn word(&self) -> String {
        self.text().to_lowercase()
    }

    pub(super) fn required(&self) -> Parsed<f64> {
        if !self.is_given() {
            fault!("{} is missing", self.path);
        }
        text::number(&self.text(), &self.path)
    }

    pub(super) fn or(&self, absent: f64) -> Parsed<f64> {
        if self.is_given() { self.required() } else { Ok(absent) }
    }

    /// The number if it is above zero, which is how Pixi tells whether most settings are in use.
    pub(super) fn positive(&self) -> Parsed<Option<f64>> {
        Ok(Some(self.or(0.0)?).filter(|&number| number > 0.0))
    }

    pub(super) fn switch(&self) -> Parsed<bool> {
        if self.is_given() { text::switch(&self.text(), &self.path) } else { Ok(false) }
    }

    fn require_object(&self, members: &str) -> Parsed<()> {
        if self.is_given() && !self.value.is_object() {
            fault!("{} must be an object with {members}", self.path);
        }
        Ok(())
    }

    /// Between two members; one that is missing takes the other's value.
    pub(super) fn range(&self, min: &str, max: &str) -> Parsed<Range> {
        self.require_object(&format!("{min} and {max}"))?;
        let from = self.get(min).or(self.get(max).or(0.0)?)?;
        Ok(Range::new(from, self.get(max).or(from)?))
    }

    /// Its `x` and `y`, with +y turned up.
    pub(super) fn vector(&self) -> Parsed<Vector> {
        self.require_object("x and y")?;
        Ok(Vector::xy(self.get("x").or(0.0)?, -self.get("y").or(0.0)?))
    }

    pub(super) fn color(&self) -> Parsed<[f64; 3]> {
        let word = self.word();
        let digits = word.trim_start_matches('#').trim_start_matches("0x");
        // Eight digits begin with an alpha that Pixi does not use.
        match Rgb::parse(digits.get(2..).filter(|_| digits.len() == 8).unwrap_or(digits)) {
            Some(color) => Ok(color.to_unit()),
            None => fault!(
                "{} is {:?}, which is not a colour like \"#ff8800\"",
                self.path,
                text::excerpt(&self.text())
            ),
        }
    }

    /// A list or `{ start, end }` as a curve over life, with its own ease and the emitter's applied.
    pub(super) fn curve<const N: usize>(
        &self,
        emitter_ease: &Ease,
        value: impl Fn(&Self) -> Parsed<[f64; N]>,
    ) -> Parsed<curve::Points<N>> {
        self.require_object("a list, or start and end")?;
        let key =
            |item: &Self| Ok((item.get("time").required()?.clamp(0.0, 1.0), value(&item.get("value"))?));
        let mut keys = self.get("list").items()?.iter().map(key).collect::<Parsed<Vec<_>>>()?;
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        if keys.is_empty() {
            let (start, end) = (self.get("start"), self.get("end"));
            keys = vec![(0.0, value(&start)?), (1.0, value(if end.is_given() { &end } else { &start })?)];
        }
        // Pixi mixes a list of two keys even if it is stepped.
        let is_stepped = self.get("isStepped").switch()? && keys.get(1).is_some_and(|key| key.0 < 1.0);
        let own_ease = Ease::read(&self.get("ease"))?;
        if !is_stepped
            && own_ease.0.is_empty()
            && emitter_ease.0.is_empty()
            && keys.len() <= limits::LIST_ITEMS
        {
            return Ok(keys);
        }
        let corners: Vec<_> = keys.iter().take(256).map(|key| key.0).collect();
        Ok(curve::trace(&corners, |t| {
            let t = own_ease.at(emitter_ease.at(t));
            let held = keys[keys.partition_point(|key| key.0 <= t).max(1) - 1].1;
            if is_stepped { held } else { curve::at(&keys, t) }
        }))
    }
}

/// Quadratic Bézier segments, `[start, control, end]`, that share 0 to 1 equally. With none it is linear.
pub(super) struct Ease(Vec<[f64; 3]>);

impl Ease {
    pub(super) fn read(config: &Config<'_>) -> Parsed<Self> {
        let segment = |item: &Config<'_>| {
            Ok([item.get("s").required()?, item.get("cp").required()?, item.get("e").required()?])
        };
        config.items()?.iter().map(segment).collect::<Parsed<_>>().map(Self)
    }

    fn at(&self, t: f64) -> f64 {
        let along = t * self.0.len() as f64;
        let index = (along as usize).min(self.0.len().saturating_sub(1));
        self.0.get(index).map_or(t, |&[start, control, end]| {
            let t = along - index as f64;
            start + t * (2.0 * (1.0 - t) * (control - start) + t * (end - start))
        })
    }
}
