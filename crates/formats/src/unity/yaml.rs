//! Unity's text files. They are not quite YAML, so each object is split off and parsed by itself.

use glam::{DVec3, DVec4};
use saphyr_parser::{Event, Parser};
use serde_json::{Map, Value};
use sparkloom_core::limits;

use crate::error::{Fault, Parsed, fault};
use crate::import::budget::Budget;

/// Unity's numbers for the classes that matter here.
pub(super) mod class {
    pub(crate) const GAME_OBJECT: u32 = 1;
    pub(crate) const TRANSFORM: u32 = 4;
    pub(crate) const MATERIAL: u32 = 21;
    pub(crate) const SYSTEM: u32 = 198;
    pub(crate) const RENDERER: u32 = 199;
    pub(crate) const RECT_TRANSFORM: u32 = 224;
    pub(crate) const INSTANCE: u32 = 1001;
}

#[derive(Clone)]
pub(super) struct Object {
    pub(super) class: u32,
    pub(super) id: i64,
    /// Whether it only stands for an object of a nested prefab.
    pub(super) is_stripped: bool,
    /// Null for a class that does not matter. Every scalar is text, since an id has 64 bits and a GUID can look like a number.
    pub(super) body: Value,
    /// How many values the body has.
    pub(super) size: usize,
}

pub(super) fn objects(text: &str, budget: &Budget) -> Parsed<Vec<Object>> {
    use class::{GAME_OBJECT, INSTANCE, MATERIAL, RECT_TRANSFORM, RENDERER, SYSTEM, TRANSFORM};
    budget.spend_on_text(text)?;
    if text.contains("\n<<<<<<< ") {
        fault!("it contains merge conflict markers; resolve the conflict first");
    }
    let (mut objects, mut line) = (Vec::new(), 1);
    for (index, part) in text.split("--- !u!").enumerate() {
        let first_line = line;
        line += part.matches('\n').count();
        let (header, body) = part.split_once('\n').unwrap_or((part, ""));
        let mut words = header.split_whitespace();
        let (class, id) = (
            words.next().and_then(|word| word.parse().ok()),
            words.next().and_then(|word| word.strip_prefix('&')?.parse().ok()),
        );
        // What comes before the first object, or a text that happens to hold the mark.
        let (Some(class), Some(id), 1..) = (class, id, index) else { continue };
        let before = budget.spent();
        let is_read =
            [GAME_OBJECT, TRANSFORM, MATERIAL, SYSTEM, RENDERER, RECT_TRANSFORM, INSTANCE].contains(&class);
        let parsed = if is_read { parse(body, first_line, budget)? } else { Value::Null };
        // The body is under the name of its class.
        let body = if let Value::Object(outer) = parsed { outer.into_values().next() } else { None };
        budget.spend(4)?;
        let size = budget.spent() - before;
        objects.push(Object {
            class,
            id,
            is_stripped: words.next() == Some("stripped"),
            body: body.unwrap_or_default(),
            size,
        });
    }
    Ok(objects)
}

/// One YAML document, which comes after so many lines of its file.
pub(super) fn parse(text: &str, lines_before: usize, budget: &Budget) -> Parsed<Value> {
    // Unity puts the quote that ends a text of several lines in the first column, which YAML forbids.
    let text = join_surrogates(text).replace("\n'", "\n                '");
    // Each collection that is open, and for a map the key that waits for its value.
    let mut open: Vec<(Value, Option<String>)> = Vec::new();
    for event in Parser::new_from_str(&text) {
        let (event, _) = event.map_err(|error| {
            Fault(format!("line {}: {}", lines_before + error.marker().line(), error.info()))
        })?;
        budget.spend(1)?;
        let value = match event {
            Event::Scalar(text, ..) => Value::String(text.into_owned()),
            Event::Alias(_) => Value::Null,
            Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default().0,
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() >= limits::NESTING => {
                fault!("values are nested deeper than the limit of {}", limits::NESTING);
            }
            Event::SequenceStart(..) => {
                open.push((Value::Array(Vec::new()), None));
                continue;
            }
            Event::MappingStart(..) => {
                open.push((Value::Object(Map::new()), None));
                continue;
            }
            _ => continue,
        };
        match open.last_mut() {
            Some((Value::Array(items), _)) => items.push(value),
            Some((Value::Object(members), waiting)) => match waiting.take() {
                None => *waiting = Some(value.as_str().unwrap_or_default().to_owned()),
                // An old material gives the key `data` many times over.
                Some(key) if members.contains_key(&key) => {
                    _ = members.insert(format!("{key} {}", members.len()), value);
                }
                Some(key) => _ = members.insert(key, value),
            },
            _ => return Ok(value),
        }
    }
    Ok(Value::Null)
}

/// Unity escapes an emoji as its two UTF-16 halves, which YAML also forbids.
fn join_surrogates(text: &str) -> String {
    let (mut joined, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("\\uD") {
        let half = |at: usize| Some(0xD000 | u16::from_str_radix(after.get(at..at + 3)?, 16).ok()?);
        let halves = half(0).zip(half(6)).filter(|_| after.get(3..6) == Some("\\uD"));
        let whole = halves.and_then(|halves| String::from_utf16(&<[u16; 2]>::from(halves)).ok());
        rest = &after[if whole.is_some() { 9 } else { 0 }..];
        joined.extend([before, whole.as_deref().unwrap_or("\\uD")]);
    }
    joined + rest
}

/// Where a reference leads: to an object of this file, or with a GUID to one of another.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub(super) id: i64,
    pub(super) guid: &'a str,
}

impl Reference<'_> {
    pub(super) fn is_built_in(self) -> bool {
        self.guid.len() == 32
            && self.guid.starts_with("0000000000000000")
            && self.guid.ends_with("000000000000000")
    }
}

/// Reads a value kindly. One that is absent, or of another type, has its default.
pub(super) trait Read {
    /// It may be infinite.
    fn real(&self) -> Option<f64>;
    fn text(&self) -> &str;
    fn items(&self) -> &[Value];
    /// `None` for one to nothing.
    fn reference(&self) -> Option<Reference<'_>>;
    fn vector(&self, default: DVec3) -> DVec3;
    fn color(&self) -> Option<DVec4>;

    fn number(&self, default: f64) -> f64 {
        self.real().map_or(default, |number| number.clamp(-1e9, 1e9))
    }

    /// One of a list of choices, or a count.
    fn whole(&self, default: u32) -> u32 {
        self.number(default.into()) as u32
    }

    fn is_on(&self, default: bool) -> bool {
        self.real().map_or(default, |number| number != 0.0)
    }
}

impl Read for Value {
    fn real(&self) -> Option<f64> {
        self.as_str()?.parse::<f64>().ok().filter(|number| !number.is_nan())
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn reference(&self) -> Option<Reference<'_>> {
        let id = self["fileID"].text().parse().ok().filter(|&id| id != 0)?;
        Some(Reference { id, guid: self["guid"].text() })
    }

    fn vector(&self, default: DVec3) -> DVec3 {
        DVec3::new(self["x"].number(default.x), self["y"].number(default.y), self["z"].number(default.z))
    }

    /// Before Unity 5.4 a colour is one integer, with red in its low byte.
    fn color(&self) -> Option<DVec4> {
        if let Some(packed) = self["rgba"].real() {
            return Some(DVec4::from((packed as i64 as u32).to_le_bytes().map(f64::from)) / 255.0);
        }
        self["r"]
            .real()
            .map(|_| DVec4::from(["r", "g", "b", "a"].map(|channel| self[channel].number(1.0).max(0.0))))
    }
}
