//! The schema and the reference page, which follow from the model.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use sparkloom_core::schema::{json_schema, reference};

use sparkloom_testing::RandomEffects;

#[test]
fn the_generated_reference_page_is_current() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = reference(&|field| docs.join(format!("pictures/reference/{field}.png")).exists());
    let path = docs.join("reference.md");
    if std::env::var_os("SPARKLOOM_BLESS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run `cargo xtask generate`");
}

/// Whether `value` has a form that `schema` allows, by the keywords that give a file its structure.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    if let Some(name) = schema["$ref"].as_str() {
        return fits(value, root.pointer(&name[1..]).unwrap(), root);
    }
    if let Some(forms) = schema["anyOf"].as_array() {
        return forms.iter().any(|form| fits(value, form, root));
    }
    let within = |x: f64, low: &str, high: &str| {
        schema[low].as_f64().is_none_or(|low| x >= low) && schema[high].as_f64().is_none_or(|high| x <= high)
    };
    match (schema["type"].as_str(), value) {
        (None, _) => {
            schema["const"] == *value || schema["enum"].as_array().is_some_and(|names| names.contains(value))
        }
        (Some("boolean"), Value::Bool(_)) | (Some("string"), Value::String(_)) => true,
        (Some("number" | "integer"), Value::Number(x)) => within(x.as_f64().unwrap(), "minimum", "maximum"),
        (Some("array"), Value::Array(items)) => {
            let of = |index: usize| schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
            within(items.len() as f64, "minItems", "maxItems")
                && items.iter().enumerate().all(|(i, item)| fits(item, of(i), root))
        }
        (Some("object"), Value::Object(object)) => {
            schema["required"]
                .as_array()
                .is_none_or(|keys| keys.iter().all(|key| object.contains_key(key.as_str().unwrap())))
                && object.iter().all(|(key, item)| {
                    let other = schema.get("additionalProperties").filter(|form| form.is_object());
                    schema["properties"].get(key).or(other).is_some_and(|form| fits(item, form, root))
                })
        }
        _ => false,
    }
}

#[test]
fn the_schema_takes_what_is_saved_and_refuses_what_is_not() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let accepts = |text: &str| fits(&serde_json::from_str(text).unwrap(), &schema, &schema);
    for seed in 0..30 {
        assert!(accepts(&RandomEffects::new(seed, 0.8, 0.02).effect().to_json()), "seed {seed}");
    }
    for emitter in [
        r#""life": -1"#,
        r#""lif": 1"#,
        r#""look": { "blend": "plus" }"#,
        r#""shape": { "type": "line", "radius": 1 }"#,
    ] {
        assert!(!accepts(&format!(r#"{{ "version": 1, "emitters": [{{ {emitter} }}] }}"#)), "{emitter}");
    }
}

#[test]
fn every_field_is_documented_in_the_reference() {
    let (page, mut docs) = (reference(&|_| false), BTreeSet::new());
    for seed in 0..30 {
        sparkloom_core::param::walk(&RandomEffects::new(seed, 1.0, 0.0).effect(), &mut |_, field, _| {
            docs.extend((field.key != "type").then(|| field.doc()));
        });
    }
    assert!(docs.len() > 200);
    assert_eq!(docs.iter().find(|doc| !page.contains(*doc)), None);
}

#[test]
fn every_kind_of_force_has_the_same_defaults_for_the_fields_that_they_share() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let kinds = schema["properties"]["forces"]["items"]["anyOf"].as_array().unwrap();
    for key in ["affects", "over_life", "group"] {
        assert!(kinds.iter().all(|kind| kind["properties"][key].get("default").is_none()), "{key}");
    }
}
