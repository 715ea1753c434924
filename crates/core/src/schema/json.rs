//! The JSON Schema.

use serde_json::{Map, Value, json};

use super::{default_of, field_version_note, kinds, select_kind, unit_of, version_note};
use crate::limits;
use crate::model::{Builtin, Ease, Effect, FORMAT_VERSION, RandomVector, Texture, Track};
use crate::param::{Field, KIND_KEY, Record, SlotMut};

/// The JSON Schema of an effect file in its canonical spelling. The reader is kinder than it is.
pub fn json_schema() -> String {
    let mut effect = object(&mut Effect::default(), None);
    let version = &mut effect["properties"]["version"];
    *version = json!({ "description": "The version of the file format." });
    match &(1..=FORMAT_VERSION).collect::<Vec<_>>()[..] {
        [only] => version["const"] = json!(only),
        several => version["enum"] = json!(several),
    }
    effect["properties"]["$schema"] = json!({ "type": "string" });
    effect["required"] = json!(["version", "emitters"]);
    let mut schema =
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Sparkloom effect" });
    extend(&mut schema, effect);
    schema["$defs"] = definitions();
    format!("{schema:#}\n")
}

fn definitions() -> Value {
    let (rgb, color) = (named("rgb"), named("color"));
    let t = json!({ "type": "number", "minimum": 0, "maximum": 1 });
    let stops = |color: &Value| {
        array(
            &json!({ "type": "array", "prefixItems": [t, color], "minItems": 2, "maxItems": 2 }),
            1,
            limits::LIST_ITEMS,
        )
    };
    let exactly = |properties: Map<String, Value>| json!({ "type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties, "additionalProperties": false });
    let form = |pairs: &[(&str, Value)]| {
        exactly(pairs.iter().map(|(key, value)| ((*key).to_owned(), value.clone())).collect())
    };
    let key = json!({ "type": "array", "prefixItems": [t, { "type": "number" }, named("ease")], "minItems": 2, "maxItems": 3 });
    let seconds = json!({ "type": "number", "minimum": 0, "maximum": limits::SECONDS });
    let keyed = json!({ "anyOf": [{ "type": "number" }, array(&json!({ "type": "number" }), 2, 3), rgb] });
    let keyframe = json!({ "type": "array", "prefixItems": [seconds, keyed, named("ease")], "minItems": 2, "maxItems": 3 });
    let builtins: Vec<_> =
        Builtin::ALL.iter().map(|&builtin| Texture::Builtin(builtin).to_string()).collect();
    json!({
        "ease": { "enum": Ease::ALL.iter().map(|ease| ease.name()).collect::<Vec<_>>() },
        "keys": array(&key, 1, limits::LIST_ITEMS),
        "rgb": { "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" },
        "color": { "anyOf": [
            rgb,
            form(&[("pick", array(&rgb, 1, limits::LIST_ITEMS))]),
            form(&[("between", array(&rgb, 2, 2))]),
            form(&[("min", rgb.clone()), ("max", rgb.clone())]),
        ] },
        "color_track": { "anyOf": [
            color,
            { "type": "object", "properties": { "start": color, "end": color }, "additionalProperties": false },
            form(&[("keys", stops(&color))]),
        ] },
        "gradient": stops(&rgb),
        "animation": {
            "type": "object",
            "properties": { "loop": { "type": "boolean" }, "delay": { "type": "number", "minimum": -limits::SECONDS, "maximum": limits::SECONDS } },
            "additionalProperties": array(&keyframe, 1, limits::KEYFRAMES),
        },
        "texture": { "anyOf": [{ "enum": builtins }, { "type": "string", "minLength": 1, "not": { "pattern": "^builtin:" } }] },
    })
}

/// `outer` is the field of a track or random vector, whose limits its ends or axes share.
fn object(record: &mut dyn Record, outer: Option<&Field>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for field in record.fields() {
        let outer =
            outer.filter(|_| !["change", "scale", "tangents", "second_tangents"].contains(&field.key));
        let default = default_of(record, field);
        let Some(param) = record.get_mut(field.key) else { continue };
        let mut property = match param.slot_mut() {
            SlotMut::Choice(kind) if field.key == KIND_KEY => {
                let kind = kind.chosen();
                json!({ "description": format!("{}{}", kind.doc, version_note(kind.since)), "const": kind.name })
            }
            slot => {
                let mut property = json!({ "description": description(field) });
                extend(&mut property, value(slot, outer.unwrap_or(field)));
                property
            }
        };
        // Describing a list or an option fills it, and the record's next kind must see its default again.
        if field.key != KIND_KEY {
            record.reset(field.key);
        }
        if let Some(default) = default {
            property["default"] = default;
        }
        properties.insert(field.key.to_owned(), property);
        required.extend(field.required.then_some(field.key));
    }
    let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn description(field: &Field) -> String {
    let unit = Some(unit_of(field)).filter(|unit| !unit.is_empty()).map(|unit| format!(" In {unit}."));
    format!(
        "{}{}{}{}",
        field.doc(),
        unit.unwrap_or_default(),
        if field.only.is_some() { " 3D only." } else { "" },
        field_version_note(field)
    )
}

fn value(slot: SlotMut<'_>, field: &Field) -> Value {
    let number = json!({ "type": "number", "minimum": field.limits[0], "maximum": field.limits[1] });
    let pair = array(&number, 2, 2);
    match slot {
        SlotMut::Switch(_) => json!({ "type": "boolean" }),
        SlotMut::Whole(_) => {
            json!({ "type": "integer", "minimum": field.limits[0].max(0.0), "maximum": field.limits[1] })
        }
        SlotMut::Number(_) => number,
        SlotMut::Text(_) => json!({ "type": "string" }),
        SlotMut::Numbers(numbers) => array(&number, numbers.len(), numbers.len()),
        SlotMut::Range(_) => json!({ "anyOf": [number, pair] }),
        SlotMut::Vector(_) => array(&number, 2, 3),
        SlotMut::Point(_) => json!({ "anyOf": [array(&number, 2, 3), { "type": "string" }] }),
        SlotMut::RandomVector(_) => {
            json!({ "anyOf": [array(&number, 2, 3), object(&mut RandomVector::default(), Some(field))] })
        }
        SlotMut::Track(_) => json!({ "anyOf": [number, pair, object(&mut Track::default(), Some(field))] }),
        SlotMut::Keys(_) => named("keys"),
        SlotMut::Easing(_) => json!({ "anyOf": [named("ease"), named("keys")] }),
        SlotMut::Rgb(_) => named("rgb"),
        SlotMut::ColorTrack(_) => named("color_track"),
        SlotMut::Gradient(_) => named("gradient"),
        SlotMut::Texture(_) => named("texture"),
        SlotMut::Animation(_) => named("animation"),
        SlotMut::Choice(choice) => {
            json!({ "enum": choice.options().iter().map(|option| option.name).collect::<Vec<_>>() })
        }
        SlotMut::Optional(optional) => value(optional.insert(), field),
        SlotMut::List(list) => array(&value(list.push(), field), 0, field.max_items),
        SlotMut::Record(record) => {
            if kinds(record).is_empty() {
                return object(record, None);
            }
            let forms = (0..kinds(record).len()).map(|kind| {
                select_kind(record, kind);
                object(record, None)
            });
            json!({ "anyOf": forms.collect::<Vec<_>>() })
        }
    }
}

fn named(definition: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{definition}") })
}

fn array(items: &Value, min: usize, max: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": min, "maxItems": max })
}

fn extend(object: &mut Value, more: Value) {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
}
