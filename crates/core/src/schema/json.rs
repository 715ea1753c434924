//! The JSON Schema.

use serde_json::{Map, Value, json};

use super::{default_of, kinds, select_kind, unit_of};
use crate::limits;
use crate::model::{Builtin, Ease, Effect, FORMAT_VERSION, RandomVector, Texture, Track};
use crate::param::{Field, KIND_KEY, Record, Slot};

/// The JSON Schema of an effect file in its canonical spelling. The reader is kinder than it is.
pub fn json_schema() -> String {
    let mut effect = object(&mut Effect::default(), None);
    effect["properties"]["version"] =
        json!({ "description": "The version of the file format.", "const": FORMAT_VERSION });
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
        "texture": { "anyOf": [{ "enum": builtins }, { "type": "string", "minLength": 1, "not": { "pattern": "^builtin:" } }] },
    })
}

/// `outer` is the field of a track or random vector, whose limits its ends or axes share.
fn object(record: &mut dyn Record, outer: Option<&Field>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for field in record.fields() {
        let outer = outer.filter(|_| !["change", "scale"].contains(&field.key));
        let default = default_of(record, field);
        let Some(slot) = record.get(field.key) else { continue };
        let mut property = match slot {
            Slot::Choice(kind) if field.key == KIND_KEY => {
                let kind = kind.options()[kind.selected()];
                json!({ "description": kind.doc, "const": kind.name })
            }
            slot => {
                let mut property = json!({ "description": description(field) });
                extend(&mut property, value(slot, outer.unwrap_or(field)));
                property
            }
        };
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
        "{}{}{}",
        field.doc(),
        unit.unwrap_or_default(),
        if field.only.is_some() { " 3D only." } else { "" }
    )
}

fn value(slot: Slot<'_>, field: &Field) -> Value {
    let number = json!({ "type": "number", "minimum": field.limits[0], "maximum": field.limits[1] });
    let pair = array(&number, 2, 2);
    match slot {
        Slot::Switch(_) => json!({ "type": "boolean" }),
        Slot::Whole(_) => {
            json!({ "type": "integer", "minimum": field.limits[0].max(0.0), "maximum": field.limits[1] })
        }
        Slot::Number(_) => number,
        Slot::Text(_) => json!({ "type": "string" }),
        Slot::Numbers(numbers) => array(&number, numbers.len(), numbers.len()),
        Slot::Range(_) => json!({ "anyOf": [number, pair] }),
        Slot::Vector(_) => array(&number, 2, 3),
        Slot::RandomVector(_) => {
            json!({ "anyOf": [array(&number, 2, 3), object(&mut RandomVector::default(), Some(field))] })
        }
        Slot::Track(_) => json!({ "anyOf": [number, pair, object(&mut Track::default(), Some(field))] }),
        Slot::Keys(_) => named("keys"),
        Slot::Easing(_) => json!({ "anyOf": [named("ease"), named("keys")] }),
        Slot::Rgb(_) => named("rgb"),
        Slot::ColorTrack(_) => named("color_track"),
        Slot::Gradient(_) => named("gradient"),
        Slot::Texture(_) => named("texture"),
        Slot::Choice(choice) => {
            json!({ "enum": choice.options().iter().map(|option| option.name).collect::<Vec<_>>() })
        }
        Slot::Optional(optional) => value(optional.insert(), field),
        Slot::List(list) => array(&value(list.push(), field), 0, field.max_items),
        Slot::Record(record) => {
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

fn array(items: &Value, least: usize, most: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": least, "maxItems": most })
}

fn extend(object: &mut Value, more: Value) {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
}
