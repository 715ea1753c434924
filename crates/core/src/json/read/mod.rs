//! From JSON values to the model. Only form is checked here; limits are `check`'s job.

mod values;

use serde_json::{Map, Value};

pub(super) use self::values::whole;
use self::values::{expected, items, number, point, range, rgb, stops, switch, text, vector};
use crate::Problem;
use crate::model::{
    AnimatedField, Animation, Builtin, Color, ColorTrack, Ease, Easing, Key, KeyValue, Keyframe, Keys, Rgb,
    Texture,
};
use crate::param::{Alternative, Choice, Field, FieldPath, KIND_KEY, List, Record, SlotMut, Unknown};
use crate::problem::suggestion;

type Result<T> = std::result::Result<T, Problem>;

/// More warnings than this would help nobody, and each one costs a search of the text.
const MAX_WARNINGS: usize = 100;
const RANDOM_COLOR_KEYS: [&str; 4] = ["pick", "between", "min", "max"];

pub(super) struct Reader {
    /// What a later version brought is not read.
    version: u32,
    pub(super) warnings: Vec<Problem>,
}

impl Reader {
    pub(super) fn new(version: u32) -> Self {
        Self { version, warnings: Vec::new() }
    }

    pub(super) fn record(
        &mut self,
        record: &mut dyn Record,
        value: &Value,
        path: &mut FieldPath,
    ) -> Result<()> {
        // The kind comes first, since it decides what other fields there are.
        if let Some(kind) = record.kind_mut() {
            match value {
                Value::String(_) => return self.choice(kind, value, path),
                Value::Object(object) => {
                    self.choice(kind, object.get(KIND_KEY).unwrap_or(&Value::Null), &path.join(KIND_KEY))?;
                }
                _ => {}
            }
        }
        let object = value.as_object().ok_or_else(|| expected("an object, { ... }", value, path))?;
        let (fields, later): (Vec<&Field>, Vec<&Field>) =
            record.fields().into_iter().partition(|field| field.since <= self.version);
        for field in &fields {
            match (object.get(field.key).filter(|value| !value.is_null()), record.get_mut(field.key)) {
                (Some(value), Some(param)) => {
                    path.within(field.key, |path| self.field(param.slot_mut(), field, value, path))?;
                }
                (None, _) if field.required => {
                    return Err(Problem::new(path, format!("{:?} is missing", field.key)));
                }
                _ => {}
            }
        }
        let known: Vec<_> = fields.iter().map(|field| field.key).collect();
        self.keep_unknown(object, &known, &later, record.unknown_mut(), path);
        Ok(())
    }

    /// `later` are the fields that a later version brought.
    fn keep_unknown(
        &mut self,
        object: &Map<String, Value>,
        known: &[&str],
        later: &[&Field],
        kept: &mut Unknown,
        path: &FieldPath,
    ) {
        for (key, value) in object.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            // `$schema` is for text editors, and is no slip.
            if self.warnings.len() < MAX_WARNINGS && key != "$schema" {
                let hint = match later.iter().find(|field| field.key == key) {
                    Some(field) => format!("; {}", raise_version(field.since)),
                    None => suggestion(key, known.iter().copied()),
                };
                let message = format!("unknown key, kept but not used{hint}");
                self.warnings.push(Problem::new(&path.join(key.as_str()), message));
            }
            kept.0.push((key.clone(), value.clone()));
        }
    }

    fn field(&mut self, slot: SlotMut<'_>, field: &Field, value: &Value, path: &mut FieldPath) -> Result<()> {
        let version = self.version;
        if !field.is_versioned {
            self.version = u32::MAX;
        }
        let result = self.slot(slot, field, value, path);
        self.version = version;
        result
    }

    fn slot(&mut self, slot: SlotMut<'_>, field: &Field, value: &Value, path: &mut FieldPath) -> Result<()> {
        match slot {
            SlotMut::Switch(out) => *out = switch(value, path)?,
            SlotMut::Whole(out) => *out = whole(value, path)?,
            SlotMut::Number(out) => *out = number(value, path)?,
            SlotMut::Text(out) if field.role.is_file() => *out = text(value, path)?.replace('\\', "/"),
            SlotMut::Text(out) => *out = text(value, path)?,
            SlotMut::Numbers(out) => {
                let numbers = items(value, path, &format!("[{}]", field.parts.join(", ")), number)?;
                if numbers.len() != out.len() {
                    return Err(expected(&format!("[{}]", field.parts.join(", ")), value, path));
                }
                out.copy_from_slice(&numbers);
            }
            SlotMut::Range(out) => *out = range(value, path)?,
            SlotMut::Vector(out) => *out = vector(value, path)?,
            SlotMut::Point(out) => *out = point(value, path)?,
            SlotMut::RandomVector(out) if value.is_object() => self.record(out, value, path)?,
            SlotMut::RandomVector(out) => *out = vector(value, path)?.into(),
            SlotMut::Keys(out) => *out = self.keys(value, path)?,
            SlotMut::Easing(out) if value.is_array() => *out = Easing::Keys(self.keys(value, path)?),
            SlotMut::Easing(out) => *out = Easing::Named(self.ease(value, path)?),
            SlotMut::Track(out) if value.is_object() => {
                // What a track leaves out comes from the track's defaults, not from the field's.
                *out = crate::model::Track::default();
                self.record(out, value, path)?;
            }
            SlotMut::Track(out) => {
                let form = "a number, [low, high], or { \"start\", \"end\", \"curve\", ... }";
                *out = range(value, path).map_err(|_| expected(form, value, path))?.into();
            }
            SlotMut::Rgb(out) => *out = rgb(value, path)?,
            SlotMut::ColorTrack(out) => *out = self.color_track(value, path)?,
            SlotMut::Gradient(out) => out.0 = stops(value, path, rgb)?,
            SlotMut::Texture(out) => *out = self.texture(value, path)?,
            SlotMut::Animation(out) => *out = self.animation(value, path)?,
            SlotMut::Choice(out) => self.choice(out, value, path)?,
            SlotMut::Record(out) => {
                match value.as_array().filter(|items| !items.is_empty() && items.len() == field.parts.len()) {
                    Some(items) => {
                        let object = field.parts.iter().copied().zip(items.iter().cloned()).collect();
                        self.record(out, &object, path)?;
                    }
                    None => self.record(out, value, path)?,
                }
            }
            SlotMut::Optional(out) => self.slot(out.insert(), field, value, path)?,
            SlotMut::List(out) => self.list(out, field, value, path)?,
        }
        Ok(())
    }

    fn list(
        &mut self,
        list: &mut dyn List,
        field: &Field,
        value: &Value,
        path: &mut FieldPath,
    ) -> Result<()> {
        let values = value.as_array().ok_or_else(|| expected("a list, [ ... ]", value, path))?;
        crate::check::check_count(values.len(), field.max_items, path)?;
        for index in (0..list.count()).rev() {
            list.remove(index);
        }
        for (index, value) in values.iter().enumerate() {
            path.within(index, |path| self.slot(list.push(), field, value, path))?;
        }
        Ok(())
    }

    fn color_track(&mut self, value: &Value, path: &FieldPath) -> Result<ColorTrack> {
        let mut unknown = Unknown::default();
        let mut color = |value: &Value, path: &FieldPath| self.color(value, path, &mut unknown);
        let (keys, known): (_, &[&str]) = match (value.get("keys"), value.get("start"), value.get("end")) {
            (None, None, None) => (vec![(0.0, color(value, path)?)], &[]),
            (Some(keys), None, None) => (stops(keys, &path.join("keys"), color)?, &["keys"]),
            (Some(_), ..) => {
                return Err(Problem::new(path, "give either \"keys\", or \"start\" and \"end\""));
            }
            (None, start, end) => {
                let start = start.map_or(Ok(Rgb::WHITE.into()), |start| color(start, &path.join("start")))?;
                let end = end.map(|end| color(end, &path.join("end"))).transpose()?;
                (std::iter::once((0.0, start)).chain(end.map(|end| (1.0, end))).collect(), &["start", "end"])
            }
        };
        if let Some(object) = value.as_object().filter(|_| !known.is_empty()) {
            self.keep_unknown(object, known, &[], &mut unknown, path);
        }
        Ok(ColorTrack { keys, unknown })
    }

    fn color(&mut self, value: &Value, path: &FieldPath, unknown: &mut Unknown) -> Result<Color> {
        let Some(object) = value.as_object() else { return rgb(value, path).map(Color::Solid) };
        let list = |value, key| items(value, &path.join(key), "a list of colours", rgb);
        let color = match RANDOM_COLOR_KEYS.map(|key| object.get(key)) {
            [Some(pick), None, None, None] => Color::Pick(list(pick, "pick")?),
            [None, Some(between), None, None] => match list(between, "between")?[..] {
                [a, b] => Color::Between(a, b),
                _ => return Err(expected("two colours", between, &path.join("between"))),
            },
            [None, None, Some(min), Some(max)] => {
                Color::Channels(rgb(min, &path.join("min"))?, rgb(max, &path.join("max"))?)
            }
            _ => {
                let forms = "\"#rrggbb\", { pick }, { between }, { min, max }, or over life { start, end } or { keys }";
                return Err(expected(forms, value, path));
            }
        };
        self.keep_unknown(object, &RANDOM_COLOR_KEYS, &[], unknown, path);
        Ok(color)
    }

    fn keys(&self, value: &Value, path: &FieldPath) -> Result<Keys> {
        let key = |value: &Value, path: &FieldPath| {
            let (t, level, ease) = self.key(value, path)?;
            Ok(Key { t, value: number(level, &path.join(1))?, ease })
        };
        items(value, path, "keys, [[t, value], ...]", key).map(Keys)
    }

    /// A key's time, its value as yet unread, and its ease.
    fn key<'a>(&self, value: &'a Value, path: &FieldPath) -> Result<(f64, &'a Value, Ease)> {
        let (t, level, ease) = match value.as_array().map(Vec::as_slice) {
            Some([t, level]) => (t, level, Ease::Linear),
            Some([t, level, name]) => (t, level, self.ease(name, &path.join(2))?),
            _ => return Err(expected("a key, [t, value] or [t, value, \"ease\"]", value, path)),
        };
        Ok((number(t, &path.join(0))?, level, ease))
    }

    fn animation(&self, value: &Value, path: &FieldPath) -> Result<Animation> {
        let form = "keys for each field, { \"position\": [[time, value], ...] }";
        let object = value.as_object().ok_or_else(|| expected(form, value, path))?;
        crate::check::check_count(object.len(), crate::limits::LIST_ITEMS, path)?;
        let mut animation = Animation::default();
        for (key, value) in object.iter().filter(|(_, value)| !value.is_null()) {
            let path = path.join(key.as_str());
            match key.as_str() {
                "loop" => animation.r#loop = switch(value, &path)?,
                "delay" => animation.delay = number(value, &path)?,
                _ => animation.fields.push(AnimatedField::new(key, self.keyframes(value, &path)?)),
            }
        }
        Ok(animation)
    }

    fn keyframes(&self, value: &Value, path: &FieldPath) -> Result<Vec<Keyframe>> {
        let keys = value.as_array().ok_or_else(|| expected("keys, [[time, value], ...]", value, path))?;
        let keyframe = |(index, key): (usize, &Value)| {
            let (time, level, ease) = self.key(key, &path.join(index))?;
            let path = path.join(index).join(1);
            let value = match level {
                Value::Array(_) => KeyValue::Vector(vector(level, &path)?),
                // A number may be in quotes, and a colour without its "#".
                Value::String(text) if text.parse::<f64>().is_err() => KeyValue::Color(rgb(level, &path)?),
                _ => KeyValue::Number(number(level, &path)?),
            };
            Ok(Keyframe { time, value, ease })
        };
        keys.iter().enumerate().map(keyframe).collect()
    }

    fn ease(&self, value: &Value, path: &FieldPath) -> Result<Ease> {
        let mut ease = Ease::Linear;
        self.choice(&mut ease, value, path).map(|()| ease)
    }

    fn texture(&self, value: &Value, path: &FieldPath) -> Result<Texture> {
        let text = text(value, path)?;
        let Some(texture) = Texture::parse(&text) else {
            let names: Vec<_> = self.allowed(&Builtin::Soft).collect();
            let form = format!("a path, or \"builtin:\" and one of {}", names.join(", "));
            return Err(expected(&form, value, path));
        };
        match &texture {
            Texture::Builtin(builtin) => self.check_version(builtin, path)?,
            Texture::Procedural(_) if self.version < Texture::PROCEDURAL_SINCE => {
                return Ok(Texture::file(&text));
            }
            Texture::Procedural(_) | Texture::File(_) => {}
        }
        Ok(texture)
    }

    fn choice(&self, choice: &mut dyn Choice, value: &Value, path: &FieldPath) -> Result<()> {
        let plain = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        let wanted = value.as_str().map(plain);
        let Some(index) = choice.options().iter().position(|option| Some(plain(option.name)) == wanted)
        else {
            let names: Vec<_> = self.allowed(choice).map(|name| format!("{name:?}")).collect();
            return Err(expected(&format!("one of {}", names.join(", ")), value, path));
        };
        choice.select(index);
        self.check_version(choice, path)
    }

    /// The names of the alternatives that the file's version has.
    fn allowed(&self, choice: &dyn Choice) -> impl Iterator<Item = &'static str> {
        choice.options().iter().filter(|option| option.since <= self.version).map(|option| option.name)
    }

    /// Unlike a later key, a later alternative cannot be left unused: its field must hold something.
    fn check_version(&self, choice: &dyn Choice, path: &FieldPath) -> Result<()> {
        let Alternative { name, since, .. } = *choice.chosen();
        if since <= self.version {
            return Ok(());
        }
        Err(Problem::new(path, format!("version {} has no {name:?}; {}", self.version, raise_version(since))))
    }
}

fn raise_version(version: u32) -> String {
    format!("to use it, raise \"version\" to {version}")
}
