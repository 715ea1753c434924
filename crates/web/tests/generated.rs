//! Makes the TypeScript types of forces and colliders from the effect file's schema, and holds them to being current.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

use std::fmt::Write;
use std::{env, fs};

use serde_json::Value;

const PATH: &str = "ts/objects.generated.ts";
/// These mean something only inside an effect.
const UNUSED: [&str; 8] =
    ["animate", "enabled", "group", "image", "name", "over_life", "target", "threshold"];

#[test]
fn the_generated_types_are_current() {
    let schema: Value = sparkloom_core::schema::json_schema().parse().unwrap();
    let mut text = "// Generated from the effect file's schema by `cargo xtask generate`.\n".to_owned();
    for (name, key) in [("Force", "forces"), ("Collider", "colliders")] {
        write!(text, "\nexport type {name} =").unwrap();
        for kind in schema["properties"][key]["items"]["anyOf"].as_array().unwrap() {
            text += "\n  | {\n";
            let fields = kind["properties"].as_object().unwrap();
            for (key, field) in fields.iter().filter(|(key, _)| !UNUSED.contains(&key.as_str())) {
                let default =
                    field.get("default").map(|value| format!(" Default: {value}.")).unwrap_or_default();
                let doc = field["description"].as_str().unwrap().replace(" Needs version 2.", "");
                let optional = if key == "type" { "" } else { "?" };
                writeln!(text, "      /** {doc}{default} */\n      {key}{optional}: {};", type_of(field))
                    .unwrap();
            }
            text += "    }";
        }
        text += ";\n";
    }
    if env::var_os("SPARKLOOM_BLESS").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == text, "{PATH} is stale; run `cargo xtask generate`");
}

fn type_of(field: &Value) -> String {
    if let Some(only) = field.get("const") {
        return only.to_string();
    }
    if let Some(choices) = field["enum"].as_array() {
        return choices.iter().map(Value::to_string).collect::<Vec<_>>().join(" | ");
    }
    match field["type"].as_str().unwrap() {
        "array" => format!("readonly {}[]", type_of(&field["items"])),
        "integer" => "number".to_owned(),
        plain => plain.to_owned(),
    }
}
